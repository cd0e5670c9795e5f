//! `tick-beat`: the game's steps are whole ticks, or whole pixels, which do not fit its frames.

use serde_json::json;

use super::{Finding, Kind};
use crate::{
    analysis::measure::{Measurements, StepFault, Stepping},
    timing::Method,
};

pub const KIND: Kind = "tick-beat";

pub fn find(measured @ Measurements { steps, .. }: &Measurements) -> Option<Finding> {
    let mut seen = "The game's ticks are out of step with its frames, so some frames move further \
                    than others."
        .to_owned();
    let mut remedy = "Keep the ticks, and interpolate between the last two when you draw.".into();
    if measured.stepping == Stepping::Method(Method::Snapped) {
        remedy =
            "Round dt to whole refreshes only under vsync, and to the monitor's true rate.".into();
    }
    // A log cannot tell whole ticks from whole pixels.
    if let Some(step_ms) = steps.whole_step_ms {
        let rate = 1e3 / step_ms;
        seen = format!(
            "Every step is a multiple of {step_ms:.1} ms, and a second holds {rate:.0} of those."
        );
        remedy = format!(
            "If {rate:.0} is the tick rate, interpolate between the last two ticks, and if it is \
             the speed in pixels a second, draw at fractions of a pixel. Pixel art can instead \
             move a whole number of pixels in each frame."
        );
    }
    let figures = json!({"error_ms": steps.now.error_ms, "error_without_ms": steps.plain.error_ms});

    (measured.blame().steps == Some(StepFault::WholeTicks)).then_some(Finding {
        kind: KIND,
        seen,
        remedy,
        figures,
        squared_error_ms2: steps.added_squared_error_ms2(),
        is_unevenness: true,
        ..Finding::default()
    })
}
