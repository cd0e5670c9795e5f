//! A game clock that keeps motion smooth, physics repeatable and time true:
//! [`GameClock`](timing::GameClock).
//!
//! ```
//! use std::time::Instant;
//! use walkby::timing::GameClock;
//!
//! # let (physics, animate, draw) = (drop, drop, drop);
//! let mut clock = GameClock::new().with_tick_rate(60.0);
//! let mut last_frame = Instant::now();
//! loop {
//!     let now = Instant::now();
//!     let frame = clock.advance(now - last_frame);
//!     last_frame = now;
//!
//!     for tick in frame.ticks() {
//!         physics(tick);
//!     }
//!     animate(frame.delta());
//!     draw(frame.interpolation());
//! #   break;
//! }
//! ```
//!
//! [`timing`] also has each of the `walkby` program's methods, a frame limiter and an FPS counter.
//! With `default-features = false`, the crate is only that module and depends only on spin_sleep.
#![forbid(unsafe_code)]
#![warn(missing_docs)]

pub mod timing;

// The program. Its own binary, tests and benchmarks use these, and they may change in any release.
#[cfg(feature = "app")]
#[doc(hidden)]
pub mod analysis;
#[cfg(feature = "app")]
#[doc(hidden)]
pub mod cli;
#[cfg(feature = "app")]
mod demo;
#[cfg(feature = "app")]
#[doc(hidden)]
pub mod frames;
#[cfg(feature = "app")]
#[doc(hidden)]
pub mod log;
#[cfg(feature = "app")]
mod output;
#[cfg(feature = "app")]
#[doc(hidden)]
pub mod walk;
