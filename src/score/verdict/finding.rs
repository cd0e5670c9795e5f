//! The causes that can be found, each with what was seen. `report/advice.rs` words them.

use clap::ValueEnum;
use serde::Serialize;

/// A smaller error cannot be seen: it is a quarter of a pixel in a pan of 1,000 px/s.
pub const VISIBLE_MS: f64 = 0.25;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, ValueEnum)]
pub enum Kind {
    Spikes,
    Stall,
    Alternating,
    CoarseClock,
    UnevenFrames,
    UnevenDisplay,
    OffRefresh,
    RateChange,
    TickBeat,
    TooShort,
    Sampled,
}

impl Kind {
    pub fn name(self) -> String {
        self.to_possible_value().map(|value| value.get_name().to_owned()).unwrap_or_default()
    }
}

/// The fields' names are JSON keys.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Finding {
    Spikes {
        count: usize,
        period_s: Option<f64>,
        usual_ms: f64,
        worst_ms: f64,
        worst_at_s: f64,
    },
    Stall {
        count: usize,
        worst_ms: f64,
        worst_at_s: f64,
    },
    Alternating {
        short_ms: f64,
        long_ms: f64,
    },
    CoarseClock {
        tick_ms: f64,
    },
    /// `change_ms` is the mean change from one frame's time to the next's.
    UnevenFrames {
        change_ms: f64,
        clock_is_misread: bool,
    },
    UnevenDisplay {
        error_ms: f64,
        change_ms: f64,
    },
    OffRefresh {
        fps: f64,
        refresh_hz: f64,
    },
    /// The figures are of the greatest change.
    RateChange {
        count: usize,
        at_s: f64,
        from_fps: f64,
        to_fps: f64,
    },
    TickBeat {
        error_ms: f64,
        error_without_ms: f64,
    },
    TooShort {
        frames: usize,
    },
    Sampled {
        rows: usize,
    },
}

impl Finding {
    pub fn kind(&self) -> Kind {
        match self {
            Self::Spikes { .. } => Kind::Spikes,
            Self::Stall { .. } => Kind::Stall,
            Self::Alternating { .. } => Kind::Alternating,
            Self::CoarseClock { .. } => Kind::CoarseClock,
            Self::UnevenFrames { .. } => Kind::UnevenFrames,
            Self::UnevenDisplay { .. } => Kind::UnevenDisplay,
            Self::OffRefresh { .. } => Kind::OffRefresh,
            Self::RateChange { .. } => Kind::RateChange,
            Self::TickBeat { .. } => Kind::TickBeat,
            Self::TooShort { .. } => Kind::TooShort,
            Self::Sampled { .. } => Kind::Sampled,
        }
    }
}

/// One frame that a finding is about.
#[derive(Clone, Copy, Debug)]
pub struct Mark {
    pub kind: Kind,
    pub at_s: f64,
    pub frame_ms: f64,
}
