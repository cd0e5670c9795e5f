//! Reads a frame-time log, whatever wrote it. Start at `reader.rs`. Where a log has one reading, it
//! is read. Where it has two, walkby asks.
//!
//! ```text
//! text ──► table/ ──► tools/, for a capture that is known by its header ──────────────► Log
//!      │          └─► table/columns.rs ─┐
//!      └─► printed/ ────────────────────┴─► series ──► choose.rs ──► chosen.rs ───────► Log
//! ```

mod choose;
mod chosen;
mod column_terms;
mod contents;
mod decode;
mod name;
mod number;
mod other_output;
mod parts;
mod pipe;
mod printed;
mod question;
mod reader;
mod second_measure;
mod series;
mod shapes;
mod steps;
mod table;
mod times;
mod tools;
mod unit;

pub use contents::{ColumnChoice, Log, LogFlags, PRINTED_OUTPUT};
pub use pipe::read_pipe;
pub use question::Question;
pub use reader::read;
pub use unit::Unit;
