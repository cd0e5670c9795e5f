//! What a lesson is made of.

use super::LessonLane;

pub struct Lesson {
    /// The name that `--lesson` takes.
    pub name: &'static str,
    /// The title says only what is seen, so that it gives no reason away.
    pub title: &'static str,
    /// The cure, as the summary lists it.
    pub cure_in_brief: &'static str,
    pub stage: Stage,
    /// The lanes start again this often, so that a class can watch more than once.
    pub round_s: f64,
    /// Whether P scrolls scenery behind its lanes.
    pub has_pan: bool,
    pub dial: Dial,
    pub fault: Side,
    pub cure: Side,
}

impl Lesson {
    pub fn side(&self, is_cured: bool) -> &Side {
        if is_cured { &self.cure } else { &self.fault }
    }
}

/// The one thing that Up and Down change.
pub struct Dial {
    pub name: &'static str,
    /// The values that the dial steps through, from the lowest.
    pub values: &'static [f64],
    pub usual: f64,
}

impl Dial {
    pub const fn frame_rate(values: &'static [f64], usual: f64) -> Self {
        Self { name: "frame rate", values, usual }
    }
}

/// The fault, or the cure.
pub struct Side {
    /// The sentence under the title. A fault's sentence says only what is seen, so that a class can
    /// be asked why.
    pub sentence: &'static str,
    /// Small lines under the code, which give whatever else is needed to type it in.
    pub legend: &'static [&'static str],
    /// Builds the lanes for a value of the dial.
    pub lanes: fn(f64) -> Vec<LessonLane>,
}

/// What the lanes are drawn on.
#[derive(Clone, Copy, PartialEq)]
pub enum Stage {
    /// A whole lap, shrunk to fit.
    Lap,
    /// A whole lap, with room below for bars.
    LapWithBars,
    /// A short stretch at full size, with room below for bars.
    Stretch,
    Wall {
        from_x: f64,
        to_x: f64,
    },
    /// The lanes stand side by side, with the sky above them.
    Arcs,
    /// He stands, and the parrot starts this far behind him.
    Perch {
        gap_px: f64,
    },
}
