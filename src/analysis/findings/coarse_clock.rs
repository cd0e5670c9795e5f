//! `coarse-clock`: the game's clock has a low resolution, so each frame time is whole ticks of it.

use super::{Fault, Finding, Remedy, Words};
use crate::{analysis::measure::Measurements, output::rounded};

#[derive(Clone, Debug, serde::Serialize)]
pub struct CoarseClock {
    tick_ms: f64,
}

pub fn find(measured: &Measurements) -> Option<Finding> {
    let fault = Fault::CoarseClock(CoarseClock { tick_ms: measured.blame.clock?.ms });
    Some(Finding::new(fault, measured.steps.frames_squared_error_ms2()))
}

impl CoarseClock {
    pub fn words(&self) -> Words {
        let seen = format!(
            "Every frame time is a multiple of {} ms, so the game's clock is coarse, or the log is \
             rounded.",
            rounded(self.tick_ms, 2)
        );
        let action = "measure dt with your engine's finest clock, and log its decimals";
        Words::new(seen, Remedy::to(action))
    }
}
