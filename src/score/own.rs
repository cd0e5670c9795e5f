//! Scores the steps that a game logged itself, as `scores.rs` does a method's.

use serde::Serialize;

use super::Score;
use crate::{
    statistics::mean,
    trace::{Frame, errors_s},
};

#[derive(Clone, Copy, Debug, Serialize)]
pub struct OwnScore {
    pub error_ms: Option<f64>,
    pub worst_error_ms: Option<f64>,
    pub drift_ms: f64,
}

impl OwnScore {
    pub fn of(frames: &[Frame], steps_s: &[f64]) -> Self {
        let errors_ms =
            || errors_s(frames, steps_s.iter().copied()).map(|(_, error_s)| 1e3 * error_s.abs());
        let worst_error_ms = errors_ms().reduce(f64::max);
        // The last frame's step moves a picture that is not in the log.
        let stepped = frames.iter().zip(steps_s).take(frames.len() - 1);
        Self {
            error_ms: worst_error_ms.map(|_| mean(errors_ms())),
            worst_error_ms,
            drift_ms: 1e3 * stepped.map(|(frame, step_s)| step_s - frame.length_s).sum::<f64>(),
        }
    }
}

impl From<&Score> for OwnScore {
    fn from(&Score { error_ms, worst_error_ms, drift_ms, .. }: &Score) -> Self {
        Self { error_ms, worst_error_ms, drift_ms }
    }
}
