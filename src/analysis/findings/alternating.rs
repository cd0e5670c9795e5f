//! `alternating`: short and long frames take turns.

use serde_json::json;

use super::{Finding, Kind};
use crate::analysis::measure::{FrameFault, Measurements, unevenness::short_and_long_ms};

pub const KIND: Kind = "alternating";
pub fn find(measured: &Measurements) -> Option<Finding> {
    if measured.blame().frames != Some(FrameFault::Alternation) {
        return None;
    }
    let (short_ms, long_ms) = short_and_long_ms(&measured.classified);
    Some(Finding {
        kind: KIND,
        seen: format!(
            "Short and long frames take turns, at about {short_ms:.1} and {long_ms:.1} ms."
        ),
        remedy:
            "Look for work that is done in every second frame, a frame cap that fights vsync, or a \
                 driver's queue that fills and drains."
                .into(),
        figures: json!({"short_ms": short_ms, "long_ms": long_ms}),
        squared_error_ms2: measured.steps.frames_squared_error_ms2(),
        is_unevenness: true,
        ..Finding::default() }.with_causes_of_unevenness(measured))
}
