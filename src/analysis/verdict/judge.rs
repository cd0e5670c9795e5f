//! Looks for each kind of finding in turn, so that a frame gets one cause, and then weighs the
//! methods.

use std::borrow::Cow;

use super::{
    Caveat, Finding, GameFacts, Kind, LongFrames, Mark, OddMotion, ScreenFreezes, StepShape,
    Stepping, TwoReadings,
    clock::{self, Tick},
    display,
    evidence::{Class, Evidence},
    frozen_screen, logged_thing, long_frames,
    method::{self, Choice, MOST_DRIFT_MS},
    missed_refresh, order, rate_change, speed,
    step_errors::{StepErrors, VISIBLE_MS},
    steps::Steps,
    unevenness,
};
use crate::{
    frames::{DisplayTimes, FEWEST_FRAMES, SPIKE_MARGIN_MS, walk::steps_s},
    timing::Method,
};

/// Just under a second, so that 60 frames at 60 FPS are enough.
const FEWEST_SECONDS: f64 = 0.995;
/// Rounding a step of over a pixel to the nearest pixel cannot speed it up by more than this.
const MOST_ROUNDED_SPEED: f64 = 1.34;

#[derive(Clone, Debug)]
pub struct Verdict {
    pub findings: Vec<Finding>,
    pub marks: Vec<Mark>,
    pub caveats: Vec<Caveat>,
    pub two_readings: Option<TwoReadings>,
    pub stepping: Stepping,
    pub has_display_times: bool,
    /// Vsync or a cap already holds the frame rate.
    pub throttled: bool,
    /// The rate that a limiter was asked for and the rate that it gives, if it waits whole ms.
    pub whole_ms_limiter_fps: Option<(f64, f64)>,
    /// The game's error on its ordinary frames. `None` where the log cannot be judged.
    pub error_ms: Option<f64>,
    /// The game's error with the long frames too. Only pauses are left out.
    pub whole_error_ms: Option<f64>,
    /// The worst frame's error, if it is as big as a spike while the mean error is invisible.
    pub leap_ms: Option<f64>,
    pub fps: f64,
    /// How long the log is, and how much longer its long frames took than usual ones.
    pub seconds: f64,
    pub lost_ms: f64,
    pub long_frames: Option<LongFrames>,
    /// The frames in which the game was paused, in order, and how long they lasted.
    pub paused_frames: Vec<usize>,
    pub paused_s: f64,
    /// Why the logged thing, and not the game, may be to blame for a finding about the steps.
    pub odd_motion: Option<OddMotion>,
    /// The method to change to, and its error.
    pub recommended: Option<(Method, f64)>,
    /// A method that scores well here only by luck.
    pub lucky: Option<Method>,
    /// For a game on fixed ticks: its error if they were fed `steady`'s step, where that helps.
    pub smoothed_ticks_ms: Option<f64>,
    /// How far the game ends ahead of the clock, if that is far and no finding explains it.
    pub drift_s: Option<f64>,
}

impl Verdict {
    pub fn of(game: &GameFacts) -> Self {
        let capped = display::capped_off_refresh(game);
        let mut evidence = Evidence::of(game, game.is_on_refreshes() && capped.is_none());
        let (frames, seconds) =
            (game.frames.len(), game.frames.iter().map(|frame| frame.length_s).sum());
        let mut verdict = Self {
            findings: Vec::new(),
            marks: Vec::new(),
            caveats: Caveat::all_of(game),
            two_readings: None,
            stepping: game.stepping(),
            has_display_times: game.display_times == DisplayTimes::Logged,
            throttled: display::is_throttled(game, 1e3 / evidence.usual_ms()),
            whole_ms_limiter_fps: None,
            error_ms: None,
            whole_error_ms: None,
            leap_ms: None,
            fps: frames as f64 / seconds,
            seconds,
            lost_ms: 0.0,
            long_frames: None,
            paused_frames: Vec::new(),
            paused_s: 0.0,
            odd_motion: None,
            recommended: None,
            lucky: None,
            smoothed_ticks_ms: None,
            drift_s: None,
        };
        if game.is_sampled {
            verdict.findings.push(Finding::Sampled { rows: frames });
            return verdict;
        }
        verdict.findings.extend(game.missing_time.map(Finding::MissingTime));
        if frames >= FEWEST_FRAMES {
            verdict.findings.extend(capped);
            verdict.judge(game, &mut evidence);
        }
        // A fault can show in under a second, but an all-clear cannot be earned in it.
        if frames < FEWEST_FRAMES || (!verdict.has_a_fault() && seconds < FEWEST_SECONDS) {
            verdict.findings.retain(|finding| !finding.is_slight());
            verdict.findings.push(Finding::TooShort { frames, seconds });
            (verdict.error_ms, verdict.whole_error_ms, verdict.recommended) = (None, None, None);
        }
        verdict
    }

    pub fn has(&self, kind: Kind) -> bool {
        self.findings.iter().any(|finding| finding.kind() == kind)
    }

    /// Whether it has a finding that is more than slight.
    pub fn has_a_fault(&self) -> bool {
        self.findings.iter().any(|finding| !finding.is_slight())
    }

    pub fn has_long_frames(&self) -> bool {
        [Kind::Spikes, Kind::Stall, Kind::MissedRefresh].into_iter().any(|kind| self.has(kind))
    }

    pub fn lost_ms_per_s(&self) -> f64 {
        self.lost_ms / self.seconds
    }

    /// Whether equal steps at this speed have only one cause. Others may also come from whole
    /// pixels, or from a limit on `dt`.
    pub fn ignores_dt(&self, speed: f64) -> bool {
        self.stepping == Stepping::Method(Method::Locked) || speed > MOST_ROUNDED_SPEED
    }

    fn misses_refreshes(&self, game: &GameFacts) -> bool {
        self.has(Kind::MissedRefresh) || (game.is_on_refreshes() && self.has(Kind::OffRefresh))
    }

    fn judge(&mut self, game: &GameFacts, evidence: &mut Evidence) {
        let steps_s: Cow<[f64]> = match game.stepping() {
            Stepping::OwnSteps => game.own_steps_s.unwrap_or_default().into(),
            Stepping::Method(method) => steps_s(method, game.options, &evidence.times_ms).collect(),
        };
        let tick = clock::tick_of(evidence);
        let [short_freezes, long_freezes] = self.claim_long_frames(game, evidence, tick);
        self.find_the_rate(game, evidence);
        if self.stepping == Stepping::OwnSteps {
            speed::claim_pauses(evidence, &steps_s);
            self.paused_frames = evidence.indices_of(Class::Paused).collect();
            let paused_ms = self.paused_frames.iter().map(|&index| evidence.times_ms[index]);
            self.paused_s = paused_ms.sum::<f64>() / 1e3;
        }
        self.findings.extend(long_frames::spikes(evidence, &steps_s, short_freezes));
        self.findings.extend(long_frames::stall(evidence, &steps_s, long_freezes));
        (self.marks, self.lost_ms) = (evidence.marks(), evidence.lost_ms());

        let steps = Steps::new(game, evidence, &steps_s);
        let whole = StepErrors::counting(evidence, steps_s.iter().copied(), Class::is_playing);
        (self.error_ms, self.whole_error_ms) = (Some(steps.now.error_ms), Some(whole.error_ms));
        self.find_unevenness(game, evidence, &steps, tick);
        order::worst_first(&mut self.findings, game, evidence, &steps);
        if self.stepping == Stepping::OwnSteps {
            let odd_motion = |finding| logged_thing::odd_motion(finding, evidence, &steps_s);
            self.odd_motion = self.findings.iter().find_map(odd_motion);
            if !self.has(Kind::WrongSpeed) && speed::are_identical(evidence, &steps_s) {
                self.caveats.push(Caveat::IdenticalSteps);
            }
        }
        if self.odd_motion.is_none() {
            self.advise(game, evidence, &steps);
        }

        let drift_ms = steps.now.drift_ms - steps.plain.drift_ms + 1e3 * self.paused_s;
        let is_explained =
            self.has(Kind::WrongSpeed) || self.has_long_frames() || self.odd_motion.is_some();
        let is_far = drift_ms.abs() > 2.0 * MOST_DRIFT_MS;
        self.drift_s = (is_far && !is_explained).then_some(drift_ms / 1e3);
    }

    /// Returns the freezes of the screen that are spikes, and those that are stalls.
    fn claim_long_frames(
        &mut self,
        game: &GameFacts,
        evidence: &mut Evidence,
        tick: Option<Tick>,
    ) -> [ScreenFreezes; 2] {
        // A coarse clock makes some frame times a tick longer. It does not change the screen's.
        let certain_tick = tick.filter(|tick| tick.is_certain && !game.is_on_refreshes());
        let margin_ms = SPIKE_MARGIN_MS.max(certain_tick.map_or(0.0, |tick| 1.5 * tick.ms));
        long_frames::claim(evidence, margin_ms);
        if !self.has(Kind::OffRefresh) {
            self.findings.extend(missed_refresh::claim(game, evidence, tick));
        }
        if certain_tick.is_none() {
            long_frames::claim_catching_up(evidence);
        }
        let freezes = self.has_display_times.then(|| frozen_screen::claim(evidence));
        self.long_frames = game.is_gated.then(|| LongFrames::of(evidence, margin_ms)).flatten();
        freezes.unwrap_or_default()
    }

    fn find_the_rate(&mut self, game: &GameFacts, evidence: &mut Evidence) {
        let rates = rate_change::find(evidence);
        self.findings.extend(rates.change);
        let even_rate = display::EvenRate::of(evidence, &rates.usual_frames);
        let refresh_hz = game.refresh_hz.or_else(|| display::refresh_shown_hz(game));
        let refresh_hz = refresh_hz.filter(|_| !self.has(Kind::OffRefresh));
        self.findings.extend(even_rate.zip(refresh_hz).and_then(|(rate, hz)| rate.off_refresh(hz)));
        self.whole_ms_limiter_fps = even_rate.and_then(|rate| rate.whole_ms_limiter_fps(game));
        self.throttled = self.whole_ms_limiter_fps.is_some()
            || rates.fps.into_iter().any(|fps| display::is_throttled(game, fps));
    }

    /// Blames the error of the ordinary frames on the steps, on the frames, or on both.
    fn find_unevenness(
        &mut self,
        game: &GameFacts,
        evidence: &Evidence,
        steps: &Steps,
        tick: Option<Tick>,
    ) {
        let Steps { now, plain, .. } = *steps;
        let of_the_steps = speed::wrong_speed(evidence, steps.steps_s)
            .or_else(|| steps.add_error(evidence).then(|| steps.finding(evidence)));
        self.findings.extend(of_the_steps);
        let are_frames_visible = now.error_ms.min(plain.error_ms) >= VISIBLE_MS;
        let coarse_clock = tick.and_then(|tick| clock::coarse_clock(evidence, tick));
        let change_ms = unevenness::change_ms(evidence);
        let frames_leap = plain.has_leap || (now.has_leap && of_the_steps.is_none());
        let cause = || unevenness::cause(game, evidence, plain.error_ms, change_ms, frames_leap);
        // On the refreshes, a game that is too slow has an error even though its times are even.
        let is_from_misses =
            self.misses_refreshes(game) && !unevenness::times_explain(plain.error_ms, change_ms);
        if are_frames_visible && !is_from_misses {
            self.findings.push(coarse_clock.unwrap_or_else(cause));
        } else if !game.is_on_refreshes() {
            self.findings.extend(coarse_clock);
        }

        // An all-clear must be earned: whatever is still visible gets the likelier cause.
        let has_leap =
            now.has_leap && now.error_ms < VISIBLE_MS.max(unevenness::slight_ms(evidence));
        if self.findings.is_empty() && now.is_visible() {
            let size_ms =
                |errors: StepErrors| if has_leap { errors.worst_ms } else { errors.error_ms };
            let frames_explain = size_ms(plain) >= size_ms(now) / 2.0;
            self.findings.push(if frames_explain { cause() } else { steps.finding(evidence) });
        }
        let unmarked = self
            .findings
            .iter()
            .filter(|found| !found.is_slight())
            .map(Finding::kind)
            .find(|kind| kind.is_unevenness());
        if let Some(kind) = unmarked.filter(|_| has_leap) {
            self.leap_ms = Some(now.worst_ms);
            self.marks.push(evidence.mark(kind, now.worst_frame));
        }
    }

    /// No smoothing cures a wrong speed, a missed refresh or a fault in the game's own update.
    fn advise(&mut self, game: &GameFacts, evidence: &Evidence, steps: &Steps) {
        let Steps { now, plain, .. } = *steps;
        let plain_helps = plain.beats(&now).then_some(plain.error_ms);
        if let Some(&Finding::WrongSpeed { speed, shape }) = self.findings.first() {
            let ignores_dt = shape == StepShape::Constant && self.ignores_dt(speed);
            self.recommended = plain_helps.filter(|_| ignores_dt).map(|ms| (Method::Variable, ms));
            return;
        }
        if self.has(Kind::UnevenSteps) && self.stepping == Stepping::OwnSteps {
            return;
        }
        if self.has(Kind::TickBeat) && steps.has_ticks {
            // Logged steps may be whole pixels, which no method for ticks would change.
            if self.stepping == Stepping::OwnSteps {
                return;
            }
            self.recommended = plain_helps.map(|ms| (Method::Fixed, ms));
        }
        if self.misses_refreshes(game) {
            return;
        }
        if steps.has_ticks {
            let steady =
                StepErrors::of(evidence, steps_s(Method::Steady, game.options, &evidence.times_ms));
            let helps = steady.beats(&now) && steady.beats(&plain);
            self.smoothed_ticks_ms = helps.then_some(steady.error_ms);
        } else {
            let Choice { best, lucky } =
                method::choose(game, evidence, steps, self.has(Kind::RateChange));
            (self.recommended, self.lucky) = (best, lucky);
        }
    }
}
