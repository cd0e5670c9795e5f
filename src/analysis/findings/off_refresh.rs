//! `off-refresh`: the frame rate is steady, but is not the monitor's rate or a whole fraction of
//! it.

use super::{Fault, Finding, Remedy, Words};
use crate::{
    analysis::measure::Measurements,
    frames::{DisplayTimes, divides_refresh},
    output::rounded,
};

/// A limiter that only sleeps may run this share off the rate that it was set to.
const MAX_LIMITER_ERROR_SHARE: f64 = 0.05;

#[derive(Clone, Debug, serde::Serialize)]
pub struct OffRefresh {
    fps: f64,
    refresh_hz: f64,
    #[serde(skip)]
    is_throttled: bool,
    /// Whether the limiter is set to a good rate, but misses it by waiting whole milliseconds.
    #[serde(skip)]
    is_set_right: bool,
}

pub fn find(measured: &Measurements) -> Option<Finding> {
    let (fps, refresh_hz) = measured.off_refresh.map(|it| (it.fps, it.refresh_hz))?;
    let mut squared_error_ms2 = measured.steps.frames_squared_error_ms2();
    // Some pictures stay for one refresh more than the rest. A log with no display times cannot
    // show that error, so it is estimated from the two rates.
    if measured.trace.display_times == DisplayTimes::Unknown {
        let longer_share = (refresh_hz / fps).fract();
        let variance_ms2 = longer_share * (1.0 - longer_share) * (1e3 / refresh_hz).powi(2);
        squared_error_ms2 = variance_ms2 * measured.trace.frames.len() as f64;
    }
    let is_set_right =
        measured.whole_ms_limiter.is_some_and(|it| divides_refresh(it.asked_fps, refresh_hz));
    let fault = OffRefresh { fps, refresh_hz, is_throttled: measured.throttled, is_set_right };
    Some(Finding::new(Fault::OffRefresh(fault), squared_error_ms2))
}

impl OffRefresh {
    pub fn words(&self) -> Words {
        let Self { fps, refresh_hz, is_throttled, is_set_right } = *self;
        let seen = format!(
            "The game runs at {fps:.1} FPS on a {refresh_hz:.1} Hz monitor, so some frames {}.",
            if fps > refresh_hz { "are never seen whole" } else { "are shown longer than others" }
        );
        let fraction = |refreshes: f64| rounded(refresh_hz / refreshes.max(1.0), 1);
        let above = fraction((refresh_hz / fps).floor());
        let below = fraction((refresh_hz / fps).ceil());
        let rate = if above == below { above.to_string() } else { format!("{above} or {below}") };
        let action = match is_throttled {
            _ if is_set_right => "turn on vsync, or use a limiter that keeps a deadline".to_owned(),
            true => format!("move the game's limit to exactly {rate} FPS"),
            false => format!("turn on vsync, or hold the rate to exactly {rate} FPS"),
        };
        let aside = "On a variable-refresh monitor, though, this rate is right as it is.";
        let is_near =
            [above, below].iter().any(|it| (fps / it - 1.0).abs() < MAX_LIMITER_ERROR_SHARE);
        let drifts = "If it is set there already, use a limiter that keeps a deadline.";
        let remedy =
            Remedy::to(action).and((is_throttled && is_near && !is_set_right).then_some(drifts));
        Words::new(seen, remedy.and((fps < refresh_hz).then_some(aside)))
    }
}
