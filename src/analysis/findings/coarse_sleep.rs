//! `coarse-sleep`: the game's frame limiter sleeps by Windows' default timer.

use serde_json::json;

use super::{Finding, Kind, marks};
use crate::analysis::measure::{Class, Measurements, coarse_sleep::TIMER_MS};

pub const KIND: Kind = "coarse-sleep";

pub fn find(measured @ Measurements { classified, .. }: &Measurements) -> Option<Finding> {
    measured.has_a_coarse_sleep.then(|| Finding {
        kind: KIND,
        seen: format!(
            "The frames last whole multiples of {TIMER_MS:.1} ms. That is the period of Windows' \
             default timer, so the game's limiter seems to sleep longer than it asks for."
        ),
        remedy: "Ask for a finer timer, with timeBeginPeriod(1) or a high-resolution waitable \
                 timer. Or sleep for less than the wait, and spin for the rest."
            .into(),
        figures: json!({"timer_ms": TIMER_MS}),
        marks: marks(classified, classified.indices_of(Class::Overslept)),
        squared_error_ms2: measured
            .squared_error_of(Class::Overslept)
            .max(measured.steps.frames_squared_error_ms2()),
        ..Finding::default()
    })
}
