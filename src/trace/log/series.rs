//! All the numbers in one column of a table, or after one label in printed output.

use super::{
    Unit,
    label::{Label, Meaning},
};
use crate::statistics::percentile;

/// A frame's time, in its series' unit, and the line that it came from.
pub type Time = (f64, u32);

/// Two times are equal if they are within this share, which allows for how each was rounded.
const EQUAL_SHARE: f64 = 0.01;
/// A time is longer than another by a spike if it is this many times as long.
const SPIKE_RATIO: f64 = 1.5;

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
    /// Its column's name, or its label and one of its lines, for messages. A plain list has none.
    pub example: Option<String>,
    /// The first unit that is written after one of its numbers.
    pub written_unit: Option<Unit>,
    /// Why it cannot be read. That matters only if it turns out to be needed.
    pub fault: Option<String>,
    /// The lines that were added to it though they are worded differently.
    pub guessed_lines: Vec<u32>,
}

impl Series {
    /// For the times of day that stand beside the frames, in seconds.
    pub fn times_of_day() -> Self {
        Self { label: Label::of("clock (s)"), ..Self::default() }
    }

    pub fn len(&self) -> usize {
        self.values.len()
    }

    pub fn push(&mut self, value: Value) {
        self.written_unit = self.written_unit.or(value.unit);
        self.values.push(value);
    }

    pub fn push_seconds(&mut self, number: f64, line: u32, starts_a_log: bool) {
        self.push(Value { number, line, unit: None, decimals: 0, starts_a_log });
    }

    /// The flag that takes this series alone.
    pub fn column_flag(&self) -> String {
        match &self.label.words[..] {
            [] => format!("--column {}", self.place + 1),
            [word] => format!("--column {word}"),
            words => format!("--column \"{}\"", words.join(" ")),
        }
    }

    pub fn description(&self) -> &str {
        self.example.as_deref().unwrap_or("the list of numbers")
    }

    pub fn stated_unit(&self) -> Option<Unit> {
        self.written_unit.or(self.label.unit)
    }

    /// How to say that it was read in `unit`. Rust's `{:?}` gives each number a unit of its own.
    pub fn unit_words(&self, unit: Unit) -> &'static str {
        let differs = |value: &Value| value.unit.is_some_and(|written| written != unit);
        if self.values.iter().any(differs) { "mixed units" } else { unit.long_name() }
    }

    pub fn likely_unit(&self) -> Unit {
        self.stated_unit().or_else(|| Unit::by_size(self.typical()).ok()).unwrap_or(Unit::Ms)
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

    pub fn is_a_time(&self) -> bool {
        self.meaning() >= Meaning::SomeTime
    }

    /// Whether its label names the frame time, as `dt` does.
    pub fn is_named(&self) -> bool {
        self.meaning() >= Meaning::Delta
    }

    pub fn is_the_games_rate(&self) -> bool {
        self.meaning() == Meaning::FrameRate && !self.label.names_another_rate()
    }

    pub fn is_frame_counter(&self) -> bool {
        let is_named = self.label.counts_frames() && self.label.qualifier().is_none();
        is_named && self.is_whole() && self.counts_up() && self.changes().all(|rise| rise != 0.0)
    }

    pub fn is_labelled_as_a_clock(&self) -> bool {
        self.meaning() == Meaning::SomeTime || self.label.names_a_clock()
    }

    /// One that counts 1, 2, 3 with no unit is a counter, whatever its label says.
    pub fn rises_like_a_clock(&self) -> bool {
        let (rises, falls) = self.rises_and_falls();
        let only_counts = || self.stated_unit().is_none() && self.is_whole() && self.is_counter();
        // A stamp in whole seconds rises seldom, and may fall once, at midnight.
        rises >= 2 && (falls <= 1 || 50 * falls <= rises) && !only_counts()
    }

    /// Whether it usually equals `limited`, is sometimes longer by a spike, and is never shorter
    /// by one.
    pub fn is_raw_time_of(&self, limited: &Self) -> bool {
        if self.len() != limited.len() || self.meaning() < Meaning::Unknown {
            return false;
        }
        let thousands = ((self.typical() / limited.typical()).log10() / 3.0).round();
        let scale = 1e3f64.powf(thousands);
        let pairs = self.numbers().zip(limited.numbers()).skip(1);
        let ratios = pairs.map(|(raw, limited)| raw / scale / limited);
        let equal = ratios.clone().filter(|ratio| (ratio - 1.0).abs() <= EQUAL_SHARE).count();
        2 * equal > self.len()
            && ratios.clone().any(|ratio| ratio > SPIKE_RATIO)
            && !ratios.clone().any(|ratio| ratio < 1.0 / SPIKE_RATIO)
    }

    pub fn is_whole(&self) -> bool {
        self.values.iter().all(|value| value.decimals == 0)
    }

    pub fn with_lines(&self) -> impl Iterator<Item = Time> + Clone {
        self.numbers().zip(&self.values).map(|(number, value)| (number, value.line))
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

    fn rises_and_falls(&self) -> (usize, usize) {
        self.changes().fold((0, 0), |(rises, falls), change| {
            (rises + usize::from(change > 0.0), falls + usize::from(change < 0.0))
        })
    }

    /// Whether it is a clock or a counter. Either may read the same twice, or start again.
    pub fn counts_up(&self) -> bool {
        let (rises, falls) = self.rises_and_falls();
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

    pub fn starts_a_log_at(&self, line: u32) -> bool {
        self.values.get(self.count_above(line)).is_some_and(|value| value.starts_a_log)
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
