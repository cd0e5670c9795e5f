//! Finds where the screen froze while the game's frames were even, which only display times show.

use super::{
    Class, ClassifiedFrames,
    long_frames::{NEIGHBOURS, STALL_MS},
    suspect::GPU_QUEUE_FRAMES,
};
use crate::frames::{Frame, SPIKE_MARGIN_MS, SPIKE_RATIO, spike_threshold_ms};

/// Those of the spikes or stalls in which the game's frames were even, and only the screen froze.
#[derive(Default)]
pub struct ScreenFreezes {
    /// The frames whose pictures stayed, in order.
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
    for ((frozen, from_s), (next, to_s)) in shown.clone().zip(shown.skip(1)) {
        let (gap_ms, dropped_frames) = (1e3 * (to_s - from_s), next - frozen - 1);
        // A frame that is not dropped may wait one refresh more, as at 50 FPS on a 60 Hz monitor.
        let threshold_ms = spike_threshold_ms(
            if dropped_frames > 0 { gap_ms } else { gap_ms - mean_ms },
            SPIKE_MARGIN_MS,
        );
        let explains = |index: usize| {
            let length_ms = 1e3 * frames[index].length_s;
            classified.is_long(index)
                && length_ms > (SPIKE_RATIO * mean_ms).max((gap_ms - mean_ms) / 2.0)
        };
        if threshold_ms > mean_ms / 2.0
            && are_usually_under(threshold_ms, frames[..=frozen].iter().rev())
            && are_usually_under(threshold_ms, frames[next..].iter())
            && !(frozen.saturating_sub(1)..frames.len().min(next + 2)).any(explains)
        {
            // A slow GPU holds the picture first, and makes the game wait a few frames later. That
            // is one spike, so the held picture belongs to the long frame.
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
fn are_usually_under<'a>(
    threshold_ms: f64,
    frames: impl Iterator<Item = &'a Frame> + Clone,
) -> bool {
    let shown_s = frames.filter_map(Frame::shown_s);
    let gaps_ms = shown_s.clone().zip(shown_s.skip(1)).map(|(a_s, b_s)| 1e3 * (a_s - b_s).abs());
    gaps_ms.take(NEIGHBOURS).filter(|&gap_ms| gap_ms >= threshold_ms).nth(NEIGHBOURS / 4).is_none()
}
