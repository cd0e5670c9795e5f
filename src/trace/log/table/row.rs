//! One row of a table, and what a format does with it.

use anyhow::Result;
use csv::ByteRecord;

use super::header::Header;
use crate::trace::log::{
    Log,
    number::{Digits, LONGEST_TIME, Numbers, check_time},
};

pub trait Format {
    /// Takes a row, or returns false if it holds no frame time.
    fn add(&mut self, row: &mut Row) -> Result<bool>;
    /// The header has come again, as when logs are joined end to end.
    fn join_another_log(&mut self) {}
    fn finish(self: Box<Self>) -> Result<Log>;
}

pub struct Row<'a> {
    pub line: u64,
    pub cells: &'a ByteRecord,
    pub header: &'a Header,
    pub numbers: &'a mut Numbers,
    /// Of the rows' last cells, if the format reads those.
    pub last_digits: &'a mut Digits,
}

impl<'a> Row<'a> {
    /// Empty where the log has no such column, or the row stops short of it.
    pub fn text(&self, column: Option<usize>) -> &'a [u8] {
        column.and_then(|column| self.cells.get(column)).unwrap_or_default().trim_ascii()
    }

    pub fn number(&mut self, column: Option<usize>) -> Result<Option<f64>> {
        let Some(index) = column else { return Ok(None) };
        let text = self.text(column);
        let number = self.numbers.read(text).map_err(|error| self.in_column(index, error))?;
        if number.is_some() && index + 1 == self.cells.len() {
            self.last_digits.add(text);
        }
        Ok(number)
    }

    pub fn time(&mut self, column: Option<usize>) -> Result<Option<f64>> {
        let (Some(index), Some(time)) = (column, self.number(column)?) else { return Ok(None) };
        check_time(time, LONGEST_TIME).map(Some).map_err(|error| self.in_column(index, error))
    }

    pub fn in_column(&self, index: usize, error: anyhow::Error) -> anyhow::Error {
        error.context(self.header.names[index].clone())
    }
}
