//! The faults that can be added to frames on purpose, and the seeded random numbers behind them.

use rand_pcg::{
    Pcg32,
    rand_core::{Rng, SeedableRng},
};

use crate::timing::TOLERANCE_S;

/// Jitter takes at most this share off a frame, so that it stays positive and keeps its mean.
const MAX_JITTER_SHARE: f64 = 0.9;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Disturbances {
    pub load_ms: Option<f64>,
    pub jitter_ms: Option<f64>,
    pub hitch: Option<Hitch>,
    pub timer_resolution_ms: Option<f64>,
    pub clock_noise_ms: Option<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hitch {
    pub length_ms: f64,
    pub every_s: f64,
}

impl Disturbances {
    /// Merges two sets of disturbances. Where both set the same one, `self` wins.
    pub fn or(self, other: Self) -> Self {
        Self {
            load_ms: self.load_ms.or(other.load_ms),
            jitter_ms: self.jitter_ms.or(other.jitter_ms),
            hitch: self.hitch.or(other.hitch),
            timer_resolution_ms: self.timer_resolution_ms.or(other.timer_resolution_ms),
            clock_noise_ms: self.clock_noise_ms.or(other.clock_noise_ms),
        }
    }

    pub fn load_s(&self) -> f64 {
        self.load_ms.unwrap_or(0.0) / 1e3
    }

    pub fn jitter_s(&self) -> f64 {
        self.jitter_ms.unwrap_or(0.0) / 1e3
    }

    pub fn slows_frames(&self) -> bool {
        self.load_ms.is_some() || self.jitter_ms.is_some() || self.hitch.is_some()
    }

    pub fn faults_clock(&self) -> bool {
        self.timer_resolution_ms.is_some() || self.clock_noise_ms.is_some()
    }

    /// `length_s` with jitter, for a `random` number from -1 to 1.
    pub fn jittered_s(&self, length_s: f64, random: f64) -> f64 {
        length_s + random * self.jitter_s().min(MAX_JITTER_SHARE * length_s)
    }

    /// A few words for each disturbance that is on.
    pub fn descriptions(&self) -> impl Iterator<Item = String> {
        let hitch =
            |hitch: Hitch| format!("hitch {} ms every {} s", hitch.length_ms, hitch.every_s);
        [
            self.load_ms.map(|ms| format!("load {ms} ms")),
            self.jitter_ms.map(|ms| format!("jitter {ms} ms")),
            self.hitch.map(hitch),
            self.timer_resolution_ms.map(|ms| format!("timer {ms} ms")),
            self.clock_noise_ms.map(|ms| format!("clock noise {ms} ms")),
        ]
        .into_iter()
        .flatten()
    }
}

/// Decides each frame's jitter, and whether it is a hitch.
#[derive(Clone, Debug)]
pub struct RandomFaults {
    rng: Pcg32,
    hitches_due: f64,
}

impl RandomFaults {
    pub fn new(seed: u64) -> Self {
        Self { rng: Pcg32::seed_from_u64(seed), hitches_due: 0.0 }
    }

    /// A uniform random number from -1 to 1.
    pub fn next_signed(&mut self) -> f64 {
        f64::from(self.rng.next_u32()) / f64::from(u32::MAX) * 2.0 - 1.0
    }

    /// The hitch's length if one is due in the frame that starts at `start_s`, and otherwise 0.
    pub fn hitch_s(&mut self, disturbances: &Disturbances, start_s: f64) -> f64 {
        let Some(hitch) = disturbances.hitch else { return 0.0 };
        let due = ((start_s + TOLERANCE_S) / hitch.every_s).floor();
        let is_new = due > self.hitches_due;
        self.hitches_due = due;
        if is_new { hitch.length_ms / 1e3 } else { 0.0 }
    }
}
