//! Whether one part of the frame grew in the slow frames, and how often it would by chance.

use crate::frames::{
    Part, PartRole, Trace,
    statistics::{mean, percentile, sampled, share_of},
};

/// To explain a slow frame, a part must grow by this share of the frame's extra time.
const MIN_GROWTH_SHARE: f64 = 0.35;
/// A series that may be a count, or that was nearly the whole frame already, must match better.
const MIN_CLOSE_GROWTH_SHARE: f64 = 0.8;
const NEARLY_WHOLE_SHARE: f64 = 0.98;
/// A part's share of the frame must rise by this much of the way to all of it. A distance moved
/// grows in a slow frame too, but keeps its share.
const MIN_SHARE_RISE: f64 = 0.2;
/// A slow GPU makes the CPU wait up to this many frames later.
pub const GPU_QUEUE_FRAMES: usize = 3;
/// A part may outlast its frame by this share of a usual frame, since the two are timed at
/// different moments.
const TIMING_SLACK_FRAMES: f64 = 0.25;
/// A frame's work nearly always shows on its own line, or on the next if the clock is read first.
/// So those two shifts get most of the risk of naming an innocent part, and the others share the
/// rest.
const LIKELY_SHIFTS: [isize; 2] = [0, 1];
const RISK_OF_LIKELY_SHIFTS: f64 = 0.8;

/// The frames that the slow ones are compared with.
pub struct Baseline<'a> {
    trace: &'a Trace,
    frames: Vec<usize>,
    frame_ms: f64,
}

/// One part, taken `shift` frames before the frame time that it shows in.
pub struct Suspect<'a> {
    pub part: &'a Part,
    shift: isize,
    pub median_ms: f64,
    /// The slow frames in which the part grew by a large share of the frame's overrun.
    grown: Vec<usize>,
    /// Those of `grown` that the part explains: it fits inside the frame, and its share of the
    /// frame rose.
    pub hits: Vec<usize>,
    /// How likely a slow frame is to be a hit, if the part has nothing to do with it.
    pub hit_probability: f64,
}

impl<'a> Baseline<'a> {
    pub fn new(trace: &'a Trace, frames: Vec<usize>) -> Self {
        let frame_ms = percentile(frames.iter().map(|&it| 1e3 * trace.frames[it].length_s), 50);
        Self { trace, frames, frame_ms }
    }

    /// How much longer than usual the frame at `index` took.
    fn overrun_ms(&self, index: usize) -> f64 {
        (1e3 * self.trace.frames[index].length_s - self.frame_ms).max(1e-3)
    }

    /// `part` at the one shift at which it explains the most of the `slow` frames.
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
        // The sample of the growths may have missed the few frames in which it grew.
        Suspect { hit_probability: probability.max(share_of(best.hits.len(), count)), ..best }
    }

    fn suspect_at(&self, part: &'a Part, shift: isize, slow: &[usize]) -> Suspect<'a> {
        let median_ms = percentile(self.frames.iter().map(|&it| time_ms(part, it, shift)), 50);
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

    /// The share of a frame's overrun that `part` must grow by, to explain it.
    fn min_growth_share(&self, part: &Part, median_ms: f64) -> f64 {
        let min_share = if part.may_be_a_count { MIN_CLOSE_GROWTH_SHARE } else { MIN_GROWTH_SHARE };
        match median_ms / self.frame_ms {
            // A tool's own column is surely a time, and no distance.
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

    /// What the part's p-value is multiplied by, because several shifts were tried.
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
