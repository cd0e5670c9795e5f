//! The method to recommend to a game that has no fixed ticks.

use super::{
    Case,
    evidence::{Class, Evidence},
    steps::Steps,
    trial::{Trial, VISIBLE_MS, steps_s},
};
use crate::timing::Method;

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

pub fn choose(case: &Case, evidence: &Evidence, steps: &Steps, rate_changes: bool) -> Choice {
    let (now, mut choice) = (&steps.now, Choice::default());
    if !now.is_visible() {
        return choice;
    }
    let steps_of = |method| steps_s(method, case.options, &evidence.times_ms);
    let trial = |method| (method, Trial::of(evidence, steps_of(method)));
    let (steady, variable) = (trial(Method::Steady), steps.plain);
    let rivals = RIVALS_TO_STEADY.into_iter().map(trial).chain([(Method::Variable, variable)]);
    let keeps_time = |&(method, trial): &(Method, Trial)| match method {
        Method::Blended | Method::Average if rate_changes => false,
        _ => (trial.drift_ms - variable.drift_ms).abs() <= MOST_DRIFT_MS,
    };
    // `steady` is the safest on other machines, and whatever it owes at the end it will repay.
    let beats_steady = |(_, trial): &(Method, Trial)| {
        trial.error_ms <= steady.1.error_ms - VISIBLE_MS || trial.beats(&steady.1)
    };
    let mut ranked: Vec<_> = rivals.filter(keeps_time).filter(beats_steady).collect();
    ranked.sort_by(|a, b| a.1.error_ms.total_cmp(&b.1.error_ms));
    ranked.push(steady);

    // A gain on the ordinary frames must not be lost again around the spikes.
    let has_spikes = evidence.classes().contains(&Class::Spike);
    let now_with_spikes_ms =
        has_spikes.then(|| Trial::with_spikes(evidence, steps.steps_s.iter().copied()).error_ms);
    let helps = |&(method, trial): &(Method, Trial)| {
        trial.beats(now)
            && now_with_spikes_ms.is_none_or(|now_ms| {
                Trial::with_spikes(evidence, steps_of(method)).error_ms < now_ms
            })
    };
    for (method, trial) in ranked.into_iter().filter(helps) {
        if !is_lucky(case, evidence, method, now) {
            choice.best = Some((method, trial.error_ms));
            break;
        }
        choice.lucky.get_or_insert(method);
    }
    choice
}

/// Whole ticks score well if they happen to fall between the frames that are shown. A later start
/// shifts them.
fn is_lucky(case: &Case, evidence: &Evidence, method: Method, now: &Trial) -> bool {
    let gains_nothing_from = |first: usize| {
        let later_steps_s = steps_s(method, case.options, &evidence.times_ms[first..]);
        let all_steps_s = evidence.plain_steps_s().take(first).chain(later_steps_s);
        !Trial::of(evidence, all_steps_s).beats(now)
    };
    matches!(method, Method::FixedRaw | Method::Snapped)
        && (1..=LATER_STARTS).any(gains_nothing_from)
}
