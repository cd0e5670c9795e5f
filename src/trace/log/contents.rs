//! What the user says about a log, and what is read from it.

use std::{fmt, ops::Range, str::FromStr};

use super::{Unit, label::key_of};
use crate::{
    text::counted,
    trace::{Frame, Screen},
};

#[derive(Clone, Debug, Default)]
pub struct Hints {
    pub process: Option<String>,
    pub unit: Option<Unit>,
    pub column: Option<ColumnChoice>,
    /// The values are when the frames began, not how long they took.
    pub timestamps: bool,
}

#[derive(Clone, Debug)]
pub enum ColumnChoice {
    Named(String),
    /// The column's index from 0, though the user counts from 1.
    At(usize),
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

#[derive(Debug, Default)]
pub struct Log {
    pub tool: &'static str,
    pub program: Option<String>,
    pub frames: Vec<Frame>,
    pub screen: Screen,
    /// For each frame, the game time that the game then advanced by.
    pub own_steps_s: Option<Vec<f64>>,
    /// Its rows are samples taken now and then, which say nothing of stutter.
    pub is_sampled: bool,
    /// Which numbers were taken, and in which unit, where the format leaves that open.
    pub read_as: Option<String>,
    pub warnings: Vec<String>,
}

impl Log {
    /// Keeps only the frames that start within `span_s`, with their steps.
    pub fn keep(&mut self, span_s: Range<f64>) {
        let [first, end] = [span_s.start, span_s.end]
            .map(|at_s| self.frames.partition_point(|frame| frame.start_s < at_s));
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

    /// One warning for all the lines that gave no frame. `first` is the first of them.
    pub(super) fn warn_of_left_out(&mut self, count: usize, first: Option<(u32, String)>) {
        if let Some((line, text)) = first {
            let lines = counted(count, "line");
            self.warn(format!("left out {lines} with no frame time, from line {line}: \"{text}\""));
        }
    }

    pub(super) fn mark_sampled(&mut self, remedy: &str) {
        if std::mem::replace(&mut self.is_sampled, true) {
            return;
        }
        self.warn(format!(
            "its rows are samples, not frames, so stutter cannot be scored from them; {remedy}"
        ));
    }
}

impl From<Vec<Frame>> for Log {
    fn from(frames: Vec<Frame>) -> Self {
        Self { frames, ..Self::default() }
    }
}
