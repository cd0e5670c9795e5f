//! `tick-beat`: the game moves in whole logic ticks or whole pixels, which do not divide evenly
//! among its frames, so some frames move further than others.

use super::{Fault, Finding, Remedy, Words};
use crate::{
    analysis::measure::{Measurements, StepFault, Stepping},
    timing::Method,
};

#[derive(Clone, Debug, serde::Serialize)]
pub struct TickBeat {
    error_ms: f64,
    error_without_ms: f64,
    #[serde(skip)]
    whole_step_ms: Option<f64>,
    #[serde(skip)]
    is_snapped: bool,
}

pub fn find(measured @ Measurements { steps, .. }: &Measurements) -> Option<Finding> {
    measured.blame.steps.filter(|&fault| fault == StepFault::WholeTicks)?;
    let fault = Fault::TickBeat(TickBeat {
        error_ms: steps.now.error_ms,
        error_without_ms: steps.plain.error_ms,
        whole_step_ms: steps.whole_step_ms,
        is_snapped: measured.stepping == Stepping::Method(Method::Snapped),
    });
    Some(Finding::new(fault, steps.added_squared_error_ms2()))
}

impl TickBeat {
    pub fn words(&self) -> Words {
        let Some(step_ms) = self.whole_step_ms else {
            let seen = "The game's ticks are out of step with its frames, so some frames move \
                        further than others.";
            let action = match self.is_snapped {
                true => {
                    "round dt to whole refreshes only under vsync, and to the monitor's true rate"
                }
                false => "keep the ticks, and interpolate between the last two when you draw",
            };
            return Words::new(seen, Remedy::to(action));
        };
        // Whole ticks and whole pixels look the same in a log, so the remedy covers both.
        let rate = 1e3 / step_ms;
        let seen = format!(
            "Every step is a multiple of {step_ms:.1} ms, and a second holds {rate:.0} of those."
        );
        let action = format!(
            "if {rate:.0} is the tick rate, interpolate between the last two ticks, and if it is \
             the speed in pixels a second, draw at fractions of a pixel"
        );
        let pixel_art = "Pixel art can instead move a whole number of pixels in each frame.";
        Words::new(seen, Remedy::to(action).and([pixel_art]))
    }
}
