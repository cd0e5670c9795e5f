//! How long a frame must be to count as a spike, in the start-up and in the verdict alike.

const SPIKE_RATIO: f64 = 1.5;
/// At a high frame rate, half a frame more is too little to see.
pub const SPIKE_MARGIN_MS: f64 = 4.0;
/// Keeps a frame that is exactly at a bar from passing it by rounding.
pub const ROUNDING_MS: f64 = 1e-3;

/// The usual frame must be shorter than this for `frame_ms` to be a spike.
pub fn spike_bar_ms(frame_ms: f64, margin_ms: f64) -> f64 {
    (frame_ms / SPIKE_RATIO).min(frame_ms - margin_ms) - ROUNDING_MS
}
