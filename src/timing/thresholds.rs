//! The two lengths of time that every method treats alike.

/// Times this close count as equal. Without it, rounding at exactly 60 FPS gives stray ticks.
pub const TOLERANCE_S: f64 = 1e-6;

/// A longer frame is a stall, such as loading or a debugger, and not a frame rate.
pub const STALL_S: f64 = 0.25;
