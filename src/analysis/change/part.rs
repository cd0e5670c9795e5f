//! The part of the frame whose time changed most.

use super::figures::{Spread, ranks_above};
use crate::analysis::measure::{INNER_SHARE, RunFigures};

/// With few runs, a part's time must change by this ratio, as the frame's must.
const LEAST_RATIO: f64 = 1.25;
const LEAST_CHANGE_MS: f64 = 0.1;

/// A part's mean time in a frame.
#[derive(Clone, Debug)]
pub struct PartChange {
    pub name: String,
    pub before: Spread,
    pub after: Spread,
}

impl PartChange {
    /// Of the parts that every run timed, the one that clearly `grew` most, or else shrank most.
    pub fn of(before: &[&RunFigures], after: &[&RunFigures], grew: bool) -> Option<Self> {
        let change_of = |(name, _): &(String, f64)| {
            let time_ms =
                |run: &&RunFigures| run.parts_ms.iter().find(|it| it.0 == *name).map(|it| it.1);
            let [from, to] =
                [before, after].map(|side| side.iter().map(time_ms).collect::<Option<Vec<_>>>());
            let (from, to) = from.zip(to)?;
            let (low, high) = if grew { (&from, &to) } else { (&to, &from) };
            ranks_above(low, high, LEAST_RATIO, || true).then(|| Self {
                name: name.clone(),
                before: Spread::of(from),
                after: Spread::of(to),
            })
        };
        let changes: Vec<_> = before[0].parts_ms.iter().filter_map(change_of).collect();
        let size_ms = |it: &Self| (it.after.median - it.before.median).abs();
        // A part inside a total changes about as much as the total does, and says more.
        let least_ms =
            LEAST_CHANGE_MS.max(INNER_SHARE * changes.iter().map(size_ms).fold(0.0, f64::max));
        let great = changes.into_iter().filter(|it| size_ms(it) >= least_ms);
        great.min_by(|a, b| a.before.median.total_cmp(&b.before.median))
    }
}
