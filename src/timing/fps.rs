//! Frames counted over each second.

use super::{TOLERANCE_S, thresholds::finite_or_zero};

/// Counts frames over each second. Averaging each frame's own rate would flatter uneven frames:
/// alternate frames of 1 ms and 4 ms are 400 FPS, not 625.
///
/// ```
/// let mut counter = walkby::timing::FpsCounter::default();
/// for _ in 0..500 {
///     counter.record(0.001);
///     counter.record(0.004);
/// }
/// assert_eq!(counter.fps().round(), 400.0);
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct FpsCounter {
    count: f64,
    elapsed_s: f64,
    last_second_fps: Option<f64>,
}

impl FpsCounter {
    /// Counts one frame that took `frame_s`. A negative or non-finite time counts as 0.
    pub fn record(&mut self, frame_s: f64) {
        self.record_many(1.0, frame_s);
    }

    /// Counts `count` things in `elapsed_s`: the logic ticks of one frame, say.
    pub fn record_many(&mut self, count: f64, elapsed_s: f64) {
        self.count += finite_or_zero(count);
        self.elapsed_s += finite_or_zero(elapsed_s);
        if self.elapsed_s >= 1.0 - TOLERANCE_S {
            *self = Self { last_second_fps: Some(self.count / self.elapsed_s), ..Self::default() };
        }
    }

    /// The rate over the last whole second. During the first, the rate so far, or 0.
    pub fn fps(&self) -> f64 {
        match self.last_second_fps {
            Some(fps) => fps,
            None if self.elapsed_s > 0.0 => self.count / self.elapsed_s,
            None => 0.0,
        }
    }
}
