//! What a game prints: frame times, bare or named, among any other output.

mod collector;
mod line;
mod template;
mod word_columns;

pub use collector::series_of;
pub use line::{Line, trimmed};
pub use word_columns::without_word_columns;
