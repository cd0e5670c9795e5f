//! A simulated game clock, with the faults of real ones: noise, and a coarse resolution.

use super::{Disturbances, RandomFaults};

/// Added before rounding down to a clock tick, so that floating-point error cannot lose a tick.
const ON_THE_TICK_S: f64 = 1e-9;

#[derive(Clone, Debug)]
pub struct FaultyClock {
    noise: RandomFaults,
    last_reading_s: f64,
}

impl FaultyClock {
    pub fn new(seed: u64) -> Self {
        // The noise has its own seed, so that turning it on does not change the jitter.
        Self { noise: RandomFaults::new(!seed), last_reading_s: f64::NEG_INFINITY }
    }

    /// What the clock reads at `true_s`. A reading is never earlier than the last one.
    pub fn read_s(&mut self, true_s: f64, disturbances: &Disturbances) -> f64 {
        let mut reading_s = true_s;
        if let Some(noise_ms) = disturbances.clock_noise_ms {
            reading_s += self.noise.next_signed() * noise_ms / 1e3;
        }
        if let Some(tick_s) = disturbances.timer_resolution_ms.map(|ms| ms / 1e3) {
            reading_s = ((reading_s + ON_THE_TICK_S) / tick_s).floor() * tick_s;
        }
        self.last_reading_s = self.last_reading_s.max(reading_s);
        self.last_reading_s
    }
}
