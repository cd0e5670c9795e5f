//! `uneven-frames`: the frame times vary visibly, and no other finding says why.

use serde_json::json;

use super::{Finding, Kind};
use crate::analysis::measure::{
    FrameFault, Measurements,
    unevenness::{SLIGHT_SHARE, clock_is_misread},
};

pub const KIND: Kind = "uneven-frames";
pub fn find(
    measured @ Measurements { classified, steps, change_ms, .. }: &Measurements,
) -> Option<Finding> {
    measured.blame().frames.filter(|&fault| fault == FrameFault::Jitter)?;
    let clock_is_misread = clock_is_misread(classified, *change_ms);
    let mut seen = match clock_is_misread {
        true => format!("The clock misreads each frame's time, by {change_ms:.2} ms on average."),
        false => format!("A frame's time differs from the last by {change_ms:.2} ms on average."),
    };
    let mut remedy = if clock_is_misread {
        "Read a steadier clock."
    } else if measured.throttled {
        "Look for work that varies, a limiter that wakes late, or a clock that is read at varying \
         points in the frame."
    } else {
        "If nothing limits the frame rate, cap it at one that every frame can meet."
    };
    let has_leap =
        steps.plain.has_leap || (steps.now.has_leap && !measured.has_a_fault_in_its_steps());
    let is_slight = *change_ms < SLIGHT_SHARE * classified.usual_ms()
        && measured.times_explain_the_error()
        && !has_leap;
    if is_slight {
        seen += " That is slight: it is under 5% of a frame, as in most real games.";
        remedy = "Nothing, unless you can see it.";
    }
    let figures = json!({"change_ms": change_ms, "clock_is_misread": clock_is_misread});
    let squared_error_ms2 =
        if is_slight { f64::NEG_INFINITY } else { steps.frames_squared_error_ms2() };
    let finding = Finding {
        kind: KIND,
        seen,
        remedy: remedy.into(),
        figures,
        squared_error_ms2,
        is_unevenness: true,
        is_slight,
        ..Finding::default()
    };
    Some(if is_slight { finding } else { finding.with_causes_of_unevenness(measured) })
}
