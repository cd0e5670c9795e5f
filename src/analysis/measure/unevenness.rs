//! How the ordinary frames differ from one to the next.

use super::ClassifiedFrames;
use crate::frames::statistics::mean;

/// Frames alternate if each change of frame time undoes this share of the one before. Random frame
/// times undo 0.5 of it, and a noisy clock 0.67.
const MIN_REVERSAL: f64 = 0.85;

/// Every real game's frames differ a little. Under this share of the usual frame, that is slight.
pub const SLIGHT_SHARE: f64 = 0.05;

/// Whether uneven frame times account for at least half of `error_ms`.
pub fn times_explain(error_ms: f64, change_ms: f64) -> bool {
    change_ms >= error_ms / 2.0
}

/// The mean gap between the time that the game measured and the frame that it then drew: the error
/// that `variable` would have on a perfect display.
pub fn change_ms(classified: &ClassifiedFrames) -> f64 {
    let true_ms = |index: usize| {
        1e3 * (classified.frames[index + 1].start_s - classified.frames[index].start_s)
    };
    mean(classified.runs_of(2).map(|index| (classified.times_ms[index] - true_ms(index + 1)).abs()))
}

pub fn clock_is_misread(classified: &ClassifiedFrames, change_ms: f64) -> bool {
    let true_change = |index: usize| classified.length_change_ms(index);
    classified.is_clock_misread() && mean(classified.runs_of(2).map(true_change)) < change_ms / 2.0
}

pub fn frames_alternate(classified: &ClassifiedFrames) -> bool {
    let times_ms = &classified.times_ms;
    let (mut undone, mut changed) = (0.0, 0.0);
    for index in classified.runs_of(3) {
        let (first, second) =
            (times_ms[index + 1] - times_ms[index], times_ms[index + 2] - times_ms[index + 1]);
        undone -= first * second;
        changed += (first * first + second * second) / 2.0;
    }
    undone > MIN_REVERSAL * changed
}

pub fn short_and_long_ms(
    classified @ ClassifiedFrames { times_ms, .. }: &ClassifiedFrames,
) -> (f64, f64) {
    let pairs = || classified.runs_of(2).map(|index| (times_ms[index], times_ms[index + 1]));
    let short_ms = mean(pairs().map(|(a_ms, b_ms)| a_ms.min(b_ms)));
    let long_ms = mean(pairs().map(|(a_ms, b_ms)| a_ms.max(b_ms)));
    (short_ms, long_ms)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::measure::classified_frames::trace_from;

    #[test]
    fn only_strict_turns_are_an_alternation() {
        let found = |cycle_ms: &[f64]| {
            let trace = trace_from(200, |index| cycle_ms[index % cycle_ms.len()]);
            let classified = ClassifiedFrames::of(&trace, false);
            frames_alternate(&classified).then(|| short_and_long_ms(&classified))
        };
        let (short_ms, long_ms) = found(&[8.0, 25.0]).unwrap();
        assert!((short_ms - 8.0).abs() < 1e-6 && (long_ms - 25.0).abs() < 1e-6);
        assert_eq!([found(&[19.09, 15.11, 15.81, 16.63]), found(&[16.0, 16.0, 20.0])], [None; 2]);
    }

    #[test]
    fn a_misread_clock_is_told_from_frames_that_really_vary() {
        let mut trace = trace_from(200, |index| [14.0, 18.0, 17.0][index % 3]);
        let classified = ClassifiedFrames::of(&trace, false);
        assert!((change_ms(&classified) - 8.0 / 3.0).abs() < 0.02);
        assert!(!clock_is_misread(&classified, 2.7));

        trace = trace_from(200, |_| 16.0);
        trace.frames.iter_mut().step_by(3).for_each(|frame| frame.clock_s += 0.002);
        assert!(clock_is_misread(&ClassifiedFrames::of(&trace, false), 1.3));
    }

    #[test]
    fn the_display_is_blamed_when_the_frames_explain_under_half() {
        let trace = trace_from(200, |index| [15.0, 17.0][index % 2]);
        assert_eq!(
            [3.9, 4.1].map(|ms| times_explain(ms, change_ms(&ClassifiedFrames::of(&trace, false)))),
            [true, false]
        );
    }
}
