//! One line, split into cells that may be the columns' names.

use crate::{
    text::excerpt,
    trace::log::{number::is_number, unit::key_of},
};

#[derive(Clone, Default)]
pub struct Header {
    pub names: Vec<String>,
    pub keys: Vec<String>,
    pub delimiter: u8,
}

impl Header {
    pub fn split(line: &[u8], delimiter: u8) -> Self {
        let mut reader = csv::ReaderBuilder::new().delimiter(delimiter).from_reader(line);
        let names: Vec<_> = reader
            .byte_headers()
            .into_iter()
            .flatten()
            .map(|cell| excerpt(cell.trim_ascii()))
            .collect();
        Self { keys: names.iter().map(|name| key_of(name)).collect(), names, delimiter }
    }

    /// At whichever delimiter gives the most cells. In a row of numbers, a comma is the last resort,
    /// since it may be a decimal mark.
    pub fn of(line: &[u8]) -> Self {
        let delimiters =
            [b'\t', b';', b','].into_iter().filter(|delimiter| line.contains(delimiter));
        let mut splits: Vec<_> = delimiters.map(|delimiter| Self::split(line, delimiter)).collect();
        if splits.first().is_some_and(Self::has_a_number) {
            splits.truncate(1);
        }
        splits
            .into_iter()
            .max_by_key(|split| split.keys.len())
            .unwrap_or_else(|| Self::split(line, b','))
    }

    pub fn find(&self, key: &str) -> Option<usize> {
        self.keys.iter().position(|candidate| candidate == key)
    }

    pub fn filled_columns(&self) -> usize {
        self.keys.iter().filter(|key| !key.is_empty()).count()
    }

    pub fn has_number_at(&self, column: usize) -> bool {
        self.names.get(column).is_some_and(|name| is_number(name.as_bytes()))
    }

    pub fn has_a_number(&self) -> bool {
        (0..self.names.len()).any(|column| self.has_number_at(column))
    }

    /// The names, each with the number that `--column` takes.
    pub fn listed(&self) -> String {
        const MOST_LISTED: usize = 40;
        let named = (1..).zip(&self.names).filter(|(_, name)| !name.is_empty());
        let names: Vec<_> =
            named.take(MOST_LISTED).map(|(number, name)| format!("{number} \"{name}\"")).collect();
        names.join(", ") + if self.filled_columns() > MOST_LISTED { ", ..." } else { "" }
    }
}
