//! The method to recommend, if any would help.

use std::thread;

use crate::{
    analysis::measure::{
        Class, ClassifiedFrames, Measurements, StepErrors, StepFault, Stepping, Steps,
        VISIBLE_ERROR_MS,
    },
    frames::statistics::mean,
    timing::{Method, Options},
    walk::steps_s,
};

/// A method that drifts further than this from `variable` is smooth only because it loses time.
pub const MAX_DRIFT_MS: f64 = 50.0;
/// A method gives the logged steps if it misses them by under this share of their error.
const MAX_MISFIT_SHARE: f64 = 0.1;
/// A method that draws whole ticks is also tried from each of this many later frames.
const LATER_STARTS: usize = 4;
/// The methods that are tried against `steady`. `locked` is left out because it keeps time only by
/// chance, and `fixed` because it shakes just as `variable` does.
const RIVALS_TO_STEADY: [Method; 4] =
    [Method::Blended, Method::Average, Method::FixedRaw, Method::Snapped];

#[derive(Clone, Copy, Debug, Default)]
pub struct Advice {
    /// The method to change to, and its error on the ordinary frames.
    pub recommended: Option<(Method, f64)>,
    /// A method that would have won, but gains nothing if the trace starts a few frames later.
    pub lucky: Option<Method>,
    /// For a game on fixed ticks: its error if they were fed `steady`'s step, where that helps.
    pub smoothed_ticks_ms: Option<f64>,
}

impl Advice {
    /// Smoothing is never advised beside a wrong speed, missed refreshes or a fault in the game's
    /// own steps, since it cures none of them. A game on fixed ticks keeps its ticks.
    pub fn choose(
        measured @ Measurements { classified, steps, .. }: &Measurements,
        options: Options,
    ) -> Self {
        let mut advice = Self::default();
        let Steps { now, plain, .. } = steps;
        let has_own_steps = measured.stepping == Stepping::OwnSteps;
        let plain_as = |method| plain.beats(now).then_some((method, plain.error_ms));
        if let Some(wrong) = measured.wrong_speed {
            let is_sure = wrong.ignores_dt(measured.stepping) && measured.odd_motion().is_none();
            return Self { recommended: plain_as(Method::Variable).filter(|_| is_sure), ..advice };
        }
        // Logged steps that look like whole ticks may be whole pixels, which interpolation would
        // not cure.
        if has_own_steps && (measured.blame().steps.is_some() || steps.has_ticks) {
            return advice;
        }
        if steps.has_ticks && measured.blame().steps == Some(StepFault::WholeTicks) {
            advice.recommended = plain_as(Method::Fixed);
        }
        if measured.misses_refreshes() {
            return advice;
        } else if !steps.has_ticks {
            return best_without_ticks(options, classified, steps, measured.rate_change.is_some());
        }
        let steady =
            StepErrors::of(classified, steps_s(Method::Steady, options, &classified.times_ms));
        let helps = steady.beats(now) && steady.beats(plain);
        Self { smoothed_ticks_ms: helps.then_some(steady.error_ms), ..advice }
    }

    pub fn smooths(&self) -> bool {
        let smooths = |(method, _)| !matches!(method, Method::Fixed | Method::Variable);
        self.smoothed_ticks_ms.is_some() || self.recommended.is_some_and(smooths)
    }
}

/// Whether a method, run on the log's frames, gives the steps that the log has. If none does,
/// walkby cannot say what a change would gain. Whole ticks do not count, since whole pixels give
/// the very same steps.
pub fn knows_the_method(measured: &Measurements, options: Options) -> bool {
    let Measurements { classified, steps, .. } = measured;
    let max_misfit_ms = MAX_MISFIT_SHARE * steps.now.error_ms;
    let fits = |method: Method| {
        let pairs = steps_s(method, options, &classified.times_ms).zip(steps.steps_s.iter());
        let ordinary = pairs.enumerate().filter(|&(index, _)| classified.is_ordinary(index));
        1e3 * mean(ordinary.map(|(_, (method_s, own_s))| (method_s - own_s).abs())) <= max_misfit_ms
    };
    let methods = [Method::Variable, Method::Steady, Method::Average, Method::Blended];
    measured.stepping != Stepping::OwnSteps
        || steps.are_identical(classified)
        || (!steps.has_ticks && methods.into_iter().any(fits))
}

fn best_without_ticks(
    options: Options,
    classified: &ClassifiedFrames,
    steps: &Steps,
    rate_changes: bool,
) -> Advice {
    let (now, mut choice) = (&steps.now, Advice::default());
    if !now.is_visible() {
        return choice;
    }
    let steps_of = |method| steps_s(method, options, &classified.times_ms);
    let errors_of = |method| (method, StepErrors::of(classified, steps_of(method)));
    let may_lag = |method: &Method| matches!(method, Method::Blended | Method::Average);
    let rivals = RIVALS_TO_STEADY.into_iter().filter(|method| !(rate_changes && may_lag(method)));
    // On a long log, trying the methods is most of the verdict's work.
    let ((_, steady), mut ranked) = thread::scope(|scope| {
        let threads: Vec<_> = rivals.map(|method| scope.spawn(move || errors_of(method))).collect();
        let steady = errors_of(Method::Steady);
        (steady, Vec::from_iter(threads.into_iter().map(|it| it.join().expect("no panic"))))
    });
    let variable = steps.plain;
    ranked.push((Method::Variable, variable));
    let keeps_time = |(_, errors): &(Method, StepErrors)| {
        (errors.drift_ms - variable.drift_ms).abs() <= MAX_DRIFT_MS
    };
    // A rival must clearly beat `steady`, which is the safest on other machines and loses no time.
    let beats_steady = |(_, errors): &(Method, StepErrors)| {
        errors.error_ms <= steady.error_ms - VISIBLE_ERROR_MS || errors.beats(&steady)
    };
    ranked.retain(|rival| keeps_time(rival) && beats_steady(rival));
    ranked.sort_by(|(_, a), (_, b)| a.error_ms.total_cmp(&b.error_ms));
    ranked.push((Method::Steady, steady));

    // A gain on the ordinary frames must not be lost again around the spikes.
    let has_spikes = classified.classes().contains(&Class::Spike);
    let now_with_spikes_ms = has_spikes
        .then(|| StepErrors::with_spikes(classified, steps.steps_s.iter().copied()).error_ms);
    let helps = |&(method, errors): &(Method, StepErrors)| {
        errors.beats(now)
            && now_with_spikes_ms.is_none_or(|now_ms| {
                StepErrors::with_spikes(classified, steps_of(method)).error_ms < now_ms
            })
    };
    for (method, errors) in ranked.into_iter().filter(helps) {
        if !is_lucky(options, classified, method, now) {
            choice.recommended = Some((method, errors.error_ms));
            break;
        }
        choice.lucky.get_or_insert(method);
    }
    choice
}

/// Whether a method wins only because its ticks happen to fall in step with the frames that are
/// shown. Starting it a few frames later shifts the ticks, and shows that.
fn is_lucky(
    options: Options,
    classified: &ClassifiedFrames,
    method: Method,
    now: &StepErrors,
) -> bool {
    let gains_nothing_from = |first: usize| {
        let later_steps_s = steps_s(method, options, &classified.times_ms[first..]);
        let all_steps_s = classified.plain_steps_s().take(first).chain(later_steps_s);
        !StepErrors::of(classified, all_steps_s).beats(now)
    };
    matches!(method, Method::FixedRaw | Method::Snapped)
        && (1..=LATER_STARTS).any(gains_nothing_from)
}
