//! `missing-time`: by a second measure in the log, more time passed than its frames add up to.

use serde_json::json;

use super::{Finding, Kind};
use crate::{
    analysis::measure::Measurements,
    frames::{Measure, MissingTime},
};

pub const KIND: Kind = "missing-time";

pub fn find(measured: &Measurements) -> Option<Finding> {
    measured.trace.missing_time.map(of)
}

pub fn of(MissingTime { frames_s, other_s, line, measure }: MissingTime) -> Finding {
    let measure = match measure {
        Measure::Clock => "clock",
        Measure::FrameRate => "frame rate",
        Measure::FrameCounter => "frame counter",
    };
    Finding {
        kind: KIND,
        seen: format!(
            "The frames add up to {frames_s:.2} s, but by the log's {measure} {other_s:.2} s \
             passed, so they may hide stutter. The largest gap is at line {line}."
        ),
        remedy: "Print the raw time from one frame's start to the next, for every frame, before \
                 any limit or smoothing."
            .into(),
        figures: json!({"frames_s": frames_s, "other_s": other_s, "line": line}),
        // Until this is mended, the other figures cannot be trusted.
        squared_error_ms2: f64::INFINITY,
        ..Finding::default()
    }
}
