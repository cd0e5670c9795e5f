//! `stall`: a spike of over 250 ms.

use serde_json::json;

use super::{Finding, Kind, long_frames, marks};
use crate::{
    analysis::measure::{Class, Measurements, Stepping},
    output::counted,
};

pub const KIND: Kind = "stall";

pub fn find(
    measured @ Measurements { sorted, long_freezes, .. }: &Measurements,
) -> Option<Finding> {
    let all: Vec<_> = sorted.indices_of(Class::Stall).collect();
    let worst = sorted.longest_of(&all)?;
    let own = long_frames::the_games_own(sorted, Class::Stall, long_freezes);
    let (seen, remedy) = long_frames::joined([
        describe(measured, &own),
        long_frames::frozen_screen(sorted, long_freezes),
    ]);
    let figures = json!({
        "count": all.len(),
        "worst_ms": sorted.lengths_ms[worst], "worst_at_s": sorted.frames[worst].start_s,
    });
    let (marks, cost_ms2) = (marks(sorted, all), measured.cost_of(Class::Stall));
    Some(Finding { kind: KIND, seen, remedy, figures, marks, cost_ms2, ..Finding::default() })
}

fn describe(
    measured @ Measurements { sorted, .. }: &Measurements,
    frames: &[usize],
) -> Option<(String, String)> {
    let longest_step_s =
        frames.iter().map(|&index| measured.steps.steps_s[index]).fold(0.0, f64::max);
    let dt_is_limited =
        1e3 * longest_step_s < 0.9 * sorted.lengths_ms[sorted.longest_of(frames)?];
    let limit = match measured.stepping {
        _ if dt_is_limited => "The game's limit on dt held, so nothing leapt.",
        Stepping::OwnSteps => "Limit dt to 0.25 s, so that nothing leaps after such a frame.",
        Stepping::Method(_) => "Limit dt to 0.25 s, if you do not yet, so that nothing leaps.",
    };
    let count = counted(frames.len(), "very long frame");
    let seen = format!("The game froze for {count}.\n{}", long_frames::worst(sorted, frames)?);
    Some((seen, format!("Find what froze the game: loading, a save, or a dragged window. {limit}")))
}
