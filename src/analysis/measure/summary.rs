//! What a trace's frame times are like, before any method is tried.

use crate::frames::{Frame, seconds_in, statistics::percentile};

/// The JSON's `hitches` are over this long, and over twice the median. That is a coarser rule than
/// the one for spikes, and it needs no verdict, so a log of any length has the figure.
const SHORTEST_HITCH_MS: f64 = 50.0;

#[derive(Clone, Copy, Debug)]
pub struct Summary {
    pub frames: usize,
    pub dropped_frames: usize,
    pub seconds: f64,
    pub median_ms: f64,
    pub p95_ms: f64,
    pub p99_ms: f64,
    pub longest_ms: f64,
    pub hitches: usize,
}

impl Summary {
    /// `frames` must not be empty.
    pub fn of(frames: &[Frame]) -> Self {
        let lengths_ms = frames.iter().map(|frame| frame.length_s * 1e3);
        let [median_ms, p95_ms, p99_ms] =
            [50, 95, 99].map(|rank| percentile(lengths_ms.clone(), rank));
        let hitch_over_ms = SHORTEST_HITCH_MS.max((2.0 * median_ms).round());

        Self {
            frames: frames.len(),
            dropped_frames: frames.iter().filter(|frame| frame.shown_s().is_none()).count(),
            seconds: seconds_in(frames),
            median_ms,
            p95_ms,
            p99_ms,
            longest_ms: lengths_ms.clone().fold(0.0, f64::max),
            hitches: lengths_ms.filter(|&ms| ms > hitch_over_ms + 1e-3).count(),
        }
    }

    pub fn mean_frame_ms(&self) -> f64 {
        self.seconds * 1e3 / self.frames as f64
    }

    /// Frames over time, which is not the mean of each frame's own rate.
    pub fn fps(&self) -> f64 {
        self.frames as f64 / self.seconds
    }
}
