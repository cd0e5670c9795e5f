//! What a log holds beside its frame times: the times of a frame's parts, other output, and a
//! second measure of the time that passed.

use std::{fmt, ops::RangeInclusive};

/// A series that may be the time of one part of each frame.
#[derive(Debug)]
pub struct Part {
    pub name: String,
    pub role: PartRole,
    /// One for each frame, and 0 where the log has none.
    pub times_ms: Vec<f32>,
    /// How many frames later than its own line its time may show in a frame time.
    pub shifts: RangeInclusive<isize>,
    /// Whether the series is whole numbers with no unit, as a count also is.
    pub may_be_a_count: bool,
}

/// What a part measures. Where several parts grow in one frame, the one whose role comes first here
/// is blamed, since the CPU waits for a slow GPU, and a wait only passes on a delay.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd)]
pub enum PartRole {
    Gpu,
    /// A thread's work, as an engine's profiler times it.
    Work,
    /// Whatever the user timed. Its name does not tell work from waiting.
    WorkOrWait,
    /// All that the game does between two presents, as a capture sees it.
    Cpu,
    /// The same in a capture with no GPU time, where it may hide a wait for the GPU.
    CpuOrGpu,
    Wait,
}

/// The lines of other output that are the same but for their numbers.
#[derive(Clone, Debug)]
pub struct Message {
    /// The first such line, shortened and safe to print.
    pub text: String,
    /// For each such line, the index of the next frame in the log.
    pub frames: Vec<usize>,
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\"{}\"", self.text)
    }
}

/// Time that passed, by a second measure in a log, and is in none of its frames.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
pub struct MissingTime {
    /// The sum of the frame times, and the time that passed by the second measure.
    pub frames_s: f64,
    pub other_s: f64,
    /// The log's line at which the most time is missing.
    pub line: u32,
    #[serde(skip)]
    pub measure: Measure,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Measure {
    Clock,
    FrameRate,
    FrameCounter,
}
