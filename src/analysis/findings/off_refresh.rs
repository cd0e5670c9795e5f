//! `off-refresh`: an even frame rate that does not divide the monitor's.

use serde_json::json;

use super::{Finding, Kind};
use crate::{
    analysis::measure::{Measurements, refresh::OffRefresh},
    frames::DisplayTimes,
    output::rounded,
};

pub const KIND: Kind = "off-refresh";
pub fn find(measured: &Measurements) -> Option<Finding> {
    let OffRefresh { fps, refresh_hz } = measured.off_refresh?;
    let seen = format!(
        "The game runs at {fps:.1} FPS on a {refresh_hz:.1} Hz monitor, so some frames {}.",
        if fps > refresh_hz { "are never seen whole" } else { "are shown longer than others" }
    );
    let fraction = |refreshes: f64| rounded(refresh_hz / refreshes.max(1.0), 1);
    let above = fraction((refresh_hz / fps).floor());
    let below = fraction((refresh_hz / fps).ceil());
    let nearest = if above == below { above.to_string() } else { format!("{above} or {below}") };
    let action = match measured.throttled {
        true => "Move the game's limit to exactly",
        false => "Turn on vsync, or hold the rate to exactly",
    };
    let aside = " On a variable-refresh monitor, though, this rate is right as it is.";
    let remedy = format!("{action} {nearest} FPS.{}", if fps < refresh_hz { aside } else { "" });

    let mut squared_error_ms2 = measured.steps.frames_squared_error_ms2();
    // Some pictures stay for one refresh more than the rest. With no display times the log cannot
    // show that error, so it is estimated.
    if measured.trace.display_times == DisplayTimes::Unknown {
        let longer_share = (refresh_hz / fps).fract();
        let variance_ms2 = longer_share * (1.0 - longer_share) * (1e3 / refresh_hz).powi(2);
        squared_error_ms2 = variance_ms2 * measured.trace.frames.len() as f64;
    }
    let figures = json!({"fps": fps, "refresh_hz": refresh_hz});
    Some(Finding { kind: KIND, seen, remedy, figures, squared_error_ms2, ..Finding::default() })
}
