//! The timing methods and the frame limiter of the `walkby` program, for use in other games.
//! See [`timing`].
//!
//! With `default-features = false`, the crate is only that module and depends only on spin_sleep.
#![forbid(unsafe_code)]
#![warn(missing_docs)]

pub mod timing;

// The program. Its own binary, tests and benchmarks use these, and they may change in any release.
#[cfg(feature = "app")]
#[doc(hidden)]
pub mod commands;
#[cfg(feature = "app")]
mod draw;
#[cfg(feature = "app")]
mod lessons;
#[cfg(feature = "app")]
mod play;
#[cfg(feature = "app")]
mod report;
#[cfg(feature = "app")]
#[doc(hidden)]
pub mod score;
#[cfg(feature = "app")]
mod text;
#[cfg(feature = "app")]
#[doc(hidden)]
pub mod trace;
#[cfg(feature = "app")]
#[doc(hidden)]
pub mod walk;
#[cfg(feature = "app")]
mod window;
