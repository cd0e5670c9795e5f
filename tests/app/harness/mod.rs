//! What the tests run walkby with. It holds no tests.

mod checks;
mod folder;
mod json;
pub mod modelled_game;
#[cfg(target_os = "linux")]
pub mod monitor;
mod pictures;
#[cfg(target_os = "linux")]
pub mod window_pixels;
#[cfg(target_os = "linux")]
pub mod x_server;

pub use checks::*;
pub use folder::*;
pub use json::*;
pub use pictures::*;
