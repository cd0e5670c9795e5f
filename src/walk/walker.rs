//! The walker: where he is, and which of his six frames shows.

use crate::timing::TOLERANCE_S;

pub const START_X: f64 = -120.0;
const FINISH_X: f64 = 660.0;
pub const LAP_PX: f64 = FINISH_X - START_X;
pub const SPEED_PX_PER_S: f64 = 2.0 * 60.0;
pub const TRUE_LAP_S: f64 = LAP_PX / SPEED_PX_PER_S;
const GUYFRAMES_PER_S: f64 = 0.09 * 60.0;

/// Whether a lap of this long is within half a percent of a true one.
pub fn is_a_true_lap(seconds: f64) -> bool {
    (seconds / TRUE_LAP_S - 1.0).abs() < 0.005
}

#[derive(Clone, Copy, Debug)]
pub struct Walker {
    pub x: f64,
    /// Where he is in his walk cycle, from 0.5 up to 6.5. Rounded, it picks frame 1 to 6.
    pub guyframe: f64,
    base_fps: f64,
    /// How far he moves in one base frame: 2 px at a base of 60 FPS.
    px_per_base_frame: f64,
    /// How far his walk cycle moves in one base frame: 0.09 at a base of 60 FPS.
    guyframes_per_base_frame: f64,
}

impl Walker {
    pub fn new(base_fps: f64) -> Self {
        Self {
            x: START_X,
            guyframe: 1.0,
            base_fps,
            px_per_base_frame: SPEED_PX_PER_S / base_fps,
            guyframes_per_base_frame: GUYFRAMES_PER_S / base_fps,
        }
    }

    /// This is the whole variable time step: multiply each move by how long the frame took.
    pub fn update(&mut self, step_s: f64) {
        let factor = step_s * self.base_fps;
        self.x += self.px_per_base_frame * factor;
        self.guyframe += self.guyframes_per_base_frame * factor;
    }

    /// Wraps `x` and `guyframe`, and keeps what they overshot by.
    /// If he passed the finish, it returns how many pixels ago that was.
    pub fn wrap(&mut self) -> Option<f64> {
        if !(0.5..6.5).contains(&self.guyframe) {
            self.guyframe = self.wrapped_guyframe();
        }
        self.has_finished().then(|| {
            let overshoot_px = self.x - FINISH_X;
            self.x = START_X + overshoot_px - LAP_PX * (overshoot_px / LAP_PX).trunc();
            overshoot_px
        })
    }

    /// Wraps as the tutorial does, dropping the overshoot. Says whether he passed the finish.
    pub fn wrap_classic(&mut self) -> bool {
        if self.guyframe >= 6.5 {
            self.guyframe = 0.51;
        }
        let has_finished = self.has_finished();
        if has_finished {
            self.x = START_X;
        }
        has_finished
    }

    fn has_finished(&self) -> bool {
        self.x >= FINISH_X - TOLERANCE_S * SPEED_PX_PER_S
    }

    /// Which of a sheet's `poses` shows, from 0. A cycle takes as long however many there are.
    pub fn pose(&self, poses: usize) -> usize {
        ((self.frames_into_cycle() * (poses as f64 / 6.0)) as usize).min(poses - 1)
    }

    pub fn wrapped_guyframe(&self) -> f64 {
        0.5 + self.frames_into_cycle()
    }

    fn frames_into_cycle(&self) -> f64 {
        (self.guyframe - 0.5).rem_euclid(6.0)
    }
}
