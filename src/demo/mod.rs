//! What is played, drawn and shown: the walker, the race and the lessons, in a window or a file.

mod animation;
pub mod draw;
mod laps;
pub mod lessons;
pub mod play;
pub mod screens;
pub mod window;

pub use animation::{Film, gif, png};
pub use laps::{laps_json, laps_text};
