//! One frame of one lane: what the lesson's code made of it, and what the screen shows of that.

use super::variable::Variable;
use crate::walk::{LAP_PX, TRUE_LAP_S};

#[derive(Clone, Default)]
pub struct LessonFrame {
    pub start_s: f64,
    /// The last frame's length as the game measured it, which is what the code is given.
    pub dt: f64,
    /// How long this frame lasts. Heavy work makes it longer than the lane's frame rate allows.
    pub length_s: f64,
    /// How far the pirate, or the parrot, is drawn from the start of the lane.
    pub x: f64,
    pub height_px: f64,
    /// How far this frame moved him.
    pub moved_px: f64,
    /// The game time that his legs have walked for.
    pub walked_s: f64,
    /// How far he has come for the pan, which does not stop at the finish.
    pub panned_px: f64,
    pub outline_x: Option<f64>,
    pub hops: Option<Hops>,
    pub ticks: Ticks,
    /// When the monitor starts to read this frame's picture in place of the last one.
    pub swap_s: f64,
    pub figure: Option<Figure>,
    /// The arithmetic of this frame's move. Once the lane has ended, its last sum stays.
    pub sum: String,
    /// The code's variables, as this frame left them.
    pub variables: Vec<Variable>,
}

/// The equal moves that have brought him to `x`. The wall was tested at the end of each.
#[derive(Clone, Copy)]
pub struct Hops {
    pub from_x: f64,
    pub length_px: f64,
}

/// What a frame's loop of fixed ticks did with its time.
#[derive(Clone, Copy, Default)]
pub struct Ticks {
    pub count: u32,
    pub tick_s: f64,
    /// The time that stays in the accumulator for the next frame.
    pub left_over_s: f64,
    /// The part of `dt` that a limit kept out of the accumulator.
    pub dropped_s: f64,
}

impl Ticks {
    /// Counts the ticks by how far they moved him. `offered_s` is the old accumulator plus `dt`.
    pub fn counted(walked_s: f64, tick_s: f64, offered_s: f64, left_over_s: f64) -> Self {
        let dropped_s = (offered_s - walked_s - left_over_s).max(0.0);
        Self { count: (walked_s / tick_s).round() as u32, tick_s, left_over_s, dropped_s }
    }

    pub fn spent_s(self) -> f64 {
        f64::from(self.count) * self.tick_s
    }
}

/// Something measured from the lane.
#[derive(Clone)]
pub struct Figure {
    pub value: String,
    pub meaning: String,
    pub rating: Rating,
}

/// Whether a figure is what the game's designer meant.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Rating {
    Right,
    /// The worst is prevented, at a price.
    Partly,
    Wrong,
    /// The figure has been right so far only by luck.
    Lucky,
}

impl Rating {
    pub fn right_if(is_right: bool) -> Self {
        if is_right { Self::Right } else { Self::Wrong }
    }
}

impl LessonFrame {
    pub fn end_s(&self) -> f64 {
        self.start_s + self.length_s
    }

    pub fn report(&mut self, value: String, meaning: impl Into<String>, rating: Rating) {
        self.figure = Some(Figure { value, meaning: meaning.into(), rating });
    }

    /// Reports the time of a lap, from how far he has come.
    pub fn report_lap(&mut self, walked_px: f64) {
        let lap_s = self.start_s * LAP_PX / walked_px;
        if lap_s.is_finite() {
            let rating = Rating::right_if((lap_s - TRUE_LAP_S).abs() < 0.005);
            self.report(format!("{lap_s:.2} s"), "for a lap", rating);
        } else {
            self.report("never".into(), "ends a lap", Rating::Wrong);
        }
    }
}
