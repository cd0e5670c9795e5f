//! The throttles and disturbances: what a row of the lap table was walked under.

use crate::frames::{Disturbances, Scenario};

/// Everything but the method that can change a lap's time. `None` is off.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Settings {
    pub vsync: bool,
    pub sleep_ms: Option<f64>,
    pub cap_fps: Option<f64>,
    pub max_factor: Option<f64>,
    pub disturbances: Disturbances,
}

impl Settings {
    /// What each key turns on, until a flag or an arrow key gives it another value.
    pub const WHEN_ON: Self = Self {
        vsync: true,
        sleep_ms: Some(10.0),
        // The cap is below 60, so that it has an effect under vsync too.
        cap_fps: Some(30.0),
        max_factor: Some(4.0),
        disturbances: Disturbances {
            load_ms: Some(40.0),
            jitter_ms: Some(8.0),
            hitch: None,
            timer_resolution_ms: Some(Scenario::COARSE_TICK_MS),
            clock_noise_ms: Some(5.0),
        },
    };

    /// Each setting from `self` where it is on, and otherwise from `other`.
    pub fn or(self, other: Self) -> Self {
        Self {
            vsync: self.vsync || other.vsync,
            sleep_ms: self.sleep_ms.or(other.sleep_ms),
            cap_fps: self.cap_fps.or(other.cap_fps),
            max_factor: self.max_factor.or(other.max_factor),
            disturbances: self.disturbances.or(other.disturbances),
        }
    }

    pub fn is_throttled(&self) -> bool {
        self.vsync || self.sleep_ms.is_some() || self.cap_fps.is_some()
    }

    pub fn load_and_sleep_s(&self) -> f64 {
        self.disturbances.load_s() + self.sleep_ms.unwrap_or(0.0) / 1e3
    }

    /// The mean wait after drawing. Jitter works by varying a wait, so it adds one if there is no
    /// cap.
    pub fn mean_wait_s(&self) -> f64 {
        let min_s = if self.cap_fps.is_some() { 0.0 } else { self.disturbances.jitter_s() };
        self.load_and_sleep_s().max(min_s)
    }

    /// A few words for each setting that is on.
    pub fn descriptions(&self) -> impl Iterator<Item = String> {
        let throttles = [
            self.vsync.then(|| "vsync".to_owned()),
            self.sleep_ms.map(|ms| format!("sleep {ms} ms")),
            self.cap_fps.map(|fps| format!("cap {fps}")),
            self.max_factor.map(|factor| format!("factor cap {factor}")),
        ];
        throttles.into_iter().flatten().chain(self.disturbances.descriptions())
    }
}
