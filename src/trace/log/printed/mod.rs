//! What a game prints: frame times, bare or labelled, among any other output.

mod choose;
mod line;
mod lines;
mod shape;

pub use lines::{PRINTED_OUTPUT, read};
