//! `too-short`: the log has too few frames, or covers too little time, to be judged.

use super::{Fault, Finding, Remedy, Words};
use crate::{frames::MIN_FRAMES, output::counted};

/// The shortest log that can be called smooth. It is just under a second, so that 60 frames at
/// 60 FPS are enough.
const MIN_SECONDS: f64 = 0.995;

#[derive(Clone, Debug, serde::Serialize)]
pub struct TooShort {
    frames: usize,
    #[serde(skip)]
    seconds: f64,
}

/// Under a second of frames can show a fault, but is too little to show that there is none.
pub fn find(frames: usize, seconds: f64, has_a_fault: bool) -> Option<Finding> {
    let is_too_short = frames < MIN_FRAMES || (seconds < MIN_SECONDS && !has_a_fault);
    is_too_short.then(|| Finding::new(Fault::TooShort(TooShort { frames, seconds }), 0.0))
}

impl TooShort {
    pub fn words(&self) -> Words {
        let Self { frames, seconds } = *self;
        let seen = if frames < MIN_FRAMES {
            format!("It has {}, and a verdict needs {MIN_FRAMES}.", counted(frames, "frame"))
        } else {
            format!(
                "Its frames add up to {seconds:.2} s, and an all-clear needs a second. If the game \
                 ran for longer, check their unit."
            )
        };
        Words::new(seen, Remedy::to("log for longer: ten seconds of the stutter is enough"))
    }
}
