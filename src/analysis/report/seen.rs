//! Each finding in words: what was seen in the log. `advice.rs` says what to do about it.

use crate::{
    analysis::{Finding, Kind, ScreenFreezes, Verdict, is_clearly_less},
    frames::{FEWEST_FRAMES, Measure, MissingTime},
    output::{counted, rounded},
};

pub fn seen(finding: &Finding, verdict: &Verdict) -> String {
    let mut words = what_was_seen(finding);
    let mark = verdict.marks.iter().find(|mark| mark.kind == finding.kind());
    let is_told = !finding.kind().is_unevenness() || finding.kind() == Kind::UnevenSteps;
    if let Some((leap_ms, mark)) = verdict.leap_ms.zip(mark).filter(|_| !is_told) {
        words += &format!(" The worst frame is {leap_ms:.0} ms off, at {:.1} s.", mark.at_s);
    }
    if let Finding::Spikes { dropped_s: Some(dropped_s), .. } = finding {
        words += &format!(
            " A limit on dt, or a fixed step, cuts them short, so the game loses {dropped_s:.2} s."
        );
    }
    if finding.is_slight() {
        words += " That is slight: it is under 5% of a frame, as in most real games.";
    }
    words
}

fn what_was_seen(finding: &Finding) -> String {
    match *finding {
        Finding::WrongSpeed { speed, .. } => format!(
            "The game runs at {:.0}% of its right speed. Slow motion or fast-forward that you \
             meant would look the same.",
            rounded(100.0 * speed, 0)
        ),
        Finding::MissingTime(MissingTime { frames_s, other_s, line, measure }) => format!(
            "The frames add up to {frames_s:.2} s, but by {} {other_s:.2} s passed, so they may \
             hide stutter. The largest gap is at line {line}.",
            match measure {
                Measure::Clock => "the log's clock",
                Measure::FrameRate => "the log's frame rate",
                Measure::FrameCounter => "the log's frame counter",
            }
        ),
        Finding::MissedRefresh { count, share, refresh_hz, worst_ms, worst_at_s, .. } => format!(
            "{:.0}% of the frames were too late for the {} Hz monitor, which missed {}. The worst \
             took {worst_ms:.0} ms, at {worst_at_s:.1} s.",
            100.0 * share,
            rounded(refresh_hz, 2),
            counted(count, "refresh"),
        ),
        Finding::Spikes { count, worst_ms, worst_at_s, on_screen, .. }
        | Finding::Stall { count, worst_ms, worst_at_s, on_screen, .. }
            if on_screen.count == count =>
        {
            format!("{}{}.", screen_froze(on_screen), worst(count, worst_ms, worst_at_s))
        }
        Finding::Spikes { count, period_s, usual_ms, worst_ms, worst_at_s, on_screen, .. } => {
            format!(
                "{} took far longer than the usual {usual_ms:.1} ms{}{}.{}",
                counted(count, "frame"),
                period_s.map(|period_s| format!(", every {period_s:.2} s")).unwrap_or_default(),
                worst(count, worst_ms, worst_at_s),
                some_on_screen(on_screen)
            )
        }
        Finding::Stall { count, worst_ms, worst_at_s, on_screen, .. } => format!(
            "The game froze for {}{}.{}",
            counted(count, "very long frame"),
            worst(count, worst_ms, worst_at_s),
            some_on_screen(on_screen)
        ),
        Finding::Alternating { short_ms, long_ms } => {
            format!("Short and long frames take turns, at about {short_ms:.1} and {long_ms:.1} ms.")
        }
        Finding::CoarseClock { tick_ms } => format!(
            "Every frame time is a multiple of {} ms, so the game's clock is coarse, or the log \
             is rounded.",
            rounded(tick_ms, 2)
        ),
        Finding::UnevenFrames { change_ms, clock_is_misread: true, .. } => {
            format!("The clock misreads each frame's time, by {change_ms:.2} ms on average.")
        }
        Finding::UnevenFrames { change_ms, .. } => {
            format!("A frame's time differs from the last by {change_ms:.2} ms on average.")
        }
        Finding::UnevenDisplay { error_ms, change_ms } => format!(
            "The frames reach the screen unevenly. Of {error_ms:.2} ms of error, their times \
             explain only {change_ms:.2} ms."
        ),
        Finding::OffRefresh { fps, refresh_hz } => format!(
            "The game runs at {fps:.1} FPS on a {refresh_hz:.1} Hz monitor, so some frames {}.",
            if fps > refresh_hz { "are never seen whole" } else { "are shown longer than others" }
        ),
        Finding::RateChange { count, at_s, from_fps, to_fps, slides_down: false } => format!(
            "Around {at_s:.1} s the frame rate goes from {from_fps:.0} to {to_fps:.0} FPS{}.",
            if count > 1 { format!(", the greatest of {count} changes") } else { String::new() }
        ),
        Finding::RateChange { from_fps, to_fps, .. } => {
            format!("The frame rate slides down, from {from_fps:.0} to {to_fps:.0} FPS.")
        }
        Finding::TickBeat { whole_step_ms: Some(step_ms), .. } => format!(
            "Every step is a multiple of {step_ms:.1} ms, and a second holds {:.0} of those.",
            1e3 / step_ms
        ),
        Finding::TickBeat { .. } => "The game's ticks are out of step with its frames, so some \
                                     frames move further than others."
            .to_owned(),
        Finding::UnevenSteps { error_ms, error_without_ms, backward, worst_ms_at_s } => {
            let (worst_ms, at_s) = worst_ms_at_s;
            let mut words = format!("The worst step is {worst_ms:.1} ms off, at {at_s:.1} s.");
            if is_clearly_less(error_without_ms, error_ms) {
                words = format!(
                    "The steps are more uneven than the frames: their error is {error_ms:.2} ms, \
                     where plain dt would give {error_without_ms:.2} ms. {words}"
                );
            }
            if backward > 0 {
                words += &format!(" {} went backward.", counted(backward, "step"));
            }
            words
        }
        Finding::TooShort { frames: frames @ ..FEWEST_FRAMES, .. } => {
            format!("It has {}, and a verdict needs {FEWEST_FRAMES}.", counted(frames, "frame"))
        }
        Finding::TooShort { seconds, .. } => format!(
            "Its frames add up to {seconds:.2} s, and an all-clear needs a second. If the game ran \
             for longer, check their unit."
        ),
        Finding::Sampled { rows } => format!(
            "Its {} are samples, which cover only a part of the time that passed, so they \
             cannot show stutter.",
            counted(rows, "row")
        ),
    }
}

fn screen_froze(ScreenFreezes { count, dropped_frames }: ScreenFreezes) -> String {
    let times = if count == 1 { "once".to_owned() } else { counted(count, "time") };
    let cause = match dropped_frames {
        0 => "a picture reached it late".to_owned(),
        1 => "1 frame was dropped".to_owned(),
        frames => format!("{} were dropped", counted(frames, "frame")),
    };
    format!("The game's frames were even, but the screen froze {times}, because {cause}")
}

fn some_on_screen(on_screen: ScreenFreezes) -> String {
    match on_screen.count {
        0 => String::new(),
        count => format!(" That includes {count} of another kind. {}.", screen_froze(on_screen)),
    }
}

fn worst(count: usize, worst_ms: f64, at_s: f64) -> String {
    format!("{} {worst_ms:.0} ms, at {at_s:.1} s", if count > 1 { ". The worst was" } else { ":" })
}
