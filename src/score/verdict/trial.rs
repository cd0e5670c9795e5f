//! Tries a way of stepping on the ordinary frames alone, as if the others had never been.

use super::evidence::Evidence;
use crate::timing::{Method, Options, Stepper};

#[derive(Clone, Copy, Debug)]
pub struct Trial {
    /// As `error_ms` in the scores.
    pub error_ms: f64,
    /// Game time minus true time, at the end.
    pub drift_ms: f64,
}

impl Trial {
    /// Starts at frame `first`.
    pub fn of_method(evidence: &Evidence, method: Method, options: Options, first: usize) -> Self {
        let mut stepper = Stepper::new(method, options);
        let mut lag_s = stepper.advance(0.0).drawing_lag_s();
        Self::run(evidence, first, |index| {
            let advance = stepper.advance(evidence.times_ms[index] / 1e3);
            let gain_s =
                advance.step_s * f64::from(advance.count) + lag_s - advance.drawing_lag_s();
            lag_s = advance.drawing_lag_s();
            gain_s
        })
    }

    pub fn of_steps(evidence: &Evidence, steps_s: &[f64]) -> Self {
        Self::run(evidence, 0, |index| steps_s[index])
    }

    /// `gain_s` is the game time that the picture moves on by, once that frame has been measured.
    #[inline]
    fn run(evidence: &Evidence, first: usize, mut gain_s: impl FnMut(usize) -> f64) -> Self {
        let (mut drift_s, mut last_shown_drift_s) = (0.0, None);
        let (mut total_error_s, mut errors) = (0.0, 0u32);
        for (index, pair) in evidence.frames.windows(2).enumerate().skip(first) {
            if !(evidence.is_ordinary(index) && evidence.is_ordinary(index + 1)) {
                last_shown_drift_s = None;
                continue;
            }
            drift_s += gain_s(index) - (pair[1].start_s - pair[0].start_s);
            let Some(shown_s) = pair[1].shown_s() else { continue };
            let shown_drift_s = drift_s - (shown_s - pair[1].start_s);
            if let Some(last_s) = last_shown_drift_s {
                total_error_s += f64::abs(shown_drift_s - last_s);
                errors += 1;
            }
            last_shown_drift_s = Some(shown_drift_s);
        }
        Self { error_ms: 1e3 * total_error_s / f64::from(errors.max(1)), drift_ms: 1e3 * drift_s }
    }
}
