//! `stall`: a spike of over 250 ms.

use serde_json::json;

use super::{Finding, Kind, long_frames::words};
use crate::{
    analysis::measure::{Class, Measurements, Stepping, Tally},
    output::counted,
};

pub const KIND: Kind = "stall";

pub fn find(measured: &Measurements) -> Option<Finding> {
    let tally @ Tally { count, worst_ms, worst_at_s } = Tally::of(&measured.sorted, Class::Stall)?;
    let steps_s =
        measured.sorted.indices_of(Class::Stall).map(|index| measured.steps.steps_s[index]);
    let dt_is_limited = 1e3 * steps_s.fold(0.0, f64::max) < 0.9 * worst_ms;
    let limit = match measured.stepping {
        _ if dt_is_limited => "The game's limit on dt held, so nothing leapt.",
        Stepping::OwnSteps => "Limit dt to 0.25 s, so that nothing leaps after such a frame.",
        Stepping::Method(_) => "Limit dt to 0.25 s, if you do not yet, so that nothing leaps.",
    };
    let (seen, remedy) = words(
        measured.long_freezes,
        tally,
        &format!("The game froze for {}", counted(count, "very long frame")),
        format!("Find what froze the game: loading, a save, or a dragged window. {limit}"),
    );
    let figures = json!({"count": count, "worst_ms": worst_ms, "worst_at_s": worst_at_s});
    let cost_ms2 = measured.cost_of(Class::Stall);
    Some(Finding { kind: KIND, seen, remedy, figures, cost_ms2, ..Finding::default() })
}
