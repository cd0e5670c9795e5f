//! Finds a game's start-up: first frames that are far too long or short, and are not typical of it.

use std::cell::LazyCell;

use super::{Frame, MIN_FRAMES, ROUNDING_MS, SPIKE_MARGIN_MS, is_spike, statistics::median};

/// Only this many frames can be left out as start-up, so that a spike during play never is.
const FIRST_FRAMES: usize = 10;

/// How many frames at the start to leave out. The start-up ends with the last outlier among the
/// first ten frames. An outlier is a spike, or under half the usual length, and is more extreme
/// than 99% of the later frames.
pub fn start_up_frames(frames: &[Frame]) -> usize {
    if frames.len() < MIN_FRAMES {
        return 0;
    }
    let length_ms = |frame: &Frame| 1e3 * frame.length_s;
    let (first, later) = frames.split_at(FIRST_FRAMES);
    let later_ms = || later.iter().map(length_ms);
    let is_rare = |is_alike: &dyn Fn(&f64) -> bool| {
        later_ms().filter(is_alike).nth(later.len() / 100).is_none()
    };
    let median_ms = LazyCell::new(|| median(later_ms()));
    let is_outlier = |ms: f64| {
        let is_too_long = is_rare(&|&other_ms| other_ms >= ms - ROUNDING_MS)
            && is_spike(ms, *median_ms, SPIKE_MARGIN_MS);
        let is_too_short =
            is_rare(&|&other_ms| other_ms <= ms + ROUNDING_MS) && ms < *median_ms / 2.0;
        is_too_long || is_too_short
    };
    first.iter().map(length_ms).rposition(is_outlier).map_or(0, |last| last + 1)
}
