//! `uneven-frames`: the frame times vary visibly, and no other finding says why.

use serde_json::json;

use super::{Finding, Kind, alternating, uneven_display};
use crate::{
    analysis::verdict::{Case, Evidence},
    frames::statistics::mean,
};

pub const KIND: Kind = "uneven-frames";
/// Every real game's frames differ a little. Under this share of the usual frame, that is slight.
pub const SLIGHT_SHARE: f64 = 0.05;

pub fn find(case @ Case { evidence, steps, change_ms, .. }: &Case) -> Option<Finding> {
    if !case.blame.frames || uneven_display::applies(case) || alternating::applies(case) {
        return None;
    }
    let clock_is_misread = clock_is_misread(evidence, *change_ms);
    let mut seen = match clock_is_misread {
        true => format!("The clock misreads each frame's time, by {change_ms:.2} ms on average."),
        false => format!("A frame's time differs from the last by {change_ms:.2} ms on average."),
    };
    let mut remedy = case.with_smoothing(if case.advice.smooths() {
        ""
    } else if clock_is_misread {
        "Read a steadier clock."
    } else if case.throttled {
        "Look for work that varies, a limiter that wakes late, or a clock that is read at varying \
         points in the frame."
    } else {
        "If nothing limits the frame rate, cap it at one that every frame can meet."
    });
    let has_leap = steps.plain.has_leap || (steps.now.has_leap && !case.has_a_fault_in_its_steps());
    let is_slight = *change_ms < SLIGHT_SHARE * evidence.usual_ms()
        && case.times_explain_the_error()
        && !has_leap;
    if is_slight {
        seen += " That is slight: it is under 5% of a frame, as in most real games.";
        remedy = "Nothing, unless you can see it.".into();
    }
    let figures = json!({"change_ms": change_ms, "clock_is_misread": clock_is_misread});
    let cost_ms2 = if is_slight { f64::NEG_INFINITY } else { steps.cost_of_the_frames() };
    Some(Finding { kind: KIND, seen, remedy, figures, cost_ms2, is_unevenness: true, is_slight })
}

/// Whether uneven frame times account for at least half of `error_ms`.
pub fn times_explain(error_ms: f64, change_ms: f64) -> bool {
    change_ms >= error_ms / 2.0
}

/// The mean gap between the time that the game measured and the frame that it then drew: the error
/// that `variable` would have on a perfect display.
pub fn change_ms(evidence: &Evidence) -> f64 {
    let true_ms =
        |index: usize| 1e3 * (evidence.frames[index + 1].start_s - evidence.frames[index].start_s);
    mean(evidence.runs_of(2).map(|index| (evidence.times_ms[index] - true_ms(index + 1)).abs()))
}

fn clock_is_misread(evidence: &Evidence, change_ms: f64) -> bool {
    let true_change = |index: usize| evidence.length_change_ms(index);
    evidence.is_clock_misread() && mean(evidence.runs_of(2).map(true_change)) < change_ms / 2.0
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::verdict::frames_from;

    #[test]
    fn a_misread_clock_is_told_from_frames_that_really_vary() {
        let mut frames = frames_from(200, |index| [14.0, 18.0, 17.0][index % 3]);
        let evidence = Evidence::new(&frames);
        assert!((change_ms(&evidence) - 8.0 / 3.0).abs() < 0.02);
        assert!(!clock_is_misread(&evidence, 2.7));

        frames = frames_from(200, |_| 16.0);
        frames.iter_mut().step_by(3).for_each(|frame| frame.clock_s += 0.002);
        assert!(clock_is_misread(&Evidence::new(&frames), 1.3));
    }

    #[test]
    fn the_display_is_blamed_when_the_frames_explain_under_half() {
        let frames = frames_from(200, |index| [15.0, 17.0][index % 2]);
        assert_eq!(
            [3.9, 4.1].map(|ms| times_explain(ms, change_ms(&Evidence::new(&frames)))),
            [true, false]
        );
    }
}
