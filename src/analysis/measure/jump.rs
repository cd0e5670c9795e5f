//! A jump integrated by explicit Euler. Its peak depends on the step, which is why physics needs
//! fixed ticks.

use crate::timing::Advance;

const LAUNCH_PX_PER_S: f64 = 600.0;
const GRAVITY_PX_PER_S2: f64 = 1200.0;

#[derive(Clone, Copy, Debug)]
pub struct Jump {
    height_px: f64,
    speed_px_per_s: f64,
}

impl Default for Jump {
    /// A jump at the moment of take-off.
    fn default() -> Self {
        Self { height_px: 0.0, speed_px_per_s: LAUNCH_PX_PER_S }
    }
}

impl Jump {
    /// Runs one frame's physics updates, and stops at the jump's peak.
    pub fn rise(&mut self, advance: &Advance) {
        for _ in 0..advance.count {
            if self.peak_px().is_some() {
                return;
            }
            self.height_px += self.speed_px_per_s * advance.step_s;
            self.speed_px_per_s -= GRAVITY_PX_PER_S2 * advance.step_s;
        }
    }

    /// The height of the peak, or `None` while the jump is still rising.
    pub fn peak_px(&self) -> Option<f64> {
        (self.speed_px_per_s <= 0.0).then_some(self.height_px)
    }
}
