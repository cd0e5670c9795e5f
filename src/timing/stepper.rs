//! Frame time in, advance out: what each method does.

use super::{
    Method, STALL_S, TOLERANCE_S, running_mean::RunningMean, steady::Steady,
    thresholds::finite_or_zero,
};

/// The most ticks in one frame, at tick rates of up to 60 Hz. Time beyond the limit is dropped: if
/// catching up made the next frame longer still, the game would freeze.
pub const MAX_TICKS_PER_FRAME: u32 = 15;

/// A limit that suits any tick rate: [`MAX_TICKS_PER_FRAME`] or 250 ms of ticks, whichever is more.
///
/// ```
/// use walkby::timing::tick_limit_for;
///
/// assert_eq!([20.0, 60.0, 1000.0].map(tick_limit_for), [15, 15, 250]);
/// ```
pub fn tick_limit_for(tick_rate_hz: f64) -> u32 {
    MAX_TICKS_PER_FRAME.max((STALL_S * tick_rate_hz).ceil() as u32)
}

/// The methods' settings. Start from the defaults and change what you need:
///
/// ```
/// let mut options = walkby::timing::Options::default();
/// options.tick_rate_hz = 120.0;
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Options {
    /// The frame rate that the game is designed for. 60, the commonest refresh rate.
    pub base_fps: f64,
    /// How many frames `Blended` and `Average` take the mean of. 60, about a second.
    pub average_frames: usize,
    /// Logic ticks a second, for `Fixed` and `FixedRaw`. 60, one for each base frame.
    pub tick_rate_hz: f64,
    /// The most ticks that `Fixed` and `FixedRaw` run in one frame. The default of 0 stands for
    /// [`tick_limit_for`] the tick rate, since any one number would slow a fast enough rate down.
    pub max_ticks_per_frame: u32,
    /// The monitor's refresh rate, for `Snapped`. 60 unless you ask the monitor.
    pub refresh_hz: f64,
    /// The longest frame time that a method is given, in base frames. Off, because the excess
    /// is never repaid: below `base_fps / max_factor` FPS the game runs slow.
    pub max_factor: Option<f64>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            base_fps: 60.0,
            average_frames: 60,
            tick_rate_hz: 60.0,
            max_ticks_per_frame: 0,
            refresh_hz: 60.0,
            max_factor: None,
        }
    }
}

/// What to do this frame: update the game `count` times by `step_s`, then draw.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Advance {
    /// Game seconds in one update. Never negative.
    pub step_s: f64,
    /// How many updates to run. It is 1 except for the fixed methods.
    pub count: u32,
    /// Where to draw, from the state before the last update (0) to the present one (1).
    pub interpolation: f64,
}

impl Advance {
    fn once(step_s: f64) -> Self {
        Self { step_s, count: 1, interpolation: 1.0 }
    }

    /// The value to draw, given what it was before the last update and what it is now.
    pub fn interpolate(&self, previous: f64, current: f64) -> f64 {
        current - (current - previous) * (1.0 - self.interpolation)
    }

    /// How far the picture is behind the logic, in game seconds.
    pub fn drawing_lag_s(&self) -> f64 {
        self.step_s * (1.0 - self.interpolation)
    }
}

/// One [`Method`] at work, with what it remembers between frames.
///
/// ```
/// use walkby::timing::{Method, Options, Stepper};
///
/// let mut stepper = Stepper::new(Method::Fixed, Options::default());
/// let advance = stepper.advance(2.5 / 60.0);
/// assert_eq!((advance.step_s, advance.count), (1.0 / 60.0, 2));
/// assert!((advance.interpolation - 0.5).abs() < 1e-9);
/// ```
#[derive(Clone, Debug)]
pub struct Stepper {
    state: State,
    base_frame_s: f64,
    max_frame_s: f64,
    started: bool,
}

#[derive(Clone, Debug)]
enum State {
    Locked,
    Variable,
    Blended(RunningMean),
    Average(RunningMean),
    Fixed { ticks: Accumulator, max_ticks: u32, interpolated: bool },
    Snapped(Accumulator),
    Steady(Steady),
}

impl Stepper {
    /// Starts `method` with no history.
    ///
    /// # Panics
    /// If `base_fps`, `max_factor` or a rate or length that `method` uses is not a positive,
    /// finite number. Options that only other methods use are not looked at.
    pub fn new(method: Method, options: Options) -> Self {
        let mean = || RunningMean::new(options.average_frames);
        let state = match method {
            Method::Locked => State::Locked,
            Method::Variable => State::Variable,
            Method::Blended => State::Blended(mean()),
            Method::Average => State::Average(mean()),
            Method::Fixed | Method::FixedRaw => State::Fixed {
                ticks: Accumulator::new(positive("tick_rate_hz", options.tick_rate_hz)),
                max_ticks: match options.max_ticks_per_frame {
                    0 => tick_limit_for(options.tick_rate_hz),
                    max_ticks => max_ticks,
                },
                interpolated: method == Method::Fixed,
            },
            Method::Snapped => {
                State::Snapped(Accumulator::new(positive("refresh_hz", options.refresh_hz)))
            }
            Method::Steady => State::Steady(Steady::default()),
        };
        let base_frame_s = 1.0 / positive("base_fps", options.base_fps);
        let mut stepper = Self { state, base_frame_s, max_frame_s: f64::INFINITY, started: false };
        stepper.set_max_factor(options.max_factor);
        stepper
    }

    /// Changes [`Options::max_factor`] and keeps the method's history.
    ///
    /// # Panics
    /// If the factor is not a positive, finite number.
    pub fn set_max_factor(&mut self, max_factor: Option<f64>) {
        let longest_s = |factor| positive("max_factor", factor) * self.base_frame_s;
        self.max_frame_s = max_factor.map_or(f64::INFINITY, longest_s);
    }

    /// Changes [`Options::refresh_hz`], as when the window moves to another monitor.
    ///
    /// # Panics
    /// If the rate is not a positive, finite number.
    pub fn set_refresh_hz(&mut self, refresh_hz: f64) {
        let on_new_monitor = Accumulator::new(positive("refresh_hz", refresh_hz));
        if let State::Snapped(refreshes) = &mut self.state {
            *refreshes = Accumulator { remainder_s: refreshes.remainder_s, ..on_new_monitor };
        }
    }

    pub(super) fn set_max_ticks_per_frame(&mut self, max_ticks_per_frame: u32) {
        if let State::Fixed { max_ticks, .. } = &mut self.state {
            *max_ticks = max_ticks_per_frame;
        }
    }

    /// Takes the seconds since the last frame started, and says how to advance the game.
    ///
    /// Pass 0 on the very first frame: it moves nothing, and stays out of every mean.
    /// A negative or non-finite time counts as 0.
    pub fn advance(&mut self, frame_s: f64) -> Advance {
        let frame_s = finite_or_zero(frame_s).min(self.max_frame_s);
        let is_first_frame = !self.started && frame_s == 0.0;
        self.started = true;

        match &mut self.state {
            State::Fixed { ticks, max_ticks, interpolated } => {
                let due = ticks.take_periods(frame_s, 0.0);
                let into_next_tick = (ticks.remainder_s * ticks.rate_hz).clamp(0.0, 1.0);
                Advance {
                    step_s: ticks.period_s,
                    count: (due as u32).min(*max_ticks),
                    interpolation: if *interpolated { into_next_tick } else { 1.0 },
                }
            }
            _ if is_first_frame => Advance::once(0.0),
            State::Locked => Advance::once(self.base_frame_s),
            State::Variable => Advance::once(frame_s),
            State::Blended(mean) => Advance::once((frame_s + mean.push(frame_s)) / 2.0),
            State::Average(mean) => Advance::once(mean.push(frame_s)),
            State::Snapped(refreshes) => {
                Advance::once(refreshes.take_periods(frame_s, 0.5) * refreshes.period_s)
            }
            State::Steady(steady) => Advance::once(steady.step_s(frame_s)),
        }
    }

    /// The time since the last tick was due, for the fixed methods; 0 for the others.
    pub fn since_last_tick_s(&self) -> f64 {
        match &self.state {
            State::Fixed { ticks, .. } => ticks.remainder_s,
            _ => 0.0,
        }
    }
}

pub(super) fn positive(name: &str, value: f64) -> f64 {
    assert!(value > 0.0 && value.is_finite(), "{name} must be positive and finite, not {value}");
    value
}

/// This is far more periods than any frame holds. It keeps an absurd frame time from making the
/// sums infinite.
const MAX_PERIODS: f64 = i64::MAX as f64;

/// Hands time out in whole periods, and keeps the rest.
#[derive(Clone, Debug)]
struct Accumulator {
    rate_hz: f64,
    period_s: f64,
    remainder_s: f64,
}

impl Accumulator {
    fn new(rate_hz: f64) -> Self {
        Self { rate_hz, period_s: 1.0 / rate_hz, remainder_s: 0.0 }
    }

    /// A `rounding` of 0 takes only whole periods, and 0.5 takes the nearest number.
    fn take_periods(&mut self, frame_s: f64, rounding: f64) -> f64 {
        self.remainder_s += frame_s;
        let periods = (self.remainder_s + TOLERANCE_S) * self.rate_hz + rounding;
        let periods = periods.floor().clamp(0.0, MAX_PERIODS);
        self.remainder_s -= periods * self.period_s;
        periods
    }
}
