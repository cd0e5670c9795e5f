//! How long a frame must be to count as a spike.
//!
//! A spike is 1.5 times as long as a reference frame, and 4 ms longer. The reference depends on the
//! question:
//!
//! | question | reference | because |
//! |---|---|---|
//! | Is it a finding? | The frames around it. | A new frame rate is another finding. |
//! | Is it start-up? | The median of the later frames. | Its neighbours may be start-up too. |
//! | Does it fail a gate? | The log's quick frames. | More long frames must never turn a failure into a pass. |
//! | Did a build lose time? | Its run's median, with one margin for all the runs. | A slower build must not hide its spikes. |

pub const SPIKE_RATIO: f64 = 1.5;
/// A spike must also be this much longer, since at a high frame rate 1.5 times is too little to
/// see.
pub const SPIKE_MARGIN_MS: f64 = 4.0;
/// Keeps a frame that is exactly at a threshold from passing it by rounding.
pub const ROUNDING_MS: f64 = 1e-3;
pub const MIN_HITCH_MS: f64 = 50.0;

/// How much longer than `reference_ms` a frame must be to count as a spike.
pub fn spike_margin_ms(reference_ms: f64) -> f64 {
    SPIKE_MARGIN_MS.max((SPIKE_RATIO - 1.0) * reference_ms)
}

/// A frame of `frame_ms` is a spike beside any reference frame that is shorter than this.
pub fn spike_threshold_ms(frame_ms: f64, margin_ms: f64) -> f64 {
    (frame_ms / SPIKE_RATIO).min(frame_ms - margin_ms) - ROUNDING_MS
}

pub fn is_spike(frame_ms: f64, reference_ms: f64, margin_ms: f64) -> bool {
    spike_threshold_ms(frame_ms, margin_ms) > reference_ms
}

/// Whether a frame is over 50 ms and over twice the median. The JSON counts such frames as
/// `hitches`.
pub fn is_hitch(frame_ms: f64, median_ms: f64) -> bool {
    frame_ms > MIN_HITCH_MS.max((2.0 * median_ms).round()) + ROUNDING_MS
}
