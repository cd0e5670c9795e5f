//! The times that every method treats alike: the tiny, the huge and the broken.

/// Times this close count as equal. Without it, rounding at exactly 60 FPS gives stray ticks.
pub const TOLERANCE_S: f64 = 1e-6;

/// A longer frame is a stall, such as loading or a debugger, and not a frame rate.
pub const STALL_S: f64 = 0.25;

/// Gives 0 in place of a negative or non-finite value, which would spoil every sum that it entered.
pub(super) fn finite_or_zero(value: f64) -> f64 {
    if value > 0.0 && value.is_finite() { value } else { 0.0 }
}
