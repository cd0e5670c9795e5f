//! What one lane shows just now.

use crate::walk::{LAP_PX, TRUE_LAP_S};

#[derive(Default)]
pub struct Scene {
    /// How far the pirate, or the parrot, is from the start of the lane.
    pub x: f64,
    pub height_px: f64,
    /// The game time that his legs have walked for.
    pub walked_s: f64,
    /// How far he has come for the pan, which does not stop at the finish.
    pub panned_px: f64,
    pub outline_x: Option<f64>,
    /// One mark for each frame that moved him, so that a still picture shows the motion.
    pub trail: Vec<TrailMark>,
    pub figure: Option<Figure>,
    /// The arithmetic of the last frame's move, with that frame's own figures. Once the lane has
    /// ended, the last sum that moved it stays.
    pub sum: String,
    /// How long the next frame's work takes. A frame cannot be shorter than this.
    pub work_s: f64,
}

#[derive(Clone, Copy)]
pub struct TrailMark {
    pub from_x: f64,
    pub to_x: f64,
    /// The height of the bar that stands for the frame, or of the jump.
    pub height_px: f64,
}

/// Something measured from the lane.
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

impl Scene {
    /// Moves to `x`, and leaves a mark of this height.
    pub fn move_to(&mut self, x: f64, height_px: f64) {
        if x != self.x {
            self.trail.push(TrailMark { from_x: self.x, to_x: x, height_px });
        }
        self.x = x;
    }

    pub fn report(&mut self, value: String, meaning: impl Into<String>, rating: Rating) {
        self.figure = Some(Figure { value, meaning: meaning.into(), rating });
    }

    /// Reports the time of a lap, from how far he has come by `now_s`.
    pub fn report_lap(&mut self, walked_px: f64, now_s: f64) {
        let lap_s = now_s * LAP_PX / walked_px;
        if lap_s.is_finite() {
            self.report(
                format!("{lap_s:.2} s"),
                "for a lap",
                Rating::right_if((lap_s - TRUE_LAP_S).abs() < 0.005),
            );
        } else {
            self.report("never".into(), "ends a lap", Rating::Wrong);
        }
    }
}
