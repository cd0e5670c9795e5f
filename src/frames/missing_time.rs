//! Time that passed, by a second measure in a log, and is in none of its frames.

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MissingTime {
    pub frames_s: f64,
    pub other_s: f64,
    /// Where the most is missing.
    pub line: u32,
    pub measure: Measure,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Measure {
    Clock,
    FrameRate,
    FrameCounter,
}
