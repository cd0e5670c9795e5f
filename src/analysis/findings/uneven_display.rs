//! `uneven-display`: the frames reach the screen more unevenly than the game made them.

use super::{Fault, Finding, Remedy, Words};
use crate::analysis::measure::{FrameFault, Measurements};

#[derive(Clone, Debug, serde::Serialize)]
pub struct UnevenDisplay {
    error_ms: f64,
    change_ms: f64,
    #[serde(skip)]
    is_off_refresh: bool,
    #[serde(skip)]
    is_throttled: bool,
}

pub fn find(measured: &Measurements) -> Option<Finding> {
    measured.blame.frames.filter(|&fault| fault == FrameFault::Display)?;
    let fault = Fault::UnevenDisplay(UnevenDisplay {
        error_ms: measured.steps.plain.error_ms,
        change_ms: measured.change_ms,
        is_off_refresh: measured.off_refresh.is_some(),
        is_throttled: measured.throttled,
    });
    Some(Finding::new(fault, measured.steps.frames_squared_error_ms2()))
}

impl UnevenDisplay {
    pub fn words(&self) -> Words {
        let Self { error_ms, change_ms, .. } = self;
        let seen = format!(
            "The frames reach the screen unevenly. Of {error_ms:.2} ms of error, their times \
             explain only {change_ms:.2} ms."
        );
        let action = if self.is_off_refresh {
            "pace the frames to the display, at the rate that off-refresh gives"
        } else if self.is_throttled {
            "time the frames by the display's refresh and not by a timer, and try full screen"
        } else {
            "turn on vsync, or cap the frame rate at the refresh rate or a whole fraction of it"
        };
        Words::new(seen, Remedy::to(action))
    }
}
