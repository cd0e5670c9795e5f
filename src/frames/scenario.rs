//! Timing faults that people have met in real games, ready to replay.

use clap::ValueEnum;

use super::{Disturbances, Hitch};
use crate::timing::TOLERANCE_S;

const NTSC_HZ: f64 = 59.94;
/// A sleep of 16 ms lasts two ticks of Windows' 15.625 ms timer. A real game also wakes a little
/// late, by a varying amount, so these frames are each a little off that.
const COARSE_SLEEPS_MS: [f64; 5] = [31.29, 31.22, 31.29, 31.22, 31.23];

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
pub enum Scenario {
    /// A 60 Hz display, the clock read up to 1 ms early or late
    ClockNoise,
    /// Frame times repeat 19.09, 15.11, 15.81, 16.63 ms
    Cadence,
    /// A 59.94 Hz display, with logic at 60 Hz
    Ntsc,
    /// A 60 FPS limiter that waits 16 ms
    WholeMsCap,
    /// A 16 ms sleep on a 15.625 ms scheduler tick
    CoarseSleep,
    /// 60 FPS, with a clock that ticks 18.2 times a second
    CoarseTimer,
    /// 60 FPS, with a 100 ms frame every 5 s
    Hitch,
    /// 10 s at 60 FPS, then 20 FPS
    Slowdown,
    /// 60 FPS, with one 60 s frame after 10 s
    Suspend,
}

impl Scenario {
    /// The period of the PC's 18.2 Hz timer, which QB64's `TIMER` still imitates.
    pub const COARSE_TICK_MS: f64 = 54.945;

    pub fn name(self) -> String {
        self.to_possible_value().map(|value| value.get_name().to_owned()).unwrap_or_default()
    }

    /// Gives the length of each frame in turn, from the time that it starts.
    pub fn frame_lengths_s(self) -> impl FnMut(f64) -> f64 {
        let (mut frames, mut has_suspended) = (0, false);
        move |start_s| {
            frames += 1;
            let is_past_10_s = start_s > 10.0 - TOLERANCE_S;
            match self {
                Self::Cadence => [19.09e-3, 15.11e-3, 15.81e-3, 16.63e-3][(frames - 1) % 4],
                Self::Ntsc => 1.0 / NTSC_HZ,
                Self::WholeMsCap => 16e-3,
                Self::CoarseSleep => COARSE_SLEEPS_MS[(frames - 1) % 5] / 1e3,
                Self::Slowdown if is_past_10_s => 1.0 / 20.0,
                Self::Suspend if is_past_10_s && !has_suspended => {
                    has_suspended = true;
                    60.0
                }
                _ => 1.0 / 60.0,
            }
        }
    }

    pub fn disturbances(self) -> Disturbances {
        let none = Disturbances::default();
        match self {
            Self::ClockNoise => Disturbances { clock_noise_ms: Some(1.0), ..none },
            Self::CoarseTimer => {
                Disturbances { timer_resolution_ms: Some(Self::COARSE_TICK_MS), ..none }
            }

            Self::Hitch => {
                Disturbances { hitch: Some(Hitch { length_ms: 100.0, every_s: 5.0 }), ..none }
            }
            _ => none,
        }
    }

    /// The refresh rate of the scenario's monitor, where that is not 60.
    pub fn refresh_hz(self) -> Option<f64> {
        (self == Self::Ntsc).then_some(NTSC_HZ)
    }
}
