//! `wrong-speed`: the game's steps do not add up to the time that passes. A pause is no such fault.

use super::{
    Finding, StepShape,
    clock::PRINTING_MS,
    evidence::{Class, Evidence},
    steps::whole_step_ms,
};
use crate::frames::{FEWEST_FRAMES, statistics::percentile};

const SHORTEST_PAUSE_MS: f64 = 200.0;
/// A game that stands still more often than once in this time is stuttering, and not paused.
const LEAST_MS_PER_PAUSE: f64 = 2000.0;
const RIGHT_SPEED_SHARE: f64 = 0.02;

/// Claims the frames in which the game took no steps for a while.
pub fn claim_pauses(evidence: &mut Evidence, steps_s: &[f64]) {
    let (mut pauses, mut first) = (Vec::new(), 0);
    for run in steps_s.chunk_by(|last, next| (*last == 0.0) == (*next == 0.0)) {
        let frames = first..first + run.len();
        first = frames.end;
        if run[0] == 0.0
            && evidence.times_ms[frames.clone()].iter().sum::<f64>() > SHORTEST_PAUSE_MS
        {
            pauses.push(frames);
        }
    }
    let most_pauses = (evidence.times_ms.iter().sum::<f64>() / LEAST_MS_PER_PAUSE).ceil();
    let paused_frames: usize = pauses.iter().map(|pause| pause.len()).sum();
    if pauses.len() as f64 > most_pauses || steps_s.len() - paused_frames < FEWEST_FRAMES {
        return;
    }
    for index in pauses.into_iter().flatten() {
        if evidence.is_ordinary(index) {
            evidence.claim(index, Class::Paused);
        }
    }
}

/// A limit on `dt` that cuts only the spikes short is told of with the spikes.
pub fn wrong_speed(evidence: &Evidence, steps_s: &[f64]) -> Option<Finding> {
    let steps_and_times_ms = |has_spikes: bool| {
        let counts =
            move |class: Class| class.must_keep_time() && (has_spikes || class != Class::Spike);
        let counted = (0..steps_s.len()).filter(move |&index| counts(evidence.classes()[index]));
        counted.map(|index| (1e3 * steps_s[index], evidence.times_ms[index]))
    };
    let speed = speed_if_wrong(steps_and_times_ms(true))?;
    speed_if_wrong(steps_and_times_ms(false))?;
    Some(Finding::WrongSpeed { speed, shape: shape_of(steps_and_times_ms(true), speed) })
}

fn speed_if_wrong(steps_and_times_ms: impl Iterator<Item = (f64, f64)> + Clone) -> Option<f64> {
    let add = |sum: (f64, f64), (step_ms, time_ms)| (sum.0 + step_ms, sum.1 + time_ms);
    let whole_ms = steps_and_times_ms.clone().fold((0.0, 0.0), add);
    let speeds = speeds_by_second(steps_and_times_ms);
    let whole_speed = if whole_ms.1 > 0.0 { whole_ms.0 / whole_ms.1 } else { 1.0 };
    let speed = if speeds.is_empty() { whole_speed } else { percentile(speeds, 50) };
    // Slow ticks make single seconds fast or slow, but they even out over the whole log.
    let adds_up = (whole_speed - 1.0) * (speed - 1.0).signum() > RIGHT_SPEED_SHARE / 2.0;
    ((speed - 1.0).abs() > RIGHT_SPEED_SHARE && adds_up).then_some(speed)
}

/// Whether the game takes the same step in every frame that it plays, to the digits printed.
pub fn are_identical(evidence: &Evidence, steps_s: &[f64]) -> bool {
    let playing = (0..steps_s.len()).filter(|&index| evidence.classes()[index].is_playing());
    let steps_ms = playing.map(|index| 1e3 * steps_s[index]);
    steps_ms.clone().fold(f64::MIN, f64::max) - steps_ms.fold(f64::MAX, f64::min) <= PRINTING_MS
}

/// The steps over the frame times, for each whole second.
pub fn speeds_by_second(steps_and_times_ms: impl Iterator<Item = (f64, f64)>) -> Vec<f64> {
    let (mut speeds, mut stepped_ms, mut passed_ms) = (Vec::new(), 0.0, 0.0);
    for (step_ms, time_ms) in steps_and_times_ms {
        (stepped_ms, passed_ms) = (stepped_ms + step_ms, passed_ms + time_ms);
        if passed_ms >= 1e3 {
            speeds.push(stepped_ms / passed_ms);
            (stepped_ms, passed_ms) = (0.0, 0.0);
        }
    }
    speeds
}

fn shape_of(steps_and_times_ms: impl Iterator<Item = (f64, f64)> + Clone, speed: f64) -> StepShape {
    let steps_ms = steps_and_times_ms.clone().map(|(step_ms, _)| step_ms);
    let is_near = |ms: f64, other_ms: f64| (ms - other_ms).abs() <= 0.002 * other_ms.abs();
    let nearly_all = |passes: &dyn Fn(f64, f64) -> bool| {
        let failures = steps_and_times_ms.clone().filter(|&(step, time)| !passes(step, time));
        100 * failures.count() <= steps_ms.clone().count()
    };
    let (usual_ms, longest_ms) =
        (percentile(steps_ms.clone(), 50), percentile(steps_ms.clone(), 99));
    if usual_ms != 0.0 && nearly_all(&|step_ms, _| is_near(step_ms, usual_ms)) {
        StepShape::Constant
    } else if longest_ms > 0.0
        && nearly_all(&|step_ms, time_ms| is_near(step_ms, time_ms.min(longest_ms)))
    {
        StepShape::Limited
    } else if speed < 1.0 && (longest_ms == 0.0 || whole_step_ms(steps_ms.clone()).is_some()) {
        StepShape::RoundedDown
    } else {
        StepShape::Scaled
    }
}
