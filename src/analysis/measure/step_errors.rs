//! The animation error that a list of steps has on the trace.

use serde::Serialize;

use super::{Class, SortedFrames};
pub use crate::frames::VISIBLE_ERROR_MS;
use crate::frames::errors_s;

/// A smaller change is luck, and another capture of the same game could reverse it.
const LEAST_CHANGE_SHARE: f64 = 0.1;

pub fn is_clearly_less(error_ms: f64, other_ms: f64) -> bool {
    other_ms - error_ms >= VISIBLE_ERROR_MS.max(LEAST_CHANGE_SHARE * other_ms)
}

/// The errors of the frames that count. `MethodScore` has the same mean for all frames, because it
/// comes from the walker that the window draws, which knows nothing of their classes.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct StepErrors {
    /// The mean size of the error, on the frames that count.
    pub error_ms: f64,
    /// The sum of their squares.
    #[serde(skip)]
    pub squares_ms2: f64,
    #[serde(rename = "worst_error_ms")]
    pub worst_ms: f64,
    #[serde(skip)]
    pub worst_frame: usize,
    /// The mean size in each fifth of the trace.
    #[serde(skip)]
    pub fifths_ms: [f64; 5],
    /// Game time minus true time, at the end of the whole trace.
    pub drift_ms: f64,
    /// Whether one frame's error is as big as a spike's.
    #[serde(skip)]
    pub has_leap: bool,
}

impl StepErrors {
    /// Counts only the ordinary frames.
    pub fn of(sorted: &SortedFrames, steps_s: impl IntoIterator<Item = f64>) -> Self {
        Self::counting(sorted, steps_s, |class| class == Class::Ordinary)
    }

    /// Counts every frame in which the game was being played. This is "the error" of a report.
    pub fn of_all(sorted: &SortedFrames, steps_s: impl IntoIterator<Item = f64>) -> Self {
        Self::counting(sorted, steps_s, Class::is_playing)
    }

    /// Counts every frame but the pauses and the stalls.
    pub fn with_spikes(sorted: &SortedFrames, steps_s: impl IntoIterator<Item = f64>) -> Self {
        Self::counting(sorted, steps_s, Class::must_keep_time)
    }

    pub fn counting(
        sorted: &SortedFrames,
        steps_s: impl IntoIterator<Item = f64>,
        counts: impl Fn(Class) -> bool,
    ) -> Self {
        let (frames, mut errors) = (sorted.frames, Self::default());
        let (mut stepped_s, mut counts_by_fifth, mut last_shown) = (0.0, [0; 5], 0);
        let (mut fifth, mut sum_ms, mut count) = (0, 0.0, 0);
        let mut uncounted =
            (0..frames.len()).filter(|&index| !counts(sorted.classes()[index])).peekable();
        let steps_s =
            steps_s.into_iter().take(frames.len() - 1).inspect(|step_s| stepped_s += step_s);
        for (index, error_s) in errors_s(frames, steps_s) {
            // A frame that does not count also disturbs the next two pictures, so they are left out.
            while uncounted.next_if(|&frame| frame + 1 < last_shown).is_some() {}
            last_shown = index;
            if uncounted.peek().is_none_or(|&frame| frame > index) {
                let error_ms = 1e3 * error_s.abs();
                if 5 * index >= (fifth + 1) * frames.len() {
                    (errors.fifths_ms[fifth], counts_by_fifth[fifth]) = (sum_ms, count);
                    (fifth, sum_ms, count) = (5 * index / frames.len(), 0.0, 0);
                }
                (sum_ms, count) = (sum_ms + error_ms, count + 1);
                errors.squares_ms2 += error_ms * error_ms;
                if error_ms > errors.worst_ms {
                    (errors.worst_ms, errors.worst_frame) = (error_ms, index);
                }
            }
        }
        (errors.fifths_ms[fifth], counts_by_fifth[fifth]) = (sum_ms, count);
        let mean = |sum_ms: f64, count: u32| sum_ms / f64::from(count.max(1));
        errors.error_ms = mean(errors.fifths_ms.iter().sum(), counts_by_fifth.iter().sum());
        errors.fifths_ms =
            std::array::from_fn(|fifth| mean(errors.fifths_ms[fifth], counts_by_fifth[fifth]));
        errors.drift_ms =
            1e3 * (stepped_s - (frames[frames.len() - 1].start_s - frames[0].start_s));
        errors.has_leap = errors.worst_ms >= sorted.spike_error_ms();
        errors
    }

    pub fn is_visible(&self) -> bool {
        self.error_ms >= VISIBLE_ERROR_MS || self.has_leap
    }

    /// Whether its error is clearly less, or is small enough to take the stutter out of sight.
    pub fn beats(&self, other: &Self) -> bool {
        let cures =
            other.is_visible() && !self.is_visible() && self.error_ms < other.error_ms / 2.0;
        cures || is_clearly_less(self.error_ms, other.error_ms)
    }
}
