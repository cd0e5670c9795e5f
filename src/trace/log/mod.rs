//! Reads a frame-time log, whatever wrote it. Start at `reader.rs`; `docs/logs.md` has the formats.

mod capframex;
mod contents;
mod decode;
mod number;
mod presents;
mod printed;
mod reader;
mod table;
mod times;
mod unit;

pub use contents::{ColumnChoice, Hints, Log};
pub use printed::PRINTED_OUTPUT;
pub use reader::read;
pub use unit::Unit;
