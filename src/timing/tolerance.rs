//! How close two times must be to count as one.

/// Times this close count as equal. Without it, rounding at exactly 60 FPS gives stray ticks.
pub const TOLERANCE_S: f64 = 1e-6;
