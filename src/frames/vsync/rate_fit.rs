//! Finds a monitor's true refresh rate, which is seldom exactly the one that it states.
//!
//! Vsync releases each frame at the same phase of the refresh. So the true rate is the one at which
//! the frames are most in phase.

use std::f64::consts::TAU;

use crate::frames::refresh::true_rates_hz;

const TRIED_RATES: usize = 201;
/// A fitted rate is trusted from this phase coherence, which is 0 for frames that start at random
/// points of the refresh, and 1 for frames that all start at the same point.
const MIN_COHERENCE: f64 = 0.2;

/// Takes one frame at a time, so that no frame of a running game pays for the whole fit.
pub struct RateFit {
    stated_hz: f64,
    /// For each rate that is tried, the sums of the sines and the cosines of the frames' phases.
    sums: [(f64, f64); TRIED_RATES],
    pub frames: usize,
}

impl RateFit {
    pub fn new(stated_hz: f64) -> Self {
        Self { stated_hz, sums: [(0.0, 0.0); TRIED_RATES], frames: 0 }
    }

    pub fn add_frame(&mut self, at_s: f64) {
        self.frames += 1;
        for (hz, sum) in tried_rates_hz(self.stated_hz).zip(&mut self.sums) {
            let (sine, cosine) = (TAU * hz * at_s).sin_cos();
            *sum = (sum.0 + sine, sum.1 + cosine);
        }
    }

    /// A game that never waits for vsync is in phase with no rate, and gets the stated one.
    pub fn rate_hz(&self) -> f64 {
        let coherences = self.sums.iter().map(|sum| f64::hypot(sum.0, sum.1) / self.frames as f64);
        let best =
            tried_rates_hz(self.stated_hz).zip(coherences).max_by(|a, b| a.1.total_cmp(&b.1));
        best.filter(|&(_, coherence)| coherence >= MIN_COHERENCE).map_or(self.stated_hz, |it| it.0)
    }
}

fn tried_rates_hz(stated_hz: f64) -> impl Iterator<Item = f64> {
    let (min_hz, max_hz) = true_rates_hz(stated_hz).into_inner();
    let last_step = (TRIED_RATES - 1) as f64;
    (0..TRIED_RATES).map(move |step| min_hz + (max_hz - min_hz) * step as f64 / last_step)
}
