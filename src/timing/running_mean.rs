//! The mean of the last few frame times, at the same cost however many they are.

use std::collections::VecDeque;

/// A float sum keeps a little rounding from every value that passes through it.
/// Whole picoseconds add and subtract exactly, so this one never drifts.
const PICOSECONDS_PER_S: f64 = 1e12;

#[derive(Clone, Debug)]
pub(super) struct RunningMean {
    frames_ps: VecDeque<i64>,
    max_frames: usize,
    sum_ps: i128,
}

impl RunningMean {
    pub fn new(frames: usize) -> Self {
        assert!(frames > 0, "average_frames must be at least 1");
        Self { frames_ps: VecDeque::with_capacity(frames), max_frames: frames, sum_ps: 0 }
    }

    /// Adds a frame time, and returns the mean with it included.
    pub fn push(&mut self, frame_s: f64) -> f64 {
        let newest_ps = (frame_s * PICOSECONDS_PER_S + 0.5) as i64;
        if self.frames_ps.len() == self.max_frames {
            self.sum_ps -= i128::from(self.frames_ps.pop_front().unwrap_or(0));
        }
        self.frames_ps.push_back(newest_ps);
        self.sum_ps += i128::from(newest_ps);
        self.sum_ps as f64 / (self.frames_ps.len() as f64 * PICOSECONDS_PER_S)
    }
}
