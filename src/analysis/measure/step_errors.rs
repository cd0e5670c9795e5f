//! The animation error that a list of steps has on the trace.

use serde::Serialize;

use super::{Class, ClassifiedFrames};
use crate::frames::{FrameError, VISIBLE_ERROR_MS, frame_errors};

/// An error must fall by this share to count. Another capture of the same game could reverse a
/// smaller change.
const MIN_CHANGE_SHARE: f64 = 0.1;

pub fn is_clearly_less(error_ms: f64, other_ms: f64) -> bool {
    other_ms - error_ms >= VISIBLE_ERROR_MS.max(MIN_CHANGE_SHARE * other_ms)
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
    pub fn of(classified: &ClassifiedFrames, steps_s: impl IntoIterator<Item = f64>) -> Self {
        Self::counting(classified, steps_s, |class| class == Class::Ordinary)
    }

    /// Counts every frame in which the game was being played. This is "the error" of a report.
    pub fn of_all(classified: &ClassifiedFrames, steps_s: impl IntoIterator<Item = f64>) -> Self {
        Self::counting(classified, steps_s, Class::is_playing)
    }

    /// Counts every frame but the pauses and the stalls.
    pub fn with_spikes(
        classified: &ClassifiedFrames,
        steps_s: impl IntoIterator<Item = f64>,
    ) -> Self {
        Self::counting(classified, steps_s, Class::must_keep_time)
    }

    pub fn counting(
        classified: &ClassifiedFrames,
        steps_s: impl IntoIterator<Item = f64>,
        counts: impl Fn(Class) -> bool,
    ) -> Self {
        let (frames, mut errors) = (classified.frames, Self::default());
        let (mut sums_ms, mut counted) = ([0.0; 5], [0u32; 5]);
        let (mut fifth, mut last_shown) = (0, 0);
        let mut uncounted =
            (0..frames.len()).filter(|&index| !counts(classified.classes()[index])).peekable();
        let mut stepped_s = 0.0;
        for FrameError { index, step_s, error_s } in frame_errors(frames, steps_s) {
            stepped_s += step_s;
            let Some(error_s) = error_s else { continue };
            // A frame that does not count also disturbs the next two pictures, so they are left
            // out.
            while uncounted.next_if(|&frame| frame + 1 < last_shown).is_some() {}
            last_shown = index;
            if uncounted.peek().is_none_or(|&frame| frame > index) {
                let error_ms = 1e3 * error_s.abs();
                if 5 * index >= (fifth + 1) * frames.len() {
                    fifth = 5 * index / frames.len();
                }
                sums_ms[fifth] += error_ms;
                counted[fifth] += 1;
                errors.squares_ms2 += error_ms * error_ms;
                if error_ms > errors.worst_ms {
                    errors.worst_ms = error_ms;
                    errors.worst_frame = index;
                }
            }
        }
        errors.error_ms =
            sums_ms.iter().sum::<f64>() / f64::from(counted.iter().sum::<u32>().max(1));
        errors.fifths_ms = std::array::from_fn(|it| sums_ms[it] / f64::from(counted[it].max(1)));
        errors.drift_ms =
            1e3 * (stepped_s - (frames[frames.len() - 1].start_s - frames[0].start_s));
        errors.has_leap = errors.worst_ms >= classified.spike_error_ms();
        errors
    }

    pub fn is_visible(&self) -> bool {
        self.error_ms >= VISIBLE_ERROR_MS || self.has_leap
    }

    /// Whether this error is clearly less than `other`'s, or is small enough to take the stutter
    /// out of sight.
    pub fn beats(&self, other: &Self) -> bool {
        let cures =
            other.is_visible() && !self.is_visible() && self.error_ms < other.error_ms / 2.0;
        cures || is_clearly_less(self.error_ms, other.error_ms)
    }
}
