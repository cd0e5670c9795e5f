//! What a lesson is made of.

use super::Lane;

pub struct Lesson {
    /// For `--lesson`.
    pub name: &'static str,
    pub title: &'static str,
    pub stage: Stage,
    /// The lanes start again this often, so that a class can watch more than once.
    pub round_s: f64,
    pub fault: Side,
    pub cure: Side,
}

pub struct Side {
    pub sentence: &'static str,
    pub lanes: fn() -> Vec<Lane>,
}

/// What the lanes are drawn on.
#[derive(Clone, Copy, PartialEq)]
pub enum Stage {
    /// A whole lap, shrunk to fit.
    Lap,
    /// The same, with room below for bars.
    LapWithBars,
    /// A short stretch at full size, with room below for bars.
    Stretch,
    Wall {
        x: f64,
    },
    /// Side by side, with the sky above them.
    Arcs,
    /// He stands, and the parrot starts this far behind him.
    Perch {
        gap_px: f64,
    },
}
