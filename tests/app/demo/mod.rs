//! The pictures, in a file and in the real window.

mod render;
mod sheets;
#[cfg(target_os = "linux")]
mod window;
