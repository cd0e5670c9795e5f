//! Logs with rows and columns.

mod columns;
mod header;
mod rows;

pub use columns::series_of;
pub use header::{Header, key_of};
pub use rows::{Row, read_rows};
