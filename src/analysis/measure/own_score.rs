//! Scores the steps that a game logged itself, as `scores.rs` does a method's.

use serde::Serialize;

use super::MethodScore;
use crate::frames::{Frame, errors_s, statistics::mean};

#[derive(Clone, Copy, Debug, Serialize)]
pub struct OwnScore {
    pub error_ms: Option<f64>,
    pub worst_error_ms: Option<f64>,
    pub drift_ms: f64,
}

/// The steps that a game logged, and the frames in which it was paused.
#[derive(Clone, Copy)]
pub struct OwnSteps<'a> {
    pub steps_s: &'a [f64],
    pub paused_frames: &'a [usize],
}

impl OwnSteps<'_> {
    /// The index and the error of each picture. One that a pause holds still has no error.
    pub fn errors_s(self, frames: &[Frame]) -> impl Iterator<Item = (usize, f64)> {
        errors_s(frames, self.steps_s.iter().copied())
            .filter(|(index, _)| self.paused_frames.binary_search(&(index - 1)).is_err())
    }
}

impl OwnScore {
    pub fn of(frames: &[Frame], own: OwnSteps) -> Self {
        let errors_ms = || own.errors_s(frames).map(|(_, error_s)| 1e3 * error_s.abs());
        let worst_error_ms = errors_ms().reduce(f64::max);
        // The last frame's step moves a picture that is not in the log.
        let stepped = frames.iter().zip(own.steps_s).take(frames.len() - 1);
        Self {
            error_ms: worst_error_ms.map(|_| mean(errors_ms())),
            worst_error_ms,
            drift_ms: 1e3 * stepped.map(|(frame, step_s)| step_s - frame.length_s).sum::<f64>(),
        }
    }
}

impl From<&MethodScore> for OwnScore {
    fn from(&MethodScore { error_ms, worst_error_ms, drift_ms, .. }: &MethodScore) -> Self {
        Self { error_ms, worst_error_ms, drift_ms }
    }
}
