//! Logs with rows and columns.

mod header;
mod rows;

pub use header::{Header, find_header};
pub use rows::{Row, RowReader, read_rows};
