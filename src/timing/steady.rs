//! The `steady` method: predict the next frame time, and slowly repay the clock.
//!
//! The picture being drawn appears when this frame ends, so the right step is the length of a
//! frame that has not happened yet. `variable` guesses "the same as the last", `average` guesses
//! "the same as usual", and each is right for some games. This keeps a range of such guesses.

/// How much of each new frame time goes into each running mean: from "the last frame" down to
/// a mean slow enough to see through a clock that ticks 18 times a second.
const MEAN_WEIGHTS: [f64; 6] = [1.0, 0.5, 0.2, 0.06, 0.015, 0.001];
/// A mean is judged on about the last 50 frames: enough that luck does not pick the winner.
const MISS_WEIGHT: f64 = 0.02;
/// The share of the debt repaid each frame. A 100 ms hitch speeds up no 60 FPS frame by over 15%.
const REPAID_SHARE: f64 = 0.03;
/// The debt is smoothed, or clock noise would come back through it. Four times the repaid share
/// is the most smoothing that does not overshoot.
const DEBT_WEIGHT: f64 = 4.0 * REPAID_SHARE;
/// A longer frame is a stall, not a frame rate: it passes straight through and teaches nothing.
const STALL_S: f64 = 0.25;
/// Keeps values that decay from turning subnormal, which is many times slower to multiply.
const NEGLIGIBLE: f64 = 1e-100;

#[derive(Clone, Debug, Default)]
pub(super) struct Steady {
    means_s: [f64; MEAN_WEIGHTS.len()],
    /// Squared, so that a mean which a change of frame rate has left behind is dropped at once.
    squared_misses: [f64; MEAN_WEIGHTS.len()],
    frames: f64,
    /// Clock time minus game time.
    debt_s: f64,
    smoothed_debt_s: f64,
}

impl Steady {
    #[inline]
    pub fn step_s(&mut self, frame_s: f64) -> f64 {
        if frame_s > STALL_S + super::TOLERANCE_S {
            return frame_s;
        }
        let predicted_s = self.predict_next_s(frame_s);
        let owed_s = self.debt_s + frame_s - predicted_s;
        self.smoothed_debt_s += DEBT_WEIGHT * (owed_s - self.smoothed_debt_s) + NEGLIGIBLE;
        let step_s = (predicted_s + REPAID_SHARE * self.smoothed_debt_s).max(0.0);
        self.debt_s += frame_s - step_s;
        step_s
    }

    /// Updates every mean, and returns the one that has lately predicted best.
    #[inline]
    fn predict_next_s(&mut self, frame_s: f64) -> f64 {
        self.frames += 1.0;
        // Until a mean has seen its share of frames, it is the plain mean of those so far.
        let least_weight = 1.0 / self.frames;
        let miss_weight = if self.frames > 1.0 { MISS_WEIGHT } else { 0.0 };

        let (mut least_miss, mut best_s) = (f64::INFINITY, frame_s);
        let candidates = self.means_s.iter_mut().zip(&mut self.squared_misses);
        for ((mean_s, squared_miss), weight) in candidates.zip(MEAN_WEIGHTS) {
            let miss_s = frame_s - *mean_s;
            *squared_miss += miss_weight * (miss_s * miss_s - *squared_miss) + NEGLIGIBLE;
            *mean_s += weight.max(least_weight) * miss_s;
            if *squared_miss < least_miss {
                (least_miss, best_s) = (*squared_miss, *mean_s);
            }
        }
        best_s
    }
}
