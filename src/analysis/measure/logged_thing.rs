//! A game logs `step` as the distance that some object moved, divided by its speed. This detects
//! when that object paused, turned or changed speed, which is no fault in the game's timing.

use super::{Class, ClassifiedFrames, speed::speeds_by_second};
use crate::frames::MIN_FRAMES;

const MIN_PAUSE_MS: f64 = 200.0;
/// A game that stands still more often than once in this many milliseconds is stuttering, not
/// paused.
const MIN_MS_PER_PAUSE: f64 = 2000.0;
/// An object that moves backward for this many frames in a row has turned round. Faulty
/// interpolation goes back for only a frame or two.
const TURNING_FRAMES: usize = 10;
/// A move backward by this many frames' worth is the object wrapping round to the other side.
const WRAPPING_FRAMES: f64 = 10.0;
const CHANGED_SPEED_RATIO: f64 = 1.2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum OddMotion {
    Turns { at_s: f64 },
    Wraps { at_s: f64 },
    ChangesSpeed { min: f64, max: f64 },
}

/// Classifies as `Paused` the frames in which the game took no steps for a while. Returns how many
/// such pauses there were.
pub fn classify_pauses(classified: &mut ClassifiedFrames, steps_s: &[f64]) -> usize {
    let (mut pauses, mut first) = (Vec::new(), 0);
    for run in steps_s.chunk_by(|last, next| (*last == 0.0) == (*next == 0.0)) {
        let frames = first..first + run.len();
        first = frames.end;
        if run[0] == 0.0 && classified.times_ms[frames.clone()].iter().sum::<f64>() > MIN_PAUSE_MS {
            pauses.push(frames);
        }
    }
    let max_pauses = (classified.times_ms.iter().sum::<f64>() / MIN_MS_PER_PAUSE).ceil();
    let paused_frames: usize = pauses.iter().map(|pause| pause.len()).sum();
    if pauses.len() as f64 > max_pauses || steps_s.len() - paused_frames < MIN_FRAMES {
        return 0;
    }
    for index in pauses.iter().cloned().flatten() {
        if classified.is_ordinary(index) {
            classified.set_class(index, Class::Paused);
        }
    }
    pauses.len()
}

/// Whether the object whose movement was logged turned round, wrapped or changed its speed, any of
/// which looks like a timing fault. A change of speed is looked for only if `speed_is_free`.
pub fn odd_motion(
    classified: &ClassifiedFrames,
    steps_s: &[f64],
    speed_is_free: bool,
) -> Option<OddMotion> {
    let at_s = |index: usize| classified.frames[index].start_s;
    // Steps of 0 are skipped. A game on fixed ticks has them whichever way the object is moving.
    let moves = || steps_s.iter().enumerate().filter(|&(_, &step_s)| step_s != 0.0);
    let goes_back = |first: usize| {
        let next = steps_s[first..].iter().filter(|&&step_s| step_s != 0.0).take(TURNING_FRAMES);
        next.filter(|&&step_s| step_s < 0.0).count() == TURNING_FRAMES
    };
    if let Some((index, _)) = moves().find(|&(index, &step_s)| step_s < 0.0 && goes_back(index)) {
        return Some(OddMotion::Turns { at_s: at_s(index) });
    }
    let wrap_s = -WRAPPING_FRAMES * classified.mean_ms() / 1e3;
    if let Some((index, _)) = moves().find(|&(_, &step_s)| step_s < wrap_s) {
        return Some(OddMotion::Wraps { at_s: at_s(index) });
    }
    let ordinary = (0..steps_s.len()).filter(|&index| classified.is_ordinary(index));
    let speeds =
        speeds_by_second(ordinary.map(|index| (1e3 * steps_s[index], classified.times_ms[index])));
    let min = speeds.iter().copied().reduce(f64::min)?;
    let max = speeds.iter().copied().reduce(f64::max)?;
    (speed_is_free && max > CHANGED_SPEED_RATIO * min)
        .then_some(OddMotion::ChangesSpeed { min, max })
}
