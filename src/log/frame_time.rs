//! Frame times as they were read, each with its line.

use super::Unit;

#[derive(Clone, Copy)]
pub struct Time {
    pub seconds: f64,
    pub line: u32,
}

pub struct Times {
    pub all: Vec<Time>,
    /// The unit that the log wrote them in.
    pub unit: Unit,
}
