//! Checks the game's speed: whether the game time that it advances by adds up to the real time.

use super::{
    Class, ClassifiedFrames, OddMotion, Stepping, logged_thing::odd_motion, steps::whole_step_ms,
};
use crate::{
    frames::statistics::{median, percentile, share_of},
    timing::Method,
};

/// The game's speed is wrong if it is off by over this share in a typical second, and by over half
/// of this share across the whole log.
const RIGHT_SPEED_SHARE: f64 = 0.02;
/// A speed that is wrong in only a part of the log must be off by over this share there.
const MIN_BRIEF_ERROR_SHARE: f64 = 0.1;
/// An object whose steps add up to under this share of the time that passes is not moving.
const MAX_STILL_SPEED: f64 = 0.005;
/// Rounding each move to whole pixels cannot speed a game up by more than this, as 1.5 px becomes
/// 2.
const MAX_ROUNDED_SPEED: f64 = 1.34;
/// The steps fit a pattern, such as all being equal, if at most this share of them break it.
const MAX_MISFIT_SHARE: f64 = 0.01;

#[derive(Clone, Copy, Debug, serde::Serialize)]
pub struct WrongSpeed {
    pub speed: f64,
    #[serde(skip)]
    pub shape: StepShape,
    /// Whether the speed is wrong only while the game runs at another frame rate.
    #[serde(skip)]
    pub is_for_a_while: bool,
    /// Each step is its frame's time, cut or rounded to whole milliseconds.
    #[serde(skip)]
    pub is_in_whole_ms: bool,
    #[serde(skip)]
    pub odd_motion: Option<OddMotion>,
}

/// How a game that runs at the wrong speed advances in each frame, which points to the cause.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum StepShape {
    /// Every step is the same, and only a game that does not multiply by `dt` could do that here.
    IgnoresDt,
    /// Every step is the same, which whole pixels or a limit on `dt` could also cause.
    Constant,
    /// Each step is the frame time, up to a limit.
    Limited,
    /// Each step is a whole number of pixels or ticks.
    RoundedDown,
    /// The logged object does not move, as a player does not on the screen if the camera follows.
    Still,
    Scaled,
}

/// `None` if the speed is right, or is wrong only because a limit on `dt` cuts long frames short.
/// The finding about those frames reports the time that they lose.
pub fn measure(
    classified: &ClassifiedFrames,
    steps_s: &[f64],
    stepping: Stepping,
) -> Option<WrongSpeed> {
    let steps_and_times_ms = |left_out: &'static [Class]| {
        let counts = move |class: Class| class.must_keep_time() && !left_out.contains(&class);
        let counted = (0..steps_s.len()).filter(move |&index| counts(classified.classes()[index]));
        counted.map(|index| (1e3 * steps_s[index], classified.times_ms[index]))
    };
    let speeds = speeds_by_second(steps_and_times_ms(&[]));
    let overall_speed = speed_if_wrong(steps_and_times_ms(&[]), &speeds);
    let shape = shape_of(steps_and_times_ms(&[]), overall_speed.or(speed_for_a_while(&speeds))?);
    // Leave out the long frames, and see if the speed is still wrong. Missed refreshes stay in
    // unless `dt` is clamped, since a fixed step that misses many really does run slow.
    let long: &[_] = match shape {
        StepShape::Limited => &[Class::Spike, Class::CatchingUp, Class::Missed],
        _ => &[Class::Spike, Class::CatchingUp],
    };
    let speeds = speeds_by_second(steps_and_times_ms(long));
    let overall_speed =
        overall_speed.filter(|_| speed_if_wrong(steps_and_times_ms(long), &speeds).is_some());
    // An object may slow down for a while by itself, but not by taking equal or clamped steps just
    // when the frame rate falls.
    let is_tied_to_frames = matches!(shape, StepShape::Constant | StepShape::Limited);
    let speed = overall_speed.or(speed_for_a_while(&speeds).filter(|_| is_tied_to_frames))?;
    let is_for_a_while = overall_speed.is_none();
    let ignores_dt =
        is_for_a_while || speed > MAX_ROUNDED_SPEED || stepping == Stepping::Method(Method::Locked);
    let shape =
        if shape == StepShape::Constant && ignores_dt { StepShape::IgnoresDt } else { shape };
    let is_whole_ms = |(step_ms, _): (f64, f64)| (step_ms - step_ms.round()).abs() < 0.01;
    let is_in_whole_ms = (speed - 1.0).abs() * classified.mean_ms() < 1.05
        && steps_and_times_ms(&[]).all(is_whole_ms);
    let may_be_motion = stepping == Stepping::OwnSteps && shape != StepShape::Still;
    let odd_motion =
        odd_motion(classified, steps_s, shape == StepShape::Scaled).filter(|_| may_be_motion);
    Some(WrongSpeed { speed, shape, is_for_a_while, is_in_whole_ms, odd_motion })
}

/// The game's typical speed, if that is wrong. `speeds` has its speed in each second.
fn speed_if_wrong(
    steps_and_times_ms: impl Iterator<Item = (f64, f64)>,
    speeds: &[f64],
) -> Option<f64> {
    let (mut stepped_ms, mut passed_ms) = (0.0, 0.0);
    for (step_ms, time_ms) in steps_and_times_ms {
        stepped_ms += step_ms;
        passed_ms += time_ms;
    }
    let whole_speed = if passed_ms > 0.0 { stepped_ms / passed_ms } else { 1.0 };
    let speed = if speeds.is_empty() { whole_speed } else { median(speeds.iter().copied()) };
    // With a low tick rate, single seconds run fast or slow, so the whole log must be off too.
    let adds_up = (whole_speed - 1.0) * (speed - 1.0).signum() > RIGHT_SPEED_SHARE / 2.0;
    ((speed - 1.0).abs() > RIGHT_SPEED_SHARE && adds_up).then_some(speed)
}

/// The worst of `speeds`, which are one for each second, among those that are far off for two
/// seconds in a row.
fn speed_for_a_while(speeds: &[f64]) -> Option<f64> {
    let off = |speed: &f64| (speed - 1.0).abs();
    let wrong =
        speeds.windows(2).filter(|pair| pair.iter().all(|it| off(it) > MIN_BRIEF_ERROR_SHARE));
    wrong.flatten().copied().max_by(|a, b| off(a).total_cmp(&off(b)))
}

/// The game's speed in each whole second: the game time that passed, divided by the real time.
pub fn speeds_by_second(steps_and_times_ms: impl Iterator<Item = (f64, f64)>) -> Vec<f64> {
    let (mut speeds, mut stepped_ms, mut passed_ms) = (Vec::new(), 0.0, 0.0);
    for (step_ms, time_ms) in steps_and_times_ms {
        stepped_ms += step_ms;
        passed_ms += time_ms;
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
        share_of(failures.count(), steps_ms.clone().count()) <= MAX_MISFIT_SHARE
    };
    let (median_ms, p99_ms) = (median(steps_ms.clone()), percentile(steps_ms.clone(), 99));
    if speed.abs() < MAX_STILL_SPEED {
        StepShape::Still
    } else if median_ms != 0.0 && nearly_all(&|step_ms, _| is_near(step_ms, median_ms)) {
        StepShape::Constant
    } else if p99_ms > 0.0 && nearly_all(&|step_ms, time_ms| is_near(step_ms, time_ms.min(p99_ms)))
    {
        StepShape::Limited
    } else if speed < 1.0 && whole_step_ms(steps_ms.clone()).is_some() {
        StepShape::RoundedDown
    } else {
        StepShape::Scaled
    }
}
