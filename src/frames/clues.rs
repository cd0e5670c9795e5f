//! What a log may hold beside its frame times: timings such as `update=2.9`, the game's other
//! output, and a clock that disagrees with the frames.

use std::{fmt, ops::RangeInclusive};

/// A number in the log, such as `update` or `draw`, that may time one part of each frame.
#[derive(Debug)]
pub struct Part {
    pub name: String,
    pub role: PartRole,
    /// The part's time in each frame. It is 0 where the log gives none.
    pub times_ms: Vec<f32>,
    /// A part may be logged a few frames before or after the frame that it slowed. These are the
    /// offsets, in frames, that are worth trying.
    pub shifts: RangeInclusive<isize>,
    /// Whether its values are whole numbers with no unit, and so may count things and not time.
    pub may_be_a_count: bool,
}

/// What a timed part of a frame measures. If several grow in one slow frame, the role that is
/// listed first is blamed: a slow GPU makes the CPU wait, and a wait is never the first cause.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd)]
pub enum PartRole {
    Gpu,
    /// A thread's work, as an engine's profiler times it.
    Work,
    /// A number that the game printed. Its name does not show whether it is work or waiting.
    WorkOrWait,
    /// All that the game does between two presents, as a capture sees it.
    Cpu,
    /// The time between two presents in a capture with no GPU column, so the GPU may be the cause.
    CpuOrGpu,
    Wait,
}

/// A message that the game printed among its frames, perhaps many times with different numbers.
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

/// A clock, a frame counter or an FPS figure in a log shows more time than its frames add up to.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
pub struct MissingTime {
    /// The sum of the frame times, and the time that passed by that clock, counter or FPS figure.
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

/// A logged frame time that no frame can have taken: a negative one, or one that has wrapped round
/// in an unsigned integer. The frame itself is given a length of 0.
#[derive(Clone, Copy, Debug, serde::Serialize)]
pub struct ImpossibleTime {
    pub line: u32,
    pub ms: f64,
}
