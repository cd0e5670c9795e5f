//! `wrong-speed`: game time runs faster or slower than real time. A pause does not count.

use super::{Fault, Finding, Remedy, Words};
pub use crate::analysis::measure::speed::WrongSpeed;
use crate::{
    analysis::measure::{Measurements, speed::StepShape},
    output::rounded,
};

pub fn find(measured: &Measurements) -> Option<Finding> {
    // An infinite error lists this finding first, since no other figure can be trusted beside it.
    Some(Finding::new(Fault::WrongSpeed(measured.wrong_speed?), f64::INFINITY))
}

impl WrongSpeed {
    pub fn words(&self) -> Words {
        let percent = rounded(100.0 * self.speed, 0);
        let seen = match self.shape {
            StepShape::Still => {
                "The logged thing does not move, so its steps cannot show stutter.".into()
            }
            _ if self.is_for_a_while => format!(
                "The game's speed is tied to its frame rate. Where that rate changes, the game \
                 runs at {percent:.0}% of its right speed."
            ),
            _ => format!(
                "The game runs at {percent:.0}% of its right speed. Slow motion or fast-forward \
                 that you meant would look the same."
            ),
        };
        let remedy = match self.shape {
            StepShape::IgnoresDt => Remedy::to("multiply each speed by dt")
                .and(["Every step is the same now, whatever the frame took."]),
            StepShape::Constant => Remedy::to(
                "multiply each speed by dt or, if you already do, keep the position in a float \
                 and not in whole pixels",
            )
            .and(["Either fault makes every step the same, as here."])
            .and(["So does a limit on dt that is under a frame."]),
            StepShape::Limited => Remedy::to("raise the limit on dt to 0.25 s, or cut the work")
                .and(["It is cutting ordinary frames short."]),
            StepShape::RoundedDown => {
                Remedy::to("keep the position in a float, since the steps are rounded down now")
                    .and(["With fixed ticks, carry the leftover time to the next frame."])
            }
            StepShape::Still => Remedy::to(
                "log something that moves: if the view follows the player, log the camera",
            )
            .and(["If it should be moving, see whether each step is rounded down to 0 pixels."]),
            StepShape::Scaled => Remedy::to(
                "look for a time scale, a wrong unit, or an update that runs twice in a frame",
            ),
        };
        let whole_ms = "every step is in whole milliseconds, so first keep dt in a float, or \
                        carry its fraction to the next frame";
        let remedy = match self.odd_motion {
            Some(_) => log_again(),
            None if self.is_in_whole_ms => Remedy::to(whole_ms)
                .and([format!("If that is not the cause, {}.", remedy.action)])
                .and(remedy.further),
            None => remedy,
        };
        Words::new(seen, remedy)
    }
}

/// The remedy where the logged object turned round or changed its speed, which looks just like a
/// fault in the game's timing.
pub fn log_again() -> Remedy {
    Remedy::to("log something that moves in a straight line at one speed")
        .and(["Until then, this finding may not be the game's fault."])
}
