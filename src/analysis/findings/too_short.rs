//! `too-short`: the log has too few frames, or covers too little time, to be judged.

use serde_json::json;

use super::{Finding, Kind};
use crate::{frames::MIN_FRAMES, output::counted};

pub const KIND: Kind = "too-short";
/// Just under a second, so that 60 frames at 60 FPS are enough.
const MIN_SECONDS: f64 = 0.995;

/// Under a second of frames can show a fault, but is too little to show that there is none.
pub fn find(frames: usize, seconds: f64, has_a_fault: bool) -> Option<Finding> {
    let seen = if frames < MIN_FRAMES {
        format!("It has {}, and a verdict needs {MIN_FRAMES}.", counted(frames, "frame"))
    } else if seconds < MIN_SECONDS && !has_a_fault {
        format!(
            "Its frames add up to {seconds:.2} s, and an all-clear needs a second. If the game ran \
             for longer, check their unit."
        )
    } else {
        return None;
    };
    let remedy = "Log for longer: ten seconds of the stutter is enough.".into();
    let figures = json!({"frames": frames});
    Some(Finding { kind: KIND, seen, remedy, figures, ..Finding::default() })
}
