//! Asks each kind of finding in turn, so that a frame gets one cause, and then weighs the methods.

use super::{
    Case, Finding, Habit, Kind, Mark,
    clock::{self, LONGEST_FINE_TICK_MS, Tick},
    display,
    evidence::{Class, Evidence},
    finding::VISIBLE_MS,
    levels::{self, Levels},
    long_frames,
    method::{self, Choice, MOST_DRIFT_MS},
    trial::Trial,
    unevenness,
};
use crate::{
    timing::{Method, Options},
    trace::FEWEST_FRAMES,
};

#[derive(Clone, Debug)]
pub struct Verdict {
    pub findings: Vec<Finding>,
    pub marks: Vec<Mark>,
    pub habit: Habit,
    pub throttled: bool,
    /// Of what the game does now, without the marked frames. `None` where it cannot be judged.
    pub error_ms: Option<f64>,
    /// The method to change to, and its error.
    pub recommended: Option<(Method, f64)>,
    /// A method that scores well here only by luck.
    pub lucky: Option<Method>,
    /// For a game on fixed ticks: its error if they were fed `steady`'s step, where that helps.
    pub smoothed_ticks_ms: Option<f64>,
    /// How far the game ends ahead of the clock, if that is more than a method should.
    pub drift_s: Option<f64>,
}

impl Verdict {
    pub fn of(case: &Case) -> Self {
        let frames = case.frames.len();
        let mut evidence = Evidence::new(case.frames);
        let mut verdict = Self {
            findings: Vec::new(),
            marks: Vec::new(),
            habit: case.habit(),
            throttled: false,
            error_ms: None,
            recommended: None,
            lucky: None,
            smoothed_ticks_ms: None,
            drift_s: None,
        };
        if case.is_sampled || frames < FEWEST_FRAMES {
            verdict.throttled = display::is_throttled(case, 1e3 / evidence.usual_ms());
        }
        if case.is_sampled {
            verdict.findings.push(Finding::Sampled { rows: frames });
        } else if frames < FEWEST_FRAMES {
            verdict.findings.push(Finding::TooShort { frames });
        } else {
            let tick = clock::tick_of(&evidence);
            verdict.find_long_frames(&mut evidence, tick);
            verdict.find_the_rate(case, &mut evidence);
            verdict.marks = evidence.marks();
            verdict.judge_ordinary_frames(case, &evidence, tick);
            verdict.findings.sort_by_key(Finding::kind);
        }
        verdict
    }

    pub fn has(&self, kind: Kind) -> bool {
        self.findings.iter().any(|finding| finding.kind() == kind)
    }

    fn find_long_frames(&mut self, evidence: &mut Evidence, tick: Option<Tick>) {
        let tick_margin_ms = tick.filter(|tick| tick.is_certain).map_or(0.0, |tick| 1.5 * tick.ms);
        long_frames::claim(evidence, long_frames::SPIKE_MARGIN_MS.max(tick_margin_ms));
        self.findings.extend(long_frames::spikes(evidence));
        self.findings.extend(long_frames::stall(evidence));
    }

    fn find_the_rate(&mut self, case: &Case, evidence: &mut Evidence) {
        let Levels { rate_change, rates_fps, longest } = levels::find(evidence);
        self.findings.extend(rate_change.or_else(|| {
            let refresh_hz = case.refresh_hz.or_else(|| display::refresh_shown_hz(case.frames))?;
            display::off_refresh(evidence, longest.unwrap_or(0..case.frames.len()), refresh_hz)
        }));
        self.throttled = rates_fps.into_iter().any(|fps| display::is_throttled(case, fps));
    }

    fn judge_ordinary_frames(&mut self, case: &Case, evidence: &Evidence, tick: Option<Tick>) {
        let trial = |method| Trial::of_method(evidence, method, case.options, 0);
        let variable = trial(Method::Variable);
        let now = match (case.own_steps_s, case.uses) {
            (Some(steps_s), _) => Trial::of_steps(evidence, steps_s),
            (None, Method::Variable) => variable,
            (None, method) => trial(method),
        };
        self.error_ms = Some(now.error_ms);

        // What a factor cap loses is no unevenness.
        let uncapped = case.options.max_factor.map_or(variable, |_| {
            Trial::of_method(
                evidence,
                Method::Variable,
                Options { max_factor: None, ..case.options },
                0,
            )
        });
        let is_visible = now.error_ms.min(uncapped.error_ms) >= VISIBLE_MS;
        self.findings.extend(unevenness(evidence, tick, is_visible.then_some(uncapped.error_ms)));
        let has_ticks = method::has_fixed_ticks(case, evidence);
        let tick_beat = method::tick_beat(case, has_ticks, now, variable);
        self.findings.extend(tick_beat);

        self.drift_s = drift_s(case, evidence, now, variable);
        if has_ticks {
            self.recommended = tick_beat.map(|_| (Method::Fixed, variable.error_ms));
            let smoothed_ms = is_visible.then(|| trial(Method::Steady).error_ms);
            self.smoothed_ticks_ms = smoothed_ms.filter(|&ms| method::gains(variable.error_ms, ms));
        } else if !loses_time_to_the_cap(case, variable) {
            let Choice { best, lucky } =
                method::choose(case, evidence, now, variable, self.has(Kind::RateChange));
            self.recommended = best;
            self.lucky = lucky;
        }
    }
}

/// The one cause of the ordinary frames' unevenness. `visible_ms` is `variable`'s error, if it shows.
fn unevenness(evidence: &Evidence, tick: Option<Tick>, visible_ms: Option<f64>) -> Option<Finding> {
    let alternating = unevenness::alternating(evidence);
    // Frames of 12 and 18 ms in turn are also whole ticks of 6 ms, but no clock has those.
    let is_clock =
        |tick: &Tick| tick.is_certain || tick.ms <= LONGEST_FINE_TICK_MS || alternating.is_none();
    tick.filter(is_clock).and_then(|tick| clock::coarse_clock(evidence, tick)).or_else(|| {
        let (error_ms, change_ms) = (visible_ms?, unevenness::change_ms(evidence));
        let found = unevenness::uneven_display(change_ms, error_ms).or(alternating);
        Some(found.unwrap_or_else(|| unevenness::uneven_frames(evidence, change_ms)))
    })
}

/// Under a factor cap that bites on ordinary frames, every method runs slow.
fn loses_time_to_the_cap(case: &Case, variable: Trial) -> bool {
    case.options.max_factor.is_some() && variable.drift_ms < -MOST_DRIFT_MS
}

fn drift_s(case: &Case, evidence: &Evidence, now: Trial, variable: Trial) -> Option<f64> {
    let drift_ms = match case.habit() {
        _ if loses_time_to_the_cap(case, variable) => now.drift_ms,
        Habit::Uses(Method::Locked | Method::Blended | Method::Average) => {
            now.drift_ms - variable.drift_ms
        }
        // A game may rightly drop a long frame's time, or repay it later.
        Habit::OwnSteps
            if evidence
                .classes
                .iter()
                .all(|class| !matches!(class, Class::Spike | Class::Stall)) =>
        {
            now.drift_ms
        }
        Habit::OwnSteps | Habit::Uses(_) => 0.0,
    };
    (drift_ms.abs() > 2.0 * MOST_DRIFT_MS).then_some(drift_ms / 1e3)
}
