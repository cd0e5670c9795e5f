//! Reads a frame-time log, whatever wrote it. Start at `reader.rs`; `docs/logs.md` has the formats.
//!
//! ```text
//! text ──► table/ ───┐
//!      ├─► printed/ ─┴─► series ──► choose.rs ──► frames.rs, steps.rs ──► Log
//!      └─► tools/, for the captures that are known by their headers ────► Log
//! ```

mod choose;
mod contents;
mod decode;
mod frames;
mod label;
mod number;
mod printed;
mod reader;
mod series;
mod steps;
mod table;
mod tools;
mod unit;

pub use contents::{ColumnChoice, Hints, Log};
pub use printed::PRINTED_OUTPUT;
pub use reader::{read, read_first};
pub use unit::Unit;

/// Stands where a capture tool's name would, for a table or a list that no tool is known by.
const PLAIN_LIST: &str = "a plain list";
const TOO_MANY_FRAMES: &str = "it is over the limit of ten million frames; give a part of it";
