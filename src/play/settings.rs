//! What the user can do, and the throttles and disturbances that it changes.

use crate::trace::{Scenario, Trouble};

const CAP_STEPS_FPS: [f64; 9] = [5.0, 10.0, 15.0, 30.0, 60.0, 120.0, 144.0, 240.0, 1000.0];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    Vsync,
    Sleep,
    Cap,
    RaiseCap,
    LowerCap,
    FactorCap,
    TimeScaling,
    NextMethod,
    NextView,
    Magnify,
    Jump,
    Load,
    Jitter,
    Hitch,
    CoarseTimer,
    ClockNoise,
    Graph,
    Restart,
    Pause,
    Help,
    FullScreen,
    Quit,
}

/// Everything but the method that can change a lap's time. `None` is off.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Settings {
    pub vsync: bool,
    pub sleep_ms: Option<f64>,
    pub cap_fps: Option<f64>,
    pub max_factor: Option<f64>,
    pub trouble: Trouble,
}

impl Settings {
    /// What each key turns on, until a flag or an arrow key gives it another value.
    pub const WHEN_ON: Self = Self {
        vsync: true,
        sleep_ms: Some(10.0),
        // Below 60, so that it shows under vsync too.
        cap_fps: Some(30.0),
        max_factor: Some(4.0),
        trouble: Trouble {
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
            trouble: self.trouble.or(other.trouble),
        }
    }

    pub fn is_throttled(&self) -> bool {
        self.vsync || self.sleep_ms.is_some() || self.cap_fps.is_some()
    }

    /// The settings after `action`, which turns things on at their values in `when_on`.
    pub fn after(mut self, action: Action, when_on: &Self) -> Self {
        let toggle = |setting: &mut Option<f64>, on: Option<f64>| *setting = setting.xor(on);
        let (trouble, on) = (&mut self.trouble, &when_on.trouble);
        let mut caps = CAP_STEPS_FPS.into_iter().map(Some);
        match action {
            Action::Vsync => self.vsync = !self.vsync,
            Action::Sleep => toggle(&mut self.sleep_ms, when_on.sleep_ms),
            Action::Cap => toggle(&mut self.cap_fps, when_on.cap_fps),
            Action::RaiseCap => {
                self.cap_fps = caps.find(|&cap| cap > when_on.cap_fps).unwrap_or(when_on.cap_fps)
            }
            Action::LowerCap => {
                self.cap_fps = caps.rfind(|&cap| cap < when_on.cap_fps).unwrap_or(when_on.cap_fps)
            }
            Action::FactorCap => toggle(&mut self.max_factor, when_on.max_factor),
            Action::Load => toggle(&mut trouble.load_ms, on.load_ms),
            Action::Jitter => toggle(&mut trouble.jitter_ms, on.jitter_ms),
            Action::CoarseTimer => toggle(&mut trouble.timer_resolution_ms, on.timer_resolution_ms),
            Action::ClockNoise => toggle(&mut trouble.clock_noise_ms, on.clock_noise_ms),
            _ => {}
        }
        self
    }

    /// A few words for each setting that is on.
    pub fn descriptions(&self) -> impl Iterator<Item = String> {
        let throttles = [
            self.vsync.then(|| "vsync".to_owned()),
            self.sleep_ms.map(|ms| format!("sleep {ms} ms")),
            self.cap_fps.map(|fps| format!("cap {fps}")),
            self.max_factor.map(|factor| format!("factor cap {factor}")),
        ];
        throttles.into_iter().flatten().chain(self.trouble.descriptions())
    }
}
