//! `tick-beat`, and the method to recommend: what the game does now, against what it could do.

use super::{
    Case, Finding, Habit, clock::common_step_ms, evidence::Evidence, finding::VISIBLE_MS,
    trial::Trial,
};
use crate::timing::Method;

/// A method that ends further from `variable` has bought its smoothness with the game's speed.
pub const MOST_DRIFT_MS: f64 = 50.0;
/// A smaller gain is luck, and another capture of the same game would crown another method.
const LEAST_GAIN_SHARE: f64 = 0.1;
/// How many later starts a method that draws whole ticks must keep its gain through.
const LATER_STARTS: usize = 4;

/// On a longer trace, a rival to `steady` is tried on all of it only if it shows promise on this
/// many frames: half an hour at 60 FPS.
const SCREENING_FRAMES: usize = 100_000;

pub fn gains(from_ms: f64, to_ms: f64) -> bool {
    from_ms - to_ms >= VISIBLE_MS.max(LEAST_GAIN_SHARE * from_ms)
}

/// Whether the game's logic runs in equal ticks. Logged steps show it by being whole ticks.
pub fn has_fixed_ticks(case: &Case, evidence: &Evidence) -> bool {
    let Some(steps_s) = case.own_steps_s else { return case.uses.has_fixed_ticks() };
    let steps_ms = steps_s.iter().skip(1).map(|step_s| step_s * 1e3);
    // On a coarse clock, steps that only copy the frame times are whole ticks too.
    let copies_times =
        steps_ms.clone().zip(&evidence.times_ms[1..]).all(|(step, time)| step <= *time + 0.01);
    !copies_times && common_step_ms(steps_ms).is_some()
}

/// Interpolated ticks have exactly `variable`'s error, so anything over that is the beat.
pub fn tick_beat(case: &Case, has_ticks: bool, now: Trial, variable: Trial) -> Option<Finding> {
    let draws_whole_steps = has_ticks || case.habit() == Habit::Uses(Method::Snapped);
    (draws_whole_steps && gains(now.error_ms, variable.error_ms)).then_some(Finding::TickBeat {
        error_ms: now.error_ms,
        error_without_ms: variable.error_ms,
    })
}

#[derive(Default)]
pub struct Choice {
    /// With its error.
    pub best: Option<(Method, f64)>,
    /// It would have won, but its gain goes if the trace starts a few frames later.
    pub lucky: Option<Method>,
}

/// The method that a game with no fixed ticks should change to, if any.
pub fn choose(
    case: &Case,
    evidence: &Evidence,
    now: Trial,
    variable: Trial,
    rate_changes: bool,
) -> Choice {
    if !gains(now.error_ms, 0.0) {
        return Choice::default();
    }
    let trial = |evidence, method| (method, Trial::of_method(evidence, method, case.options, 0));
    let steady = trial(evidence, Method::Steady);
    // `locked` keeps time only by chance, and `fixed` shakes just as `variable` does.
    let mut rivals = vec![Method::Blended, Method::Average, Method::FixedRaw, Method::Snapped];
    let opening = evidence.opening(SCREENING_FRAMES);
    if let Some(opening) = &opening {
        let steady_ms = trial(opening, Method::Steady).1.error_ms;
        rivals.retain(|&method| trial(opening, method).1.error_ms < steady_ms - VISIBLE_MS / 2.0);
    }
    let keeps_time = |&(method, trial): &(Method, Trial)| match method {
        Method::Blended | Method::Average if rate_changes => false,
        _ => (trial.drift_ms - variable.drift_ms).abs() <= MOST_DRIFT_MS,
    };
    // `steady` is the safest on other machines, and whatever it owes at the end it will repay.
    let beats_steady =
        |(_, trial): &(Method, Trial)| trial.error_ms <= steady.1.error_ms - VISIBLE_MS;
    let others = rivals
        .into_iter()
        .map(|method| trial(evidence, method))
        .chain([(Method::Variable, variable)]);
    let mut ranked: Vec<_> = others.filter(keeps_time).filter(beats_steady).collect();
    ranked.sort_by(|a, b| a.1.error_ms.total_cmp(&b.1.error_ms));
    ranked.push(steady);

    let mut choice = Choice::default();
    for (method, trial) in
        ranked.into_iter().filter(|(_, trial)| gains(now.error_ms, trial.error_ms))
    {
        if !is_lucky(case, evidence, method, now.error_ms) {
            choice.best = Some((method, trial.error_ms));
            break;
        }
        choice.lucky.get_or_insert(method);
    }
    choice
}

/// Whole ticks score well if they happen to fall between the frames that are shown. A later start
/// shifts them.
fn is_lucky(case: &Case, evidence: &Evidence, method: Method, now_ms: f64) -> bool {
    matches!(method, Method::FixedRaw | Method::Snapped)
        && (1..=LATER_STARTS).any(|first| {
            !gains(now_ms, Trial::of_method(evidence, method, case.options, first).error_ms)
        })
}

#[cfg(test)]
mod tests {
    use super::{super::evidence::frames_from, *};

    #[test]
    fn a_change_must_gain_a_tenth_and_a_quarter_of_a_millisecond() {
        assert_eq!(
            [(1.0, 0.7), (1.0, 0.8), (10.0, 8.9), (10.0, 9.1)].map(|(from, to)| gains(from, to)),
            [true, false, true, false]
        );
    }

    #[test]
    fn logged_steps_of_whole_ticks_beat_against_the_frames() {
        let frames = frames_from(600, |_| 10.0);
        let evidence = Evidence::new(&frames);
        let variable = Trial::of_method(&evidence, Method::Variable, Default::default(), 0);
        let beats = |step_s: fn(usize) -> f64| {
            let steps_s: Vec<_> = (0..600).map(step_s).collect();
            let case = Case { own_steps_s: Some(&steps_s), ..Case::of(&frames) };
            tick_beat(
                &case,
                has_fixed_ticks(&case, &evidence),
                Trial::of_steps(&evidence, &steps_s),
                variable,
            )
            .is_some()
        };
        assert!(beats(|index| ((index + 1) * 3 / 5 - index * 3 / 5) as f64 / 60.0));
        assert!(!beats(|_| 0.01));
    }
}
