//! All the numbers in one column of a table, or after one label in printed output.

use super::{
    Unit,
    label::{Label, Meaning},
};
use crate::statistics::percentile;

#[derive(Clone, Copy, Debug)]
pub struct Value {
    pub number: f64,
    pub line: u32,
    /// The unit written after this number. Rust's `{:?}` changes it from line to line.
    pub unit: Option<Unit>,
    pub decimals: u8,
    /// It is the first of another log, which was joined on to the end of the last.
    pub starts_a_log: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Series {
    pub label: Label,
    pub values: Vec<Value>,
    /// The column, or the number's place on its line, from 0.
    pub place: usize,
    pub follows_a_number: bool,
    /// Its lines hold numbers and no words.
    pub is_bare: bool,
    /// The first line that has its label, with a value or without.
    pub first_line: u32,
    /// Its column's name or one of its lines, for messages. A plain list has neither.
    pub example: Option<String>,
    /// The first unit that is written after one of its numbers.
    pub written_unit: Option<Unit>,
    /// Why it cannot be read. That matters only if it turns out to be needed.
    pub fault: Option<String>,
}

impl Series {
    pub fn len(&self) -> usize {
        self.values.len()
    }

    pub fn push(&mut self, value: Value) {
        self.written_unit = self.written_unit.or(value.unit);
        self.values.push(value);
    }

    pub fn description(&self) -> &str {
        self.example.as_deref().unwrap_or("the list of numbers")
    }

    pub fn stated_unit(&self) -> Option<Unit> {
        self.written_unit.or(self.label.unit)
    }

    /// What its label and its unit together say that it is.
    pub fn meaning(&self) -> Meaning {
        let has_unit = self.stated_unit().is_some();
        match self.label.meaning {
            Meaning::Delta | Meaning::FrameTime if self.label.qualifier().is_some() => {
                Meaning::SomeTime
            }
            Meaning::Unknown if has_unit && self.label.name == "frame" => Meaning::Delta,
            Meaning::Unknown | Meaning::FrameRate if has_unit => Meaning::SomeTime,
            meaning => meaning,
        }
    }

    /// The numbers, all in the first unit that is written.
    pub fn numbers(&self) -> impl Iterator<Item = f64> + Clone {
        let first_unit = self.written_unit;
        self.values.iter().map(move |value| match value.unit.zip(first_unit) {
            Some((unit, first)) if unit != first => value.number * unit.seconds() / first.seconds(),
            _ => value.number,
        })
    }

    /// The change from each number to the next.
    pub fn changes(&self) -> impl Iterator<Item = f64> + Clone {
        self.numbers().zip(self.numbers().skip(1)).map(|(last, next)| next - last)
    }

    pub fn typical(&self) -> f64 {
        typical(self.numbers())
    }

    /// Whether it changes once it has begun. Many loops log a first time of 0.
    pub fn varies(&self) -> bool {
        self.changes().skip(usize::from(self.len() > 2)).any(|change| change != 0.0)
    }

    /// Whether it is a clock or a counter. Either may read the same twice, or start again.
    pub fn counts_up(&self) -> bool {
        let rises = self.changes().filter(|&change| change > 0.0).count();
        let falls = self.changes().filter(|&change| change < 0.0).count();
        let rises_often = 2 * rises >= self.len() || rises >= 10;
        self.len() > 2 && rises_often && 50 * falls <= rises
    }

    pub fn is_counter(&self) -> bool {
        let ones = self.changes().filter(|&change| change == 1.0).count();
        ones > 0 && 10 * ones >= 9 * (self.len() - 1) && self.values[0].number.fract() == 0.0
    }

    pub fn has_line(&self, line: u32) -> bool {
        self.values.binary_search_by_key(&line, |value| value.line).is_ok()
    }

    /// How many of its values are above `line`.
    pub fn count_above(&self, line: u32) -> usize {
        self.values.partition_point(|value| value.line < line)
    }
}

/// The median of the positive numbers, or 0. A coarse clock makes many frame times 0.
pub fn typical(numbers: impl Iterator<Item = f64>) -> f64 {
    percentile(numbers.filter(|&number| number > 0.0), 50)
}
