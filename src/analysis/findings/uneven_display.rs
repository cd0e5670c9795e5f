//! `uneven-display`: the frames reach the screen more unevenly than their times explain.

use serde_json::json;

use super::{Finding, Kind};
use crate::analysis::measure::{FrameFault, Measurements};

pub const KIND: Kind = "uneven-display";

pub fn find(measured: &Measurements) -> Option<Finding> {
    let (error_ms, change_ms) = (measured.steps.plain.error_ms, measured.change_ms);
    let remedy = if measured.off_refresh.is_some() {
        "Pace the frames to the display, at the rate that off-refresh gives."
    } else if measured.throttled {
        "Time the frames by the display's refresh and not by a timer, and try full screen."
    } else {
        "Turn on vsync, or cap the frame rate at the refresh rate or a whole fraction of it."
    };
    (measured.blame().frames == Some(FrameFault::Display)).then(|| Finding {
        kind: KIND,
        seen: format!(
            "The frames reach the screen unevenly. Of {error_ms:.2} ms of error, their times \
             explain only {change_ms:.2} ms."
        ),
        remedy: remedy.into(),
        figures: json!({"error_ms": error_ms, "change_ms": change_ms}),
        squared_error_ms2: measured.steps.frames_squared_error_ms2(),
        is_unevenness: true,
        ..Finding::default()
    })
}
