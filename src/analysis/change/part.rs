//! Finds the timed part of the frame, such as `update`, that changed most between two builds.

use super::{Spread, comparison::is_above_noise};
use crate::analysis::measure::{INNER_SHARE, RunFigures};

/// With too few runs for a rank test, a part's time must change by this ratio to count.
const BIG_RATIO: f64 = 1.25;
/// A part whose mean time per frame changed by less than this is not reported.
const MIN_CHANGE_MS: f64 = 0.1;

/// One timed part of the frame, and its mean time per frame in the old build and in the new.
#[derive(Clone, Debug)]
pub struct PartChange {
    pub name: String,
    pub before: Spread,
    pub after: Spread,
}

impl PartChange {
    /// The part that clearly grew most if `grew` is true, or else the one that clearly shrank most.
    pub fn of(before: &[&RunFigures], after: &[&RunFigures], grew: bool) -> Option<Self> {
        let change_of = |name: &String| {
            let times_ms = |side: &[&RunFigures]| {
                side.iter().map(|run| run.parts_ms.get(name).copied()).collect::<Option<Vec<_>>>()
            };
            let (before_ms, after_ms) = (times_ms(before)?, times_ms(after)?);
            let (low, high) = if grew { (&before_ms, &after_ms) } else { (&after_ms, &before_ms) };
            is_above_noise(low, high, BIG_RATIO, || true).then(|| Self {
                name: name.clone(),
                before: Spread::of(&before_ms),
                after: Spread::of(&after_ms),
            })
        };
        let changes: Vec<_> = before[0].parts_ms.keys().filter_map(change_of).collect();
        let size_ms = |change: &Self| (change.after.median - change.before.median).abs();
        // If `physics` is inside `update`, both change by about as much. The smaller is more use to
        // name.
        let largest_ms = changes.iter().map(size_ms).fold(0.0, f64::max);
        let min_ms = MIN_CHANGE_MS.max(INNER_SHARE * largest_ms);
        let large = changes.into_iter().filter(|change| size_ms(change) >= min_ms);
        large.min_by(|a, b| a.before.median.total_cmp(&b.before.median))
    }
}
