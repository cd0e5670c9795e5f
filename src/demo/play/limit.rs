//! Which of the throttles and disturbances sets the frame rate.

use super::{Settings, Vsync};

/// With a cap this close to the refresh rate, it is still vsync that sets the frame rate.
const SAME_RATE_RATIO: f64 = 1.01;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Limit {
    Nothing,
    Vsync,
    Sleep,
    Cap,
    Load,
    Jitter,
}

impl Limit {
    pub fn of(settings: &Settings, vsync: Vsync, refresh_hz: f64, drawing_s: f64) -> Self {
        let disturbances = &settings.disturbances;
        let cap_s = settings.cap_fps.map_or(0.0, f64::recip);
        // Under the driver's vsync, the time measured for drawing includes the wait for it.
        let unpaced_s =
            settings.mean_wait_s() + if vsync.display_waits() { 0.0 } else { drawing_s };

        if vsync.is_in_effect() && SAME_RATE_RATIO / refresh_hz >= cap_s.max(unpaced_s) {
            Self::Vsync
        } else if cap_s > unpaced_s {
            Self::Cap
        } else if settings.mean_wait_s() > settings.load_and_sleep_s() {
            Self::Jitter
        } else if disturbances.load_ms > settings.sleep_ms {
            Self::Load
        } else if settings.sleep_ms.is_some() {
            Self::Sleep
        } else {
            Self::Nothing
        }
    }

    pub fn describe(self) -> &'static str {
        match self {
            Self::Nothing => "nothing",
            Self::Vsync => "vsync",
            Self::Sleep => "sleep",
            Self::Cap => "the cap",
            Self::Load => "load",
            Self::Jitter => "jitter",
        }
    }
}
