//! Whether long frames come at a regular interval.

use super::{Class, SortedFrames};
use crate::frames::statistics::{mean, percentile};

/// A spike comes on time if it is within this share of the period, or a frame.
const REGULAR_SHARE: f64 = 0.05;

/// The time from one spike to the next, if that is regular.
pub fn period_s(sorted: &SortedFrames) -> Option<f64> {
    let begins_a_burst = |&index: &usize| index == 0 || sorted.classes()[index - 1] != Class::Spike;
    let starts = sorted.indices_of(Class::Spike).filter(begins_a_burst);
    let starts_s: Vec<_> = starts.map(|index| sorted.frames[index].start_s).collect();
    let gaps_s: Vec<_> = starts_s.windows(2).map(|pair| pair[1] - pair[0]).collect();
    let median_s = (gaps_s.len() >= 2).then(|| percentile(gaps_s.clone(), 50))?;
    let is_on_time = |gap_s: f64, period_s: f64| {
        (gap_s - period_s).abs() <= (REGULAR_SHARE * period_s).max(1.1 * sorted.usual_ms() / 1e3)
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
