//! What the user says about a log, and what is read from it.

use std::{fmt, ops::Range, str::FromStr};

use serde::Serialize;

use super::{Unit, label::key_of, series::Series};
use crate::{
    text::counted,
    trace::{DisplayTimes, Frame},
};

/// These stand where a capture tool's name would, for a log that no tool is known by.
pub const PLAIN_LIST: &str = "a plain list";
pub const PRINTED_OUTPUT: &str = "printed output";
pub const TOO_MANY_FRAMES: &str = "it is over the limit of ten million frames; give a part of it";

#[derive(Clone, Debug, Default)]
pub struct Hints {
    pub process: Option<String>,
    pub unit: Option<Unit>,
    pub column: Option<ColumnChoice>,
    /// The values are when the frames began, not how long they took.
    pub timestamps: bool,
    /// How much of the start will be left out, and how much after that will be judged.
    pub skip_s: f64,
    pub seconds: Option<f64>,
}

impl Hints {
    pub fn judged_s(&self) -> Range<f64> {
        self.skip_s..self.skip_s + self.seconds.unwrap_or(f64::INFINITY)
    }
}

#[derive(Clone, Debug)]
pub enum ColumnChoice {
    Named(String),
    /// The column's index from 0, though the user counts from 1.
    At(usize),
}

impl ColumnChoice {
    /// Whether it is the series' whole label, or the place of a series that has none.
    pub(super) fn names_exactly(&self, series: &Series) -> bool {
        match self {
            Self::Named(name) => series.label.words.concat() == key_of(name),
            Self::At(place) => series.label.words.is_empty() && series.place == *place,
        }
    }
}

impl FromStr for ColumnChoice {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.trim().parse::<i64>() {
            Ok(number @ 1..) => Ok(Self::At(number as usize - 1)),
            Err(_) if !key_of(text).is_empty() => Ok(Self::Named(text.to_owned())),
            _ => Err("give a column's name, or its number from 1"),
        }
    }
}

impl fmt::Display for ColumnChoice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Named(name) => write!(f, "\"{name}\""),
            Self::At(index) => write!(f, "{}", index + 1),
        }
    }
}

/// More time passed, by a second measure in the log, than its frames add up to.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct MissingTime {
    pub frames_s: f64,
    pub other_s: f64,
    /// Where the most is missing.
    pub line: u32,
    #[serde(skip)]
    pub measure: Measure,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Measure {
    Clock,
    FrameRate,
    FrameCounter,
    RawTime,
}

#[derive(Debug, Default)]
pub struct Log {
    pub tool: &'static str,
    pub program: Option<String>,
    pub frames: Vec<Frame>,
    pub display_times: DisplayTimes,
    /// For each frame, the game time that the game then advanced by.
    pub own_steps_s: Option<Vec<f64>>,
    /// Its rows are samples taken now and then, which say nothing of stutter.
    pub is_sampled: bool,
    pub missing_time: Option<MissingTime>,
    /// Which numbers were taken, and in which unit, where the format leaves that open.
    pub read_as: Option<String>,
    pub warnings: Vec<String>,
}

impl Log {
    pub(super) fn indices_within(&self, span_s: Range<f64>) -> Range<usize> {
        let index_at = |at_s| self.frames.partition_point(|frame| frame.start_s < at_s);
        index_at(span_s.start)..index_at(span_s.end)
    }

    /// Keeps only the frames that start within `span_s`, with their steps.
    pub fn keep(&mut self, span_s: Range<f64>) {
        let Range { start: first, end } = self.indices_within(span_s);
        self.frames.truncate(end);
        self.frames.drain(..first);
        if let Some(steps_s) = &mut self.own_steps_s {
            steps_s.truncate(end);
            steps_s.drain(..first);
        }
    }

    pub(super) fn warn(&mut self, warning: impl Into<String>) {
        self.warnings.push(warning.into());
    }

    /// One warning for all the lines that gave no frame, which quotes `examples` of them.
    pub(super) fn warn_of_left_out(&mut self, count: usize, examples: &[(u32, String)]) {
        let quote = |(line, text): &(u32, String)| format!("line {line}: \"{text}\"");
        let quotes: Vec<_> = examples.iter().map(quote).collect();
        if count > 0 {
            let (lines, quotes) = (counted(count, "line"), quotes.join(", and "));
            self.warn(format!("left out {lines} with no frame time, such as {quotes}"));
        }
    }

    /// A tool that is known has a better remedy than the general one, so the last call stands.
    pub(super) fn mark_sampled(&mut self, remedy: &str) {
        const SAMPLED: &str = "its rows are samples, not frames, so stutter cannot be scored";
        self.warnings.retain(|warning| !warning.starts_with(SAMPLED));
        self.warn(format!("{SAMPLED} from them; {remedy}"));
        (self.is_sampled, self.missing_time) = (true, None);
    }
}

impl From<Vec<Frame>> for Log {
    fn from(frames: Vec<Frame>) -> Self {
        Self { frames, ..Self::default() }
    }
}
