//! Whether long frames come at a regular interval.

use super::ClassifiedFrames;
use crate::frames::statistics::{is_majority, mean, median, share_of};

/// A spike fits a period if it comes within this share of the period, or one frame, of when it is
/// due.
const REGULAR_SHARE: f64 = 0.05;
/// Spikes are regular if at least this share of the gaps between them fit one period.
const MIN_REGULAR_GAPS_SHARE: f64 = 0.9;

#[derive(Clone, Copy, Debug)]
pub struct Period {
    pub seconds: f64,
    /// If only some of the long frames are regular, with stray ones between them, how many are.
    pub among_strays: Option<usize>,
}

impl Period {
    /// How regularly the frames at `indices` come. They are in order, and several in a row count
    /// once.
    pub fn of(classified: &ClassifiedFrames, indices: &[usize]) -> Option<Self> {
        let bursts = indices.chunk_by(|last, next| last + 1 == *next);
        let starts_s: Vec<_> = bursts.map(|burst| classified.frames[burst[0]].start_s).collect();
        let gaps_s: Vec<_> = starts_s.windows(2).map(|pair| pair[1] - pair[0]).collect();
        let median_s = (gaps_s.len() >= 2).then(|| median(gaps_s.clone()))?;
        let slack_s =
            |period_s: f64| (REGULAR_SHARE * period_s).max(1.1 * classified.mean_ms() / 1e3);
        let regular =
            gaps_s.iter().copied().filter(|gap_s| (gap_s - median_s).abs() <= slack_s(median_s));
        if share_of(regular.clone().count(), gaps_s.len()) >= MIN_REGULAR_GAPS_SHARE {
            return Some(Period { seconds: mean(regular), among_strays: None });
        }
        // Stray long frames may lie between the regular ones. So look for an unbroken chain of
        // equal gaps that runs through the whole log, starting from each of the first few pairs.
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
            let is_whole = first_s - starts_s[0] < period_s
                && starts_s[gaps_s.len()] - starts_s[last] < period_s;
            (is_whole && links >= 3 && is_majority(links + 1, starts_s.len()))
                .then_some(Period { seconds: period_s, among_strays: Some(links + 1) })
        };
        (0..3)
            .flat_map(|first| (first + 1..first + 4).map(move |it| (first, it)))
            .find_map(chain_from)
    }
}
