//! A clock for a whole game: smoothing, fixed ticks, pause and speed, with safe defaults.

use std::time::Duration;

use super::{Method, Options, STALL_S, Stepper, stepper::positive, tick_limit_for};

const USUAL_FRAME: Duration = Duration::from_nanos(1_000_000_000 / 60);

/// Turns the time that each frame took into game time.
///
/// It reads no clock of its own, so it works wherever you can measure a [`Duration`], a browser
/// included. It allocates nothing, and no frame time makes it panic.
///
/// ```
/// use std::time::Duration;
/// use walkby::timing::GameClock;
///
/// let mut clock = GameClock::new().with_tick_rate(50.0);
/// let frame = clock.advance(Duration::from_millis(50));
/// assert_eq!(frame.delta(), Duration::from_millis(50));
/// assert_eq!(frame.ticks().collect::<Vec<_>>(), [Duration::from_millis(20); 2]);
/// assert!((frame.interpolation() - 0.5).abs() < 1e-6);
///
/// clock.pause();
/// assert_eq!(clock.advance(Duration::from_secs(60)).delta(), Duration::ZERO);
/// ```
#[derive(Clone, Debug)]
pub struct GameClock {
    is_smoothed: bool,
    tick_rate_hz: Option<f64>,
    max_frame: Duration,
    speed: f64,
    is_paused: bool,
    /// No frame has run since the last pause, so the next frame's time may have the pause in it.
    follows_a_pause: bool,
    smoother: Stepper,
    ticker: Option<Stepper>,
    /// The last frame that took any time and had no pause in it.
    last_frame: Option<Duration>,
    elapsed: Duration,
}

/// What one frame is to do. See [`GameClock::advance`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GameFrame {
    delta: Duration,
    tick: Duration,
    ticks: u32,
    interpolation: f64,
}

impl GameFrame {
    /// The game time that passed, for whatever is scaled by time: animation, a camera.
    pub fn delta(&self) -> Duration {
        self.delta
    }

    /// [`delta`](Self::delta) in seconds.
    pub fn delta_s(&self) -> f64 {
        self.delta.as_secs_f64()
    }

    /// [`delta`](Self::delta) in seconds, as the `f32` that most engines take.
    pub fn delta_s_f32(&self) -> f32 {
        self.delta.as_secs_f32()
    }

    /// The length of each tick that is due, for physics. With no tick rate there is one tick, as
    /// long as [`delta`](Self::delta), unless no time passed.
    pub fn ticks(&self) -> impl ExactSizeIterator<Item = Duration> + use<> {
        std::iter::repeat_n(self.tick, self.ticks as usize)
    }

    /// Where to draw, from the state before the last tick (0) to the present one (1).
    pub fn interpolation(&self) -> f64 {
        self.interpolation
    }
}

impl Default for GameClock {
    fn default() -> Self {
        Self::new()
    }
}

impl GameClock {
    /// A running clock that smooths with [`Method::Steady`], has no fixed ticks, and counts a frame
    /// for 250 ms at most.
    pub fn new() -> Self {
        Self {
            is_smoothed: true,
            tick_rate_hz: None,
            max_frame: Duration::from_secs_f64(STALL_S),
            speed: 1.0,
            is_paused: false,
            follows_a_pause: false,
            smoother: Stepper::new(Method::Steady, Options::default()),
            ticker: None,
            last_frame: None,
            elapsed: Duration::ZERO,
        }
    }

    /// Deals game time out in equal ticks as well, so that physics is the same on every machine.
    /// A frame runs at most 15 ticks or 250 ms of them, whichever is more, and drops the rest.
    /// At a [speed](Self::set_speed) over 1, that limit is multiplied by the speed.
    ///
    /// # Panics
    /// If the rate is not a positive, finite number.
    #[must_use]
    pub fn with_tick_rate(self, tick_rate_hz: f64) -> Self {
        Self { tick_rate_hz: Some(positive("tick_rate_hz", tick_rate_hz)), ..self }.after_reset()
    }

    /// Without smoothing, a frame's game time is simply the time that it took.
    #[must_use]
    pub fn with_smoothing(self, is_smoothed: bool) -> Self {
        Self { is_smoothed, ..self }.after_reset()
    }

    /// The most that one frame counts for. The default of 250 ms keeps a debugger or a sleeping
    /// laptop from throwing everything through the walls, and loses no time above 4 FPS.
    #[must_use]
    pub fn with_max_frame(self, max_frame: Duration) -> Self {
        Self { max_frame, ..self }
    }

    fn after_reset(mut self) -> Self {
        self.reset();
        self
    }

    /// Takes the time since the last frame began, and says what this frame is to do.
    pub fn advance(&mut self, elapsed: Duration) -> GameFrame {
        let mut delta = Duration::ZERO;
        if !self.is_paused {
            let frame = self.without_any_pause(elapsed);
            // A frame that was cut to the limit is a stall. The smoother must not see it, or it
            // could take it for a frame rate, or repay it by running fast.
            let step_s = match frame < self.max_frame {
                true => self.smoother.advance(frame.as_secs_f64()).step_s,
                false => frame.as_secs_f64(),
            };
            delta = saturating(step_s.min(self.max_frame.as_secs_f64()) * self.speed);
        }
        self.elapsed = self.elapsed.saturating_add(delta);
        let Some((ticker, tick_rate_hz)) = self.ticker.as_mut().zip(self.tick_rate_hz) else {
            return GameFrame {
                delta,
                tick: delta,
                ticks: u32::from(!delta.is_zero()),
                interpolation: 1.0,
            };
        };
        let max_ticks = f64::from(tick_limit_for(tick_rate_hz)) * self.speed.max(1.0);
        ticker.set_max_ticks_per_frame(max_ticks.ceil() as u32);
        let advance = ticker.advance(delta.as_secs_f64());
        GameFrame {
            delta,
            tick: saturating(advance.step_s),
            ticks: advance.count,
            interpolation: advance.interpolation,
        }
    }

    fn without_any_pause(&mut self, elapsed: Duration) -> Duration {
        let frame = elapsed.min(self.max_frame);
        if !std::mem::take(&mut self.follows_a_pause) {
            self.last_frame = Some(frame).filter(|frame| !frame.is_zero()).or(self.last_frame);
            return frame;
        }
        match self.last_frame {
            Some(last_frame) => frame.min(last_frame),
            None if elapsed > self.max_frame => frame.min(USUAL_FRAME),
            None => frame,
        }
    }

    /// Stops game time. Paused time reaches no mean and no debt, whether or not you go on calling
    /// [`advance`](Self::advance): the first frame after a pause counts for no more than the
    /// last one before it. If there was none, a frame that is over the
    /// [limit](Self::with_max_frame) counts for 1/60 s. So `resume`, `advance` and `pause` step
    /// through a game one ordinary frame at a time.
    pub fn pause(&mut self) {
        self.follows_a_pause = true;
        self.is_paused = true;
    }

    /// Lets game time run again.
    pub fn resume(&mut self) {
        self.is_paused = false;
    }

    /// Whether game time is stopped.
    pub fn is_paused(&self) -> bool {
        self.is_paused
    }

    /// Game seconds in a real second: 0.5 is slow motion. Ticks keep their length, and come less or
    /// more often.
    ///
    /// # Panics
    /// If the speed is negative or not finite.
    pub fn set_speed(&mut self, speed: f64) {
        assert!(
            speed >= 0.0 && speed.is_finite(),
            "speed must be finite and not negative, not {speed}"
        );
        self.speed = speed;
    }

    /// See [`set_speed`](Self::set_speed).
    pub fn speed(&self) -> f64 {
        self.speed
    }

    /// The game time so far.
    pub fn elapsed(&self) -> Duration {
        self.elapsed
    }

    /// Forgets every frame, as for a new level. The settings, the speed and a pause stay.
    pub fn reset(&mut self) {
        let method = if self.is_smoothed { Method::Steady } else { Method::Variable };
        self.smoother = Stepper::new(method, Options::default());
        self.ticker = self.tick_rate_hz.map(|tick_rate_hz| {
            Stepper::new(Method::Fixed, Options { tick_rate_hz, ..Options::default() })
        });
        self.last_frame = None;
        self.elapsed = Duration::ZERO;
    }
}

fn saturating(seconds: f64) -> Duration {
    Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX)
}
