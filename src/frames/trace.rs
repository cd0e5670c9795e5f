//! A list of frames with a name, from a log or from a simulation.

use super::{DisplayTimes, Frame, MissingTime};

#[derive(Default)]
pub struct Trace {
    pub name: String,
    pub frames: Vec<Frame>,
    pub display_times: DisplayTimes,
    /// For each frame, the game time that the game then advanced by.
    pub own_steps_s: Option<Vec<f64>>,
    /// Its rows are samples taken now and then, which say nothing of stutter.
    pub is_sampled: bool,
    pub missing_time: Option<MissingTime>,
    /// `None` for a simulation.
    pub origin: Option<Origin>,
}

/// Where a log came from, and how it was read.
#[derive(Clone, Default)]
pub struct Origin {
    /// The tool that wrote it, and the program that the tool watched.
    pub tool: &'static str,
    pub program: Option<String>,
    /// Which numbers were taken, and in which unit, where the format leaves that open.
    pub read_as: Option<String>,
    /// A sentence that quotes the first frame's line, with the time that was taken from it.
    pub first_reading: Option<String>,
    /// Sentences for the report, on what was left out.
    pub notes: Vec<String>,
}
