//! `rate-change`: the game runs at one frame rate for a while, and then at another.

use super::{Fault, Finding, Remedy, Words, marks, where_it_went};
pub use crate::analysis::measure::frame_rates::RateChange;
use crate::analysis::measure::{Causes, Class, Measurements, Split};

/// The lowest frame cap that is ever advised: 30 FPS, less some slack.
pub const MIN_CAP_FPS: f64 = 28.0;
/// No frame cap is advised that is under this share of the game's best rate: half, less some slack.
const MIN_CAP_SHARE: f64 = 0.475;

pub fn find(measured @ Measurements { trace, classified, .. }: &Measurements) -> Option<Finding> {
    let change = measured.rate_change?;
    let (from_ms, to_ms) = (1e3 / change.from_fps, 1e3 / change.to_fps);
    // A gradual change gives no single frame a large error, and would be listed last. So it also
    // gets the variance of frame times that are spread evenly between the two rates.
    let variance_ms2 = (from_ms - to_ms).powi(2) / 12.0;
    let cost = measured.squared_error_of(Class::NewRate) + variance_ms2 * trace.frames.len() as f64;
    // To find the cause, compare the frames near the quick rate with those near the slow one.
    let between = |share: f64| from_ms.min(to_ms) + share * (from_ms - to_ms).abs();
    let split = Split { max_quick_ms: between(0.25), min_slow_ms: between(0.75), min_share: 0.7 };
    Some(Finding {
        marks: marks(classified, classified.indices_of(Class::NewRate)),
        causes: Causes::of_ordinary(trace, classified, split),
        ..Finding::new(Fault::RateChange(change), cost)
    })
}

impl RateChange {
    pub fn words(&self, causes: &Causes) -> Words {
        let Self { count, at_s, from_fps, to_fps, slides_down } = *self;
        let rates = format!("from {from_fps:.0} to {to_fps:.0} FPS");
        let seen = match count {
            _ if slides_down => format!("The frame rate slides down, {rates}."),
            1 => format!("Around {at_s:.1} s the frame rate goes {rates}."),
            _ => format!(
                "Around {at_s:.1} s the frame rate goes {rates}, the greatest of {count} changes."
            ),
        };
        let (low_fps, high_fps) = (from_fps.min(to_fps), from_fps.max(to_fps));
        let general = if slides_down {
            Remedy::to("find what piles up as the game runs: objects, listeners or memory")
                .and(["A cap would only hide that for a while."])
        } else if to_fps > from_fps && count == 1 {
            Remedy::to(format!("find what held the game back until {at_s:.1} s, such as loading"))
        } else if low_fps < MIN_CAP_FPS.max(MIN_CAP_SHARE * high_fps) {
            Remedy::to("find what slows the game down")
        } else {
            let cap = format!("cap it at the lower rate, {low_fps:.0} FPS");
            Remedy::to(format!("find what slows the game down, or {cap}"))
        };
        let for_work = |names: &str| format!("find what makes {names} take longer there");
        let them = format!("the {} frames at the lower rate", causes.slow_frames);
        Words::new(seen, where_it_went::remedy(causes, for_work).unwrap_or(general))
            .and_seen(where_it_went::sentences(causes, &them))
    }
}
