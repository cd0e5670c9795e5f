//! All that is measured of a trace before its findings are named.

use std::sync::OnceLock;

use super::{
    AnalysisOptions, Blame, Causes, Class, ClassifiedFrames, LongFrames, OddMotion, Split,
    StepErrors, StepFault, Stepping, Steps, VISIBLE_ERROR_MS,
    classify::Classification,
    clock_tick::Tick,
    frame_rates::RateChange,
    frozen_screen::Freezes,
    logged_thing,
    missed_refreshes::Misses,
    refresh::{self, OffRefresh, WholeMsLimiter},
    speed::{self, StepShape, WrongSpeed},
    unevenness::{self, SLIGHT_SHARE},
};
use crate::frames::{
    Trace, divides_refresh,
    statistics::{percentile, sampled},
};

pub struct Measurements<'a> {
    pub trace: &'a Trace,
    pub stepping: Stepping,
    pub classified: ClassifiedFrames<'a>,
    pub steps: Steps<'a>,
    pub misses: Option<Misses>,
    pub has_a_coarse_sleep: bool,
    /// The tick of the game's clock, if that seems coarse.
    pub tick: Option<Tick>,
    pub freezes: Freezes,
    /// The long frames that a gate counts. They are measured only if there is a gate.
    pub gated_frames: Option<LongFrames>,
    pub rate_change: Option<RateChange>,
    pub off_refresh: Option<OffRefresh>,
    /// Whether the monitor's rate is known, and the game runs at it or at a whole fraction of it.
    pub divides_refresh: bool,
    pub whole_ms_limiter: Option<WholeMsLimiter>,
    /// Whether vsync or a cap already holds the frame rate.
    pub throttled: bool,
    pub wrong_speed: Option<WrongSpeed>,
    /// The mean change from one frame's time to the next's.
    pub change_ms: f64,
    /// These two are drawn from the fields above, when they are first asked for.
    blame: OnceLock<Blame>,
    odd_motion: OnceLock<Option<OddMotion>>,
}

impl<'a> Measurements<'a> {
    /// `trace` has enough frames to judge.
    pub fn of(trace: &'a Trace, options: &AnalysisOptions) -> Self {
        let Classification {
            classified,
            has_a_coarse_sleep,
            tick,
            capped_off_refresh,
            misses,
            freezes,
            gated_frames,
            rates,
            even_rate,
            steps_s,
        } = Classification::of(trace, options);
        let stepping = Stepping::of(trace, options);
        let refresh_hz = options.refresh_hz.or_else(|| refresh::refresh_shown_hz(trace));
        let whole_ms_limiter = even_rate.and_then(|rate| rate.whole_ms_limiter(options));
        Self {
            trace,
            stepping,
            misses,
            has_a_coarse_sleep,
            tick,
            freezes,
            gated_frames,
            rate_change: rates.change,
            off_refresh: capped_off_refresh.or_else(|| even_rate?.off_refresh(refresh_hz?)),
            divides_refresh: refresh_hz
                .is_some_and(|hz| divides_refresh(1e3 / classified.usual_ms(), hz)),
            whole_ms_limiter,
            throttled: has_a_coarse_sleep
                || whole_ms_limiter.is_some()
                || refresh::has_a_rough_limiter(&classified)
                || rates.fps.into_iter().any(|fps| refresh::is_throttled(options, fps)),
            wrong_speed: speed::measure(&classified, &steps_s),
            change_ms: unevenness::change_ms(&classified),
            steps: Steps::new(stepping, &classified, steps_s),
            classified,
            blame: OnceLock::new(),
            odd_motion: OnceLock::new(),
        }
    }

    pub fn blame(&self) -> &Blame {
        self.blame.get_or_init(|| Blame::of(self))
    }

    /// A movement of the logged object that may explain a fault in the steps, in place of the
    /// game's timing.
    pub fn odd_motion(&self) -> Option<OddMotion> {
        let has_a_fault =
            self.wrong_speed.is_some() || self.blame().steps == Some(StepFault::Uneven);
        if self.stepping != Stepping::OwnSteps || !has_a_fault {
            return None;
        }
        let speed_is_free = self.wrong_speed.is_none_or(|wrong| wrong.shape == StepShape::Scaled);
        *self.odd_motion.get_or_init(|| {
            logged_thing::odd_motion(&self.classified, &self.steps.steps_s, speed_is_free)
        })
    }

    /// Whether the worst frame's error is as big as a spike's, while the mean error is slight.
    pub fn has_a_lone_leap(&self) -> bool {
        let slight_ms = VISIBLE_ERROR_MS.max(SLIGHT_SHARE * self.classified.usual_ms());
        self.steps.now.has_leap && self.steps.now.error_ms < slight_ms
    }

    pub fn times_explain_the_error(&self) -> bool {
        unevenness::times_explain(self.steps.plain.error_ms, self.change_ms)
    }

    pub fn has_a_fault_in_its_steps(&self) -> bool {
        self.blame().steps.is_some() || self.wrong_speed.is_some()
    }

    pub fn misses_refreshes(&self) -> bool {
        self.misses.is_some() || (self.trace.is_on_refreshes() && self.off_refresh.is_some())
    }

    /// What makes the slowest quarter of the ordinary frames slower than the quicker half. Where
    /// the rate changes, the slowest are those at the lower rate, which says nothing of their
    /// unevenness.
    pub fn causes_of_unevenness(&self) -> Causes {
        let sample = sampled(self.classified.indices_of(Class::Ordinary), self.trace.frames.len());
        let lengths_ms = sample.map(|index| 1e3 * self.trace.frames[index].length_s);
        let split = Split {
            max_quick_ms: percentile(lengths_ms.clone(), 45),
            min_slow_ms: percentile(lengths_ms, 75),
            min_share: 0.25,
        };
        if self.rate_change.is_some() || split.max_quick_ms >= split.min_slow_ms {
            return Causes::default();
        }
        Causes::of_ordinary(self.trace, &self.classified, split)
    }

    /// The squared error that the frames of one class add to the ordinary ones'.
    pub fn squared_error_of(&self, added: Class) -> f64 {
        let counts = |class| [Class::Ordinary, Class::CatchingUp, added].contains(&class);
        let errors =
            StepErrors::counting(&self.classified, self.steps.steps_s.iter().copied(), counts);
        errors.squares_ms2 - self.steps.now.squares_ms2
    }

    /// The time that the game drops from the frames of class `long` and never makes up, if that is
    /// most of what their steps fall short by.
    pub fn seconds_dropped_from(&self, long: Class) -> Option<f64> {
        let (classified, steps_s) = (&self.classified, &self.steps.steps_s);
        let short_by_s = |index: usize| classified.times_ms[index] / 1e3 - steps_s[index];
        let playing =
            (0..steps_s.len()).filter(|&index| classified.classes()[index].must_keep_time());
        let in_them_s: f64 = classified.indices_of(long).map(short_by_s).sum();
        let lost_s = in_them_s.min(playing.map(short_by_s).sum());
        // Fixed ticks may be up to one tick behind at any time.
        let ordinary_s = classified.indices_of(Class::Ordinary).map(|index| steps_s[index]);
        (lost_s > ordinary_s.fold(in_them_s / 2.0, f64::max)).then_some(lost_s)
    }
}
