//! The sentences around the findings: the answer, the method to use, and what a log cannot show.

use super::{advice::remedy, seen::seen};
use crate::{
    score::{Caveat, Finding, Kind, Stepping, VISIBLE_MS, Verdict},
    text::{counted, listed},
    timing::Method,
};

/// What a report opens with.
pub fn answer(verdict: &Verdict) -> String {
    let kinds: Vec<_> = verdict.findings.iter().map(|finding| finding.kind().name()).collect();
    let opening = match verdict.error_ms {
        None => "It cannot be judged.".to_owned(),
        Some(_) if kinds.is_empty() => return conclusion(verdict),
        Some(_) => format!("It shows {}: {}.", counted(kinds.len(), "fault"), listed(&kinds)),
    };
    format!("{opening} {}", conclusion(verdict)).trim_end().to_owned()
}

pub fn finding_text(finding: &Finding, verdict: &Verdict) -> String {
    format!("{} {}", seen(finding, verdict), remedy(finding, verdict))
}

/// The findings and the conclusion, as one paragraph.
pub fn paragraph(verdict: &Verdict) -> String {
    let findings = verdict.findings.iter().map(|finding| finding_text(finding, verdict));
    findings.chain([conclusion(verdict)]).collect::<Vec<_>>().join(" ").trim_end().to_owned()
}

/// The method to change to, and whatever else is true of the whole log. It may be empty.
pub fn conclusion(verdict: &Verdict) -> String {
    let Some(now_ms) = verdict.error_ms else { return String::new() };
    let smoothed_ticks = |error_ms| {
        format!("Smooth dt before the ticks take it (steady): the error falls to {error_ms:.2} ms.")
    };
    let lucky = |method| {
        format!(
            "({method} scores well only by luck: started a few frames later, it gains nothing.)"
        )
    };
    let limiter = |(asked_fps, fps): (f64, f64)| {
        format!(
            "Its limiter seems to wait whole milliseconds, which gives {fps:.0} FPS, not \
             {asked_fps}."
        )
    };
    let pause =
        || format!("It took no steps for {:.1} s, which counts as a pause.", verdict.paused_s);
    let sentences = [
        method_sentence(verdict, now_ms),
        verdict.smoothed_ticks_ms.map(smoothed_ticks),
        verdict.lucky.map(lucky),
        verdict.whole_ms_limiter_fps.map(limiter),
        (verdict.paused_s > 0.0).then(pause),
        speed_sentence(verdict),
    ];
    sentences.into_iter().flatten().collect::<Vec<_>>().join(" ")
}

fn method_sentence(verdict: &Verdict, now_ms: f64) -> Option<String> {
    if let Some((method, error_ms)) = verdict.recommended {
        let percent = percent_cut(now_ms, error_ms);
        return Some(format!(
            "{} ({method}). That cuts the error by {percent}%, from {now_ms:.2} to \
             {error_ms:.2} ms{}.",
            action(method),
            if verdict.has_long_frames() { ", apart from the long frames" } else { "" }
        ));
    }
    if verdict.findings.is_empty() {
        let checked = match verdict.stepping {
            Stepping::OwnSteps => "frame times and steps",
            Stepping::Method(_) => "frame times",
        };
        return Some(format!(
            "These {checked} show no stutter: the error is {now_ms:.2} ms, and under \
             {VISIBLE_MS} ms is too small to see."
        ));
    }
    None
}

/// Rounded down, so that a cut is never overstated.
pub fn percent_cut(from_ms: f64, to_ms: f64) -> f64 {
    (100.0 * (1.0 - to_ms / from_ms) + 1e-3).floor()
}

/// Each method, as what a programmer would do to get it.
fn action(method: Method) -> &'static str {
    match method {
        Method::Locked => "Move by the same step every frame",
        Method::Variable => "Multiply each speed by the measured dt",
        Method::Blended => "Step by half of dt plus half of its recent mean",
        Method::Average => "Step by the mean of the recent frame times",
        Method::Fixed => "Interpolate between the last two ticks",
        Method::FixedRaw => "Run fixed ticks, and draw the last one",
        Method::Snapped => "Round dt to whole refreshes, and carry the rest over",
        Method::Steady => "Smooth dt, and slowly pay back the difference",
    }
}

fn speed_sentence(verdict: &Verdict) -> Option<String> {
    if let Some(drift_s) = verdict.drift_s {
        let way = if drift_s > 0.0 { "ahead of" } else { "behind" };
        return Some(format!(
            "The game ends {:.2} s {way} the clock. If you did not mean that, look at any \
             smoothing or limit on dt.",
            drift_s.abs()
        ));
    }
    let is_locked = verdict.stepping == Stepping::Method(Method::Locked);
    (is_locked && !verdict.has(Kind::WrongSpeed))
        .then(|| "But locked runs at another speed at any other frame rate.".to_owned())
}

/// Each fits one line of a terminal, after its bullet.
pub fn caveat_text(caveat: Caveat) -> &'static str {
    match caveat {
        Caveat::NoSteps => {
            "It has no step, so speed * dt was assumed. Fixed ticks can judder: log step=."
        }
        Caveat::NoDisplay => {
            "It cannot show the screen. With vsync, add --vsync-at HZ, or use PresentMon."
        }
        Caveat::IdenticalTimes => {
            "Every time is the same. That looks like a fixed step, not a measured time."
        }
    }
}
