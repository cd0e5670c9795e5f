//! `coarse-clock`: the times differ only by whole ticks of a clock.

use serde_json::json;

use super::{Finding, Kind};
use crate::{analysis::measure::Measurements, output::rounded};

pub const KIND: Kind = "coarse-clock";
pub fn find(measured: &Measurements) -> Option<Finding> {
    let tick_ms = measured.blame().clock?.ms;
    Some(Finding {
        kind: KIND,
        seen: format!(
            "Every frame time is a multiple of {} ms, so the game's clock is coarse, or the log is \
             rounded.",
            rounded(tick_ms, 2)
        ),
        remedy: "Measure dt with your engine's finest clock, and log its decimals.".into(),
        figures: json!({"tick_ms": tick_ms}),
        squared_error_ms2: measured.steps.frames_squared_error_ms2(),
        ..Finding::default()
    })
}
