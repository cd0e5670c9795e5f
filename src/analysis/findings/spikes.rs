//! `spikes`: some frames are far longer than those around them.

use serde_json::json;

use super::{
    Finding, Kind,
    long_frames::{loss_in, words},
};
use crate::{
    analysis::measure::{Class, Measurements, SortedFrames, Tally, period::period_s},
    output::counted,
};

pub const KIND: Kind = "spikes";
pub fn find(measured @ Measurements { sorted, .. }: &Measurements) -> Option<Finding> {
    let tally @ Tally { count, worst_ms, worst_at_s } = Tally::of(sorted, Class::Spike)?;
    let (usual_ms, period_s) = (sorted.usual_ms(), period_s(sorted));
    let opening = format!(
        "{} took far longer than the usual {usual_ms:.1} ms{}",
        counted(count, "frame"),
        period_s.map(|period_s| format!(", every {period_s:.2} s")).unwrap_or_default()
    );
    let work = match period_s {
        Some(_) => "Find the work that comes so regularly: a timer, garbage collection, a save.",
        None => "Find the work in those frames: loading, compiling shaders, garbage collection.",
    };
    let aside = match may_be_waits(sorted, count) {
        true => "The delay may also be in vsync, the frame limiter or the driver's queue.",
        false => "Smoothing cannot hide it.",
    };
    let (mut seen, remedy) =
        words(measured.short_freezes, tally, &opening, format!("{work} {aside}"));
    seen.extend(loss_in(measured, Class::Spike));
    let figures = json!({
        "count": count, "period_s": period_s, "usual_ms": usual_ms,
        "worst_ms": worst_ms, "worst_at_s": worst_at_s,
    });
    let cost_ms2 = measured.cost_of(Class::Spike);
    Some(Finding { kind: KIND, seen, remedy, figures, cost_ms2, ..Finding::default() })
}

/// Whether most are two frames long, or are followed by very short frames.
fn may_be_waits(sorted: &SortedFrames, count: usize) -> bool {
    let looks_like_a_wait = |&index: &usize| {
        let is_doubled = (sorted.lengths_ms[index] / sorted.usual_ms() - 2.0).abs() < 0.1;
        is_doubled || sorted.classes().get(index + 1) == Some(&Class::CatchingUp)
    };
    2 * sorted.indices_of(Class::Spike).filter(looks_like_a_wait).count() >= count
}
