//! What every part of walkby writes with: files that are replaced whole, tables, warnings, words
//! and colours.

pub mod colours;
mod files;
mod table;
mod terminal;
mod text;

pub use files::{Output, Outputs, exit_interrupted, is_standard_stream};
pub use table::{Table, figure};
pub use terminal::{print, print_error, print_question, warn};
pub use text::{
    counted, excerpt, line_excerpt, listed, printable, quoted, rounded, sentence, with_commas,
    wrapped_to,
};
