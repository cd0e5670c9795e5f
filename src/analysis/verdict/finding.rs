//! The causes that can be found, each with what was seen. `report/seen.rs` words them.

use clap::ValueEnum;
use serde::Serialize;

use crate::frames::MissingTime;

/// The kinds of finding. Those that explain equally much are listed in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, ValueEnum)]
pub enum Kind {
    WrongSpeed,
    MissingTime,
    MissedRefresh,
    Spikes,
    Stall,
    Alternating,
    CoarseClock,
    UnevenFrames,
    UnevenDisplay,
    OffRefresh,
    RateChange,
    TickBeat,
    UnevenSteps,
    TooShort,
    Sampled,
}

impl Kind {
    pub fn name(self) -> String {
        self.to_possible_value().map(|value| value.get_name().to_owned()).unwrap_or_default()
    }

    /// Whether it says that the log cannot show how smooth the game is.
    pub fn spoils_the_log(self) -> bool {
        matches!(self, Self::TooShort | Self::Sampled | Self::MissingTime)
    }

    /// Whether it explains the error of the ordinary frames.
    pub fn is_unevenness(self) -> bool {
        use Kind::*;
        matches!(self, Alternating | UnevenFrames | UnevenDisplay | TickBeat | UnevenSteps)
    }
}

/// What the steps of a game at the wrong speed look like.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum StepShape {
    Constant,
    /// Each is the frame time, up to a limit.
    Limited,
    /// Each is a whole number of pixels or ticks.
    RoundedDown,
    Scaled,
}

/// Those of the spikes or stalls in which the game's frames were even, and only the screen froze.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ScreenFreezes {
    pub count: usize,
    pub dropped_frames: usize,
}

/// The fields' names are JSON keys.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Finding {
    WrongSpeed {
        speed: f64,
        #[serde(skip)]
        shape: StepShape,
    },
    MissingTime(MissingTime),
    /// `count` is of refreshes. `frames` missed them, and are `share` of all the frames.
    MissedRefresh {
        count: usize,
        share: f64,
        refresh_hz: f64,
        usual_refreshes: usize,
        frames: usize,
        worst_ms: f64,
        worst_at_s: f64,
    },
    Spikes {
        count: usize,
        /// Most are two frames long, or are followed by very short frames.
        #[serde(skip)]
        may_be_waits: bool,
        /// The game time that is lost, if the game's steps do not cover the spikes.
        #[serde(skip)]
        dropped_s: Option<f64>,
        #[serde(skip)]
        on_screen: ScreenFreezes,
        period_s: Option<f64>,
        usual_ms: f64,
        worst_ms: f64,
        worst_at_s: f64,
    },
    Stall {
        count: usize,
        worst_ms: f64,
        worst_at_s: f64,
        #[serde(skip)]
        dt_is_limited: bool,
        #[serde(skip)]
        on_screen: ScreenFreezes,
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
        #[serde(skip)]
        is_slight: bool,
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
        /// The rate falls little by little, and not in one step.
        #[serde(skip)]
        slides_down: bool,
    },
    TickBeat {
        error_ms: f64,
        error_without_ms: f64,
        /// What each of the game's own steps is a multiple of: a tick, or else a pixel.
        #[serde(skip)]
        whole_step_ms: Option<f64>,
    },
    UnevenSteps {
        error_ms: f64,
        error_without_ms: f64,
        backward: usize,
        /// The error of the worst step, and when it came.
        #[serde(skip)]
        worst_ms_at_s: (f64, f64),
    },
    TooShort {
        frames: usize,
        #[serde(skip)]
        seconds: f64,
    },
    Sampled {
        rows: usize,
    },
}

impl Finding {
    /// Whether it is only the jitter that every real game has.
    pub fn is_slight(&self) -> bool {
        matches!(self, Self::UnevenFrames { is_slight: true, .. })
    }

    pub fn kind(&self) -> Kind {
        match self {
            Self::WrongSpeed { .. } => Kind::WrongSpeed,
            Self::MissingTime(_) => Kind::MissingTime,
            Self::MissedRefresh { .. } => Kind::MissedRefresh,
            Self::UnevenSteps { .. } => Kind::UnevenSteps,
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
