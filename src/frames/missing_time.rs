//! Time that passed, by a second measure in a log, and is in none of its frames.

use serde::Serialize;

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
}
