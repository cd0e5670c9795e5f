//! Frame rates against a monitor's.

/// Rates this close are the same: 59.94 and 60 are.
const SAME_RATE_SHARE: f64 = 0.01;

pub fn is_same_rate(fps: f64, other_fps: f64) -> bool {
    (fps / other_fps - 1.0).abs() <= SAME_RATE_SHARE
}

/// Whether every frame can be shown, each for the same number of refreshes.
pub fn divides_refresh(fps: f64, refresh_hz: f64) -> bool {
    is_same_rate(fps, refresh_hz / (refresh_hz / fps).round().max(1.0))
}
