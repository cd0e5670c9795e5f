//! Reads a frame-time log, whatever wrote it. Start at `reader.rs`; `docs/logs.md` has the formats.
//!
//! ```text
//! text ──► table/ ──► tools/, for the captures that are known by their headers ──► Log
//!      │          └─► columns.rs ─┐
//!      └─► printed/ ──────────────┴─► series ──► choose.rs ──► frames.rs ────────► Log
//! ```
//!
//! `frames.rs` pairs the frames with their steps (`steps.rs`), and checks them against the rest of
//! the log (`missing_time.rs`).

mod choose;
mod columns;
mod contents;
mod decode;
mod frames;
mod label;
mod missing_time;
mod number;
mod pipe;
mod printed;
mod reader;
mod series;
mod steps;
mod table;
mod tools;
mod unit;

pub use contents::{ColumnChoice, Hints, Log, Measure, MissingTime, PRINTED_OUTPUT};
pub use pipe::read_pipe;
pub use reader::read;
pub use unit::Unit;
