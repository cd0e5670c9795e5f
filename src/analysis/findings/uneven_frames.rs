//! `alternating`, `uneven-frames` and `uneven-display`: where a visible error comes from.

use super::{Finding, GameFacts, evidence::Evidence};
use crate::frames::statistics::mean;

/// How well one change of frame time must undo the one before. Chance gives 0.5, and a misread
/// clock 0.67.
const LEAST_REVERSAL: f64 = 0.85;
/// Every real game's frames differ a little. Under this share of the usual frame, that is slight.
const SLIGHT_SHARE: f64 = 0.05;

pub fn slight_ms(evidence: &Evidence) -> f64 {
    SLIGHT_SHARE * evidence.usual_ms()
}

/// The one cause of `error_ms`, the error that a game has if it steps by its plain frame times.
/// With `has_leap`, one frame's error is as big as a spike's.
pub fn cause(
    game: &GameFacts,
    evidence: &Evidence,
    error_ms: f64,
    change_ms: f64,
    has_leap: bool,
) -> Finding {
    if !times_explain(error_ms, change_ms) && !game.is_on_refreshes() {
        return Finding::UnevenDisplay { error_ms, change_ms };
    }
    let is_slight =
        change_ms < slight_ms(evidence) && times_explain(error_ms, change_ms) && !has_leap;
    alternating(evidence).unwrap_or_else(|| uneven_frames(evidence, change_ms, is_slight))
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

pub fn alternating(evidence: &Evidence) -> Option<Finding> {
    let times_ms = &evidence.times_ms;
    let (mut undone, mut changed) = (0.0, 0.0);
    for index in evidence.runs_of(3) {
        let (first, second) =
            (times_ms[index + 1] - times_ms[index], times_ms[index + 2] - times_ms[index + 1]);
        undone -= first * second;
        changed += (first * first + second * second) / 2.0;
    }
    let of_pairs = |pick: fn(f64, f64) -> f64| {
        mean(evidence.runs_of(2).map(|index| pick(times_ms[index], times_ms[index + 1])))
    };
    (undone > LEAST_REVERSAL * changed)
        .then(|| Finding::Alternating { short_ms: of_pairs(f64::min), long_ms: of_pairs(f64::max) })
}

fn uneven_frames(evidence: &Evidence, change_ms: f64, is_slight: bool) -> Finding {
    let true_change = |index: usize| evidence.length_change_ms(index);
    let clock_is_misread =
        evidence.is_clock_misread() && mean(evidence.runs_of(2).map(true_change)) < change_ms / 2.0;
    Finding::UnevenFrames { change_ms, clock_is_misread, is_slight }
}

#[cfg(test)]
mod tests {
    use super::{super::evidence::frames_from, *};

    #[test]
    fn only_strict_turns_are_an_alternation() {
        let found = |cycle_ms: &[f64]| {
            alternating(&Evidence::new(&frames_from(200, |index| cycle_ms[index % cycle_ms.len()])))
        };
        let Some(Finding::Alternating { short_ms, long_ms }) = found(&[8.0, 25.0]) else {
            panic!("not found")
        };
        assert!((short_ms - 8.0).abs() < 1e-6 && (long_ms - 25.0).abs() < 1e-6);
        assert_eq!([found(&[19.09, 15.11, 15.81, 16.63]), found(&[16.0, 16.0, 20.0])], [None; 2]);
    }

    #[test]
    fn a_misread_clock_is_told_from_frames_that_really_vary() {
        let mut frames = frames_from(200, |index| [14.0, 18.0, 17.0][index % 3]);
        let evidence = Evidence::new(&frames);
        assert!((change_ms(&evidence) - 8.0 / 3.0).abs() < 0.02);
        assert!(matches!(
            uneven_frames(&evidence, 2.7, false),
            Finding::UnevenFrames { clock_is_misread: false, .. }
        ));

        frames = frames_from(200, |_| 16.0);
        frames.iter_mut().step_by(3).for_each(|frame| frame.clock_s += 0.002);
        assert!(matches!(
            uneven_frames(&Evidence::new(&frames), 1.3, false),
            Finding::UnevenFrames { clock_is_misread: true, .. }
        ));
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
