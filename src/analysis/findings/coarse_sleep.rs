//! `coarse-sleep`: the game's frame limiter oversleeps, since Windows wakes it only every 15.6 ms.

use super::{Fault, Finding, Remedy, Words, marks};
use crate::analysis::measure::{Class, Measurements, coarse_sleep::TIMER_MS};

#[derive(Clone, Debug, serde::Serialize)]
pub struct CoarseSleep {
    timer_ms: f64,
}

pub fn find(measured @ Measurements { classified, steps, .. }: &Measurements) -> Option<Finding> {
    let fault = measured.has_a_coarse_sleep.then_some(CoarseSleep { timer_ms: TIMER_MS })?;
    let cost = measured.squared_error_of(Class::Overslept).max(steps.frames_squared_error_ms2());
    let marks = marks(classified, classified.indices_of(Class::Overslept));
    Some(Finding { marks, ..Finding::new(Fault::CoarseSleep(fault), cost) })
}

impl CoarseSleep {
    pub fn words(&self) -> Words {
        let seen = format!(
            "The frames last whole multiples of {TIMER_MS:.1} ms. That is the period of Windows' \
             default timer, so the game's limiter seems to sleep longer than it asks for."
        );
        let action =
            "ask for a finer timer, with timeBeginPeriod(1) or a high-resolution waitable timer";
        let other_way = "Or sleep for less than the wait, and spin for the rest.";
        Words::new(seen, Remedy::to(action).and([other_way]))
    }
}
