//! Tests whether one timed part of the frame, such as `update`, is to blame for the slow frames,
//! and how often it would seem so by chance.

use crate::frames::{
    Part, PartRole, Trace,
    statistics::{mean, median, sampled, share_of},
};

/// To explain a slow frame, a part must grow by this share of the frame's extra time.
const MIN_GROWTH_SHARE: f64 = 0.35;
/// A number that may be a count and not a time, or that fills nearly the whole of every frame, must
/// grow by this larger share of a slow frame's extra time to be blamed for it.
const MIN_CLOSE_GROWTH_SHARE: f64 = 0.8;
const NEARLY_WHOLE_SHARE: f64 = 0.98;
/// To be blamed, a timed part must fill more of a slow frame than of a normal one, by this share of
/// what it left unfilled. A logged distance also grows in a slow frame, but only in proportion.
const MIN_SHARE_RISE: f64 = 0.2;
/// A slow GPU makes the CPU wait up to this many frames later.
pub const GPU_QUEUE_FRAMES: usize = 3;
/// A part may be logged as longer than its whole frame by this share of a median frame, since the
/// two are timed at different moments.
const TIMING_SLACK_FRAMES: f64 = 0.25;
/// A game usually prints a timed part, such as `update`, on its frame's own line or one line
/// earlier. Each other offset that is tried is one more chance to blame the part by accident, so
/// those need stronger evidence than these two.
const LIKELY_SHIFTS: [isize; 2] = [0, 1];
const RISK_OF_LIKELY_SHIFTS: f64 = 0.8;

/// A sample of the game's normal frames, for the slow ones to be compared with.
pub struct Baseline<'a> {
    trace: &'a Trace,
    frames: Vec<usize>,
    frame_ms: f64,
}

/// A timed part of the frame that may have caused the slow frames. Its value for a frame is read
/// `shift` frames earlier in the log, since a game may log it early or late.
pub struct Suspect<'a> {
    pub part: &'a Part,
    shift: isize,
    pub median_ms: f64,
    /// The slow frames in which the part grew by a large share of the frame's extra time.
    grown: Vec<usize>,
    /// The slow frames that the part explains: it grew enough, and is no longer than the frame.
    pub hits: Vec<usize>,
    /// The chance that the part would seem to explain a slow frame, if it had nothing to do with
    /// it.
    pub hit_probability: f64,
}

impl<'a> Baseline<'a> {
    pub fn new(trace: &'a Trace, frames: Vec<usize>) -> Self {
        let frame_ms = median(frames.iter().map(|&it| 1e3 * trace.frames[it].length_s));
        Self { trace, frames, frame_ms }
    }

    /// How much longer than the median the frame at `index` took.
    fn overrun_ms(&self, index: usize) -> f64 {
        (1e3 * self.trace.frames[index].length_s - self.frame_ms).max(1e-3)
    }

    /// Tests `part` against the `slow` frames. A game may log a part a few frames early or late, so
    /// each offset is tried, and the one that explains the most frames is kept.
    pub fn suspect(&self, part: &'a Part, slow: &[usize]) -> Suspect<'a> {
        let sample: Vec<_> = sampled(slow.iter().copied(), slow.len()).collect();
        let fit = |&shift: &isize| {
            let suspect = self.suspect_at(part, shift, &sample);
            (suspect.hits.len(), suspect.grown.len(), LIKELY_SHIFTS.contains(&shift))
        };
        let best = self.suspect_at(part, part.shifts.clone().max_by_key(fit).unwrap_or(0), slow);

        let count = self.trace.frames.len();
        let mut growths_ms: Vec<_> =
            sampled(0..count, count).map(|it| best.growth_ms(it)).collect();
        growths_ms.sort_by(f64::total_cmp);
        let min_share = self.min_growth_share(part, best.median_ms);
        let probability_at = |&index: &usize| {
            let smaller = growths_ms.partition_point(|&ms| ms < min_share * self.overrun_ms(index));
            1.0 - share_of(smaller, growths_ms.len())
        };
        let probability = mean(sample.iter().map(probability_at));
        // The estimate comes from a sample of frames, which may miss a part that rarely grows. So
        // it is never put below the share of all frames that the part explains.
        Suspect { hit_probability: probability.max(share_of(best.hits.len(), count)), ..best }
    }

    fn suspect_at(&self, part: &'a Part, shift: isize, slow: &[usize]) -> Suspect<'a> {
        let median_ms = median(self.frames.iter().map(|&it| time_ms(part, it, shift)));
        let grew_by = |share: f64, index: usize| {
            time_ms(part, index, shift) - median_ms >= share * self.overrun_ms(index)
        };
        let slack_frames = match part.role {
            PartRole::Gpu => GPU_QUEUE_FRAMES as f64,
            _ => TIMING_SLACK_FRAMES,
        };
        let fits = |index: usize| {
            time_ms(part, index, shift)
                <= 1e3 * self.trace.frames[index].length_s + slack_frames * self.frame_ms
        };
        let min_share = self.min_growth_share(part, median_ms);
        let grown: Vec<_> =
            slow.iter().copied().filter(|&it| grew_by(MIN_GROWTH_SHARE, it)).collect();
        let hits = grown.iter().copied().filter(|&it| grew_by(min_share, it) && fits(it)).collect();
        Suspect { part, shift, median_ms, grown, hits, hit_probability: 0.0 }
    }

    /// The share of a slow frame's extra time that `part` must grow by, to be blamed for it.
    fn min_growth_share(&self, part: &Part, median_ms: f64) -> f64 {
        let min_share = if part.may_be_a_count { MIN_CLOSE_GROWTH_SHARE } else { MIN_GROWTH_SHARE };
        match median_ms / self.frame_ms {
            // A capture tool's column is surely a time. Only a printed number may be a distance.
            _ if part.role != PartRole::WorkOrWait => min_share,
            NEARLY_WHOLE_SHARE.. => MIN_CLOSE_GROWTH_SHARE,
            median_share => min_share.max(median_share + MIN_SHARE_RISE * (1.0 - median_share)),
        }
    }
}

impl Suspect<'_> {
    pub fn explains(&self, index: usize) -> bool {
        self.hits.binary_search(&index).is_ok()
    }

    pub fn grew_in(&self, index: usize) -> bool {
        self.grown.binary_search(&index).is_ok()
    }

    pub fn growth_ms(&self, index: usize) -> f64 {
        time_ms(self.part, index, self.shift) - self.median_ms
    }

    /// The factor that corrects the part's p-value for having tried it at several frame offsets.
    pub fn shifts_tried(&self) -> f64 {
        let count = self.part.shifts.clone().count();
        match count.checked_sub(LIKELY_SHIFTS.len()) {
            None => 1.0,
            Some(_) if LIKELY_SHIFTS.contains(&self.shift) => {
                LIKELY_SHIFTS.len() as f64 / RISK_OF_LIKELY_SHIFTS
            }
            Some(others) => others as f64 / (1.0 - RISK_OF_LIKELY_SHIFTS),
        }
    }
}

fn time_ms(part: &Part, frame: usize, shift: isize) -> f64 {
    let Some(last) = frame.checked_add_signed(-shift).filter(|&it| it < part.times_ms.len()) else {
        return 0.0;
    };
    let first = last.saturating_sub(if part.role == PartRole::Gpu { GPU_QUEUE_FRAMES } else { 0 });
    part.times_ms[first..=last].iter().copied().fold(0.0, f32::max).into()
}
