//! What a game prints: frame times, bare or named, among any other output.

mod collector;
mod line;

pub use collector::series_of;
pub use line::{Line, trimmed};
