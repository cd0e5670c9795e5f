//! Measures a log or a simulation, and keeps every figure that the findings are then built from.

use std::borrow::Cow;

use super::{
    AnalysisOptions, Blame, Causes, Class, ClassifiedFrames, GatedFrames, OddMotion, Split,
    StepErrors, Stepping, Steps,
    clock_tick::{self, Tick},
    coarse_sleep,
    frame_rates::{self, RateChange},
    frozen_screen::{self, Freezes},
    logged_thing, long_frames,
    missed_refreshes::{self, Misses},
    refresh::{self, EvenRate, OffRefresh, WholeMsLimiter},
    speed::{self, WrongSpeed},
    unevenness::{self, SLIGHT_SHARE},
};
use crate::{
    frames::{
        DisplayTimes, SPIKE_MARGIN_MS, Trace, VISIBLE_ERROR_MS, divides_refresh,
        statistics::{percentile, sampled},
    },
    timing::Method,
    walk::steps_s,
};

/// With a coarse clock, a spike must be this many of its ticks longer than the frames around it,
/// since one tick more is only the clock's rounding.
const MIN_SPIKE_TICKS: f64 = 1.5;

pub struct Measurements<'a> {
    pub trace: &'a Trace,
    pub options: &'a AnalysisOptions,
    pub stepping: Stepping,
    pub classified: ClassifiedFrames<'a>,
    pub steps: Steps<'a>,
    pub misses: Option<Misses>,
    pub has_a_coarse_sleep: bool,
    /// The resolution of the game's clock, if that seems coarse.
    pub tick: Option<Tick>,
    pub freezes: Freezes,
    pub pauses: usize,
    /// The long frames that fail `--fail-on spikes`. They are counted only if a gate is asked for.
    pub gated_frames: Option<GatedFrames>,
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
    pub blame: Blame,
}

impl<'a> Measurements<'a> {
    /// Sorts the frames into classes, such as spikes and pauses, and then measures the rest. A
    /// frame has only one class, so the order of the passes matters. `trace` has 60 frames or more.
    pub fn of(trace: &'a Trace, options: &'a AnalysisOptions) -> Self {
        // With a cap of 50 FPS on a 60 Hz monitor, one picture in five is shown twice, though no
        // frame was slow. So such a game's frames are measured by its own clock, not by the screen.
        let capped_off_refresh = refresh::capped_off_refresh(trace);
        let by_refreshes = trace.is_on_refreshes() && capped_off_refresh.is_none();
        let mut classified = ClassifiedFrames::of(trace, by_refreshes);

        // Oversleeping comes first, since later passes would take it for a coarse clock or spikes.
        let has_a_coarse_sleep = !options.has_vsync && coarse_sleep::classify(&mut classified);
        let tick = clock_tick::tick_of(&classified).filter(|_| !has_a_coarse_sleep);
        let certain_tick = tick.filter(|tick| tick.is_certain && !trace.is_on_refreshes());
        let margin_ms = SPIKE_MARGIN_MS.max(certain_tick.map_or(0.0, |it| MIN_SPIKE_TICKS * it.ms));
        long_frames::classify(&mut classified, margin_ms);
        // If many of the spikes last a whole number of refreshes, they become missed refreshes.
        let misses = match capped_off_refresh.is_none() && !has_a_coarse_sleep {
            true => missed_refreshes::classify(trace, options, &mut classified, tick),
            false => None,
        };
        if certain_tick.is_none() {
            long_frames::classify_catching_up(&mut classified);
        }
        let freezes = match trace.display_times {
            DisplayTimes::Logged => frozen_screen::classify(&mut classified),
            _ => Freezes::default(),
        };
        let gated_frames = options.is_gated.then(|| GatedFrames::of(&classified, margin_ms));
        let rates = frame_rates::classify(&mut classified);
        let even_rate = EvenRate::of(&classified, &rates.at_the_median_rate);
        // Pauses are set aside last, since the frames of a paused game still count for its rate.
        let stepping = Stepping::of(trace, options);
        let (steps_s, pauses) = match stepping {
            Stepping::OwnSteps => {
                let own_steps_s = trace.own_steps_s.as_deref().unwrap_or_default();
                (
                    Cow::Borrowed(own_steps_s),
                    logged_thing::classify_pauses(&mut classified, own_steps_s),
                )
            }
            Stepping::Method(it) => {
                (steps_s(it, options.rules.options, &classified.times_ms).collect(), 0)
            }
        };

        let refresh_hz = options.refresh_hz.or_else(|| refresh::refresh_shown_hz(trace));
        let whole_ms_limiter = even_rate.and_then(|rate| rate.whole_ms_limiter(options));
        let fps = 1e3 / classified.mean_ms();
        let measured = Self {
            trace,
            options,
            stepping,
            misses,
            has_a_coarse_sleep,
            tick,
            freezes,
            pauses,
            gated_frames: gated_frames.flatten(),
            rate_change: rates.change,
            off_refresh: capped_off_refresh.or_else(|| even_rate?.off_refresh(refresh_hz?)),
            divides_refresh: refresh_hz.is_some_and(|hz| divides_refresh(fps, hz)),
            whole_ms_limiter,
            throttled: has_a_coarse_sleep
                || whole_ms_limiter.is_some()
                || refresh::has_a_rough_limiter(&classified)
                || rates.fps.into_iter().any(|fps| refresh::is_throttled(options, fps)),
            wrong_speed: speed::measure(&classified, &steps_s, stepping),
            change_ms: unevenness::change_ms(&classified),
            steps: Steps::new(stepping, &classified, steps_s),
            classified,
            blame: Blame::default(),
        };
        Self { blame: Blame::of(&measured), ..measured }
    }

    /// The game time that `method` would advance by in each frame, if it started at frame `first`.
    pub fn steps_of(&self, method: Method, first: usize) -> impl Iterator<Item = f64> {
        steps_s(method, self.options.rules.options, &self.classified.times_ms[first..])
    }

    /// Whether the logged object turned round, wrapped or changed its speed. If it did, what looks
    /// like a fault in the game's timing may only be that movement.
    pub fn odd_motion(&self) -> Option<OddMotion> {
        self.wrong_speed.map_or(self.blame.odd_motion, |wrong| wrong.odd_motion)
    }

    /// Whether one frame's move is as wrong as a spike would make it, though most moves are right.
    pub fn has_a_lone_leap(&self) -> bool {
        let slight_ms = VISIBLE_ERROR_MS.max(SLIGHT_SHARE * self.classified.mean_ms());
        self.steps.now.has_leap && self.steps.now.error_ms < slight_ms
    }

    pub fn times_explain_the_error(&self) -> bool {
        unevenness::times_explain(self.steps.plain.error_ms, self.change_ms)
    }

    pub fn misses_refreshes(&self) -> bool {
        self.misses.is_some() || (self.trace.is_on_refreshes() && self.off_refresh.is_some())
    }

    /// Which timed parts make the slowest quarter of the frames slower than the quickest half. None
    /// is named if the frame rate changes, since that would explain the change and not the jitter.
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

    /// How much stutter the frames of class `added`, such as spikes, add. Each frame counts by the
    /// square of its error: the game time that it moved on by, minus the time that it was shown
    /// for.
    pub fn squared_error_of(&self, added: Class) -> f64 {
        let counts = |class| [Class::Ordinary, Class::CatchingUp, added].contains(&class);
        let errors =
            StepErrors::counting(&self.classified, self.steps.steps_s.iter().copied(), counts);
        errors.squares_ms2 - self.steps.now.squares_ms2
    }

    /// The game time that is lost for good in the frames of class `long`, as when `dt` is clamped.
    /// It is `None` if the game makes most of that up later, or runs slow in every frame anyway.
    pub fn seconds_dropped_from(&self, long: Class) -> Option<f64> {
        let (classified, steps_s) = (&self.classified, &self.steps.steps_s);
        let short_by_s = |index: usize| classified.times_ms[index] / 1e3 - steps_s[index];
        let playing =
            (0..steps_s.len()).filter(|&index| classified.classes()[index].must_keep_time());
        let in_them_s: f64 = classified.indices_of(long).map(short_by_s).sum();
        let lost_s = in_them_s.min(playing.map(short_by_s).sum());
        // A loss of under one step does not count, since fixed ticks always lag by up to one tick.
        let ordinary_s = classified.indices_of(Class::Ordinary).map(|index| steps_s[index]);
        let is_lost = lost_s > ordinary_s.fold(in_them_s / 2.0, f64::max);
        (is_lost && self.wrong_speed.is_none()).then_some(lost_s)
    }
}
