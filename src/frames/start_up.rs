//! A game's first frames are long, or return at once, and say nothing of how it then plays.

use std::cell::LazyCell;

use super::{
    FEWEST_FRAMES, Frame, ROUNDING_MS, SPIKE_MARGIN_MS, spike_bar_ms, statistics::percentile,
};

/// Only so many frames can be start-up, so that a spike in the game itself is never left out.
const FIRST_FRAMES: usize = 10;

/// How many frames there are, up to the last of the first ten that is unlike all but 1% of the
/// later ones: a spike, or one of under half the usual length.
pub fn start_up_frames(frames: &[Frame]) -> usize {
    if frames.len() < FEWEST_FRAMES {
        return 0;
    }
    let length_ms = |frame: &Frame| 1e3 * frame.length_s;
    let (first, later) = frames.split_at(FIRST_FRAMES);
    let later_ms = || later.iter().map(length_ms);
    let is_rare = |is_alike: &dyn Fn(&f64) -> bool| {
        later_ms().filter(is_alike).nth(later.len() / 100).is_none()
    };
    let usual_ms = LazyCell::new(|| percentile(later_ms(), 50));
    let is_odd = |ms: f64| {
        (is_rare(&|&other_ms| other_ms >= ms - ROUNDING_MS)
            && spike_bar_ms(ms, SPIKE_MARGIN_MS) > *usual_ms)
            || (is_rare(&|&other_ms| other_ms <= ms + ROUNDING_MS) && ms < *usual_ms / 2.0)
    };
    first.iter().map(length_ms).rposition(is_odd).map_or(0, |last| last + 1)
}
