//! The command line, and the three things that it can ask for.

mod capture;
mod compare;
mod flags;
mod gate;
mod input;
mod line;
mod log_input;
mod picture_flags;
mod render;
mod values;
mod window;

pub use gate::GateFailure;
pub use line::{CommandLine, explain};
