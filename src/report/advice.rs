//! A verdict in words: for each finding what was seen and what to do, and then the method to use.

use crate::{
    score::{Finding, Habit, Kind, Verdict},
    text::{counted, rounded},
    timing::Method,
    trace::FEWEST_FRAMES,
};

pub fn seen(finding: &Finding) -> String {
    match *finding {
        Finding::Spikes { count, period_s, usual_ms, worst_ms, worst_at_s } => {
            let period =
                period_s.map(|period_s| format!(", every {period_s:.2} s")).unwrap_or_default();
            let frames = counted(count, "frame");
            format!(
                "{frames} took far longer than the usual {usual_ms:.1} ms{period}{}.",
                worst(count, worst_ms, worst_at_s)
            )
        }
        Finding::Stall { count, worst_ms, worst_at_s } => {
            format!(
                "The game stood still for {}{}.",
                counted(count, "very long frame"),
                worst(count, worst_ms, worst_at_s)
            )
        }
        Finding::Alternating { short_ms, long_ms } => {
            format!("Short and long frames take turns, at about {short_ms:.1} and {long_ms:.1} ms.")
        }
        Finding::CoarseClock { tick_ms } => {
            format!(
                "The times differ only by whole ticks of {} ms, so the clock is coarse, or the log is rounded.",
                rounded(tick_ms, 2)
            )
        }
        Finding::UnevenFrames { change_ms, clock_is_misread: true } => {
            format!("The clock misreads each frame's time, by {change_ms:.2} ms on average.")
        }
        Finding::UnevenFrames { change_ms, .. } => {
            format!("A frame's time differs from the last by {change_ms:.2} ms on average.")
        }
        Finding::UnevenDisplay { error_ms, change_ms } => format!(
            "The frames reach the screen unevenly. Of {error_ms:.2} ms of error, their times explain only {change_ms:.2} ms."
        ),
        Finding::OffRefresh { fps, refresh_hz } => {
            let fate = if fps > refresh_hz {
                "are never seen whole"
            } else {
                "stay on the screen longer than others"
            };
            format!(
                "The game runs at {fps:.1} FPS on a {refresh_hz:.1} Hz monitor, so some frames {fate}."
            )
        }
        Finding::RateChange { count, at_s, from_fps, to_fps } => {
            let others = if count > 1 {
                format!(", the greatest of {count} such changes")
            } else {
                String::new()
            };
            format!(
                "At {at_s:.1} s the rate goes from {from_fps:.0} to {to_fps:.0} FPS and stays there{others}."
            )
        }
        Finding::TickBeat { error_ms, error_without_ms } => format!(
            "The game's ticks are out of step with its frames, so some frames move further than others. \
             That adds {:.2} ms of error.",
            error_ms - error_without_ms
        ),
        Finding::TooShort { frames } => {
            format!("It has {}, and a verdict needs {FEWEST_FRAMES}.", counted(frames, "frame"))
        }
        Finding::Sampled { rows } => {
            format!(
                "Its {} are samples taken now and then, so they cannot show stutter.",
                counted(rows, "row")
            )
        }
    }
}

fn worst(count: usize, worst_ms: f64, at_s: f64) -> String {
    format!("{} {worst_ms:.0} ms, at {at_s:.1} s", if count > 1 { ". The worst was" } else { ":" })
}

/// A game that is already throttled is never told to add a cap or vsync.
pub fn remedy(finding: &Finding, verdict: &Verdict) -> String {
    let can_be_smoothed = verdict.smoothed_ticks_ms.is_some()
        || verdict.recommended.is_some_and(|(method, _)| method != Method::Fixed);
    let smooth = if can_be_smoothed {
        "Smooth the step."
    } else {
        "Smoothing the step gains nothing more here."
    };
    match *finding {
        Finding::Spikes { period_s: Some(_), .. } => {
            "Find the work that comes so regularly: a timer, garbage collection, a save. No method hides it.".into()
        }
        Finding::Spikes { .. } => {
            "Find the work in those frames: loading, compiling shaders, garbage collection. No method hides it.".into()
        }
        Finding::Stall { .. } => "Cap the factor, if the game does not yet, so that nothing leaps after such a frame.".into(),
        Finding::Alternating { .. } => {
            format!("{smooth} Look for two throttles that fight, or a queue of frames that fills and drains.")
        }
        Finding::CoarseClock { .. } => {
            "Read a finer clock, such as QueryPerformanceCounter or CLOCK_MONOTONIC, and log its decimals.".into()
        }
        Finding::UnevenFrames { .. } if can_be_smoothed => smooth.into(),
        Finding::UnevenFrames { clock_is_misread: true, .. } => format!("{smooth} Read a steadier clock."),
        Finding::UnevenFrames { .. } if verdict.throttled => {
            format!("{smooth} What is left is in the frames: look for work that varies, a limiter that wakes late, or a clock that is read at varying points in the frame.")
        }
        Finding::UnevenFrames { .. } => format!(
            "{smooth} What is left is in the frames: if nothing limits their rate, cap it at one that every frame can meet."
        ),
        Finding::UnevenDisplay { .. } if verdict.has(Kind::OffRefresh) => {
"Pace them to the display. The next finding says at what rate.".into()
}
        Finding::UnevenDisplay { .. } if verdict.throttled => {
            "Pace them to the display: time the frames by its refresh and not by a timer, and try full screen.".into()
        }
        Finding::UnevenDisplay { .. } => {
            "Pace them to the display: turn on vsync, or cap the rate at the refresh or a whole fraction of it.".into()
        }
        Finding::OffRefresh { fps, refresh_hz } => {
            let fraction = |refreshes: f64| rounded(refresh_hz / refreshes.max(1.0), 1);
            let (above, below) = (fraction((refresh_hz / fps).floor()), fraction((refresh_hz / fps).ceil()));
            let nearest = if above == below { above.to_string() } else { format!("{above} or {below}") };
            if verdict.throttled {
                format!("Move the limit that it has to {nearest} FPS. On a variable-refresh monitor, it is fine below the top rate.")
            } else {
                format!("Turn on vsync, or hold the rate to exactly {nearest} FPS.")
            }
        }
        Finding::RateChange { .. } => {
            "Avoid the methods that lose time when the rate changes: locked, blended and average.".into()
        }
        Finding::TickBeat { .. } if verdict.habit == Habit::Uses(Method::Snapped) => {
            "Snap only under vsync, and to the monitor's true rate.".into()
        }
        Finding::TickBeat { .. } => "Keep the ticks, and interpolate between the last two when you draw.".into(),
        Finding::TooShort { .. } => "Capture for longer: ten seconds of the stutter is enough.".into(),
        Finding::Sampled { .. } => "Log every frame: with PresentMon, or MangoHud with log_interval=0.".into(),
    }
}

pub fn text(finding: &Finding, verdict: &Verdict) -> String {
    format!("{} {}", seen(finding), remedy(finding, verdict))
}

pub fn name_of_habit(habit: Habit) -> &'static str {
    match habit {
        Habit::OwnSteps => "your game's own step",
        Habit::Uses(method) => method.name(),
    }
}

/// What to do about the method. Empty where no advice can be given.
pub fn conclusion(verdict: &Verdict) -> String {
    let Some(now_ms) = verdict.error_ms else { return String::new() };
    let habit = name_of_habit(verdict.habit);
    let aside = if verdict.has(Kind::Spikes) || verdict.has(Kind::Stall) {
        ", leaving out the long frames"
    } else {
        ""
    };
    let mut sentences = Vec::new();
    if let Some((method, error_ms)) = verdict.recommended {
        let percent = (100.0 * (1.0 - error_ms / now_ms) + 1e-3).floor();
        sentences.push(format!(
            "Use {method}: it cuts the animation error by {percent}%, from {now_ms:.2} ms with {habit} to {error_ms:.2} ms{aside}."
        ));
    } else if verdict.findings.is_empty() && verdict.drift_s.is_none() {
        sentences.push(format!(
            "There is no stutter to cure: the error with {habit} is {now_ms:.2} ms."
        ));
    } else if verdict.smoothed_ticks_ms.is_none() {
        sentences.push(format!("No other method would be clearly smoother than {habit}, whose error is {now_ms:.2} ms{aside}."));
    }
    if let Some(error_ms) = verdict.smoothed_ticks_ms {
        sentences.push(format!(
            "Keep the fixed ticks, and feed them steady's step, as GameClock does: the error falls to {error_ms:.2} ms."
        ));
    }
    if let Some(method) = verdict.lucky {
        sentences.push(format!(
            "({method} scores well only by luck: started a few frames later, it gains nothing.)"
        ));
    }
    if let Some(drift_s) = verdict.drift_s {
        let way = if drift_s > 0.0 { "ahead of" } else { "behind" };
        sentences.push(format!(
            "The game ends {:.2} s {way} the clock: if that is not meant, look at its method and at any cap on the factor.",
            drift_s.abs()
        ));
    } else if verdict.habit == Habit::Uses(Method::Locked) {
        sentences.push("But locked runs at another speed at any other frame rate.".to_owned());
    }
    sentences.join(" ")
}

/// The whole verdict, as one paragraph.
pub fn paragraph(verdict: &Verdict) -> String {
    let findings = verdict.findings.iter().map(|finding| text(finding, verdict));
    findings.chain([conclusion(verdict)]).collect::<Vec<_>>().join(" ").trim_end().to_owned()
}
