//! Whether long frames come at a regular interval.

use super::SortedFrames;
use crate::frames::statistics::{mean, percentile};

/// A long frame comes on time if it is within this share of the period, or within a frame.
const REGULAR_SHARE: f64 = 0.05;

#[derive(Clone, Copy)]
pub struct Period {
    pub seconds: f64,
    /// How many come on time, where there are stray ones between them.
    pub among_strays: Option<usize>,
}

/// The period of the frames at `indices`, which are in order. Several in a row count as one.
pub fn period_of(sorted: &SortedFrames, indices: &[usize]) -> Option<Period> {
    let bursts = indices.chunk_by(|last, next| last + 1 == *next);
    let starts_s: Vec<_> = bursts.map(|burst| sorted.frames[burst[0]].start_s).collect();
    let gaps_s: Vec<_> = starts_s.windows(2).map(|pair| pair[1] - pair[0]).collect();
    let median_s = (gaps_s.len() >= 2).then(|| percentile(gaps_s.clone(), 50))?;
    let slack_s = |period_s: f64| (REGULAR_SHARE * period_s).max(1.1 * sorted.usual_ms() / 1e3);
    let regular =
        gaps_s.iter().copied().filter(|gap_s| (gap_s - median_s).abs() <= slack_s(median_s));
    if 10 * regular.clone().count() >= 9 * gaps_s.len() {
        return Some(Period { seconds: mean(regular), among_strays: None });
    }
    // With stray ones between them, the regular ones are an unbroken chain through the log.
    let chain_from = |(first, second): (usize, usize)| {
        let (first_s, mut last, mut links) = (starts_s[first], second, 1);
        let mut period_s = starts_s.get(second)? - first_s;
        loop {
            let off_s = |index: usize| (starts_s[index] - starts_s[last] - period_s).abs();
            let due = starts_s.partition_point(|&at_s| at_s < starts_s[last] + period_s);
            let around = (due.max(last + 2) - 1..=due).filter(|&index| index < starts_s.len());
            let nearest = around.min_by(|&a, &b| off_s(a).total_cmp(&off_s(b)));
            let Some(next) = nearest.filter(|&index| off_s(index) <= slack_s(period_s)) else {
                break;
            };
            (last, links) = (next, links + 1);
            period_s = (starts_s[last] - first_s) / links as f64;
        }
        let is_whole =
            first_s - starts_s[0] < period_s && starts_s[gaps_s.len()] - starts_s[last] < period_s;
        (is_whole && links >= 3 && 2 * (links + 1) > starts_s.len())
            .then_some(Period { seconds: period_s, among_strays: Some(links + 1) })
    };
    let pairs = (0..3).flat_map(|first| (first + 1..first + 4).map(move |second| (first, second)));
    pairs.into_iter().find_map(chain_from)
}
