//! Scores the steps that a game logged itself, as `scores.rs` does a method's.

use serde::Serialize;

use super::Score;
use crate::trace::Frame;

#[derive(Clone, Copy, Debug, Serialize)]
pub struct OwnScore {
    pub error_ms: Option<f64>,
    pub worst_error_ms: Option<f64>,
    pub drift_ms: f64,
}

/// Each frame's animation error in seconds, from the second frame on. The step that was logged
/// beside one frame's time moves the picture of the next.
pub fn own_errors_s<'a>(
    frames: &'a [Frame],
    steps_s: &'a [f64],
) -> impl Iterator<Item = (&'a Frame, f64)> + Clone {
    frames.iter().skip(1).zip(steps_s).map(|(frame, step_s)| (frame, step_s - frame.length_s))
}

impl OwnScore {
    pub fn of(frames: &[Frame], steps_s: &[f64]) -> Self {
        let errors_ms = own_errors_s(frames, steps_s).map(|(_, error_s)| 1e3 * error_s.abs());
        let count = errors_ms.clone().count();
        let drifts_s =
            frames.iter().zip(steps_s).take(count).map(|(frame, step_s)| step_s - frame.length_s);
        Self {
            error_ms: (count > 0).then(|| errors_ms.clone().sum::<f64>() / count as f64),
            worst_error_ms: errors_ms.reduce(f64::max),
            drift_ms: 1e3 * drifts_s.sum::<f64>(),
        }
    }
}

impl From<&Score> for OwnScore {
    fn from(&Score { error_ms, worst_error_ms, drift_ms, .. }: &Score) -> Self {
        Self { error_ms, worst_error_ms, drift_ms }
    }
}
