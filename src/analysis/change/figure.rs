//! The figures that are compared, and how far each must move to count.

use crate::{analysis::measure::RunFigures, frames::VISIBLE_ERROR_MS};

/// A figure that is compared between two builds. Lower is better. Each prints as its JSON key.
#[derive(Clone, Copy, Debug, PartialEq, strum::Display)]
pub enum Figure {
    #[strum(to_string = "error_ms")]
    Error,
    #[strum(to_string = "lost_ms_per_s")]
    LostTime,
    #[strum(to_string = "frame_ms")]
    FrameTime,
    #[strum(to_string = "speed_error_percent")]
    SpeedError,
    /// The worst single jump in the game's movement. It is plain to see, but hardly moves the mean.
    #[strum(to_string = "leap_ms")]
    Leap,
    /// 1 if the frame rate does not divide the monitor's, or else 0. Without display times, that
    /// judder is missing from the error, so it is compared apart.
    #[strum(to_string = "off_refresh")]
    OffRefresh,
    #[strum(to_string = "set_aside_s")]
    SetAside,
}

pub struct Thresholds {
    /// A change matters only if it reaches both this difference and this ratio.
    pub min_difference: f64,
    pub min_ratio: f64,
    /// A change by this ratio is more than noise, even with one run of each build.
    pub big_ratio: f64,
}

impl Figure {
    pub const ALWAYS_SHOWN: [Self; 3] = [Self::Error, Self::LostTime, Self::FrameTime];
    pub const SHOWN_IF_CHANGED: [Self; 4] =
        [Self::SpeedError, Self::Leap, Self::OffRefresh, Self::SetAside];

    /// This figure for `run`. A frame loses time if it is `margin_ms` longer than the run's median.
    pub fn of(self, run: &RunFigures, margin_ms: f64) -> Option<f64> {
        Some(match self {
            Self::Error => run.errors.error_ms,
            Self::LostTime => {
                run.lost_ms(margin_ms).iter().fold(0.0, |sum, ms| sum + ms) / run.seconds
            }
            Self::FrameTime => 1e3 * run.seconds / run.frames as f64,
            Self::SpeedError => 100.0 * run.speed_error,
            Self::Leap => run.leap_ms,
            Self::SetAside => run.set_aside_s,
            Self::OffRefresh => f64::from(run.is_off_refresh?),
        })
    }

    pub fn thresholds(self) -> Thresholds {
        match self {
            // Two runs of one build can differ by a fifth in their error, so a big change is a
            // half.
            Self::Error => {
                Thresholds { min_difference: VISIBLE_ERROR_MS, min_ratio: 1.1, big_ratio: 1.5 }
            }
            // Long frames come by chance, so their total varies the most.
            Self::LostTime => Thresholds { min_difference: 0.2, min_ratio: 1.5, big_ratio: 3.0 },
            Self::FrameTime => Thresholds { min_difference: 0.0, min_ratio: 1.05, big_ratio: 1.25 },
            Self::SpeedError => Thresholds { min_difference: 2.0, min_ratio: 1.5, big_ratio: 1.5 },
            Self::Leap => Thresholds { min_difference: 4.0, min_ratio: 1.5, big_ratio: 3.0 },
            // A game's start-up varies by tenths of a second, with what the disk has cached.
            Self::SetAside => Thresholds { min_difference: 0.5, min_ratio: 1.5, big_ratio: 3.0 },
            Self::OffRefresh => Thresholds { min_difference: 1.0, min_ratio: 1.0, big_ratio: 1.0 },
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Shift {
    Worse,
    Better,
    /// The figure moved by enough to matter, but noise between runs could also explain that.
    #[strum(to_string = "unknown")]
    SeemsWorse,
    #[strum(to_string = "unknown")]
    SeemsBetter,
    Same,
}

/// The median and the range of one figure, over all of one build's runs.
#[derive(Clone, Copy, Debug)]
pub struct Spread {
    pub median: f64,
    pub min: f64,
    pub max: f64,
}

impl Spread {
    /// There must be at least one value.
    pub fn of(values: &[f64]) -> Self {
        let mut values = values.to_vec();
        values.sort_by(f64::total_cmp);
        let last = values.len() - 1;
        // `statistics::percentile` goes by nearest rank, which would pick the better of two runs.
        let median = values[last / 2].midpoint(values[last.div_ceil(2)]);
        Self { median, min: values[0], max: values[last] }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct FigureChange {
    pub figure: Figure,
    pub before: Spread,
    pub after: Spread,
    pub shift: Shift,
}
