//! Measures jitter: how the frame times differ from one frame to the next, with spikes left out.

use super::ClassifiedFrames;
use crate::frames::statistics::mean;

/// Short and long frames take turns if each change in frame time reverses at least this share of
/// the change before it. With random frame times that share is 0.5, and with a noisy clock 0.67.
const MIN_REVERSAL: f64 = 0.85;

/// Jitter of under this share of the mean frame time is called slight, since every real game has
/// it.
pub const SLIGHT_SHARE: f64 = 0.05;

/// Whether the mean change between frame times, `change_ms`, explains at least half of `error_ms`.
pub fn times_explain(error_ms: f64, change_ms: f64) -> bool {
    change_ms >= error_ms / 2.0
}

/// The mean difference between the `dt` that the game measured and the true length of the next
/// frame. That is the error that moving by `speed * dt` would have on a perfect display.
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
