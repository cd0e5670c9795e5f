//! The flags that say how to read a log, and the result of reading it.

use std::{ops::Range, str::FromStr};

use super::Unit;
use crate::{
    frames::{Origin, Trace, seconds_in, start_up_frames},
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
    /// Whether walkby set `column` itself, to preview one answer to a question that it will ask.
    pub is_a_trial: bool,
    /// Whether the logged values are timestamps, and not frame lengths.
    pub timestamps: bool,
    /// How many seconds to skip. With `None`, only the game's start-up frames are skipped.
    pub skip_s: Option<f64>,
    /// How many seconds of frames to analyse, after those that are skipped.
    pub seconds: Option<f64>,
}

/// The value of `--column`: a name or a place. Several, with `+` between, are read as one series.
#[derive(Clone, Debug)]
pub struct ColumnChoice {
    pub(super) terms: Vec<String>,
}

impl ColumnChoice {
    /// The column's index from 0, if `term` is a number. The user counts columns from 1.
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
        let are_good = terms.iter().all(is_good);
        are_good.then_some(Self { terms }).ok_or("give a column's name, or its number from 1")
    }
}

/// The error for a log that has no frames so far. A pipe may yet bring some, so reading goes on.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct NoFrames(pub String);

/// A log that has been read.
#[derive(Debug, Default)]
pub struct Log {
    pub trace: Trace,
    pub origin: Origin,
    pub warnings: Vec<String>,
    /// How many frames at the start of a PresentMon capture have another `PresentMode` than most
    /// of its frames have. They count as start-up.
    pub(super) frames_in_another_mode: usize,
}

impl Log {
    pub(super) fn new(tool: &'static str, trace: Trace) -> Self {
        Self { trace, origin: Origin { tool: Some(tool), ..Origin::default() }, ..Self::default() }
    }

    pub fn is_a_recording(&self) -> bool {
        self.origin.tool == Some(RECORDING)
    }

    /// The frames to analyse: those after the game's start-up or `--skip`, and within `--seconds`.
    pub(super) fn kept_frames(&self, flags: &LogFlags) -> Range<usize> {
        let frames = &self.trace.frames;
        let index_at = |at_s| frames.partition_point(|frame| frame.start_s < at_s);
        let first = match flags.skip_s {
            Some(skip_s) => index_at(skip_s),
            // walkby starts recording only after its own start-up, so there is none to leave out.
            None if self.is_a_recording() || self.trace.is_sampled => 0,
            None if !self.trace.impossible_times.is_empty() => 0,
            None => start_up_frames(frames).max(self.frames_in_another_mode),
        };
        let first_s = flags.skip_s.unwrap_or(frames.get(first).map_or(0.0, |it| it.start_s));
        first..index_at(first_s + flags.seconds.unwrap_or(f64::INFINITY)).max(first)
    }

    /// Drops all but the frames to analyse, and adds a note for the report if any were start-up.
    pub fn trim(&mut self, flags: &LogFlags) {
        let kept = self.kept_frames(flags);
        if flags.skip_s.is_none() && kept.start > 0 {
            self.trace.start_up_s = seconds_in(&self.trace.frames[..kept.start]);
            let lengths_ms = self.trace.frames[..kept.start].iter().map(|it| 1e3 * it.length_s);
            let (frames, ms) = (counted(kept.start, "frame"), lengths_ms.fold(0.0, f64::max));
            self.origin.notes.push(match kept.start {
                1 => format!(
                    "Left out {frames} of start-up, which took {ms:.1} ms. --skip 0 keeps it."
                ),
                _ => format!(
                    "Left out {frames} of start-up, the longest {ms:.1} ms. --skip 0 keeps them."
                ),
            });
        }
        self.trace.keep(kept);
    }

    pub(super) fn warn(&mut self, warning: impl Into<String>) {
        self.warnings.push(warning.into());
    }
}
