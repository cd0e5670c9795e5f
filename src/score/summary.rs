//! What a trace's frame times are like, before any method is tried.

use crate::trace::Frame;

/// A shorter frame goes unnoticed as a hitch. At low frame rates, twice the median is the bar.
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
    pub longest_at_s: f64,
    pub hitch_over_ms: f64,
    pub hitches: usize,
    /// The mean change from one frame's time to the next's.
    pub unevenness_ms: f64,
    /// The mean gap between a frame's time by the game's clock and its true time.
    pub clock_error_ms: f64,
}

impl Summary {
    /// `frames` must not be empty.
    pub fn of(frames: &[Frame]) -> Self {
        let mut lengths_ms: Vec<f64> = frames.iter().map(|frame| frame.length_s * 1e3).collect();
        // By nearest rank. Each search leaves the longer frames above it, which the next can skip.
        let mut below = 0;
        let [median_ms, p95_ms, p99_ms] = [50, 95, 99].map(|percent| {
            let rank = (frames.len() * percent).div_ceil(100) - 1;
            let skipped = below;
            below = rank;
            *lengths_ms[skipped..].select_nth_unstable_by(rank - skipped, f64::total_cmp).1
        });
        let hitch_over_ms = SHORTEST_HITCH_MS.max((2.0 * median_ms).round());

        let mut longest = &frames[0];
        let (mut seconds, mut change_s, mut misread_s) = (longest.length_s, 0.0, 0.0);
        for (last, frame) in frames.iter().zip(&frames[1..]) {
            seconds += frame.length_s;
            change_s += (frame.length_s - last.length_s).abs();
            misread_s += ((frame.clock_s - frame.start_s) - (last.clock_s - last.start_s)).abs();
            if frame.length_s > longest.length_s {
                longest = frame;
            }
        }
        let pairs = (frames.len() - 1).max(1) as f64;
        Self {
            frames: frames.len(),
            dropped_frames: frames.iter().filter(|frame| frame.shown_s().is_none()).count(),
            seconds,
            median_ms,
            p95_ms,
            p99_ms,
            longest_ms: longest.length_s * 1e3,
            longest_at_s: longest.start_s,
            hitch_over_ms,
            hitches: lengths_ms.iter().filter(|&&ms| ms > hitch_over_ms + 1e-3).count(),
            unevenness_ms: change_s * 1e3 / pairs,
            clock_error_ms: misread_s * 1e3 / pairs,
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
