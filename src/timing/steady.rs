//! The `steady` method: predict the next frame time, and slowly repay the clock.
//!
//! The picture being drawn appears when this frame ends, so the right step is the length of a
//! frame that has not happened yet. `variable` guesses "the same as the last", `average` guesses
//! "the same as usual", and each is right for some games. This keeps a range of such guesses.
//!
//! `examples/steady.py` is a port of it. `.ci/run` holds the two together.

use super::{STALL_S, TOLERANCE_S};

/// How much of each new frame time goes into each running mean: from "the last frame" down to
/// a mean slow enough to see through a clock that ticks 18 times a second.
const MEAN_WEIGHTS: [f64; 6] = [1.0, 0.5, 0.2, 0.06, 0.015, 0.001];
/// A mean is judged on about the last 50 frames: enough that luck does not pick the winner.
const MISS_WEIGHT: f64 = 0.02;
/// A miss is the gap between a guess and the frame time that came. A frame is an outlier if it
/// misses by this many typical misses, and by this share of the guess.
const OUTLIER_MISSES: f64 = 5.0;
const OUTLIER_SHARE: f64 = 0.25;
/// Until it is measured, a typical miss is taken to be this share of the frame.
const FIRST_MISS_SHARE: f64 = 0.15;
/// So many outliers in a row are a new frame rate, if each is within `OUTLIER_SHARE` of the last.
const NEW_RATE_FRAMES: u32 = 3;
/// A game is starting up for this many frames, and a few long ones among them can spoil the means.
const STARTING_FRAMES: u32 = 10;
/// Frames within this share of the last are even. After this many, the step must follow them.
const EVEN_SHARE: f64 = 0.05;
const EVEN_FRAMES: u32 = 4;
/// The share of the debt that is repaid each frame.
const REPAID_SHARE: f64 = 0.03;
/// The debt is smoothed, or clock noise would come back through it. Four times the repaid share
/// is the most smoothing that does not overshoot.
const DEBT_WEIGHT: f64 = 4.0 * REPAID_SHARE;
/// The most that repayment changes a step by. More would be seen as a lurch.
const MAX_REPAID_SHARE: f64 = 0.2;
/// If a coarse clock has not ticked and the game is this far ahead of it, the game waits. Otherwise
/// a stale guess would run up a debt that short frames take seconds to repay.
const MAX_LEAD_S: f64 = 0.08;

#[derive(Clone, Debug, Default)]
pub(super) struct Steady {
    means_s: [f64; MEAN_WEIGHTS.len()],
    /// How far each mean has lately missed. It is squared, so that a mean which a change of frame
    /// rate has left behind is dropped at once.
    squared_misses: [f64; MEAN_WEIGHTS.len()],
    /// Which mean has lately missed least.
    best: usize,
    /// How many frames the means have seen since they last started.
    frames: f64,
    /// How many frames there have been, up to `STARTING_FRAMES`.
    age: u32,
    last_frame_s: f64,
    outlier_frames: u32,
    /// How many frames in a row have been within `OUTLIER_SHARE` of the last.
    similar_frames: u32,
    even_frames: u32,
    /// Clock time minus game time.
    debt_s: f64,
    smoothed_debt_s: f64,
}

impl Steady {
    pub fn step_s(&mut self, frame_s: f64) -> f64 {
        if frame_s > STALL_S + TOLERANCE_S {
            return frame_s;
        }
        let last_frame_s = self.last_frame_s;
        self.last_frame_s = frame_s;
        let is_within = |share: f64| (frame_s - last_frame_s).abs() < share * frame_s;
        self.even_frames =
            if is_within(EVEN_SHARE) { EVEN_FRAMES.min(self.even_frames + 1) } else { 1 };

        self.similar_frames =
            if is_within(OUTLIER_SHARE) { NEW_RATE_FRAMES.min(self.similar_frames + 1) } else { 1 };
        self.forget_a_slow_start(frame_s);

        // A frame time of 0, and the one that follows it, come from a coarse clock and are not
        // outliers.
        let outlier_threshold_s = self.outlier_threshold_s();
        if self.frames > 0.0
            && frame_s > 0.0
            && last_frame_s > 0.0
            && (frame_s - self.means_s[self.best]).abs() > outlier_threshold_s
        {
            self.outlier_frames =
                if is_within(OUTLIER_SHARE) { self.outlier_frames + 1 } else { 1 };
            if self.outlier_frames < NEW_RATE_FRAMES {
                self.widen_misses(outlier_threshold_s);
                return frame_s;
            }
            self.frames = 0.0;
        }
        self.outlier_frames = 0;

        self.learn(frame_s);
        let mut step_s = self.means_s[self.best] + self.repayment_s(frame_s);
        if self.even_frames == EVEN_FRAMES {
            step_s = step_s
                .clamp((1.0 - MAX_REPAID_SHARE) * frame_s, (1.0 + MAX_REPAID_SHARE) * frame_s);
        }
        if frame_s == 0.0 && -self.debt_s > MAX_LEAD_S {
            step_s = 0.0;
        }
        self.debt_s += frame_s - step_s;
        step_s
    }

    /// Games begin with long frames. Once later frames agree, the means start again without those.
    fn forget_a_slow_start(&mut self, frame_s: f64) {
        self.age = STARTING_FRAMES.min(self.age + 1);
        let [.., slowest_mean_s] = self.means_s;
        let is_far_off = (frame_s - slowest_mean_s).abs() > OUTLIER_SHARE * frame_s;
        if self.age < STARTING_FRAMES && self.similar_frames == NEW_RATE_FRAMES && is_far_off {
            self.frames = 0.0;
        }
    }

    fn outlier_threshold_s(&self) -> f64 {
        (OUTLIER_MISSES * self.squared_misses[self.best].sqrt())
            .max(OUTLIER_SHARE * self.means_s[self.best])
    }

    /// An outlier is kept out of the means. It still widens the typical miss, so that such frames
    /// stop counting as outliers if they keep coming.
    fn widen_misses(&mut self, miss_s: f64) {
        for squared_miss in &mut self.squared_misses {
            *squared_miss += MISS_WEIGHT * miss_s * miss_s;
        }
    }

    fn learn(&mut self, frame_s: f64) {
        self.frames += 1.0;
        // Until a mean has seen its share of frames, it is the plain mean of those so far.
        let min_weight = 1.0 / self.frames;
        for (index, weight) in MEAN_WEIGHTS.into_iter().enumerate() {
            let miss_s = frame_s - self.means_s[index];
            self.squared_misses[index] +=
                MISS_WEIGHT * (miss_s * miss_s - self.squared_misses[index]);
            self.means_s[index] += weight.max(min_weight) * miss_s;
        }
        if self.frames == 1.0 {
            self.squared_misses.fill((FIRST_MISS_SHARE * frame_s).powi(2));
        }
        let better = |best: usize, index: usize| {
            if self.squared_misses[index] < self.squared_misses[best] { index } else { best }
        };
        self.best = (1..MEAN_WEIGHTS.len()).fold(0, better);
    }

    fn repayment_s(&mut self, frame_s: f64) -> f64 {
        let guess_s = self.means_s[self.best];
        let owed_s = self.debt_s + frame_s - guess_s;
        self.smoothed_debt_s += DEBT_WEIGHT * (owed_s - self.smoothed_debt_s);
        let max_s = MAX_REPAID_SHARE * guess_s;
        (REPAID_SHARE * self.smoothed_debt_s).min(max_s).max(-max_s)
    }
}
