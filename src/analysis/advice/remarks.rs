//! The report's sentences that are about the whole log, and belong to no one finding.

use super::method::{Advice, MAX_DRIFT_MS};
use crate::{
    analysis::measure::{Measurements, OddMotion, Stepping, refresh::WholeMsLimiter},
    frames::VISIBLE_ERROR_MS,
    timing::Method,
};

/// A warning that the log itself may mislead. The report gives it before the findings.
pub fn warning(measured: &Measurements, has_constant_times: bool) -> Option<String> {
    if has_constant_times {
        let words = "Every time in this log is the same, so it cannot show stutter. Print the raw \
                     time from one frame's start to the next.";
        return Some(words.to_owned());
    }
    let motion = match measured.odd_motion()? {
        OddMotion::Turns { at_s } => format!("turn round at {at_s:.1} s"),
        OddMotion::Wraps { at_s } => format!("wrap round at {at_s:.1} s"),
        OddMotion::ChangesSpeed { min, max } => {
            format!("change its speed, between {:.0}% and {:.0}%", 100.0 * min, 100.0 * max)
        }
    };
    Some(format!("The logged thing seems to {motion}, so its steps may not be game time."))
}

pub fn all_clear(measured: &Measurements) -> String {
    let has_steps = measured.stepping == Stepping::OwnSteps;
    let checked = if has_steps { "frame times and steps" } else { "frame times" };
    // 0.248 would print as 0.25, in a sentence which says that the error is under 0.25.
    let now_ms = measured.steps.now.error_ms.min(VISIBLE_ERROR_MS - 0.01);
    format!(
        "These {checked} show no stutter. The error is {now_ms:.2} ms: how far a frame's movement \
         is, on average, from the time that passed. Under {VISIBLE_ERROR_MS} ms is too small to \
         see."
    )
}

/// A reminder for a log that is smooth enough to stop at, and that has the steps of only one
/// object.
pub fn camera(measured: &Measurements) -> Option<String> {
    let words = "The steps follow one thing, so if the view scrolls, log the camera too.";
    (measured.stepping == Stepping::OwnSteps).then(|| words.to_owned())
}

/// The remarks that follow the findings. `paused_s` is how long the game stood still.
pub fn others(advice: &Advice, measured: &Measurements, paused_s: f64) -> Vec<String> {
    let smoothed_ticks = |error_ms| {
        format!(
            "Smooth dt before the ticks take it (steady), and the error falls to {error_ms:.2} ms."
        )
    };
    let lucky = |method| {
        format!(
            "The method {method} scores well only by luck: started a few frames later, it gains \
             nothing."
        )
    };
    let limiter = |WholeMsLimiter { asked_fps, fps }| {
        format!(
            "The game's limiter seems to wait whole milliseconds, which gives {fps:.0} FPS, not \
             {asked_fps}."
        )
    };
    let whole_steps = |step_ms: f64| {
        format!(
            "Every step is a multiple of {step_ms:.1} ms. If that is a pixel, log the position \
             before it is rounded, so that walkby can see how the game steps."
        )
    };
    let hides_the_method = measured.blame.frames.is_some() && measured.blame.steps.is_none();
    let remarks = [
        measured.steps.whole_step_ms.filter(|_| hides_the_method).map(whole_steps),
        advice.smoothed_ticks_ms.map(smoothed_ticks),
        advice.lucky.map(lucky),
        measured.whole_ms_limiter.map(limiter),
        (paused_s > 0.0).then(|| match measured.pauses {
            1 => format!("The game took no steps for {paused_s:.1} s, which counts as a pause."),
            count => format!(
                "The game stood still {count} times, for {paused_s:.1} s in all. Those count as \
                 pauses, so if you did not pause it, find what stops its update."
            ),
        }),
        measured.wrong_speed.is_none().then(|| drift(measured, paused_s)).flatten(),
    ];
    remarks.into_iter().flatten().collect()
}

/// A remark for a game whose speed is right, but that still drifts from the clock or depends on the
/// frame rate.
fn drift(measured @ Measurements { steps, .. }: &Measurements, paused_s: f64) -> Option<String> {
    let drift_s = (steps.now.drift_ms - steps.plain.drift_ms) / 1e3 + paused_s;
    let is_explained = measured.classified.has_long_frames() || measured.odd_motion().is_some();
    if 1e3 * drift_s.abs() > 2.0 * MAX_DRIFT_MS && !is_explained {
        return Some(format!(
            "The game ends {:.2} s {} the clock. If you did not mean that, look at any smoothing \
             or limit on dt.",
            drift_s.abs(),
            if drift_s > 0.0 { "ahead of" } else { "behind" }
        ));
    }
    (measured.stepping == Stepping::Method(Method::Locked))
        .then(|| "The method locked runs at another speed at any other frame rate.".to_owned())
}
