//! Where a log has display times, the screen decides: it can freeze while the game's frames are even.

use super::{
    evidence::{Class, Evidence},
    long_frames::{NEIGHBOURS, STALL_MS, Tally},
};
use crate::{
    frames::{Frame, SPIKE_MARGIN_MS, spike_bar_ms},
    output::counted,
};

/// Those of the spikes or stalls in which the game's frames were even, and only the screen froze.
#[derive(Clone, Copy, Default)]
pub struct ScreenFreezes {
    count: usize,
    dropped_frames: usize,
}

impl ScreenFreezes {
    /// What was seen of `all` the spikes or stalls, and their remedy. `opening` and `remedy` are
    /// for those that are the game's own.
    pub fn words(self, all: Tally, opening: &str, remedy: String) -> (String, String) {
        let count = self.count;
        let times = if count == 1 { "once".to_owned() } else { counted(count, "time") };
        let cause = match self.dropped_frames {
            0 => "a picture reached it late".to_owned(),
            1 => "1 frame was dropped".to_owned(),
            frames => format!("{} were dropped", counted(frames, "frame")),
        };
        let froze =
            format!("The game's frames were even, but the screen froze {times}, because {cause}");
        let search = "Find what keeps the frames from the screen: an overlay, a recorder, the \
                      compositor or the driver. Try full screen. Smoothing dt is no cure for this.";
        let seen = all.sentence(opening);
        match count {
            0 => (seen, remedy),
            _ if count == all.count => (all.sentence(&froze), search.to_owned()),
            _ => (format!("{seen} That includes {count} of another kind. {froze}."), remedy),
        }
    }
}

/// Claims each picture that stayed on the screen far longer than those around it, with no long
/// frame to explain that. Returns the freezes that are spikes, and those that are stalls.
pub fn claim(evidence: &mut Evidence) -> [ScreenFreezes; 2] {
    let (frames, usual_ms) = (evidence.frames, evidence.usual_ms());
    let mut freezes = [ScreenFreezes::default(); 2];
    let shown =
        frames.iter().enumerate().filter_map(|(index, frame)| Some((index, frame.shown_s()?)));
    for ((frozen, from_s), (next, to_s)) in shown.clone().zip(shown.skip(1)) {
        let (gap_ms, dropped_frames) = (1e3 * (to_s - from_s), next - frozen - 1);
        // A frame that is not dropped may wait one refresh more, as at 50 FPS on a 60 Hz monitor.
        let bar_ms = spike_bar_ms(
            if dropped_frames > 0 { gap_ms } else { gap_ms - usual_ms },
            SPIKE_MARGIN_MS,
        );
        let explains = |index: usize| {
            let length_ms = 1e3 * frames[index].length_s;
            evidence.is_long(index) && length_ms > (1.5 * usual_ms).max((gap_ms - usual_ms) / 2.0)
        };
        if bar_ms > usual_ms / 2.0
            && are_usually_under(bar_ms, frames[..=frozen].iter().rev())
            && are_usually_under(bar_ms, frames[next..].iter())
            && !(frozen.saturating_sub(1)..frames.len().min(next + 2)).any(explains)
        {
            let is_stall = gap_ms > STALL_MS;
            evidence.lengths_ms[frozen] = gap_ms;
            evidence.claim(frozen, if is_stall { Class::Stall } else { Class::Spike });
            freezes[usize::from(is_stall)].count += 1;
            freezes[usize::from(is_stall)].dropped_frames += dropped_frames;
        }
    }
    freezes
}

/// Whether three in four of the next few gaps between pictures are under `bar_ms`.
fn are_usually_under<'a>(bar_ms: f64, frames: impl Iterator<Item = &'a Frame> + Clone) -> bool {
    let shown_s = frames.filter_map(Frame::shown_s);
    let gaps_ms = shown_s.clone().zip(shown_s.skip(1)).map(|(a_s, b_s)| 1e3 * (a_s - b_s).abs());
    gaps_ms.take(NEIGHBOURS).filter(|&gap_ms| gap_ms >= bar_ms).nth(NEIGHBOURS / 4).is_none()
}
