//! Plain statistics of the frame times: their count, median, percentiles and so on.

use crate::frames::{
    Frame, is_hitch, seconds_in,
    statistics::{median, percentile},
};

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
        let median_ms = median(lengths_ms.clone());

        Self {
            frames: frames.len(),
            dropped_frames: frames.iter().filter(|frame| frame.shown_s().is_none()).count(),
            seconds: seconds_in(frames),
            median_ms,
            p95_ms: percentile(lengths_ms.clone(), 95),
            p99_ms: percentile(lengths_ms.clone(), 99),
            longest_ms: lengths_ms.clone().fold(0.0, f64::max),
            hitches: lengths_ms.filter(|&ms| is_hitch(ms, median_ms)).count(),
        }
    }

    pub fn mean_frame_ms(&self) -> f64 {
        self.seconds * 1e3 / self.frames as f64
    }

    /// The count of frames divided by their total time, and not the mean of each frame's own rate.
    pub fn fps(&self) -> f64 {
        self.frames as f64 / self.seconds
    }
}
