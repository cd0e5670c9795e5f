//! The method to recommend to a game that has no fixed ticks.

use std::thread;

use super::{
    GameFacts,
    evidence::{Class, Evidence},
    step_errors::{StepErrors, VISIBLE_MS},
    steps::Steps,
};
use crate::{frames::walk::steps_s, timing::Method};

/// A method that ends further from `variable` has bought its smoothness with the game's speed.
pub const MOST_DRIFT_MS: f64 = 50.0;
/// How many later starts a method that draws whole ticks must keep its gain through.
const LATER_STARTS: usize = 4;
/// `locked` keeps time only by chance, and `fixed` shakes just as `variable` does.
const RIVALS_TO_STEADY: [Method; 4] =
    [Method::Blended, Method::Average, Method::FixedRaw, Method::Snapped];

#[derive(Default)]
pub struct Choice {
    /// The method, and its error on the ordinary frames.
    pub best: Option<(Method, f64)>,
    /// A method that would have won, but gains nothing if the trace starts a few frames later.
    pub lucky: Option<Method>,
}

pub fn choose(game: &GameFacts, evidence: &Evidence, steps: &Steps, rate_changes: bool) -> Choice {
    let (now, mut choice) = (&steps.now, Choice::default());
    if !now.is_visible() {
        return choice;
    }
    let steps_of = |method| steps_s(method, game.options, &evidence.times_ms);
    let errors_of = |method| (method, StepErrors::of(evidence, steps_of(method)));
    let may_lag = |method: &Method| matches!(method, Method::Blended | Method::Average);
    let rivals = RIVALS_TO_STEADY.into_iter().filter(|method| !(rate_changes && may_lag(method)));
    // On a long log, trying the methods is most of the verdict's work.
    let (steady, mut ranked) = thread::scope(|scope| {
        let rivals = scope.spawn(|| rivals.map(errors_of).collect::<Vec<_>>());
        (errors_of(Method::Steady), rivals.join().expect("no panic"))
    });
    let variable = steps.plain;
    ranked.push((Method::Variable, variable));
    let keeps_time = |(_, errors): &(Method, StepErrors)| {
        (errors.drift_ms - variable.drift_ms).abs() <= MOST_DRIFT_MS
    };
    // `steady` is the safest on other machines, and whatever it owes at the end it will repay.
    let beats_steady = |(_, errors): &(Method, StepErrors)| {
        errors.error_ms <= steady.1.error_ms - VISIBLE_MS || errors.beats(&steady.1)
    };
    ranked.retain(|rival| keeps_time(rival) && beats_steady(rival));
    ranked.sort_by(|a, b| a.1.error_ms.total_cmp(&b.1.error_ms));
    ranked.push(steady);

    // A gain on the ordinary frames must not be lost again around the spikes.
    let has_spikes = evidence.classes().contains(&Class::Spike);
    let now_with_spikes_ms = has_spikes
        .then(|| StepErrors::with_spikes(evidence, steps.steps_s.iter().copied()).error_ms);
    let helps = |&(method, errors): &(Method, StepErrors)| {
        errors.beats(now)
            && now_with_spikes_ms.is_none_or(|now_ms| {
                StepErrors::with_spikes(evidence, steps_of(method)).error_ms < now_ms
            })
    };
    for (method, errors) in ranked.into_iter().filter(helps) {
        if !is_lucky(game, evidence, method, now) {
            choice.best = Some((method, errors.error_ms));
            break;
        }
        choice.lucky.get_or_insert(method);
    }
    choice
}

/// Whole ticks score well if they happen to fall between the frames that are shown. A later start
/// shifts them.
fn is_lucky(game: &GameFacts, evidence: &Evidence, method: Method, now: &StepErrors) -> bool {
    let gains_nothing_from = |first: usize| {
        let later_steps_s = steps_s(method, game.options, &evidence.times_ms[first..]);
        let all_steps_s = evidence.plain_steps_s().take(first).chain(later_steps_s);
        !StepErrors::of(evidence, all_steps_s).beats(now)
    };
    matches!(method, Method::FixedRaw | Method::Snapped)
        && (1..=LATER_STARTS).any(gains_nothing_from)
}
