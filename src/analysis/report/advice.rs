//! What to do about each finding, as an action that the user of any engine can take.

use crate::{
    analysis::{Finding, Kind, StepShape, Stepping, Verdict, is_a_crawl},
    output::rounded,
    timing::Method,
};

/// No game is advised to hold a lower rate than 30 FPS, less some slack.
const LOWEST_CAP_FPS: f64 = 28.0;

/// The first sentence is the action itself, since a report opens with it. A game that vsync or a
/// cap already holds is never told to add one.
pub fn remedy(finding: &Finding, verdict: &Verdict) -> String {
    match *finding {
        Finding::WrongSpeed { .. } | Finding::UnevenSteps { .. }
            if verdict.odd_motion.is_some() =>
        {
            "Log something that moves in a straight line at one speed. Until then, this finding \
             may not be the game's fault."
                .into()
        }
        Finding::Spikes { count, on_screen, .. } | Finding::Stall { count, on_screen, .. }
            if on_screen.count == count =>
        {
            "Find what keeps the frames from the screen: an overlay, a recorder, the compositor or \
             the driver. Try full screen. Smoothing dt is no cure for this."
                .into()
        }
        Finding::WrongSpeed { speed, shape } => for_wrong_speed(speed, shape, verdict).into(),
        Finding::MissingTime(_) => "Print the raw time from one frame's start to the next, for \
                                    every frame, before any limit or smoothing."
            .into(),
        Finding::MissedRefresh { count, frames, refresh_hz, usual_refreshes, .. } => {
            for_missed_refreshes(count as f64 / frames as f64, refresh_hz, usual_refreshes as f64)
        }
        Finding::Spikes { period_s, may_be_waits, .. } => for_spikes(period_s, may_be_waits),
        Finding::Stall { dt_is_limited, .. } => for_a_stall(dt_is_limited, verdict),
        Finding::Alternating { .. } => with_smoothing(
            "Look for a frame cap that fights vsync, or a driver's queue that fills and drains.",
            verdict,
        ),
        Finding::CoarseClock { .. } => {
            "Measure dt with your engine's finest clock, and log its decimals.".into()
        }
        Finding::UnevenFrames { is_slight: true, .. } => "Nothing, unless you can see it.".into(),
        Finding::UnevenFrames { clock_is_misread, .. } => {
            for_uneven_frames(clock_is_misread, verdict)
        }
        Finding::UnevenDisplay { .. } => for_an_uneven_display(verdict).into(),
        Finding::OffRefresh { fps, refresh_hz } => for_a_rate_off(refresh_hz, fps, verdict),
        Finding::RateChange { slides_down: true, .. } => {
            "Find what piles up as the game runs: objects, listeners or memory. A cap would only \
             hide that for a while."
                .into()
        }
        Finding::RateChange { count: 1, at_s, from_fps, to_fps, .. } if to_fps > from_fps => {
            format!("Find what held the game back until {at_s:.1} s, such as loading.")
        }
        Finding::RateChange { from_fps, to_fps, .. } => for_a_lower_rate(from_fps, to_fps),
        Finding::TickBeat { .. } if verdict.stepping == Stepping::Method(Method::Snapped) => {
            "Round dt to whole refreshes only under vsync, and to the monitor's true rate.".into()
        }
        Finding::TickBeat { whole_step_ms: Some(step_ms), .. } => format!(
            "If {:.0} is the tick rate, interpolate between the last two ticks, and if it is the \
             speed in pixels a second, draw at fractions of a pixel. Pixel art can instead move \
             a whole number of pixels in each frame.",
            1e3 / step_ms
        ),
        Finding::TickBeat { .. } => {
            "Keep the ticks, and interpolate between the last two when you draw.".into()
        }
        Finding::UnevenSteps { .. } => {
            "Look at the game's own update and interpolation. It may also round the position, or \
             step by a noisier clock than the one it logs."
                .into()
        }
        Finding::TooShort { .. } => "Log for longer: ten seconds of the stutter is enough.".into(),
        Finding::Sampled { .. } => "Log every frame, with the raw time from its start to the next \
                                    one's. MangoHud needs log_interval=0."
            .into(),
    }
}

fn for_wrong_speed(speed: f64, shape: StepShape, verdict: &Verdict) -> &'static str {
    match shape {
        StepShape::Constant if verdict.ignores_dt(speed) => {
            "Multiply each speed by dt. Every step is the same now, whatever the frame took."
        }
        StepShape::Constant => {
            "Multiply each speed by dt or, if you already do, keep the position in a float and not \
             in whole pixels. Either fault makes every step the same, as here. So does a limit on \
             dt that is under a frame."
        }
        StepShape::Limited => {
            "Raise the limit on dt to 0.25 s, or cut the work. It is cutting ordinary frames short."
        }
        StepShape::RoundedDown => {
            "Keep the position in a float, since the steps are rounded down now. With \
             fixed ticks, carry the leftover time to the next frame."
        }
        StepShape::Scaled => {
            "Look for a time scale, a wrong unit, or an update that runs twice in a frame."
        }
    }
}

fn for_a_lower_rate(from_fps: f64, to_fps: f64) -> String {
    let (low_fps, high_fps) = (from_fps.min(to_fps), from_fps.max(to_fps));
    let search = "Find what slows the game down".to_owned();
    if is_a_crawl(high_fps, low_fps) || low_fps < LOWEST_CAP_FPS {
        return search + ".";
    }
    format!("{search}, or cap it at the lower rate, {low_fps:.0} FPS.")
}

fn for_missed_refreshes(misses_per_frame: f64, refresh_hz: f64, usual_refreshes: f64) -> String {
    let budget_ms = 1e3 * usual_refreshes / refresh_hz;
    let lower_fps = refresh_hz / (usual_refreshes + 1.0);
    // A lower rate would not hide frames that are far too long for it too.
    if misses_per_frame > 2.0 || lower_fps < LOWEST_CAP_FPS {
        return format!("Find the work in those frames, and cut it to under {budget_ms:.1} ms.");
    }
    format!(
        "Cut the work in each frame to under {budget_ms:.1} ms, or hold the game at an \
         even {} FPS.",
        rounded(lower_fps, 1)
    )
}

fn for_spikes(period_s: Option<f64>, may_be_waits: bool) -> String {
    let work = match period_s {
        Some(_) => "Find the work that comes so regularly: a timer, garbage collection, a save.",
        None => "Find the work in those frames: loading, compiling shaders, garbage collection.",
    };
    let waits = "The delay may also be in vsync, the frame limiter or the driver's queue.";
    format!("{work} {}", if may_be_waits { waits } else { "Smoothing cannot hide it." })
}

fn for_a_stall(dt_is_limited: bool, verdict: &Verdict) -> String {
    let limit = match verdict.stepping {
        _ if dt_is_limited => "The game's limit on dt held, so nothing leapt.",
        Stepping::OwnSteps => "Limit dt to 0.25 s, so that nothing leaps after such a frame.",
        Stepping::Method(_) => "Limit dt to 0.25 s, if you do not yet, so that nothing leaps.",
    };
    format!("Find what froze the game: loading, a save, or a dragged window. {limit}")
}

fn can_be_smoothed(verdict: &Verdict) -> bool {
    let smooths = |(method, _)| !matches!(method, Method::Fixed | Method::Variable);
    verdict.smoothed_ticks_ms.is_some() || verdict.recommended.is_some_and(smooths)
}

fn comes_second(verdict: &Verdict) -> bool {
    [Kind::WrongSpeed, Kind::MissedRefresh, Kind::UnevenSteps]
        .into_iter()
        .any(|kind| verdict.has(kind))
}

/// Smoothing comes first where it helps, and otherwise the search for the cause does.
fn with_smoothing(search: &str, verdict: &Verdict) -> String {
    if can_be_smoothed(verdict) {
        format!("Smooth dt before you move anything by it. {search}").trim_end().to_owned()
    } else if comes_second(verdict) {
        format!("{search} Do not smooth dt until the other finding is cured.")
    } else {
        format!("{search} Smoothing dt would gain little here.")
    }
}

fn for_uneven_frames(clock_is_misread: bool, verdict: &Verdict) -> String {
    let search = if can_be_smoothed(verdict) {
        ""
    } else if clock_is_misread {
        "Read a steadier clock."
    } else if verdict.throttled {
        "Look for work that varies, a limiter that wakes late, or a clock that is read at varying \
         points in the frame."
    } else {
        "If nothing limits the frame rate, cap it at one that every frame can meet."
    };
    with_smoothing(search, verdict)
}

fn for_an_uneven_display(verdict: &Verdict) -> &'static str {
    if verdict.has(Kind::OffRefresh) {
        "Pace the frames to the display, at the rate that off-refresh gives."
    } else if verdict.throttled {
        "Time the frames by the display's refresh and not by a timer, and try full screen."
    } else {
        "Turn on vsync, or cap the frame rate at the refresh rate or a whole fraction of it."
    }
}

fn for_a_rate_off(refresh_hz: f64, fps: f64, verdict: &Verdict) -> String {
    let fraction = |refreshes: f64| rounded(refresh_hz / refreshes.max(1.0), 1);
    let [above, below] = [f64::floor, f64::ceil].map(|round| fraction(round(refresh_hz / fps)));
    let nearest = if above == below { above.to_string() } else { format!("{above} or {below}") };
    let action = if verdict.throttled {
        "Move the game's limit to exactly"
    } else {
        "Turn on vsync, or hold the rate to exactly"
    };
    let aside = " On a variable-refresh monitor, though, this rate is right as it is.";
    format!("{action} {nearest} FPS.{}", if fps < refresh_hz { aside } else { "" })
}
