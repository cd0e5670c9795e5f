//! A logged step is a movement over a speed. If the thing that moved turns, wraps round or changes
//! its speed, its steps say nothing of the game's timing.

use super::{Finding, StepShape, evidence::Evidence, speed::speeds_by_second};

/// A wrong interpolation goes back for a frame or two, and never for this many in a row.
const TURNING_FRAMES: usize = 10;
/// A step that goes back this many usual frames is a jump to the other side of the screen.
const WRAPPING_FRAMES: f64 = 10.0;
const CHANGED_SPEED_RATIO: f64 = 1.2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum OddMotion {
    Turns { at_s: f64 },
    Wraps { at_s: f64 },
    ChangesSpeed { least: f64, most: f64 },
}

/// What else could explain `finding`, which blames the game's own steps.
pub fn odd_motion(finding: &Finding, evidence: &Evidence, steps_s: &[f64]) -> Option<OddMotion> {
    // Equal, limited or rounded steps are the game's doing, and so is their speed.
    let speed_is_free = match finding {
        Finding::WrongSpeed { shape, .. } => *shape == StepShape::Scaled,
        Finding::UnevenSteps { .. } => true,
        _ => return None,
    };
    let at_s = |index: usize| evidence.frames[index].start_s;
    // Fixed ticks leave some steps at 0, whichever way the thing moves.
    let moves = || steps_s.iter().enumerate().filter(|&(_, &step_s)| step_s != 0.0);
    let goes_back = |first: usize| {
        let next = steps_s[first..].iter().filter(|&&step_s| step_s != 0.0).take(TURNING_FRAMES);
        next.filter(|&&step_s| step_s < 0.0).count() == TURNING_FRAMES
    };
    if let Some((index, _)) = moves().find(|&(index, &step_s)| step_s < 0.0 && goes_back(index)) {
        return Some(OddMotion::Turns { at_s: at_s(index) });
    }
    let wrap_s = -WRAPPING_FRAMES * evidence.usual_ms() / 1e3;
    if let Some((index, _)) = moves().find(|&(_, &step_s)| step_s < wrap_s) {
        return Some(OddMotion::Wraps { at_s: at_s(index) });
    }
    let ordinary = (0..steps_s.len()).filter(|&index| evidence.is_ordinary(index));
    let speeds =
        speeds_by_second(ordinary.map(|index| (1e3 * steps_s[index], evidence.times_ms[index])));
    let least = speeds.iter().copied().reduce(f64::min)?;
    let most = speeds.iter().copied().reduce(f64::max)?;
    (speed_is_free && most > CHANGED_SPEED_RATIO * least)
        .then_some(OddMotion::ChangesSpeed { least, most })
}
