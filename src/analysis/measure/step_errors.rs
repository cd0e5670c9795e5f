//! Totals the animation error of a list of steps: how far each is from the time its picture took.

use serde::Serialize;

use super::{Class, ClassifiedFrames};
use crate::frames::{FrameError, VISIBLE_ERROR_MS, frame_errors};

/// An error must fall by this share to count. Another capture of the same game could reverse a
/// smaller change.
const MIN_CHANGE_SHARE: f64 = 0.1;

pub fn is_clearly_less(error_ms: f64, other_ms: f64) -> bool {
    other_ms - error_ms >= VISIBLE_ERROR_MS.max(MIN_CHANGE_SHARE * other_ms)
}

/// The animation error of a game's steps, over a chosen set of frames, such as all but the spikes.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct StepErrors {
    /// The mean absolute error.
    pub error_ms: f64,
    /// The sum of the squared errors.
    #[serde(skip)]
    pub squares_ms2: f64,
    #[serde(rename = "worst_error_ms")]
    pub worst_ms: f64,
    #[serde(skip)]
    pub worst_frame: usize,
    /// The mean absolute error in each fifth of the log.
    #[serde(skip)]
    pub fifths_ms: [f64; 5],
    /// Game time minus true time, at the end of the whole trace.
    pub drift_ms: f64,
    /// Whether one frame's error is as big as a spike's.
    #[serde(skip)]
    pub has_leap: bool,
}

impl StepErrors {
    /// The errors of the ordinary frames alone, without spikes, stalls or pauses.
    pub fn of(classified: &ClassifiedFrames, steps_s: impl IntoIterator<Item = f64>) -> Self {
        Self::counting(classified, steps_s, |class| class == Class::Ordinary)
    }

    /// The errors of every frame in which the game was not paused. The report gives this mean.
    pub fn of_all(classified: &ClassifiedFrames, steps_s: impl IntoIterator<Item = f64>) -> Self {
        Self::counting(classified, steps_s, Class::is_playing)
    }

    /// The errors of every frame but the pauses and the stalls, so spikes are included.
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
            // A frame that is left out, such as a spike, also throws off the next two pictures, so
            // those are left out with it.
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
