//! The mean of the last few frame times, at the same cost however many they are.

/// A float sum keeps a little rounding from every value that passes through it.
/// Whole picoseconds add and subtract exactly, so this one never drifts.
const PICOSECONDS_PER_S: f64 = 1e12;

#[derive(Clone, Debug)]
pub(super) struct RunningMean {
    ring_ps: Box<[i64]>,
    oldest: usize,
    filled: usize,
    sum_ps: i128,
}

impl RunningMean {
    pub fn new(frames: usize) -> Self {
        assert!(frames > 0, "average_frames must be at least 1");
        Self { ring_ps: vec![0; frames].into(), oldest: 0, filled: 0, sum_ps: 0 }
    }

    /// Adds a frame time, and returns the mean with it included.
    #[inline]
    pub fn push(&mut self, frame_s: f64) -> f64 {
        let newest_ps = (frame_s * PICOSECONDS_PER_S + 0.5) as i64;
        let dropped_ps = std::mem::replace(&mut self.ring_ps[self.oldest], newest_ps);
        self.sum_ps += i128::from(newest_ps - dropped_ps);
        self.oldest += 1;
        self.filled = self.filled.max(self.oldest);
        if self.oldest == self.ring_ps.len() {
            self.oldest = 0;
        }
        // The processor converts an i64 itself; an i128 takes a library call.
        let sum_ps = i64::try_from(self.sum_ps)
            .map_or_else(|_| wide_to_float(self.sum_ps), |sum| sum as f64);
        sum_ps / (self.filled as f64 * PICOSECONDS_PER_S)
    }
}

#[cold]
#[inline(never)]
fn wide_to_float(value: i128) -> f64 {
    value as f64
}
