//! The constants and functions that the lessons' code uses, named as any engine names them.

use crate::walk::SPEED_PX_PER_S;

/// How many pixels he walks in a second.
pub const SPEED: f64 = SPEED_PX_PER_S;
/// The length of one tick, in seconds.
pub const TICK: f64 = 1.0 / 60.0;
/// An accumulator starts with this in it. Without it, rounding errors would put off a tick that is
/// due exactly as a frame starts, and leave a whole tick's time in the accumulator.
pub const HEAD_START_S: f64 = 1e-10;

pub fn floor(value: f64) -> f64 {
    value.floor()
}

pub fn ceil(value: f64) -> f64 {
    value.ceil()
}

pub fn round(value: f64) -> f64 {
    value.round()
}

pub fn min(a: f64, b: f64) -> f64 {
    a.min(b)
}

pub fn pow(base: f64, exponent: f64) -> f64 {
    base.powf(exponent)
}

pub fn lerp(from: f64, to: f64, share: f64) -> f64 {
    from + (to - from) * share
}
