//! Finds the frames that are far longer than those around them, which are spikes and stalls.

use std::ops::Range;

use super::{Class, ClassifiedFrames, frame_rates::MIN_LEVEL_S};
use crate::{
    frames::{
        ROUNDING_MS, is_spike, spike_threshold_ms,
        statistics::{median, percentile},
    },
    timing::STALL_S,
};

/// How many frames on each side a frame is compared with. A spike is far longer than three in four
/// of them on both sides, so a drop to a lower frame rate is no spike.
pub const NEIGHBOURS: usize = 15;
/// The log's first frame has no earlier neighbours, so it is compared with this many later frames.
const OPENING_FRAMES: usize = 240;
pub const STALL_MS: f64 = STALL_S * 1e3 + ROUNDING_MS;

/// Classifies each frame that is 1.5 times as long as its neighbours, and `margin_ms` longer.
pub fn classify(classified: &mut ClassifiedFrames, margin_ms: f64) {
    let count = classified.frames.len();
    let mut index = 0;
    while index < count {
        // A fast path for nearly every frame: one that is no longer than the last four is no spike.
        let threshold_ms = spike_threshold_ms(classified.lengths_ms[index], margin_ms);
        if index >= NEIGHBOURS
            && (index - 4..index).all(|other| classified.lengths_ms[other] >= threshold_ms)
        {
            index += 1;
            continue;
        }
        let long = burst_at(classified, index, margin_ms)
            .or_else(|| spike_at(classified, index, margin_ms));
        for index in long.clone().unwrap_or_default() {
            let is_stall = classified.lengths_ms[index] > STALL_MS;
            if classified.classes()[index] != Class::Overslept {
                classified.set_class(index, if is_stall { Class::Stall } else { Class::Spike });
            }
        }
        index = long.map_or(index + 1, |long| long.end);
    }
    classify_stalls_in_a_row(classified);
}

fn before(index: usize) -> Range<usize> {
    index.saturating_sub(NEIGHBOURS)..index
}

fn from(classified: &ClassifiedFrames, index: usize, count: usize) -> Range<usize> {
    index..classified.frames.len().min(index + count)
}

/// Whether the 75th percentile of `others` is under `threshold_ms`. Counting is far quicker than
/// sorting.
fn are_under(classified: &ClassifiedFrames, others: Range<usize>, threshold_ms: f64) -> bool {
    let allowed = others.len() / 4;
    others.filter(|&other| classified.lengths_ms[other] >= threshold_ms).nth(allowed).is_none()
}

fn spike_at(classified: &ClassifiedFrames, index: usize, margin_ms: f64) -> Option<Range<usize>> {
    let threshold_ms = spike_threshold_ms(classified.lengths_ms[index], margin_ms);
    let sides = [before(index), from(classified, index + 1, NEIGHBOURS)];
    let stands_out = sides.into_iter().all(|side| are_under(classified, side, threshold_ms));
    stands_out.then_some(index..index + 1)
}

/// The run of two or more long frames that starts at `first`, if there is one. Compared with each
/// other, they would look normal, so the run is compared with the frames on either side of it.
fn burst_at(classified: &ClassifiedFrames, first: usize, margin_ms: f64) -> Option<Range<usize>> {
    let threshold_at = |index| spike_threshold_ms(classified.lengths_ms[index], margin_ms);
    let is_opening = first == 0 || classified.classes()[first - 1] == Class::Opening;
    let earlier = if is_opening { from(classified, 0, OPENING_FRAMES) } else { before(first) };
    if !are_under(classified, earlier.clone(), threshold_at(first)) {
        return None;
    }
    let p75_ms = percentile(earlier.map(|index| classified.lengths_ms[index]), 75);
    let is_brief = |index: usize| {
        classified.frames[index].start_s - classified.frames[first].start_s < MIN_LEVEL_S
    };
    let length = (first..classified.frames.len())
        .take_while(|&index| threshold_at(index) > p75_ms && is_brief(index))
        .count();
    let burst = first..first + length;
    let later = from(classified, burst.end, NEIGHBOURS);
    let has_ended = !later.is_empty() || length < NEIGHBOURS;
    let min_threshold_ms = burst.clone().map(threshold_at).fold(f64::MAX, f64::min);
    (length > 1 && has_ended && are_under(classified, later, min_threshold_ms)).then_some(burst)
}

/// Classifies stalls that come in a row, as in loading, however many seconds they take. Fifteen or
/// more in a row are left alone, since that is a low frame rate.
fn classify_stalls_in_a_row(classified: &mut ClassifiedFrames) {
    let (lengths_ms, is_stall) = (&classified.lengths_ms, |&length_ms: &f64| length_ms > STALL_MS);
    if !lengths_ms.iter().any(is_stall) {
        return;
    }
    let median_ms = median(lengths_ms.iter().copied());
    let is_a_spike = |&index: &usize| is_spike(lengths_ms[index], median_ms, 0.0);
    let (mut first, mut stalls) = (0, Vec::new());
    for run in lengths_ms.chunk_by(|a, b| is_stall(a) == is_stall(b)) {
        if is_stall(&run[0]) && run.len() < NEIGHBOURS {
            stalls.extend((first..first + run.len()).filter(is_a_spike));
        }
        first += run.len();
    }
    stalls.into_iter().for_each(|index| classified.set_class(index, Class::Stall));
}

/// After a long frame, a limiter or the driver's queue may let several through with no wait, until
/// they have made up its time. They belong to the long frame, and are no unevenness of their own.
pub fn classify_catching_up(classified: &mut ClassifiedFrames) {
    let (mean_ms, mut owed_ms) = (classified.mean_ms(), 0.0);
    for index in 0..classified.frames.len() {
        let time_ms = classified.times_ms[index];
        let catches_up = owed_ms > 0.0 && classified.is_ordinary(index) && time_ms < mean_ms / 2.0;
        if catches_up {
            classified.set_class(index, Class::CatchingUp);
        }
        let is_part_of_it = catches_up || classified.is_long(index);
        owed_ms = if is_part_of_it { owed_ms + time_ms - mean_ms } else { 0.0 };
    }
}

/// The long frames that `--fail-on spikes` counts. The `spikes` finding compares a frame with its
/// neighbours, so it misses long frames once they are common. A gate must still fail then, so this
/// compares each frame with the quick frames of the whole log.
#[derive(Clone, Copy, Debug)]
pub struct GatedFrames {
    pub count: usize,
    pub worst_ms: f64,
}

impl GatedFrames {
    pub fn of(classified: &ClassifiedFrames, margin_ms: f64) -> Option<Self> {
        let lengths_ms = classified.lengths_ms.iter().copied();
        let is_long = |ms: f64, quick_ms: f64| is_spike(ms, quick_ms, margin_ms);
        // `quick_ms` is the game's frame time when all is well. It starts low, and rises to the
        // 75th percentile of the frames that are not spikes beside it, until it settles. So normal
        // jitter does not count as long, and many long frames cannot raise the reference.
        let runs = classified.lengths_ms.windows(NEIGHBOURS);
        let slowest_ms = runs.map(|run| run.iter().copied().fold(0.0, f64::max));
        let mut quick_ms = slowest_ms.fold(percentile(lengths_ms.clone(), 10), f64::min);
        while lengths_ms.clone().any(|ms| is_long(ms, quick_ms)) {
            let higher_ms = percentile(lengths_ms.clone().filter(|&ms| !is_long(ms, quick_ms)), 75);
            if higher_ms <= 1.01 * quick_ms {
                break;
            }
            quick_ms = higher_ms;
        }
        let long = (0..).zip(lengths_ms);
        let long = long.filter(|&(index, ms)| classified.is_long(index) || is_long(ms, quick_ms));
        let worst_ms = long.clone().map(|(_, ms)| ms).reduce(f64::max)?;
        Some(Self { count: long.count(), worst_ms })
    }

    pub fn include_a_stall(&self) -> bool {
        self.worst_ms > STALL_MS
    }
}

#[cfg(test)]
mod tests {
    use super::{
        super::{Period, classified_frames::trace_from},
        *,
    };
    use crate::frames::SPIKE_MARGIN_MS;

    /// The spikes' count and period, and the count of stalls, in 600 frames.
    fn found(frame_ms: impl Fn(usize) -> f64) -> (usize, Option<f64>, usize) {
        let trace = trace_from(600, frame_ms);
        let mut classified = ClassifiedFrames::of(&trace, false);
        classify(&mut classified, SPIKE_MARGIN_MS);
        let count = |class| classified.indices_of(class).count();
        (
            count(Class::Spike),
            Period::of(&classified, &Vec::from_iter(classified.indices_of(Class::Spike)))
                .map(|period| (period.seconds * 1e3).round() / 1e3),
            count(Class::Stall),
        )
    }

    fn among_10_ms(places: impl Fn(usize) -> bool, long_ms: f64) -> (usize, Option<f64>, usize) {
        found(|index| if places(index) { long_ms } else { 10.0 })
    }

    #[test]
    fn spikes_have_a_period_only_if_they_are_regular() {
        assert_eq!(among_10_ms(|index| index % 100 == 50, 49.0), (6, Some(1.039), 0));
        let has_strays = |index| index % 100 == 50 || [20, 275, 420].contains(&index);
        assert_eq!(among_10_ms(has_strays, 49.0), (9, Some(1.055), 0));
        assert_eq!(among_10_ms(|index| [50, 90, 300, 599].contains(&index), 49.0), (4, None, 0));
    }

    #[test]
    fn a_spike_is_half_as_long_again_and_4_ms_over() {
        assert_eq!([15.0, 15.1].map(|ms| among_10_ms(|index| index == 99, ms).0), [0, 1]);
        assert_eq!(
            [6.0, 6.1].map(|ms| found(|index| if index == 99 { ms } else { 2.0 }).0),
            [0, 1]
        );
    }

    #[test]
    fn a_burst_is_spikes_even_at_the_start_but_an_alternation_or_a_new_rate_is_not() {
        assert_eq!(among_10_ms(|index| (200..220).contains(&index), 40.0).0, 20);
        assert_eq!(among_10_ms(|index| index < 8, 90.0).0, 8);
        assert_eq!(among_10_ms(|index| index % 2 == 1, 40.0).0, 0);
        assert_eq!(among_10_ms(|index| index > 300, 40.0).0, 0);
    }

    #[test]
    fn a_stall_is_no_spike_and_a_slow_game_has_no_stalls() {
        assert_eq!(among_10_ms(|index| index == 7, 251.0), (0, None, 1));
        assert_eq!(among_10_ms(|index| (100..110).contains(&index), 900.0), (0, None, 10));
        assert_eq!(found(|_| 400.0), (0, None, 0));
    }
}
