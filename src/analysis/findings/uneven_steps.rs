//! `uneven-steps`: the game's own movement shakes more than its frame times can account for.

use super::{Fault, Finding, Remedy, Words, wrong_speed::log_again};
use crate::{
    analysis::measure::{Measurements, StepFault, is_clearly_less},
    output::counted,
};

#[derive(Clone, Debug, serde::Serialize)]
pub struct UnevenSteps {
    error_ms: f64,
    error_without_ms: f64,
    backward: usize,
    #[serde(skip)]
    worst_ms: f64,
    #[serde(skip)]
    worst_at_s: f64,
    #[serde(skip)]
    has_odd_motion: bool,
}

pub fn find(measured @ Measurements { steps, .. }: &Measurements) -> Option<Finding> {
    measured.blame.steps.filter(|&fault| fault == StepFault::Uneven)?;
    let fault = Fault::UnevenSteps(UnevenSteps {
        error_ms: steps.now.error_ms,
        error_without_ms: steps.plain.error_ms,
        backward: steps.backward(),
        worst_ms: steps.now.worst_ms,
        worst_at_s: measured.trace.frames[steps.now.worst_frame].start_s,
        has_odd_motion: measured.odd_motion().is_some(),
    });
    Some(Finding::new(fault, steps.added_squared_error_ms2()))
}

impl UnevenSteps {
    pub fn words(&self) -> Words {
        let Self { error_ms, error_without_ms, backward, worst_ms, worst_at_s, .. } = *self;
        let mean = format!(
            "The steps are more uneven than the frames: their error is {error_ms:.2} ms, where \
             plain dt would give {error_without_ms:.2} ms."
        );
        let mut seen = Vec::from_iter(is_clearly_less(error_without_ms, error_ms).then_some(mean));
        seen.push(format!("The worst step is {worst_ms:.1} ms off, at {worst_at_s:.1} s."));
        seen.extend(
            (backward > 0).then(|| format!("{} went backward.", counted(backward, "step"))),
        );
        let remedy = Remedy::to("look at the game's own update and interpolation").and([
            "It may also round the position, or step by a noisier clock than the one it logs.",
        ]);
        Words::new(seen.join(" "), if self.has_odd_motion { log_again() } else { remedy })
    }
}
