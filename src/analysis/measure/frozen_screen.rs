//! Finds where the screen froze while the game's frames were even, which only display times show.

use itertools::{Itertools, chain};

use super::{
    Class, ClassifiedFrames,
    long_frames::{NEIGHBOURS, STALL_MS},
    suspect::GPU_QUEUE_FRAMES,
};
use crate::frames::{SPIKE_MARGIN_MS, SPIKE_RATIO, picture_gaps_s, seconds_in, spike_threshold_ms};

/// The times that the screen froze although the game delivered its frames on time.
#[derive(Default)]
pub struct ScreenFreezes {
    /// The indices of the frames that stayed on the screen too long, in order.
    pub frames: Vec<usize>,
    pub dropped_frames: usize,
}

/// The freezes that are spikes, and those that are long enough to be stalls.
#[derive(Default)]
pub struct Freezes {
    pub spikes: ScreenFreezes,
    pub stalls: ScreenFreezes,
}

/// Classifies each picture that stayed on the screen far longer than those around it, with no long
/// frame to explain that.
pub fn classify(classified: &mut ClassifiedFrames) -> Freezes {
    let (frames, mean_ms) = (classified.frames, classified.mean_ms());
    let mut freezes = Freezes::default();
    let shown =
        frames.iter().enumerate().filter_map(|(index, frame)| Some((index, frame.shown_s()?)));
    // The screen may also be frozen as the capture begins or ends. A few unshown frames there only
    // mean that they were still in the queue.
    let (count, first, last) = (frames.len(), shown.clone().next(), shown.clone().next_back());
    let opening = first.filter(|&(index, _)| index > GPU_QUEUE_FRAMES);
    let opening = opening.map(|(index, at_s)| (0, at_s - seconds_in(&frames[..index])));
    let ending = last.filter(|&(index, _)| count - 1 - index > GPU_QUEUE_FRAMES);
    let ending = ending.map(|(index, at_s)| (count, at_s + seconds_in(&frames[index..])));
    for ((frozen, from_s), (next, to_s)) in chain!(opening, shown, ending).tuple_windows() {
        let (gap_ms, dropped_frames) = (1e3 * (to_s - from_s), next - frozen - 1);
        // If no frame was dropped, one extra frame's wait is allowed. At 50 FPS on a 60 Hz monitor,
        // some pictures stay for two refreshes, and that is no freeze.
        let allowed_ms = if dropped_frames > 0 { 0.0 } else { mean_ms };
        let threshold_ms = spike_threshold_ms(gap_ms - allowed_ms, SPIKE_MARGIN_MS);
        let explains = |index: usize| {
            let length_ms = 1e3 * frames[index].length_s;
            classified.is_long(index)
                && length_ms > (SPIKE_RATIO * mean_ms).max((gap_ms - mean_ms) / 2.0)
        };
        if threshold_ms > mean_ms / 2.0
            && are_mostly_under(threshold_ms, picture_gaps_s(frames[..=frozen].iter().rev()))
            && are_mostly_under(threshold_ms, picture_gaps_s(frames[next..].iter()))
            && !(frozen.saturating_sub(1)..frames.len().min(next + 2)).any(explains)
        {
            // With a slow GPU, the screen freezes first, and the game has a long frame a few frames
            // later, when the queue is full. That is one spike, so do not count the freeze too.
            if (next..frames.len().min(next + 1 + GPU_QUEUE_FRAMES)).any(explains) {
                classified.set_class(frozen, Class::CatchingUp);
                continue;
            }
            let (class, of_its_class) = match gap_ms > STALL_MS {
                true => (Class::Stall, &mut freezes.stalls),
                false => (Class::Spike, &mut freezes.spikes),
            };
            classified.lengths_ms[frozen] = gap_ms;
            classified.set_class(frozen, class);
            of_its_class.frames.push(frozen);
            of_its_class.dropped_frames += dropped_frames;
        }
    }
    freezes
}

/// Whether three in four of the next few gaps between pictures are under `threshold_ms`.
fn are_mostly_under(threshold_ms: f64, gaps_s: impl Iterator<Item = f64>) -> bool {
    gaps_s
        .take(NEIGHBOURS)
        .filter(|gap_s| 1e3 * gap_s >= threshold_ms)
        .nth(NEIGHBOURS / 4)
        .is_none()
}
