//! `rate-change`: the frame rate differs between two stretches of the trace.

use serde_json::json;

use super::{Finding, Kind, marks};
use crate::analysis::measure::{Causes, Class, Measurements, Split, frame_rates::RateChange};

pub const KIND: Kind = "rate-change";
/// The lowest cap that is ever advised: 30 FPS, less some slack.
pub const MIN_CAP_FPS: f64 = 28.0;
/// An advised cap is also at least half of the game's best rate, less some slack.
const MIN_CAP_SHARE: f64 = 0.475;

pub fn find(measured: &Measurements) -> Option<Finding> {
    let RateChange { count, at_s, from_fps, to_fps, slides_down } = measured.rate_change?;
    let rates = format!("from {from_fps:.0} to {to_fps:.0} FPS");
    let seen = match count {
        _ if slides_down => format!("The frame rate slides down, {rates}."),
        1 => format!("Around {at_s:.1} s the frame rate goes {rates}."),
        _ => format!(
            "Around {at_s:.1} s the frame rate goes {rates}, the greatest of {count} changes."
        ),
    };
    let (low_fps, high_fps) = (from_fps.min(to_fps), from_fps.max(to_fps));
    let cap = match low_fps < MIN_CAP_SHARE * high_fps || low_fps < MIN_CAP_FPS {
        true => String::new(),
        false => format!(", or cap it at the lower rate, {low_fps:.0} FPS"),
    };
    let remedy = if slides_down {
        "Find what piles up as the game runs: objects, listeners or memory. A cap would only hide \
         that for a while."
            .into()
    } else if to_fps < from_fps || count > 1 {
        format!("Find what slows the game down{cap}.")
    } else {
        format!("Find what held the game back until {at_s:.1} s, such as loading.")
    };
    // A gradual change gives no single frame a large error. So this ranks it by the variance of
    // frame times that are spread evenly between the two rates.
    let variance_ms2 = (1e3 / from_fps - 1e3 / to_fps).powi(2) / 12.0;
    let squared_error_ms2 = measured.squared_error_of(Class::NewRate)
        + variance_ms2 * measured.trace.frames.len() as f64;
    let figures = json!({"count": count, "at_s": at_s, "from_fps": from_fps, "to_fps": to_fps});
    let marks = marks(&measured.classified, measured.classified.indices_of(Class::NewRate));
    // A frame belongs to a rate if it is within a quarter of the way to the other.
    let between = |share: f64| 1e3 / high_fps + share * (1e3 / low_fps - 1e3 / high_fps);
    let split = Split { max_quick_ms: between(0.25), min_slow_ms: between(0.75), min_share: 0.7 };
    let causes = Causes::of_ordinary(measured.trace, &measured.classified, split);
    let them = format!("the {} frames at the lower rate", causes.slow_frames);
    let finding = Finding {
        kind: KIND,
        seen,
        remedy,
        figures,
        marks,
        squared_error_ms2,
        ..Finding::default()
    };
    Some(finding.with_causes(causes, &measured.classified, &them, |names| {
        format!("find what makes {names} take longer there")
    }))
}
