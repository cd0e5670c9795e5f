//! A frame cap on absolute deadlines.

use std::time::{Duration, Instant};

use super::{Sleeper, stepper::positive};

/// Holds a loop to a frame rate.
///
/// Each deadline is one period after the last *deadline*, so waking late costs no rate. A frame
/// that misses by a whole period starts the schedule afresh, so no burst follows a stall.
///
/// ```text
/// deadlines  |         |         |         |              |         |
/// frames     ###.......####......###########################.........###...
///               asleep           a stall                  ^ new schedule
/// ```
///
/// A plain loop calls [`wait`](Self::wait). An event loop that must keep taking input waits in
/// its own way until shortly before [`deadline`](Self::deadline), and calls `wait` for the rest.
///
/// ```
/// use std::time::{Duration, Instant};
///
/// let mut limiter = walkby::timing::FrameLimiter::new(100.0);
/// let start = Instant::now();
/// limiter.start_frame(start);
/// limiter.start_frame(start + Duration::from_millis(13)); // 3 ms late
/// assert_eq!(limiter.deadline(), Some(start + Duration::from_millis(20)));
/// ```
#[derive(Clone, Debug)]
pub struct FrameLimiter {
    period: Duration,
    deadline: Option<Instant>,
    sleeper: Sleeper,
}

impl FrameLimiter {
    /// A limiter whose first frame may start at once.
    ///
    /// # Panics
    /// If `fps` is not a positive, finite number.
    pub fn new(fps: f64) -> Self {
        let period = Duration::from_secs_f64(1.0 / positive("fps", fps));
        Self { period, deadline: None, sleeper: Sleeper::default() }
    }

    /// The time from one deadline to the next.
    pub fn period(&self) -> Duration {
        self.period
    }

    /// When the next frame may start. `None` before the first.
    pub fn deadline(&self) -> Option<Instant> {
        self.deadline
    }

    /// Blocks until the deadline, starts the next frame, and returns when it started.
    pub fn wait(&mut self) -> Instant {
        let now = match self.deadline {
            Some(deadline) => self.sleeper.sleep_until(deadline),
            None => Instant::now(),
        };
        self.start_frame(now);
        now
    }

    /// Sets the next deadline for a frame that starts at `now`, for loops that do their
    /// own waiting.
    pub fn start_frame(&mut self, now: Instant) {
        let on_schedule =
            self.deadline.map(|deadline| deadline + self.period).filter(|next| *next > now);
        self.deadline = Some(on_schedule.unwrap_or(now + self.period));
    }
}
