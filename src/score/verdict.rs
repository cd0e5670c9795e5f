//! Two sentences on a trace: what is wrong with it, and what would help.

use super::{Score, Summary, worst_share_of_error};
use crate::{text::counted, timing::Method, trace::log::Log, walk::Rules};

/// A method that ends further from the clock has bought its smoothness with the game's speed.
const MOST_DRIFT_MS: f64 = 50.0;
/// A smaller gain is luck, and another capture of the same game would crown another method.
const LEAST_GAIN: f64 = 0.1;
/// Errors this close are a tie.
const TIE_RATIO: f64 = 1.02;
/// Where the 95th percentile is this close to the median, the hitches are all that is wrong.
const STEADY_RATIO: f64 = 1.2;
/// At 120 px/s, a hundredth of a pixel.
const INVISIBLE_MS: f64 = 0.1;

/// `scores` must hold `variable`'s, which the others are measured against.
pub fn verdict(log: &Log, summary: &Summary, scores: &[Score], rules: Rules) -> String {
    if log.is_sampled {
        return "These rows are samples, so they cannot show stutter. Log every frame to get a verdict.".to_owned();
    }
    let variable = scores.iter().find(|score| score.method == Method::Variable);
    let Some(usual_ms) = variable.and_then(|score| score.error_ms) else {
        return "There are too few frames to judge. Run it for longer.".to_owned();
    };
    let is_lucky = |&(method, _): &(Method, f64)| {
        matches!(method, Method::FixedRaw | Method::Snapped)
            && worst_share_of_error(&log.frames, method, rules) > 1.0 - LEAST_GAIN
    };
    let mut helpers = helpers(scores, usual_ms);
    let lucky: Vec<_> = helpers.iter().copied().take_while(is_lucky).collect();
    helpers.drain(..lucky.len());

    let mut words = format!(
        "{} {}",
        diagnosis(summary, usual_ms),
        remedy(summary, scores, usual_ms, helpers.first())
    );
    if let Some((method, _)) = lucky.first() {
        words += &format!(
            " ({method} scores well only by luck: started a few frames later, it gains nothing.)"
        );
    }
    words
}

/// `locked` keeps time only on a machine that happens to run at the base rate.
fn keeps_time(score: &Score) -> bool {
    score.method != Method::Locked && score.drift_ms.abs() <= MOST_DRIFT_MS
}

/// The methods that keep time and clearly beat `variable`, with their errors, best first.
fn helpers(scores: &[Score], usual_ms: f64) -> Vec<(Method, f64)> {
    let errors = scores
        .iter()
        .filter(|score| keeps_time(score))
        .filter_map(|score| Some((score.method, score.error_ms?)));
    let helps = |&(_, error_ms): &(Method, f64)| {
        usual_ms >= INVISIBLE_MS && error_ms <= usual_ms * (1.0 - LEAST_GAIN)
    };
    let mut helpers: Vec<_> = errors.filter(helps).collect();
    // Of methods that tie, `steady` is the safest on other machines, and then the simplest.
    helpers.sort_by_key(|&(method, error_ms)| {
        (error_ms * if method == Method::Steady { 1e3 } else { TIE_RATIO * 1e3 }).round() as u64
    });
    helpers
}

fn diagnosis(summary: &Summary, usual_ms: f64) -> String {
    let Summary {
        hitches,
        hitch_over_ms,
        longest_ms,
        longest_at_s,
        unevenness_ms,
        clock_error_ms,
        ..
    } = *summary;
    if hitches > 0 {
        let which = if hitches > 1 { "the worst " } else { "" };
        format!(
            "{} over {hitch_over_ms} ms, {which}at {longest_at_s:.1} s ({longest_ms:.0} ms).",
            counted(hitches, "hitch")
        )
    } else if usual_ms < INVISIBLE_MS {
        "No hitches, and each frame takes about as long as the last.".to_owned()
    } else if clock_error_ms > unevenness_ms {
        format!("The clock misreads each frame's time, by {clock_error_ms:.2} ms on average.")
    } else if unevenness_ms < usual_ms / 2.0 {
        "No hitches, but the frames reach the screen unevenly.".to_owned()
    } else {
        format!(
            "No hitches, but a frame's time differs from the last by {unevenness_ms:.2} ms on average."
        )
    }
}

fn remedy(
    summary: &Summary,
    scores: &[Score],
    usual_ms: f64,
    best: Option<&(Method, f64)>,
) -> String {
    if let Some((method, error_ms)) = best {
        let percent = (100.0 * (1.0 - error_ms / usual_ms) + 1e-3).floor();
        let caveat = if summary.hitches > 0 { ", though no method hides a hitch" } else { "" };
        format!(
            "Use {method}: it cuts the animation error by {percent}%, from {usual_ms:.2} ms \
             with variable to {error_ms:.2} ms{caveat}."
        )
    } else if !scores.iter().any(keeps_time) {
        format!(
            "No method ends within {MOST_DRIFT_MS} ms of the clock: raise or drop --max-factor, \
             or mend the clock."
        )
    } else if summary.hitches > 0 && summary.p95_ms < STEADY_RATIO * summary.median_ms {
        "No method helps: find what makes those frames long, and cap the factor if a leap is \
         worse than lost time."
            .to_owned()
    } else if usual_ms < INVISIBLE_MS {
        format!("There is no stutter to cure: variable is enough{}.", warning_of_drift(scores))
    } else if summary.clock_error_ms > summary.unevenness_ms {
        "No method helps enough and keeps time: read a finer, steadier clock.".to_owned()
    } else {
        "No method helps by even a tenth: only a frame cap or vsync would even the frames out."
            .to_owned()
    }
}

/// Names the methods that would run this game at the wrong speed.
fn warning_of_drift(scores: &[Score]) -> String {
    let drifters = scores.iter().filter(|score| score.drift_ms.abs() > MOST_DRIFT_MS);
    let describe = |score: &Score| {
        let way = if score.drift_ms > 0.0 { "ahead" } else { "behind" };
        format!("{} ends {:.2} s {way}", score.method, score.drift_ms.abs() / 1e3)
    };
    let descriptions: Vec<_> = drifters.map(describe).collect();
    if descriptions.is_empty() {
        String::new()
    } else {
        format!(", while {}", descriptions.join(", "))
    }
}
