//! A trace is a list of frames, from a log or from a simulation. Its origin says where it came
//! from.

use std::ops::Range;

use super::{DisplayTimes, Frame, ImpossibleTime, Message, MissingTime, Part};

/// The frames, and all that the log says of them.
#[derive(Debug, Default)]
pub struct Trace {
    pub frames: Vec<Frame>,
    pub display_times: DisplayTimes,
    /// The game time that each frame advanced by, if the game logged that as `step`.
    pub own_steps_s: Option<Vec<f64>>,
    /// Each frame's line number in the log. The list is empty for JSON and for a simulation.
    pub lines: Vec<u32>,
    pub parts: Vec<Part>,
    pub messages: Vec<Message>,
    /// Whether the log's rows are samples taken now and then, which say nothing of stutter.
    pub is_sampled: bool,
    pub missing_time: Option<MissingTime>,
    pub impossible_times: Vec<ImpossibleTime>,
    /// How long the game's start-up frames took. They were left out of `frames`.
    pub start_up_s: f64,
}

/// Where some frames came from, and how they were read, for the report to tell the user.
#[derive(Debug, Default)]
pub struct Origin {
    pub name: String,
    /// What wrote the log, such as "PresentMon". A simulation has `None`.
    pub tool: Option<&'static str>,
    pub program: Option<String>,
    /// Which numbers were taken as frame times, and in which unit, if the format leaves that open.
    pub read_as: Option<String>,
    /// A sentence that quotes the first frame's line, with the time that was taken from it.
    pub first_reading: Option<String>,
    /// Sentences on the lines and frames that were left out.
    pub notes: Vec<String>,
}

impl Trace {
    /// Keeps only these frames, and what belongs to them.
    pub fn keep(&mut self, frames: Range<usize>) {
        fn keep_of<T>(each: &mut Vec<T>, frames: &Range<usize>) {
            each.truncate(frames.end);
            each.drain(..frames.start.min(each.len()));
        }
        keep_of(&mut self.frames, &frames);
        keep_of(&mut self.lines, &frames);
        self.own_steps_s.iter_mut().for_each(|steps_s| keep_of(steps_s, &frames));
        self.parts.iter_mut().for_each(|part| keep_of(&mut part.times_ms, &frames));
        self.impossible_times.retain(|time| self.lines.binary_search(&time.line).is_ok());
        for message in &mut self.messages {
            message.frames.retain(|frame| frames.contains(frame));
            message.frames.iter_mut().for_each(|frame| *frame -= frames.start);
        }
    }

    /// Whether any frame time is over 0. If none is, there is no frame rate to work out.
    pub fn has_times(&self) -> bool {
        self.frames.iter().any(|frame| frame.length_s >= 1e-9)
    }

    /// Whether `--vsync-at` has moved each frame's display time to the refresh that showed it.
    pub fn is_on_refreshes(&self) -> bool {
        matches!(self.display_times, DisplayTimes::Vsync { .. })
    }
}

impl From<Vec<Frame>> for Trace {
    fn from(frames: Vec<Frame>) -> Self {
        Self { frames, ..Self::default() }
    }
}
