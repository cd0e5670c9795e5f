//! Frames and their simulation. A list of frames is a trace.

mod clock;
mod clues;
mod disturbances;
mod error;
mod frame;
mod record;
mod refresh;
mod scenario;
mod simulate;
mod spike;
mod start_up;
pub mod statistics;
mod trace;
mod vsync;

pub use clock::FaultyClock;
pub use clues::{ImpossibleTime, Measure, Message, MissingTime, Part, PartRole};
pub use disturbances::{Disturbances, Hitch, RandomFaults};
pub use error::{ErrorMeter, FrameError, VISIBLE_ERROR_MS, frame_errors};
pub use frame::{Frame, MAX_FRAMES, MIN_FRAMES, frames_of, picture_gaps_s, seconds_in};
pub use record::{FORMAT_VERSION, RECORDING_COLUMNS, Recorder};
pub use refresh::{COMMON_MONITORS_HZ, divides_refresh, is_same_rate, is_sold_as};
pub use scenario::Scenario;
pub use simulate::Machine;
pub use spike::{
    MIN_HITCH_MS, ROUNDING_MS, SPIKE_MARGIN_MS, SPIKE_RATIO, is_hitch, is_spike, spike_margin_ms,
    spike_threshold_ms,
};
pub use start_up::start_up_frames;
pub use trace::{Origin, Trace};
pub use vsync::{DisplayTimes, LivePlacer, place_on_refreshes};
