//! The sentences around the findings: the answer, the method to use, and what a log cannot show.

use crate::{
    analysis::{
        advice::Caveat,
        advice::Verdict,
        findings::Finding,
        findings::{tick_beat, wrong_speed},
        measure::OddMotion,
        measure::Stepping,
        measure::VISIBLE_MS,
    },
    output::{counted, listed},
    timing::Method,
};

/// What a report opens with: its faults, worst first, and the action for the worst.
pub fn answer(verdict: &Verdict) -> String {
    let faults = match (verdict.error_ms, verdict.findings.len()) {
        (None, _) => Some("It cannot be judged.".to_owned()),

        (_, 0) => None,
        _ if !verdict.has_a_fault() => Some(format!("It shows only {}.", names(&verdict.findings))),
        (_, count) => {
            Some(format!("It shows {}: {}.", counted(count, "fault"), names(&verdict.findings)))
        }
    };
    let first = verdict.findings.first().filter(|first| verdict.is_judged() && !first.is_slight);
    let action = first.filter(|first| !is_cured_by_the_method(first, verdict)).map(|first| {
        first.remedy.split_inclusive(". ").next().unwrap_or_default().trim_end().to_owned()
    });
    joined([doubt(verdict), faults, action, Some(conclusion(verdict))])
}

fn names(findings: &[Finding]) -> String {
    let name =
        |found: &Finding| format!("{}{}", if found.is_slight { "slight " } else { "" }, found.kind);
    match findings {
        [] => "no fault".to_owned(),
        _ => listed(&findings.iter().map(name).collect::<Vec<_>>()),
    }
}

fn joined(sentences: impl IntoIterator<Item = Option<String>>) -> String {
    sentences.into_iter().flatten().collect::<Vec<_>>().join(" ").trim_end().to_owned()
}

/// Whether the method that is advised is the whole action for this finding.
fn is_cured_by_the_method(finding: &Finding, verdict: &Verdict) -> bool {
    match verdict.advice.recommended {
        Some((Method::Fixed, _)) => finding.kind == tick_beat::KIND,
        Some(_) => finding.is_unevenness || finding.kind == wrong_speed::KIND,
        None => false,
    }
}

/// Why the log itself is in doubt, which is said before anything else.
fn doubt(verdict: &Verdict) -> Option<String> {
    if hides_its_times(verdict) {
        return Some("Every time in this log is the same, so it cannot show stutter.".to_owned());
    }
    let motion = match verdict.odd_motion? {
        OddMotion::Turns { at_s } => format!("turn round at {at_s:.1} s"),
        OddMotion::Wraps { at_s } => format!("wrap round at {at_s:.1} s"),
        OddMotion::ChangesSpeed { least, most } => {
            format!("change its speed, between {:.0}% and {:.0}%", 100.0 * least, 100.0 * most)
        }
    };
    Some(format!("The logged thing seems to {motion}, so its steps may not be game time."))
}

fn hides_its_times(verdict: &Verdict) -> bool {
    let shows_nothing = verdict.findings.is_empty() && !verdict.has_display_times;
    shows_nothing && verdict.caveats.contains(&Caveat::IdenticalTimes)
}

/// The findings and the conclusion, as one paragraph.
pub fn paragraph(verdict: &Verdict) -> String {
    let findings = verdict.findings.iter().map(|finding| Some(finding.text()));
    joined([doubt(verdict)].into_iter().chain(findings).chain([Some(conclusion(verdict))]))
}

/// The method to change to, and whatever else is true of the whole log. It may be empty.
pub fn conclusion(verdict: &Verdict) -> String {
    let Some(now_ms) = verdict.error_ms else { return String::new() };
    let smoothed_ticks = |error_ms| {
        let when = if verdict.advice.recommended.is_some() {
            "as well"
        } else {
            "before the ticks take it"
        };
        format!("Smooth dt {when} (steady), and the error falls to {error_ms:.2} ms.")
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
    joined([
        method_sentence(verdict, now_ms),
        verdict.advice.smoothed_ticks_ms.map(smoothed_ticks),
        verdict.advice.lucky.map(lucky),
        verdict.whole_ms_limiter_fps.map(limiter),
        (verdict.paused_s > 0.0).then(pause),
        speed_sentence(verdict),
    ])
}

fn method_sentence(verdict: &Verdict, now_ms: f64) -> Option<String> {
    if let Some((method, error_ms)) = verdict.advice.recommended {
        let percent = percent_cut(now_ms, error_ms);
        let action = action(method);
        let lead = match verdict.findings.first() {
            Some(first) if first.is_slight => "If you can see that, ",
            Some(first) if !is_cured_by_the_method(first, verdict) => "After that, ",
            _ => "",
        };
        let (initial, rest) = action.split_at(1);
        return Some(format!(
            "{lead}{}{rest} ({method}). That cuts the error by {percent}%, from {now_ms:.2} to \
             {error_ms:.2} ms{}.",
            if lead.is_empty() { initial.to_owned() } else { initial.to_lowercase() },
            if verdict.has_long_frames() { ", apart from the long frames" } else { "" }
        ));
    }
    if !verdict.findings.is_empty() {
        return None;
    }
    if hides_its_times(verdict) {
        return Some("Print the raw time from one frame's start to the next.".to_owned());
    }
    let (checked, camera) = match verdict.stepping {
        Stepping::OwnSteps => (
            "frame times and steps",
            " They follow one thing, so if the view scrolls, log the camera too.",
        ),
        Stepping::Method(_) => ("frame times", ""),
    };
    // It must not be rounded up to the very bar that it is under.
    let now_ms = now_ms.min(VISIBLE_MS - 0.01);
    Some(format!(
        "These {checked} show no stutter: the error is {now_ms:.2} ms, and under {VISIBLE_MS} ms \
         is too small to see.{camera}"
    ))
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
    (is_locked && !verdict.has(wrong_speed::KIND))
        .then(|| "But locked runs at another speed at any other frame rate.".to_owned())
}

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
        Caveat::IdenticalSteps => {
            "Every step is the same, so it cannot show whether the game's speed is tied to the \
             frame rate. Log it again at another frame rate."
        }
        Caveat::MaybeVsync => {
            "Its rate is a monitor's, so vsync may have hidden or caused these findings."
        }
    }
}
