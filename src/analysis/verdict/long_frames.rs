//! `spikes` and `stall`: frames that are far longer than those around them.

use std::ops::Range;

use super::{
    Finding, ScreenFreezes,
    evidence::{Class, Evidence},
    rate_change::SHORTEST_LEVEL_S,
};
use crate::{
    frames::{
        ROUNDING_MS, spike_bar_ms,
        statistics::{mean, percentile},
    },
    timing::STALL_S,
};

/// "Usual" is the larger of two 75th percentiles, of this many frames before and after. So the long
/// half of an alternation is usual, and so is the start of a new rate.
pub const NEIGHBOURS: usize = 15;
/// The first frame has none before it, so it is compared with this many after it.
const OPENING_FRAMES: usize = 240;
pub const STALL_MS: f64 = STALL_S * 1e3 + ROUNDING_MS;
/// A spike comes on time if it is within this share of the period, or a frame.
const REGULAR_SHARE: f64 = 0.05;

/// A frame must be `margin_ms` over the usual one, as well as half as long again.
pub fn claim(evidence: &mut Evidence, margin_ms: f64) {
    let count = evidence.frames.len();
    let mut index = 0;
    while index < count {
        // Nearly every frame fails already against the four before it, which saves a closer look.
        let bar_ms = spike_bar_ms(evidence.lengths_ms[index], margin_ms);
        if index >= NEIGHBOURS
            && (index - 4..index).all(|other| evidence.lengths_ms[other] >= bar_ms)
        {
            index += 1;
            continue;
        }
        let claimed =
            burst_at(evidence, index, margin_ms).or_else(|| spike_at(evidence, index, margin_ms));
        for index in claimed.clone().unwrap_or_default() {
            let is_stall = evidence.lengths_ms[index] > STALL_MS;
            evidence.claim(index, if is_stall { Class::Stall } else { Class::Spike });
        }
        index = claimed.map_or(index + 1, |claimed| claimed.end);
    }
    claim_stalls_in_a_row(evidence);
}

fn before(index: usize) -> Range<usize> {
    index.saturating_sub(NEIGHBOURS)..index
}

fn from(evidence: &Evidence, index: usize, count: usize) -> Range<usize> {
    index..evidence.frames.len().min(index + count)
}

/// Whether the 75th percentile of `others` is under `bar_ms`. Counting is far quicker than sorting.
fn are_under(evidence: &Evidence, others: Range<usize>, bar_ms: f64) -> bool {
    let allowed = others.len() / 4;
    others.filter(|&other| evidence.lengths_ms[other] >= bar_ms).nth(allowed).is_none()
}

fn spike_at(evidence: &Evidence, index: usize, margin_ms: f64) -> Option<Range<usize>> {
    let bar_ms = spike_bar_ms(evidence.lengths_ms[index], margin_ms);
    let sides = [before(index), from(evidence, index + 1, NEIGHBOURS)];
    sides.into_iter().all(|side| are_under(evidence, side, bar_ms)).then_some(index..index + 1)
}

/// Several long frames in a row are each other's neighbours, so they are judged as one.
fn burst_at(evidence: &Evidence, first: usize, margin_ms: f64) -> Option<Range<usize>> {
    let bar_of = |index| spike_bar_ms(evidence.lengths_ms[index], margin_ms);
    let is_opening = first == 0 || evidence.classes()[first - 1] == Class::Opening;
    let earlier = if is_opening { from(evidence, 0, OPENING_FRAMES) } else { before(first) };
    if !are_under(evidence, earlier.clone(), bar_of(first)) {
        return None;
    }
    let usual_ms = percentile(earlier.map(|index| evidence.lengths_ms[index]), 75);
    let is_brief = |index: usize| {
        evidence.frames[index].start_s - evidence.frames[first].start_s < SHORTEST_LEVEL_S
    };
    let length = (first..evidence.frames.len())
        .take_while(|&index| bar_of(index) > usual_ms && is_brief(index))
        .count();
    let burst = first..first + length;
    let later = from(evidence, burst.end, NEIGHBOURS);
    let has_ended = !later.is_empty() || length < NEIGHBOURS;
    let least_bar_ms = burst.clone().map(bar_of).fold(f64::MAX, f64::min);
    (length > 1 && has_ended && are_under(evidence, later, least_bar_ms)).then_some(burst)
}

/// Loading can take several frames and many seconds. A long run of them is a frame rate.
fn claim_stalls_in_a_row(evidence: &mut Evidence) {
    let (lengths_ms, is_long) = (&evidence.lengths_ms, |&length_ms: &f64| length_ms > STALL_MS);
    if !lengths_ms.iter().any(is_long) {
        return;
    }
    let usual_ms = percentile(lengths_ms.iter().copied(), 50);
    let is_a_spike = |&index: &usize| spike_bar_ms(lengths_ms[index], 0.0) > usual_ms;
    let (mut first, mut stalls) = (0, Vec::new());
    for run in lengths_ms.chunk_by(|a, b| is_long(a) == is_long(b)) {
        if is_long(&run[0]) && run.len() < NEIGHBOURS {
            stalls.extend((first..first + run.len()).filter(is_a_spike));
        }
        first += run.len();
    }
    stalls.into_iter().for_each(|index| evidence.claim(index, Class::Stall));
}

/// After a long frame, a limiter or the driver's queue may let several through with no wait. They
/// belong to the long frame, and are no unevenness of their own.
pub fn claim_catching_up(evidence: &mut Evidence) {
    let short_ms = evidence.usual_ms() / 2.0;
    for index in 1..evidence.frames.len() {
        let follows =
            evidence.is_long(index - 1) || evidence.classes()[index - 1] == Class::CatchingUp;
        if follows && evidence.is_ordinary(index) && evidence.times_ms[index] < short_ms {
            evidence.claim(index, Class::CatchingUp);
        }
    }
}

/// Every long frame, whichever finding it is part of. A gate goes by these, because with more of
/// them `spikes` turns into `missed-refresh`, `alternating`, `uneven-frames` or `rate-change`.
#[derive(Clone, Copy, Debug)]
pub struct LongFrames {
    pub count: usize,
    pub worst_ms: f64,
}

impl LongFrames {
    pub fn of(evidence: &Evidence, margin_ms: f64) -> Option<Self> {
        let lengths_ms = evidence.lengths_ms.iter().copied();
        let is_long = |ms: f64, quick_ms: f64| spike_bar_ms(ms, margin_ms) > quick_ms;
        // The bar rises from the quickest tenth for as long as there are frames just over it, so
        // that ragged frames are not long ones, and no number of long ones can lift it.
        let mut quick_ms = percentile(lengths_ms.clone(), 10);
        while lengths_ms.clone().any(|ms| is_long(ms, quick_ms)) {
            let higher_ms = percentile(lengths_ms.clone().filter(|&ms| !is_long(ms, quick_ms)), 75);
            if higher_ms <= 1.01 * quick_ms {
                break;
            }
            quick_ms = higher_ms;
        }
        let long = (0..).zip(lengths_ms);
        let long = long.filter(|&(index, ms)| evidence.is_long(index) || is_long(ms, quick_ms));
        let worst_ms = long.clone().map(|(_, ms)| ms).reduce(f64::max)?;
        Some(Self { count: long.count(), worst_ms })
    }

    pub fn include_a_stall(&self) -> bool {
        self.worst_ms > STALL_MS
    }
}

/// How many frames there are of `class`, the longest's length, and when it started.
pub fn tally(evidence: &Evidence, class: Class) -> Option<(usize, f64, f64)> {
    let indices = evidence.indices_of(class);
    let worst = indices
        .clone()
        .reduce(|a, b| if evidence.lengths_ms[b] > evidence.lengths_ms[a] { b } else { a })?;
    Some((indices.count(), evidence.lengths_ms[worst], evidence.frames[worst].start_s))
}

pub fn spikes(evidence: &Evidence, steps_s: &[f64], on_screen: ScreenFreezes) -> Option<Finding> {
    let (count, worst_ms, worst_at_s) = tally(evidence, Class::Spike)?;
    let usual_ms = evidence.usual_ms();
    let looks_like_a_wait = |&index: &usize| {
        let is_doubled = (evidence.lengths_ms[index] / usual_ms - 2.0).abs() < 0.1;
        is_doubled || evidence.classes().get(index + 1) == Some(&Class::CatchingUp)
    };
    Some(Finding::Spikes {
        count,
        may_be_waits: 2 * evidence.indices_of(Class::Spike).filter(looks_like_a_wait).count()
            >= count,
        dropped_s: dropped_s(evidence, steps_s),
        on_screen,
        period_s: period_s(evidence),
        usual_ms,
        worst_ms,
        worst_at_s,
    })
}

/// How much of the spikes' time the game's steps leave out, and never make up for.
fn dropped_s(evidence: &Evidence, steps_s: &[f64]) -> Option<f64> {
    let short_by_s = |index: usize| evidence.times_ms[index] / 1e3 - steps_s[index];
    let playing = (0..steps_s.len()).filter(|&index| evidence.classes()[index].must_keep_time());
    let in_spikes_s: f64 = evidence.indices_of(Class::Spike).map(short_by_s).sum();
    let dropped_s = in_spikes_s.min(playing.map(short_by_s).sum());
    // Fixed ticks may be up to one tick behind at any time.
    let tick_s =
        evidence.indices_of(Class::Ordinary).map(|index| steps_s[index]).fold(0.0, f64::max);
    (dropped_s > tick_s.max(in_spikes_s / 2.0)).then_some(dropped_s)
}

pub fn stall(evidence: &Evidence, steps_s: &[f64], on_screen: ScreenFreezes) -> Option<Finding> {
    let (count, worst_ms, worst_at_s) = tally(evidence, Class::Stall)?;
    let longest_step_s =
        evidence.indices_of(Class::Stall).map(|index| steps_s[index]).fold(0.0, f64::max);
    let dt_is_limited = 1e3 * longest_step_s < 0.9 * worst_ms;
    Some(Finding::Stall { count, worst_ms, worst_at_s, dt_is_limited, on_screen })
}

/// The time from one spike to the next, if that is regular.
pub fn period_s(evidence: &Evidence) -> Option<f64> {
    let begins_a_burst =
        |&index: &usize| index == 0 || evidence.classes()[index - 1] != Class::Spike;
    let starts = evidence.indices_of(Class::Spike).filter(begins_a_burst);
    let starts_s: Vec<_> = starts.map(|index| evidence.frames[index].start_s).collect();
    let gaps_s: Vec<_> = starts_s.windows(2).map(|pair| pair[1] - pair[0]).collect();
    let median_s = (gaps_s.len() >= 2).then(|| percentile(gaps_s.clone(), 50))?;
    let is_on_time = |gap_s: f64, period_s: f64| {
        (gap_s - period_s).abs() <= (REGULAR_SHARE * period_s).max(1.1 * evidence.usual_ms() / 1e3)
    };
    let regular = gaps_s.iter().copied().filter(|&gap_s| is_on_time(gap_s, median_s));
    if 10 * regular.clone().count() >= 9 * gaps_s.len() {
        return Some(mean(regular));
    }
    // With stray spikes between them, the regular ones are an unbroken chain through the log.
    let chain_from = |(first, second): (usize, usize)| {
        let (first_s, mut last_s, mut links) = (starts_s[first], *starts_s.get(second)?, 1);
        for &at_s in &starts_s[second + 1..] {
            if is_on_time(at_s - last_s, (last_s - first_s) / links as f64) {
                (last_s, links) = (at_s, links + 1);
            }
        }
        let period_s = (last_s - first_s) / links as f64;
        let is_whole =
            first_s - starts_s[0] < period_s && starts_s[gaps_s.len()] - last_s < period_s;
        (is_whole && links >= 3 && 2 * (links + 1) > starts_s.len()).then_some(period_s)
    };
    let pairs = (0..3).flat_map(|first| (first + 1..first + 4).map(move |second| (first, second)));
    pairs.into_iter().find_map(chain_from)
}

#[cfg(test)]
mod tests {
    use super::{super::evidence::frames_from, *};
    use crate::frames::SPIKE_MARGIN_MS;

    /// The spikes' count and period, and the count of stalls, in 600 frames.
    fn found(frame_ms: impl Fn(usize) -> f64) -> (usize, Option<f64>, usize) {
        let frames = frames_from(600, frame_ms);
        let mut evidence = Evidence::new(&frames);
        claim(&mut evidence, SPIKE_MARGIN_MS);
        let count = |class| evidence.indices_of(class).count();
        (
            count(Class::Spike),
            period_s(&evidence).map(|s| (s * 1e3).round() / 1e3),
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
