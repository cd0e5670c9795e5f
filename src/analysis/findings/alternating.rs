//! `alternating`: short and long frames take turns.

use serde_json::json;

use super::{Finding, Kind, uneven_display};
use crate::{
    analysis::verdict::{Case, Evidence},
    frames::statistics::mean,
};

pub const KIND: Kind = "alternating";
/// How well one change of frame time must undo the one before. Chance gives 0.5, and a misread
/// clock 0.67.
const LEAST_REVERSAL: f64 = 0.85;

pub fn applies(case: &Case) -> bool {
    case.blame.frames && !uneven_display::applies(case) && take_turns(&case.evidence)
}

pub fn take_turns(evidence: &Evidence) -> bool {
    let times_ms = &evidence.times_ms;
    let (mut undone, mut changed) = (0.0, 0.0);
    for index in evidence.runs_of(3) {
        let (first, second) =
            (times_ms[index + 1] - times_ms[index], times_ms[index + 2] - times_ms[index + 1]);
        undone -= first * second;
        changed += (first * first + second * second) / 2.0;
    }
    undone > LEAST_REVERSAL * changed
}

pub fn find(case: &Case) -> Option<Finding> {
    let [short_ms, long_ms] = applies(case).then(|| short_and_long_ms(&case.evidence))?;
    Some(Finding {
        kind: KIND,
        seen: format!(
            "Short and long frames take turns, at about {short_ms:.1} and {long_ms:.1} ms."
        ),
        remedy: case.with_smoothing(
            "Look for a frame cap that fights vsync, or a driver's queue that fills and drains.",
        ),
        figures: json!({"short_ms": short_ms, "long_ms": long_ms}),
        cost_ms2: case.steps.cost_of_the_frames(),
        is_unevenness: true,
        is_slight: false,
    })
}

fn short_and_long_ms(evidence @ Evidence { times_ms, .. }: &Evidence) -> [f64; 2] {
    let pairs = || evidence.runs_of(2).map(|index| (times_ms[index], times_ms[index + 1]));
    [f64::min, f64::max].map(|pick| mean(pairs().map(|(a_ms, b_ms)| pick(a_ms, b_ms))))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::verdict::frames_from;

    #[test]
    fn only_strict_turns_are_an_alternation() {
        let found = |cycle_ms: &[f64]| {
            let frames = frames_from(200, |index| cycle_ms[index % cycle_ms.len()]);
            let evidence = Evidence::new(&frames);
            take_turns(&evidence).then(|| short_and_long_ms(&evidence))
        };
        let [short_ms, long_ms] = found(&[8.0, 25.0]).unwrap();
        assert!((short_ms - 8.0).abs() < 1e-6 && (long_ms - 25.0).abs() < 1e-6);
        assert_eq!([found(&[19.09, 15.11, 15.81, 16.63]), found(&[16.0, 16.0, 20.0])], [None; 2]);
    }
}
