//! `wrong-speed`: the game's steps do not add up to the time that passes. A pause is no such fault.

use serde_json::json;

use super::{Finding, Kind};
use crate::{
    analysis::measure::{
        Measurements,
        speed::{StepShape, WrongSpeed},
    },
    output::{rounded, uncapitalised},
};

pub const KIND: Kind = "wrong-speed";
pub fn find(measured: &Measurements) -> Option<Finding> {
    let wrong @ WrongSpeed { speed, shape, is_in_whole_ms } = measured.wrong_speed?;
    let remedy = match shape {
        _ if wrong.ignores_dt(measured.stepping) => {
            "Multiply each speed by dt. Every step is the same now, whatever the frame took."
        }
        StepShape::Constant => {
            "Multiply each speed by dt or, if you already do, keep the position in a float and not \
             in whole pixels. Either fault makes every step the same, as here. So does a limit on \
             dt that is under a frame."
        }
        StepShape::Limited => {
            "Raise the limit on dt to 0.25 s, or cut the work. It is cutting ordinary frames short."
        }
        StepShape::RoundedDown => {
            "Keep the position in a float, since the steps are rounded down now. With fixed ticks, \
             carry the leftover time to the next frame."
        }
        StepShape::Scaled => {
            "Look for a time scale, a wrong unit, or an update that runs twice in a frame."
        }
    };
    let whole_ms = "Every step is in whole milliseconds, so first keep dt in a float, or carry its \
                    fraction to the next frame. If that is not the cause,";
    let remedy = if is_in_whole_ms {
        format!("{whole_ms} {}", uncapitalised(remedy))
    } else {
        remedy.to_owned()
    };
    Some(Finding {
        kind: KIND,
        seen: format!(
            "The game runs at {:.0}% of its right speed. Slow motion or fast-forward that you \
             meant would look the same.",
            rounded(100.0 * speed, 0)
        ),
        remedy: remedy_or_relog(measured, &remedy),
        figures: json!({"speed": speed}),
        // Until this is mended, the other figures cannot be trusted.
        squared_error_ms2: f64::INFINITY,
        ..Finding::default()
    })
}

/// The `remedy` for a fault in the game's steps. If the logged object's own movement may explain
/// the fault, the advice is to log again instead.
pub fn remedy_or_relog(measured: &Measurements, remedy: &str) -> String {
    let relog = "Log something that moves in a straight line at one speed. Until then, this \
                     finding may not be the game's fault.";
    if measured.odd_motion().is_some() { relog } else { remedy }.to_owned()
}
