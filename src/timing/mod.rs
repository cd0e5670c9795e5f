//! A game clock, time-step methods, a frame limiter and an FPS counter, for any game loop.
//!
//! Most games need only [`GameClock`]. The rest is what it is made of, for choosing a method by
//! hand.
//!
//! A [`Stepper`] turns the time that a frame took into an [`Advance`]: a step, how many times to
//! take it, and how far to interpolate. One loop therefore serves every [`Method`]:
//!
//! ```
//! use std::time::Instant;
//! use walkby::timing::{FpsCounter, FrameLimiter, Method, Options, Stepper};
//!
//! let mut stepper = Stepper::new(Method::Steady, Options::default());
//! let mut limiter = FrameLimiter::new(240.0);
//! let mut counter = FpsCounter::default();
//! let (mut previous_x, mut x) = (0.0, 0.0);
//!
//! let mut last_frame = limiter.wait();
//! while x < 10.0 {
//!     let now: Instant = limiter.wait();
//!     let frame_s = (now - last_frame).as_secs_f64();
//!     last_frame = now;
//!     counter.record(frame_s);
//!
//!     let advance = stepper.advance(frame_s);
//!     for _ in 0..advance.count {
//!         previous_x = x;
//!         x += 120.0 * advance.step_s;
//!     }
//!     let drawn_x = advance.interpolate(previous_x, x);
//!     println!("x = {drawn_x:.1} at {:.0} FPS", counter.fps());
//! }
//! ```

mod fps;
mod game_clock;
mod limiter;
mod method;
mod running_mean;
mod sleeper;
mod steady;
mod stepper;
mod thresholds;

pub use fps::FpsCounter;
pub use game_clock::{GameClock, GameFrame};
pub use limiter::FrameLimiter;
pub use method::{Method, UnknownMethod};
pub use sleeper::Sleeper;
pub use stepper::{Advance, MAX_TICKS_PER_FRAME, Options, Stepper, tick_limit_for};
pub use thresholds::{STALL_S, TOLERANCE_S};
