//! The timing methods and the frame limiter of the `walkby` program, for use in other games.
//! See [`timing`].
#![forbid(unsafe_code)]
#![warn(missing_docs)]

pub mod timing;
