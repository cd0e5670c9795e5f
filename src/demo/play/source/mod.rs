//! Where frames come from: the real clock, or a trace.

mod frames;
mod live;
mod pacer;
mod playback;

pub use frames::Source;
pub use live::Live;
pub use playback::Playback;
