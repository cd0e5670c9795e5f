//! Compares a frame rate with a monitor's refresh rate.

use std::ops::RangeInclusive;

pub const COMMON_MONITORS_HZ: [f64; 10] =
    [60.0, 72.0, 75.0, 90.0, 100.0, 120.0, 144.0, 165.0, 240.0, 360.0];
/// Two rates that differ by no more than this share count as the same, as 59.94 and 60 do.
const SAME_RATE_SHARE: f64 = 0.01;
/// A monitor's true rate may be this share off its label: one that runs at 59.79 Hz is sold as 60.
const SOLD_AS_SHARE: f64 = 0.005;

pub fn is_same_rate(fps: f64, other_fps: f64) -> bool {
    (fps / other_fps - 1.0).abs() <= SAME_RATE_SHARE
}

pub fn is_sold_as(true_hz: f64, stated_hz: f64) -> bool {
    (true_hz / stated_hz - 1.0).abs() <= SOLD_AS_SHARE
}

/// The rates that a monitor may truly have. Windows drops the decimals, and shows 59.94 as 59.
pub fn true_rates_hz(stated_hz: f64) -> RangeInclusive<f64> {
    let rounded_down_from_hz = if stated_hz.fract() == 0.0 { stated_hz + 1.0 } else { 0.0 };
    stated_hz * (1.0 - SOLD_AS_SHARE)..=rounded_down_from_hz.max(stated_hz * (1.0 + SOLD_AS_SHARE))
}

/// Whether every frame can be shown, each for the same number of refreshes.
pub fn divides_refresh(fps: f64, refresh_hz: f64) -> bool {
    true_rates_hz(refresh_hz).contains(&(fps * (refresh_hz / fps).round().max(1.0)))
}
