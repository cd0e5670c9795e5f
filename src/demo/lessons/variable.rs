//! A variable of a lesson's code, as it is listed under the code.

use super::sum;
use crate::output::rounded;

#[derive(Clone, Copy)]
pub struct Variable {
    pub name: &'static str,
    /// What the name stands for. It is empty where the code makes that plain.
    pub meaning: &'static str,
    value: f64,
    unit: Unit,
}

#[derive(Clone, Copy)]
pub enum Unit {
    Seconds,
    /// The value is in seconds, and is shown in milliseconds.
    Milliseconds,
    Pixels,
    PixelsPerSecond,
    PixelsPerSecondSquared,
    Fps,
    None,
}

impl Unit {
    pub fn of(self, name: &'static str, value: f64, meaning: &'static str) -> Variable {
        Variable { name, meaning, value, unit: self }
    }
}

impl Variable {
    pub fn dt(dt: f64) -> Self {
        Unit::Seconds.of("dt", dt, "how long the last frame took")
    }

    pub fn accumulator(accumulator: f64) -> Self {
        Unit::Milliseconds.of("accumulator", accumulator, "time that no tick has used yet")
    }

    pub fn tick(tick_s: f64) -> Self {
        Unit::Milliseconds.of("TICK", tick_s, "the game time that one tick covers")
    }

    pub fn value_in_words(&self) -> String {
        match self.unit {
            Unit::Seconds => sum::seconds(self.value) + " s",
            Unit::Milliseconds => format!("{:.1} ms", 1e3 * self.value),
            Unit::Pixels => format!("{:.2} px", rounded(self.value, 2)),
            Unit::PixelsPerSecond => format!("{} px/s", rounded(self.value, 1)),
            Unit::PixelsPerSecondSquared => format!("{} px/s²", self.value),
            Unit::Fps => format!("{} FPS", self.value),
            Unit::None => format!("{:.3}", self.value),
        }
    }
}
