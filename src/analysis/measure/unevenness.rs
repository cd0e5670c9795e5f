//! How the ordinary frames differ from one to the next.

use super::SortedFrames;
use crate::frames::statistics::mean;

/// How well one change of frame time must undo the one before. Chance gives 0.5, and a misread
/// clock 0.67.
const LEAST_REVERSAL: f64 = 0.85;

/// Every real game's frames differ a little. Under this share of the usual frame, that is slight.
pub const SLIGHT_SHARE: f64 = 0.05;

/// Whether uneven frame times account for at least half of `error_ms`.
pub fn times_explain(error_ms: f64, change_ms: f64) -> bool {
    change_ms >= error_ms / 2.0
}

/// The mean gap between the time that the game measured and the frame that it then drew: the error
/// that `variable` would have on a perfect display.
pub fn change_ms(sorted: &SortedFrames) -> f64 {
    let true_ms =
        |index: usize| 1e3 * (sorted.frames[index + 1].start_s - sorted.frames[index].start_s);
    mean(sorted.runs_of(2).map(|index| (sorted.times_ms[index] - true_ms(index + 1)).abs()))
}

pub fn clock_is_misread(sorted: &SortedFrames, change_ms: f64) -> bool {
    let true_change = |index: usize| sorted.length_change_ms(index);
    sorted.is_clock_misread() && mean(sorted.runs_of(2).map(true_change)) < change_ms / 2.0
}

pub fn take_turns(sorted: &SortedFrames) -> bool {
    let times_ms = &sorted.times_ms;
    let (mut undone, mut changed) = (0.0, 0.0);
    for index in sorted.runs_of(3) {
        let (first, second) =
            (times_ms[index + 1] - times_ms[index], times_ms[index + 2] - times_ms[index + 1]);
        undone -= first * second;
        changed += (first * first + second * second) / 2.0;
    }
    undone > LEAST_REVERSAL * changed
}

pub fn short_and_long_ms(sorted @ SortedFrames { times_ms, .. }: &SortedFrames) -> [f64; 2] {
    let pairs = || sorted.runs_of(2).map(|index| (times_ms[index], times_ms[index + 1]));
    [f64::min, f64::max].map(|pick| mean(pairs().map(|(a_ms, b_ms)| pick(a_ms, b_ms))))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::measure::sorted_frames::trace_from;

    #[test]
    fn only_strict_turns_are_an_alternation() {
        let found = |cycle_ms: &[f64]| {
            let trace = trace_from(200, |index| cycle_ms[index % cycle_ms.len()]);
            let sorted = SortedFrames::of(&trace, false);
            take_turns(&sorted).then(|| short_and_long_ms(&sorted))
        };
        let [short_ms, long_ms] = found(&[8.0, 25.0]).unwrap();
        assert!((short_ms - 8.0).abs() < 1e-6 && (long_ms - 25.0).abs() < 1e-6);
        assert_eq!([found(&[19.09, 15.11, 15.81, 16.63]), found(&[16.0, 16.0, 20.0])], [None; 2]);
    }

    #[test]
    fn a_misread_clock_is_told_from_frames_that_really_vary() {
        let mut trace = trace_from(200, |index| [14.0, 18.0, 17.0][index % 3]);
        let sorted = SortedFrames::of(&trace, false);
        assert!((change_ms(&sorted) - 8.0 / 3.0).abs() < 0.02);
        assert!(!clock_is_misread(&sorted, 2.7));

        trace = trace_from(200, |_| 16.0);
        trace.frames.iter_mut().step_by(3).for_each(|frame| frame.clock_s += 0.002);
        assert!(clock_is_misread(&SortedFrames::of(&trace, false), 1.3));
    }

    #[test]
    fn the_display_is_blamed_when_the_frames_explain_under_half() {
        let trace = trace_from(200, |index| [15.0, 17.0][index % 2]);
        assert_eq!(
            [3.9, 4.1].map(|ms| times_explain(ms, change_ms(&SortedFrames::of(&trace, false)))),
            [true, false]
        );
    }
}
