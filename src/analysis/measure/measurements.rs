//! All that is measured of a trace before its findings are named.

use std::borrow::Cow;

use super::{
    AnalysisOptions, Blame, Causes, Class, LongFrames, OddMotion, ScreenFreezes, SortedFrames,
    Split, StepErrors, StepFault, Stepping, Steps, VISIBLE_ERROR_MS, clock_tick, coarse_sleep,
    frame_rates::{self, RateChange},
    frozen_screen, logged_thing, long_frames,
    missed_refreshes::{self, Misses},
    refresh::{self, EvenRate, OffRefresh},
    speed::{self, StepShape, WrongSpeed},
    unevenness::{self, SLIGHT_SHARE},
};
use crate::frames::{
    DisplayTimes, SPIKE_MARGIN_MS, Trace, divides_refresh,
    statistics::{percentile, sampled},
    walk::steps_s,
};

pub struct Measurements<'a> {
    pub trace: &'a Trace,
    pub stepping: Stepping,
    pub sorted: SortedFrames<'a>,
    pub steps: Steps<'a>,
    pub misses: Option<Misses>,
    pub has_a_coarse_sleep: bool,
    /// The freezes of the screen that are spikes, and those that are stalls.
    pub short_freezes: ScreenFreezes,
    pub long_freezes: ScreenFreezes,
    pub long_frames: Option<LongFrames>,
    pub rate_change: Option<RateChange>,
    pub off_refresh: Option<OffRefresh>,
    /// Whether the monitor's rate is known, and the game runs at it or at a whole fraction of it.
    pub divides_refresh: bool,
    /// The rate that a limiter was asked for and the rate that it gives, if it waits whole ms.
    pub whole_ms_limiter_fps: Option<(f64, f64)>,
    /// Vsync or a cap already holds the frame rate.
    pub throttled: bool,
    pub wrong_speed: Option<WrongSpeed>,
    /// The mean change from one frame's time to the next's.
    pub change_ms: f64,
    pub blame: Blame,
    /// Why the logged thing, and not the game, may be to blame for a fault in the steps.
    pub odd_motion: Option<OddMotion>,
}

impl<'a> Measurements<'a> {
    /// `trace` has enough frames to judge.
    pub fn of(trace: &'a Trace, options: &AnalysisOptions) -> Self {
        // Each frame gets one cause, so the surest causes claim their frames first.
        let capped = refresh::capped_off_refresh(trace);
        let mut sorted = SortedFrames::of(trace, trace.is_on_refreshes() && capped.is_none());
        let has_a_coarse_sleep =
            !options.has_vsync && coarse_sleep::claim(&mut sorted, trace.is_simulated());
        let tick = clock_tick::tick_of(&sorted).filter(|_| !has_a_coarse_sleep);
        // A coarse clock makes some frame times a tick longer. It does not change the screen's.
        let certain_tick = tick.filter(|tick| tick.is_certain && !trace.is_on_refreshes());
        let margin_ms = SPIKE_MARGIN_MS.max(certain_tick.map_or(0.0, |tick| 1.5 * tick.ms));
        long_frames::claim(&mut sorted, margin_ms);
        let misses = (capped.is_none() && !has_a_coarse_sleep)
            .then(|| missed_refreshes::claim(trace, options, &mut sorted, tick));
        if certain_tick.is_none() {
            long_frames::claim_catching_up(&mut sorted);
        }
        let [short_freezes, long_freezes] = match trace.display_times {
            DisplayTimes::Logged => frozen_screen::claim(&mut sorted),
            _ => Default::default(),
        };
        let long_frames = options.is_gated.then(|| LongFrames::of(&sorted, margin_ms)).flatten();

        // The rates are those of the frames that are left. A paused game still has its rate.
        let rates = frame_rates::claim(&mut sorted);
        let even_rate = EvenRate::of(&sorted, &rates.usual_frames);
        let refresh_hz = options.refresh_hz.or_else(|| refresh::refresh_shown_hz(trace));
        let whole_ms_limiter_fps = even_rate.and_then(|rate| rate.whole_ms_limiter_fps(options));

        let stepping = Stepping::of(trace, options);
        let steps_s: Cow<[f64]> = match stepping {
            Stepping::OwnSteps => trace.own_steps_s.as_deref().unwrap_or_default().into(),
            Stepping::Method(method) => {
                steps_s(method, options.rules.options, &sorted.times_ms).collect()
            }
        };
        if stepping == Stepping::OwnSteps {
            logged_thing::claim_pauses(&mut sorted, &steps_s);
        }

        // The frames are now sorted, and the rest only reads them.
        let unblamed = Self {
            trace,
            stepping,
            misses: misses.flatten(),
            has_a_coarse_sleep,
            short_freezes,
            long_freezes,
            long_frames,
            rate_change: rates.change,
            off_refresh: capped.or_else(|| even_rate?.off_refresh(refresh_hz?)),
            divides_refresh: refresh_hz
                .is_some_and(|hz| divides_refresh(1e3 / sorted.usual_ms(), hz)),
            whole_ms_limiter_fps,
            throttled: has_a_coarse_sleep
                || whole_ms_limiter_fps.is_some()
                || refresh::has_a_rough_limiter(&sorted)
                || rates.fps.into_iter().any(|fps| refresh::is_throttled(options, fps)),
            wrong_speed: speed::measure(&sorted, &steps_s),
            change_ms: unevenness::change_ms(&sorted),
            steps: Steps::new(stepping, &sorted, steps_s),
            sorted,
            blame: Blame::default(),
            odd_motion: None,
        };
        let blame = Blame::of(&unblamed, tick);
        Self { odd_motion: unblamed.odd_motion_behind(&blame), blame, ..unblamed }
    }

    fn odd_motion_behind(&self, blame: &Blame) -> Option<OddMotion> {
        let is_suspect = self.wrong_speed.is_some() || blame.steps == Some(StepFault::Uneven);
        let speed_is_free = self.wrong_speed.is_none_or(|wrong| wrong.shape == StepShape::Scaled);
        (self.stepping == Stepping::OwnSteps && is_suspect)
            .then(|| logged_thing::odd_motion(&self.sorted, &self.steps.steps_s, speed_is_free))?
    }

    /// Whether the worst frame's error is as big as a spike's, while the mean error is slight.
    pub fn has_a_lone_leap(&self) -> bool {
        let slight_ms = VISIBLE_ERROR_MS.max(SLIGHT_SHARE * self.sorted.usual_ms());
        self.steps.now.has_leap && self.steps.now.error_ms < slight_ms
    }

    pub fn times_explain_the_error(&self) -> bool {
        unevenness::times_explain(self.steps.plain.error_ms, self.change_ms)
    }

    pub fn has_a_fault_in_its_steps(&self) -> bool {
        self.blame.steps.is_some() || self.wrong_speed.is_some()
    }

    pub fn misses_refreshes(&self) -> bool {
        self.misses.is_some() || (self.trace.is_on_refreshes() && self.off_refresh.is_some())
    }

    /// What makes the slowest quarter of the ordinary frames slower than the quicker half. Where the
    /// rate changes, the slowest are those at the lower rate, which says nothing of their unevenness.
    pub fn causes_of_unevenness(&self) -> Causes {
        let sample = sampled(self.sorted.indices_of(Class::Ordinary), self.trace.frames.len());
        let lengths_ms = sample.map(|index| 1e3 * self.trace.frames[index].length_s);
        let split = Split {
            max_quick_ms: percentile(lengths_ms.clone(), 45),
            min_slow_ms: percentile(lengths_ms, 75),
            min_share: 0.25,
        };
        if self.rate_change.is_some() || split.max_quick_ms >= split.min_slow_ms {
            return Causes::default();
        }
        Causes::of_ordinary(self.trace, &self.sorted, split)
    }

    /// The squared error that the frames of one class add to the ordinary ones'.
    pub fn cost_of(&self, claimed: Class) -> f64 {
        let counts = |class| [Class::Ordinary, Class::CatchingUp, claimed].contains(&class);
        let errors = StepErrors::counting(&self.sorted, self.steps.steps_s.iter().copied(), counts);
        errors.squares_ms2 - self.steps.now.squares_ms2
    }

    /// How much of these long frames' time the game's steps leave out for good, if that is most of it.
    pub fn seconds_dropped_from(&self, long: Class) -> Option<f64> {
        let (sorted, steps_s) = (&self.sorted, &self.steps.steps_s);
        let short_by_s = |index: usize| sorted.times_ms[index] / 1e3 - steps_s[index];
        let playing = (0..steps_s.len()).filter(|&index| sorted.classes()[index].must_keep_time());
        let in_them_s: f64 = sorted.indices_of(long).map(short_by_s).sum();
        let lost_s = in_them_s.min(playing.map(short_by_s).sum());
        // Fixed ticks may be up to one tick behind at any time.
        let ordinary_s = sorted.indices_of(Class::Ordinary).map(|index| steps_s[index]);
        (lost_s > ordinary_s.fold(in_them_s / 2.0, f64::max)).then_some(lost_s)
    }
}
