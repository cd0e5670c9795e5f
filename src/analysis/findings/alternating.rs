//! `alternating`: short and long frames take turns.

use super::{Fault, Finding, Remedy, Words, where_it_went};
use crate::analysis::measure::{Causes, FrameFault, Measurements, unevenness::short_and_long_ms};

#[derive(Clone, Debug, serde::Serialize)]
pub struct Alternating {
    short_ms: f64,
    long_ms: f64,
}

pub fn find(measured: &Measurements) -> Option<Finding> {
    measured.blame.frames.filter(|&fault| fault == FrameFault::Alternation)?;
    let (short_ms, long_ms) = short_and_long_ms(&measured.classified);
    let fault = Fault::Alternating(Alternating { short_ms, long_ms });
    let finding = Finding::new(fault, measured.steps.frames_squared_error_ms2());
    Some(Finding { causes: measured.causes_of_unevenness(), ..finding })
}

impl Alternating {
    pub fn words(&self, causes: &Causes) -> Words {
        let Self { short_ms, long_ms } = self;
        let seen = format!(
            "Short and long frames take turns, at about {short_ms:.1} and {long_ms:.1} ms."
        );
        let action = "look for work that is done in every second frame, a frame cap that fights \
                      vsync, or a driver's queue that fills and drains";
        where_it_went::of_unevenness(seen, causes, Remedy::to(action))
    }
}
