//! A series is all the numbers in one column of a table, or under one name in printed output.

use super::{
    Unit,
    name::Name,
    number::{Digits, Numbers, decimals, is_grouped, is_missing},
};
use crate::{
    frames::{
        MIN_FRAMES,
        statistics::{median, share_of},
    },
    output::excerpt,
};

/// A number that is on under this share as many lines as the commonest one is only a stray message.
pub const MIN_FREQUENT_SHARE: f64 = 0.1;
/// A clock or a counter may start again, but falls at most this often for each rise.
const MAX_FALLS_PER_RISE: f64 = 0.02;
/// A counter goes up by exactly 1 in at least this share of its changes.
const MIN_ONES_SHARE: f64 = 0.9;
/// A printed name may belong to a neighbouring number. It is trusted if that doubt arises on under
/// this share of its lines.
const MAX_AMBIGUOUS_SHARE: f64 = 0.1;
/// Numbers that rise this many times, and hardly ever fall, are a clock and not frame times.
pub const MIN_RISES: usize = 10;

/// How often a series goes up, and how often down.
#[derive(Clone, Copy, Default)]
pub struct Directions {
    pub rises: usize,
    pub falls: usize,
}

impl Directions {
    pub fn rarely_falls(self) -> bool {
        share_of(self.falls, self.rises) <= MAX_FALLS_PER_RISE
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Value {
    pub number: f64,
    pub line: u32,
    /// The unit written after this number. Rust's `{:?}` changes it from line to line.
    pub unit: Option<Unit>,
    pub decimals: u8,
}

#[derive(Clone, Debug, Default)]
pub struct Series {
    /// The name is empty for a number that has none.
    pub name: Name,
    /// Other words on the series' lines, which tell `[physics] dt` from `[render] dt`.
    pub tag: String,
    /// The column, or the number's place on its line, from 0.
    pub place: usize,
    pub values: Vec<Value>,
    /// How many lines leave it unclear whether the name belongs to this number or to its neighbour.
    pub ambiguous_names: usize,
    /// Why the series cannot be read. This becomes an error only if the series is used.
    pub fault: Option<String>,
    pub numbers: Numbers,
    pub digits: Digits,
}

impl Series {
    pub fn named(name: Name, place: usize) -> Self {
        Self { name, place, ..Self::default() }
    }

    /// The values of all of `parts` in the order of their lines, under the first one's name.
    pub fn merged(parts: impl IntoIterator<Item = Self>) -> Option<Self> {
        let mut merged = parts.into_iter().reduce(|mut whole, part| {
            whole.values.extend(part.values);
            whole.ambiguous_names += part.ambiguous_names;
            Self { fault: whole.fault.or(part.fault), ..whole }
        })?;
        merged.values.sort_by_key(|value| value.line);
        Some(merged)
    }

    pub fn len(&self) -> usize {
        self.values.len()
    }

    pub fn push_seconds(&mut self, number: f64, line: u32) {
        self.values.push(Value { number, line, unit: Some(Unit::S), decimals: 3 });
    }

    /// Adds the number that `text` spells, or notes why there is none.
    pub fn add(&mut self, text: &str, unit: Option<Unit>, line: u32) {
        let is_fine = matches!(unit.or(self.name.unit), Some(Unit::Us | Unit::Ns));
        let fault = match self.numbers.try_read(text) {
            _ if is_fine && text.matches(',').count() == 1 && is_grouped(text) => {
                "has a comma that could mark decimals or thousands; save the times without it"
            }
            Ok(Some(number)) => {
                self.digits.add(text);
                return self.values.push(Value { number, line, unit, decimals: decimals(text) });
            }
            // The first frame has none before it, so many loops print NaN for its time.
            Ok(None) if text.is_empty() || (self.values.is_empty() && is_missing(text)) => return,
            Ok(None) => "is not a number; correct it or delete the line",
            Err(fault) => fault,
        };
        self.note_fault(text, fault, line);
    }

    pub fn note_fault(&mut self, text: &str, fault: &str, line: u32) {
        let words = || format!("line {line}: \"{}\" {fault}", excerpt(text.as_bytes()));
        self.fault.get_or_insert_with(words);
    }

    /// Whether the series is common enough to be the frame times, and not a stray message. It needs
    /// a tenth as many values as the `longest` series has, or 60 under a name such as `dt`.
    pub fn is_frequent_beside(&self, longest: usize) -> bool {
        share_of(self.len(), longest) >= MIN_FREQUENT_SHARE
            || (self.len() >= MIN_FRAMES && self.name.is_a_frame_time())
    }

    /// The unit that is written after most of the numbers. It is `None` if most have no unit.
    pub fn written_unit(&self) -> Option<Unit> {
        let count = |unit| self.values.iter().filter(|value| value.unit == unit).count();
        self.values.iter().find(|value| value.unit.is_some())?;
        Unit::FINEST_FIRST.map(Some).into_iter().chain([None]).max_by_key(|&unit| count(unit))?
    }

    /// "milliseconds", or "mixed units" where Rust's `{:?}` gave each number a unit of its own.
    pub fn unit_words(&self, unit: Unit) -> &'static str {
        let is_mixed = self.values.iter().any(|value| value.unit.is_some_and(|own| own != unit));
        if is_mixed { "mixed units" } else { unit.long_name() }
    }

    pub fn stated_unit(&self) -> Option<Unit> {
        self.written_unit().or(self.name.unit)
    }

    /// The numbers, converted to `unit`. A number that was written with no unit is left as it is.
    pub fn numbers_in(&self, unit: Option<Unit>) -> impl Iterator<Item = f64> + Clone {
        self.values.iter().map(move |value| match value.unit.zip(unit) {
            Some((own, unit)) if own != unit => value.number * own.seconds() / unit.seconds(),
            _ => value.number,
        })
    }

    pub fn numbers(&self) -> impl Iterator<Item = f64> + Clone {
        self.numbers_in(self.written_unit())
    }

    /// The change from each number to the next.
    pub fn changes(&self) -> impl Iterator<Item = f64> + Clone {
        let numbers = self.numbers();
        numbers.clone().zip(numbers.skip(1)).map(|(last, next)| next - last)
    }

    pub fn typical(&self) -> f64 {
        typical(self.numbers())
    }

    /// The most decimals that any of its numbers has.
    pub fn decimals(&self) -> u8 {
        self.values.iter().map(|value| value.decimals).max().unwrap_or(0)
    }

    /// The resolution of the printed numbers in milliseconds, if they are in `unit`: 0.01 for
    /// `16.67 ms`.
    pub fn last_digit_ms(&self, unit: Unit) -> f64 {
        1e3 * unit.seconds() * 0.1f64.powi(self.decimals().into())
    }

    pub fn is_whole(&self) -> bool {
        self.values.iter().all(|value| value.decimals == 0)
    }

    pub fn directions(&self) -> Directions {
        let mut directions = Directions::default();
        for change in self.changes() {
            directions.rises += usize::from(change > 0.0);
            directions.falls += usize::from(change < 0.0);
        }
        directions
    }

    /// Whether the series is a clock or a counter. Either may read the same twice, or start again.
    pub fn counts_up(&self) -> bool {
        let directions @ Directions { rises, .. } = self.directions();
        let often_rises = share_of(rises, self.len()) >= 0.5 || rises >= MIN_RISES;
        self.len() > 2 && often_rises && directions.rarely_falls()
    }

    pub fn counts_by_ones(&self) -> bool {
        let ones = || self.changes().filter(|&change| change == 1.0).count();
        self.len() > 1
            && self.values[0].number.fract() == 0.0
            && share_of(ones(), self.len() - 1) >= MIN_ONES_SHARE
    }

    /// Whether the name surely belongs to these numbers, and not to their neighbours on the line.
    pub fn has_a_sure_name(&self) -> bool {
        self.len() > 0 && share_of(self.ambiguous_names, self.len()) < MAX_AMBIGUOUS_SHARE
    }

    pub fn is_a_rate(&self) -> bool {
        self.name.is_a_rate() && self.has_a_sure_name() && self.stated_unit().is_none()
    }

    pub fn is_the_games_rate(&self) -> bool {
        self.name.is_the_games_rate() && self.has_a_sure_name()
    }

    pub fn is_a_step(&self) -> bool {
        self.name.key == "step" && self.has_a_sure_name()
    }

    pub fn whole_name(&self) -> String {
        format!("{} {}", self.tag, self.name.words).trim().to_owned()
    }

    pub fn shares_lines_with(&self, other: &Self) -> bool {
        self.values.iter().any(|value| other.has_line(value.line))
    }

    pub fn has_line(&self, line: u32) -> bool {
        self.values.binary_search_by_key(&line, |value| value.line).is_ok()
    }
}

/// The median of the positive numbers, or 0. A coarse clock makes many frame times 0.
pub fn typical(numbers: impl Iterator<Item = f64>) -> f64 {
    median(numbers.filter(|&number| number > 0.0))
}

/// All the numbers in a table or in printed output, grouped by column or by name.
#[derive(Default)]
pub struct AllSeries {
    pub all: Vec<Series>,
    pub times_of_day: Series,
    /// How many lines are not blank.
    pub line_count: usize,
    /// Whether the log is a table. If so, `all` has only its rows' numbers, and none from other
    /// lines.
    pub is_a_table: bool,
    /// The line numbers of the table's header. It comes again wherever two logs were joined.
    pub headings: Vec<u32>,
    /// The last line, if the file ends in the middle of it.
    pub cut_short_line: Option<u32>,
}

impl AllSeries {
    /// Whether every line is a header or has a value of `series`, so that there is no other output.
    pub fn is_all_in(&self, series: &Series) -> bool {
        let lines = series.values.chunk_by(|a, b| a.line == b.line).count();
        lines + self.headings.len() == self.line_count
    }

    pub fn has_a_heading_between(&self, line: u32, later_line: u32) -> bool {
        let next = self.headings.partition_point(|&heading| heading <= line);
        self.headings.get(next).is_some_and(|&heading| heading < later_line)
    }
}
