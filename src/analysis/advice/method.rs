//! Chooses the time-step method to recommend, if any would make the game smoother. A frame's step
//! is the game time that the frame moves everything by.

use std::thread;

use crate::{
    analysis::findings::{Finding, Kind},
    analysis::measure::{
        Class, Measurements, StepErrors, StepFault, Stepping, Steps, speed::StepShape,
    },
    frames::{VISIBLE_ERROR_MS, statistics::mean},
    timing::Method,
};

/// A method is not advised if its game time ends further than this from plain `speed * dt`. It
/// would be smooth only because it loses time.
pub const MAX_DRIFT_MS: f64 = 50.0;
/// The game is taken to use a method if the `dt` that the method would move by differs from the one
/// that the game logged by under this share of the game's animation error.
const MAX_MISFIT_SHARE: f64 = 0.1;
/// A method that moves in whole ticks may score well only because they happen to line up with the
/// log's frames. So it is scored again, starting from each of this many later frames.
const LATER_STARTS: usize = 4;
/// The methods that may be advised in place of `steady`. `locked` is left out because it runs at
/// the right speed only at one frame rate, and `fixed` because it is no smoother than `variable`.
const RIVALS_TO_STEADY: [Method; 4] =
    [Method::Blended, Method::Average, Method::FixedRaw, Method::Snapped];

/// A method to change to, and how far it would cut the mean error of the frames that are not long.
#[derive(Clone, Copy, Debug)]
pub struct Recommendation {
    pub method: Method,
    pub from_ms: f64,
    pub to_ms: f64,
    pub has_long_frames: bool,
}

impl Recommendation {
    fn of(method: Method, errors: &StepErrors, measured: &Measurements) -> Self {
        let (from_ms, to_ms) = (measured.steps.now.error_ms, errors.error_ms);
        Self { method, from_ms, to_ms, has_long_frames: measured.classified.has_long_frames() }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Advice {
    pub recommended: Option<Recommendation>,
    /// A method that scores best by luck: started a few frames later, it would gain nothing.
    pub lucky: Option<Method>,
    /// For a game on fixed ticks, the lower error that it would have if it smoothed `dt` first.
    pub smoothed_ticks_ms: Option<f64>,
    /// Whether walkby can tell which method the game uses now, and so what a change would gain.
    pub knows_the_method: bool,
}

impl Advice {
    pub fn choose(measured: &Measurements, findings: &[Finding]) -> Self {
        let advice = Self::best(measured);
        // Working out the game's method is slow, so it is done only if the report will need it.
        let is_needed = advice.recommended.is_some() || findings.iter().any(is_about_frame_times);
        Self { knows_the_method: is_needed && knows_the_method(measured), ..advice }
    }

    /// Smoothing `dt` is never advised for a game that runs too fast or too slow, misses refreshes,
    /// or moves things by the wrong amount for its `dt`, since it cures none of those. A game on
    /// fixed ticks is never told to give them up.
    fn best(measured @ Measurements { classified, steps, .. }: &Measurements) -> Self {
        let mut advice = Self::default();
        let Steps { now, plain, .. } = steps;
        let has_own_steps = measured.stepping == Stepping::OwnSteps;
        let plain_as =
            |method| plain.beats(now).then(|| Recommendation::of(method, plain, measured));
        if let Some(wrong) = measured.wrong_speed {
            let is_sure = wrong.shape == StepShape::IgnoresDt && wrong.odd_motion.is_none();
            return Self { recommended: plain_as(Method::Variable).filter(|_| is_sure), ..advice };
        }
        // Logged moves that come in multiples of one size may be whole pixels and not fixed ticks,
        // and interpolation would not cure that.
        if has_own_steps && (measured.blame.steps.is_some() || steps.has_ticks) {
            return advice;
        }
        if steps.has_ticks && measured.blame.steps == Some(StepFault::WholeTicks) {
            advice.recommended = plain_as(Method::Fixed);
        }
        if measured.misses_refreshes() {
            return advice;
        } else if !steps.has_ticks {
            return best_without_ticks(measured);
        }
        let steady = StepErrors::of(classified, measured.steps_of(Method::Steady, 0));
        let helps = steady.beats(now) && steady.beats(plain);
        Self { smoothed_ticks_ms: helps.then_some(steady.error_ms), ..advice }
    }

    pub fn smooths(&self) -> bool {
        let smooths = |it: Recommendation| !matches!(it.method, Method::Fixed | Method::Variable);
        self.smoothed_ticks_ms.is_some() || self.recommended.is_some_and(smooths)
    }
}

/// Whether one of walkby's methods, fed the log's frame times, gives the steps that the game
/// logged. Fixed ticks are not tried, since rounding to whole pixels gives the very same steps.
fn knows_the_method(measured: &Measurements) -> bool {
    let Measurements { classified, steps, .. } = measured;
    let max_misfit_ms = MAX_MISFIT_SHARE * steps.now.error_ms;
    let fits = |method: Method| {
        let pairs = measured.steps_of(method, 0).zip(steps.steps_s.iter());
        let ordinary = pairs.enumerate().filter(|&(index, _)| classified.is_ordinary(index));
        1e3 * mean(ordinary.map(|(_, (method_s, own_s))| (method_s - own_s).abs())) <= max_misfit_ms
    };
    let methods = [Method::Variable, Method::Steady, Method::Average, Method::Blended];
    measured.stepping != Stepping::OwnSteps
        || steps.are_identical(classified)
        || (!steps.has_ticks && methods.into_iter().any(fits))
}

fn best_without_ticks(measured @ Measurements { classified, steps, .. }: &Measurements) -> Advice {
    let (now, mut choice) = (&steps.now, Advice::default());
    if !now.is_visible() {
        return choice;
    }
    let (steps_of, rate_changes) = (|it| measured.steps_of(it, 0), measured.rate_change.is_some());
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
    // Another method must clearly beat `steady`, which is the safest choice on other machines.
    let beats_steady = |(_, errors): &(Method, StepErrors)| {
        errors.error_ms <= steady.error_ms - VISIBLE_ERROR_MS || errors.beats(&steady)
    };
    ranked.retain(|rival| keeps_time(rival) && beats_steady(rival));
    ranked.sort_by(|(_, a), (_, b)| a.error_ms.total_cmp(&b.error_ms));
    ranked.push((Method::Steady, steady));

    // A method must also be better with the spikes counted, since smoothing can make those worse.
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
        if !is_lucky(measured, method) {
            choice.recommended = Some(Recommendation::of(method, &errors, measured));
            break;
        }
        choice.lucky.get_or_insert(method);
    }
    choice
}

/// Whether a method wins only because its ticks happen to fall in step with the frames that are
/// shown. Starting it a few frames later shifts the ticks, and shows that.
fn is_lucky(measured @ Measurements { classified, .. }: &Measurements, method: Method) -> bool {
    let gains_nothing_from = |first: usize| {
        let steps_s =
            classified.plain_steps_s().take(first).chain(measured.steps_of(method, first));
        !StepErrors::of(classified, steps_s).beats(&measured.steps.now)
    };
    matches!(method, Method::FixedRaw | Method::Snapped)
        && (1..=LATER_STARTS).any(gains_nothing_from)
}

/// Whether a finding is that the frame times vary, by more than the slight jitter of every game.
pub fn is_about_frame_times(finding: &Finding) -> bool {
    matches!(finding.kind(), Kind::Alternating | Kind::UnevenFrames) && !finding.is_slight()
}
