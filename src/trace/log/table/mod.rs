//! Logs with rows and columns.

mod columns;
mod header;
mod rows;

use std::io::Read;

use anyhow::Result;
pub use header::{Header, find_header};
pub use rows::{Row, RowReader};

use super::{
    Hints, Log,
    decode::LineLimit,
    tools::{presentmon::PresentMon, recording::Recording},
};

/// `text` starts at the first row.
pub fn read(text: LineLimit<impl Read>, header: &Header, hints: &Hints) -> Result<Log> {
    if hints.column.is_none() {
        if let Some(recording) = Recording::recognise(header) {
            return rows::read(text, header, recording);
        }
        if let Some(presentmon) = PresentMon::recognise(header, hints) {
            return rows::read(text, header, presentmon);
        }
    }
    rows::read(text, header, columns::Columns::new(header, hints))
}
