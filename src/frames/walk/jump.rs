//! A jump by explicit Euler, whose peak depends on the step: the case for a fixed one.

const LAUNCH_PX_PER_S: f64 = 600.0;
const GRAVITY_PX_PER_S2: f64 = 1200.0;

/// The top of a jump, and the frame rate on the way up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Peak {
    pub height_px: f64,
    pub fps: f64,
}

#[derive(Clone, Copy, Debug)]
pub struct Jump {
    pub previous_height_px: f64,
    pub height_px: f64,
    speed_px_per_s: f64,
    frames: f64,
    elapsed_s: f64,
}

impl Jump {
    pub fn launch() -> Self {
        Self {
            previous_height_px: 0.0,
            height_px: 0.0,
            speed_px_per_s: LAUNCH_PX_PER_S,
            frames: 0.0,
            elapsed_s: 0.0,
        }
    }

    pub fn count_frame(&mut self, frame_s: f64) {
        self.frames += 1.0;
        self.elapsed_s += frame_s;
    }

    /// Returns the peak from the one update that reaches it.
    pub fn update(&mut self, step_s: f64) -> Option<Peak> {
        let was_rising = self.speed_px_per_s > 0.0;
        self.previous_height_px = self.height_px;
        self.height_px += self.speed_px_per_s * step_s;
        self.speed_px_per_s -= GRAVITY_PX_PER_S2 * step_s;
        (was_rising && self.speed_px_per_s <= 0.0)
            .then(|| Peak { height_px: self.height_px, fps: self.frames / self.elapsed_s })
    }

    pub fn has_landed(&self) -> bool {
        self.previous_height_px < 0.0
    }
}
