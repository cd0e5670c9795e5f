//! All that is measured of a trace before its findings are named. The frames are sorted in turn, so
//! that each gets one cause.

use std::borrow::Cow;

use super::{
    Advice, GameFacts, Stepping,
    evidence::{Class, Evidence},
    frozen_screen::{self, ScreenFreezes},
    logged_thing,
    long_frames::{self, LongFrames},
    step_errors::{StepErrors, VISIBLE_MS},
    steps::Steps,
};
use crate::{
    analysis::findings::{
        coarse_clock::{self, Tick},
        missed_refresh::{self, Misses},
        off_refresh::{self, EvenRate, OffRefresh},
        rate_change::{self, RateChange},
        uneven_frames::{self, SLIGHT_SHARE},
        uneven_steps,
        wrong_speed::{self, WrongSpeed},
    },
    frames::{DisplayTimes, SPIKE_MARGIN_MS, walk::steps_s},
};

pub struct Case<'a> {
    pub game: &'a GameFacts<'a>,
    pub evidence: Evidence<'a>,
    pub steps: Steps<'a>,
    pub misses: Option<Misses>,
    /// The freezes of the screen that are spikes, and those that are stalls.
    pub short_freezes: ScreenFreezes,
    pub long_freezes: ScreenFreezes,
    pub long_frames: Option<LongFrames>,
    pub rate_change: Option<RateChange>,
    pub off_refresh: Option<OffRefresh>,
    /// The rate that a limiter was asked for and the rate that it gives, if it waits whole ms.
    pub whole_ms_limiter_fps: Option<(f64, f64)>,
    /// Vsync or a cap already holds the frame rate.
    pub throttled: bool,
    pub wrong_speed: Option<WrongSpeed>,
    /// The mean change from one frame's time to the next's.
    pub change_ms: f64,
    pub blame: Blame,
    pub advice: Advice,
}

/// Where the error of the ordinary frames comes from: the steps, and the clock or the frames.
#[derive(Default)]
pub struct Blame {
    pub steps: bool,
    pub clock: Option<Tick>,
    pub frames: bool,
}

impl<'a> Case<'a> {
    /// `capped` is a rate under vsync that a cap holds off the refresh.
    pub fn of(game: &'a GameFacts, mut evidence: Evidence<'a>, capped: Option<OffRefresh>) -> Self {
        let tick = coarse_clock::tick_of(&evidence);
        // A coarse clock makes some frame times a tick longer. It does not change the screen's.
        let certain_tick = tick.filter(|tick| tick.is_certain && !game.is_on_refreshes());
        let margin_ms = SPIKE_MARGIN_MS.max(certain_tick.map_or(0.0, |tick| 1.5 * tick.ms));
        long_frames::claim(&mut evidence, margin_ms);
        let misses = capped.is_none().then(|| missed_refresh::claim(game, &mut evidence, tick));
        if certain_tick.is_none() {
            long_frames::claim_catching_up(&mut evidence);
        }
        let [short_freezes, long_freezes] = match game.display_times {
            DisplayTimes::Logged => frozen_screen::claim(&mut evidence),
            _ => Default::default(),
        };
        let long_frames = game.is_gated.then(|| LongFrames::of(&evidence, margin_ms)).flatten();

        let rates = rate_change::claim(&mut evidence);
        let even_rate = EvenRate::of(&evidence, &rates.usual_frames);
        let refresh_hz = game.refresh_hz.or_else(|| off_refresh::refresh_shown_hz(game));
        let whole_ms_limiter_fps = even_rate.and_then(|rate| rate.whole_ms_limiter_fps(game));

        let steps_s: Cow<[f64]> = match game.stepping() {
            Stepping::OwnSteps => game.own_steps_s.unwrap_or_default().into(),
            Stepping::Method(method) => steps_s(method, game.options, &evidence.times_ms).collect(),
        };
        if game.stepping() == Stepping::OwnSteps {
            logged_thing::claim_pauses(&mut evidence, &steps_s);
        }
        let mut case = Self {
            game,
            misses: misses.flatten(),
            short_freezes,
            long_freezes,
            long_frames,
            rate_change: rates.change,
            off_refresh: capped.or_else(|| even_rate?.off_refresh(refresh_hz?)),
            whole_ms_limiter_fps,
            throttled: whole_ms_limiter_fps.is_some()
                || rates.fps.into_iter().any(|fps| off_refresh::is_throttled(game, fps)),
            wrong_speed: wrong_speed::measure(&evidence, &steps_s),
            change_ms: uneven_frames::change_ms(&evidence),
            steps: Steps::new(game, &evidence, steps_s),
            evidence,
            blame: Blame::default(),
            advice: Advice::default(),
        };
        case.lay(case.blame_for_a_visible_error(tick));
        case
    }

    fn lay(&mut self, blame: Blame) {
        self.blame = blame;
        self.advice = Advice::for_the(self);
    }

    fn blame_for_a_visible_error(&self, tick: Option<Tick>) -> Blame {
        let Self { evidence, steps, .. } = self;
        // On the refreshes, a game that is too slow has an error even though its times are even.
        let is_from_misses = self.misses_refreshes() && !self.times_explain_the_error();
        let is_visible =
            steps.now.error_ms.min(steps.plain.error_ms) >= VISIBLE_MS && !is_from_misses;
        let clock = tick.filter(|&tick| coarse_clock::explains_the_times(evidence, tick));
        Blame {
            steps: self.wrong_speed.is_none() && steps.add_error(evidence),
            clock: clock.filter(|_| is_visible || !self.game.is_on_refreshes()),
            frames: is_visible && clock.is_none(),
        }
    }

    /// For an error that can be seen, though it is not clearly the steps' or the frames'.
    pub fn blame_the_likelier_cause(&mut self) {
        let size_ms = |errors: StepErrors| {
            if self.has_a_lone_leap() { errors.worst_ms } else { errors.error_ms }
        };
        let frames = size_ms(self.steps.plain) >= size_ms(self.steps.now) / 2.0;
        self.lay(Blame { steps: !frames, clock: None, frames });
    }

    /// Whether the worst frame's error is as big as a spike's, while the mean error is slight.
    pub fn has_a_lone_leap(&self) -> bool {
        let slight_ms = VISIBLE_MS.max(SLIGHT_SHARE * self.evidence.usual_ms());
        self.steps.now.has_leap && self.steps.now.error_ms < slight_ms
    }

    pub fn times_explain_the_error(&self) -> bool {
        uneven_frames::times_explain(self.steps.plain.error_ms, self.change_ms)
    }

    pub fn has_a_fault_in_its_steps(&self) -> bool {
        self.blame.steps || self.wrong_speed.is_some()
    }

    pub fn misses_refreshes(&self) -> bool {
        self.misses.is_some() || (self.game.is_on_refreshes() && self.off_refresh.is_some())
    }

    /// The squared error that the frames of one class add to the ordinary ones'.
    pub fn cost_of(&self, claimed: Class) -> f64 {
        let counts = |class| [Class::Ordinary, Class::CatchingUp, claimed].contains(&class);
        let errors =
            StepErrors::counting(&self.evidence, self.steps.steps_s.iter().copied(), counts);
        errors.squares_ms2 - self.steps.now.squares_ms2
    }

    /// A sentence on how much of these long frames' time the game's steps leave out for good.
    pub fn loss_in(&self, long: Class) -> Option<String> {
        let (evidence, steps_s) = (&self.evidence, &self.steps.steps_s);
        let short_by_s = |index: usize| evidence.times_ms[index] / 1e3 - steps_s[index];
        let playing =
            (0..steps_s.len()).filter(|&index| evidence.classes()[index].must_keep_time());
        let in_them_s: f64 = evidence.indices_of(long).map(short_by_s).sum();
        let lost_s = in_them_s.min(playing.map(short_by_s).sum());
        // Fixed ticks may be up to one tick behind at any time.
        let ordinary_s = evidence.indices_of(Class::Ordinary).map(|index| steps_s[index]);
        (lost_s > ordinary_s.fold(in_them_s / 2.0, f64::max)).then(|| {
            format!(
                " A limit on dt, or a fixed step, cuts them short, so the game loses {lost_s:.2} s."
            )
        })
    }

    /// Smoothing comes first where it helps, and otherwise the `search` for the cause does.
    pub fn with_smoothing(&self, search: &str) -> String {
        if self.advice.smooths() {
            format!("Smooth dt before you move anything by it. {search}").trim_end().to_owned()
        } else if self.wrong_speed.is_some() || self.misses.is_some() || uneven_steps::applies(self)
        {
            format!("{search} Do not smooth dt until the other finding is cured.")
        } else {
            format!("{search} Smoothing dt would gain little here.")
        }
    }
}
