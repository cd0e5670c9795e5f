//! What the user says about a log, and what is read from it.

use std::{fmt, ops::Range, str::FromStr};

use super::Unit;
use crate::{
    frames::{Trace, start_up_frames},
    output::counted,
};

/// What the JSON gives as the `tool` of a log that no capture tool wrote.
pub const PLAIN_LIST: &str = "a plain list";
pub const PRINTED_OUTPUT: &str = "printed output";
pub const RECORDING: &str = "walkby";
pub const TOO_MANY_FRAMES: &str = "it is over the limit of ten million frames; give a part of it";

#[derive(Clone, Debug, Default)]
pub struct LogFlags {
    pub process: Option<String>,
    pub unit: Option<Unit>,
    pub column: Option<ColumnChoice>,
    /// Whether the column is one that a question is trying out, and not the user's own choice.
    pub is_a_trial: bool,
    /// The values are when the frames began, not how long they took.
    pub timestamps: bool,
    /// How much of the start is left out. With `None`, that is the game's start-up, if it has one.
    pub skip_s: Option<f64>,
    /// How many seconds are judged, after what is skipped.
    pub seconds: Option<f64>,
}

/// The value of `--column`: a name or a place. Several, with `+` between, are read as one series.
#[derive(Clone, Debug)]
pub struct ColumnChoice {
    pub(super) terms: Vec<String>,
}

impl ColumnChoice {
    /// The place that `term` stands for, from 0, though the user counts from 1.
    pub(super) fn place_of(term: &str) -> Option<usize> {
        term.parse::<usize>().ok()?.checked_sub(1)
    }
}

impl FromStr for ColumnChoice {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let terms: Vec<_> = text.split('+').map(|term| term.trim().to_owned()).collect();
        let is_good =
            |term: &String| Self::place_of(term).is_some() || term.contains(char::is_alphabetic);
        terms
            .iter()
            .all(is_good)
            .then_some(Self { terms })
            .ok_or("give a column's name, or its number from 1")
    }
}

impl fmt::Display for ColumnChoice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\"{}\"", self.terms.join("+"))
    }
}

/// The error for a log that has no frames so far. A pipe may yet bring some, so reading goes on.
#[derive(Debug)]
pub struct NoFrames(pub String);

impl fmt::Display for NoFrames {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for NoFrames {}

impl Trace {
    /// The frames that are left to judge, after the start-up or `--skip` and within `--seconds`.
    pub(super) fn judged(&self, flags: &LogFlags) -> Range<usize> {
        let index_at = |at_s| self.frames.partition_point(|frame| frame.start_s < at_s);
        let first = match flags.skip_s {
            Some(skip_s) => index_at(skip_s),
            // A recording begins once walkby's own start-up is over.
            None if self.tool == RECORDING || self.is_sampled => 0,
            None => start_up_frames(&self.frames).max(self.frames_in_another_mode),
        };
        let first_s = flags.skip_s.unwrap_or(self.frames.get(first).map_or(0.0, |f| f.start_s));
        first..index_at(first_s + flags.seconds.unwrap_or(f64::INFINITY)).max(first)
    }

    /// Keeps only the frames to judge, and notes any start-up that it leaves out.
    pub fn trim(&mut self, flags: &LogFlags) {
        let Range { start: first, end } = self.judged(flags);
        if flags.skip_s.is_none() && first > 0 {
            let lengths_ms = self.frames[..first].iter().map(|frame| 1e3 * frame.length_s);
            self.notes.push(format!(
                "Left out {} of start-up, {} {:.1} ms. --skip 0 keeps {}.",
                counted(first, "frame"),
                if first == 1 { "which took" } else { "the longest" },
                lengths_ms.fold(0.0, f64::max),
                if first == 1 { "it" } else { "them" },
            ));
        }
        self.keep(first..end);
    }

    pub(super) fn warn(&mut self, warning: impl Into<String>) {
        self.warnings.push(warning.into());
    }

    /// A later call replaces an earlier one's warning, so that a known tool's own remedy is the one
    /// that is printed.
    pub(super) fn mark_sampled(&mut self, remedy: &str) {
        const SAMPLED: &str = "its rows are samples, not frames, so stutter cannot be scored";
        self.warnings.retain(|warning| !warning.starts_with(SAMPLED));
        self.warn(format!("{SAMPLED} from them; {remedy}"));
        self.is_sampled = true;
        self.missing_time = None;
    }
}
