//! The series of a printed log while it is being read, each found by its label's key.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};

use super::tokens::{Line, Token};
use crate::trace::{
    MAX_FRAMES,
    log::{
        Unit,
        contents::TOO_MANY_FRAMES,
        number::{Digits, Numbers, decimals, is_grouped},
        series::{Series, Value},
    },
};

/// These limits bound the memory that other output can take.
const MOST_NUMBERS: usize = 5 * MAX_FRAMES;
const MOST_LABELS: usize = 100_000;
/// So many numbers in a row do not count up by chance.
const FEWEST_COUNTED: usize = 10;

pub struct Collection {
    pub all: Vec<Series>,
    pub times_of_day: Series,
    /// The last line, if its last number has lost digits.
    pub cut_short_line: Option<u32>,
    /// The last line on which another log began, where logs were joined end to end.
    pub joined_at_line: Option<u32>,
    /// For each series, how its numbers have been written so far.
    spellings: Vec<(Numbers, Digits)>,
    index_by_key: BTreeMap<String, usize>,
    number_count: usize,
    longest_series: usize,
}

impl Default for Collection {
    fn default() -> Self {
        Self {
            all: Vec::new(),
            times_of_day: Series::times_of_day(),
            cut_short_line: None,
            joined_at_line: None,
            spellings: Vec::new(),
            index_by_key: BTreeMap::new(),
            number_count: 0,
            longest_series: 0,
        }
    }
}

impl Collection {
    pub fn index_of(&self, key: &str) -> Option<usize> {
        self.index_by_key.get(key).copied()
    }

    pub fn insert(&mut self, key: &str, series: Series) -> usize {
        self.index_by_key.insert(key.to_owned(), self.all.len());
        self.all.push(series);
        self.spellings.push(Default::default());
        self.all.len() - 1
    }

    /// Adds the token's number to a series. Returns false if it has none to add, as with `NaN`.
    pub fn add(&mut self, index: usize, token: Token, line: Line) -> bool {
        let (series, (numbers, digits)) = (&mut self.all[index], &mut self.spellings[index]);
        if line.is_unended && token.unit.is_none() && digits.are_lost_from(token.number) {
            self.cut_short_line = Some(line.number);
            return false;
        }
        let number = number_of(token, series.label.unit, numbers).unwrap_or_else(|error| {
            series.fault.get_or_insert(format!("line {}: {error}", line.number));
            None
        });
        let Some(number) = number else { return false };
        let starts_a_log =
            series.values.last().is_some_and(|last| Some(last.line) < self.joined_at_line);
        let (line, unit, decimals) = (line.number, token.unit, decimals(token.number));
        series.push(Value { number, line, unit, decimals, starts_a_log });
        digits.add(token.number);
        self.number_count += 1;
        self.longest_series = self.longest_series.max(series.len());
        true
    }

    pub fn check_size(&self, lines: u32) -> Result<()> {
        let most = self.number_count.max(lines as usize);
        ensure!(most <= MOST_NUMBERS && self.longest_series <= MAX_FRAMES, TOO_MANY_FRAMES);
        ensure!(
            self.all.len() <= MOST_LABELS,
            "it is over the limit of 100,000 different labels; give only the frames' lines"
        );
        Ok(())
    }

    /// `0,17` looks like one number with a decimal comma, until `1,16` and `2,17` follow it.
    pub fn split_off_counters(&mut self) {
        let counts_on = |pair: &[Value]| pair[1].number.floor() == pair[0].number.floor() + 1.0;
        for (series, (numbers, _)) in self.all.iter_mut().zip(&self.spellings) {
            if numbers.decimal_mark() == Some(',')
                && series.len() >= FEWEST_COUNTED
                && series.values.windows(2).all(counts_on)
            {
                for value in &mut series.values {
                    value.number =
                        (value.number.fract() * 10f64.powi(value.decimals.into())).round();
                    value.decimals = 0;
                }
            }
        }
    }
}

fn number_of(token: Token, label_unit: Option<Unit>, numbers: &mut Numbers) -> Result<Option<f64>> {
    if let Some(seconds) = token.parts_s {
        return Ok(token.unit.map(|unit| seconds / unit.seconds()));
    }
    let is_fine = matches!(token.unit.or(label_unit), Some(Unit::Us | Unit::Ns));
    ensure!(
        !(is_fine && token.number.matches(',').count() == 1 && is_grouped(token.number)),
        "the comma in \"{}\" could mark decimals or thousands; save the times without it",
        token.number
    );
    numbers.read(token.number)
}
