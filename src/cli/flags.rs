//! The flags for the methods and the disturbances, which every command takes.

use clap::{Args, ValueEnum};

use super::values::{hertz, milliseconds, within, zero_as_off};
use crate::{
    demo::play::Settings,
    frames::{Disturbances, Hitch},
    timing::{Method, Options},
    walk::Rules,
};

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Switch {
    On,
    Off,
}

#[derive(Args)]
pub struct TimingFlags {
    /// locked, variable, blended, average, fixed, fixed-raw, snapped or steady;
    /// several, with commas
    #[arg(help_heading = "Methods", long, value_name = "NAME", value_delimiter = ',')]
    method: Vec<Method>,
    /// Cap the time-based factor; below base FPS / F frames a second, the game runs slow
    #[arg(help_heading = "Methods", long, value_name = "F", allow_hyphen_values = true)]
    #[arg(value_parser = within(0.01, 100_000.0))]
    max_factor: Option<f64>,
    /// The frame rate that the game is designed for, where the factor reads 1
    #[arg(help_heading = "Methods", long, value_name = "N", allow_hyphen_values = true)]
    #[arg(value_parser = hertz, default_value_t = Options::default().base_fps)]
    base_fps: f64,
    /// How many frames blended and average take the mean of
    #[arg(help_heading = "Methods", long, value_name = "N", allow_hyphen_values = true)]
    #[arg(value_parser = within(1usize, 1_000_000))]
    #[arg(default_value_t = Options::default().average_frames)]
    average_frames: usize,
    /// Logic ticks a second, for fixed and fixed-raw
    #[arg(help_heading = "Methods", long, value_name = "HZ", allow_hyphen_values = true)]
    #[arg(value_parser = hertz, default_value_t = Options::default().tick_rate_hz)]
    tick_rate: f64,
    /// The refresh rate for snapped and for vsync [default: the monitor's, else 60]
    #[arg(help_heading = "Methods", long, value_name = "HZ", allow_hyphen_values = true)]
    #[arg(value_parser = hertz)]
    refresh: Option<f64>,
    /// Drop the overshoot at each wrap and time laps by the game's clock, as the 2012 tutorial does
    #[arg(help_heading = "Methods", long)]
    classic: bool,

    /// Wait for the monitor's refresh each frame
    #[arg(
        help_heading = "Throttles",
        long,
        value_name = "on|off",
        default_value = "off",
        ignore_case = true,
        hide_possible_values = true
    )]
    vsync: Switch,
    /// The logged game ran with vsync, on a monitor of this rate; it implies --refresh
    #[arg(help_heading = "Frames", long, value_name = "HZ", allow_hyphen_values = true)]
    #[arg(value_parser = hertz, requires = "log")]
    pub vsync_at: Option<f64>,

    /// Extra work each frame
    #[arg(help_heading = "Disturbances", long, value_name = "MS", allow_hyphen_values = true)]
    #[arg(value_parser = milliseconds)]
    load: Option<f64>,
    /// Frame times vary by up to this much, either way
    #[arg(help_heading = "Disturbances", long, value_name = "MS", allow_hyphen_values = true)]
    #[arg(value_parser = milliseconds)]
    jitter: Option<f64>,
    /// Now and then, a frame takes this long
    #[arg(help_heading = "Disturbances", long, value_name = "MS", allow_hyphen_values = true)]
    #[arg(value_parser = within(0.0, 3_600_000.0))]
    hitch: Option<f64>,
    /// How often a hitch comes
    #[arg(help_heading = "Disturbances", long, value_name = "S", allow_hyphen_values = true)]
    #[arg(value_parser = within(0.001, 86_400.0), default_value_t = 5.0, requires = "hitch")]
    hitch_every: f64,
    /// The game's clock ticks only this often
    #[arg(help_heading = "Disturbances", long, value_name = "MS", allow_hyphen_values = true)]
    #[arg(value_parser = within(1e-6, 10_000.0))]
    timer_resolution: Option<f64>,
    /// The game's clock is read up to this early or late
    #[arg(help_heading = "Disturbances", long, value_name = "MS", allow_hyphen_values = true)]
    #[arg(value_parser = milliseconds)]
    clock_noise: Option<f64>,
    /// The same seed gives the same jitter and noise
    #[arg(help_heading = "Disturbances", long, value_name = "N", allow_hyphen_values = true)]
    #[arg(value_parser = within(0, u64::MAX), default_value_t = 1)]
    pub seed: u64,
}

impl TimingFlags {
    /// Each once, in the order given.
    pub fn methods(&self) -> Vec<Method> {
        let is_new = |&(index, method): &(usize, &Method)| !self.method[..index].contains(method);
        self.method.iter().enumerate().filter(is_new).map(|(_, &method)| method).collect()
    }

    /// The monitor's rate, if a flag gives it.
    pub fn refresh_hz(&self) -> Option<f64> {
        self.refresh.or(self.vsync_at)
    }

    /// `monitor_hz` stands in where `--refresh` is not given.
    pub fn rules(&self, monitor_hz: Option<f64>) -> Rules {
        let options = Options {
            base_fps: self.base_fps,
            average_frames: self.average_frames,
            tick_rate_hz: self.tick_rate,
            refresh_hz: self.refresh_hz().or(monitor_hz).unwrap_or(Options::default().refresh_hz),
            max_factor: self.max_factor,
            ..Options::default()
        };
        Rules { options, classic: self.classic }
    }

    pub fn settings(&self) -> Settings {
        let disturbances = Disturbances {
            load_ms: zero_as_off(self.load),
            jitter_ms: zero_as_off(self.jitter),
            hitch: zero_as_off(self.hitch)
                .map(|length_ms| Hitch { length_ms, every_s: self.hitch_every }),
            timer_resolution_ms: self.timer_resolution,
            clock_noise_ms: zero_as_off(self.clock_noise),
        };
        Settings {
            vsync: self.vsync == Switch::On,
            max_factor: self.max_factor,
            disturbances,
            ..Settings::default()
        }
    }

    /// A few words for each flag that departs from the defaults.
    pub fn conditions(&self) -> Vec<String> {
        let usual = Options::default();
        let options = [
            self.classic.then(|| "classic laps".to_owned()),
            (self.base_fps != usual.base_fps).then(|| format!("base {} FPS", self.base_fps)),
            (self.average_frames != usual.average_frames)
                .then(|| format!("means of {} frames", self.average_frames)),
            (self.tick_rate != usual.tick_rate_hz)
                .then(|| format!("{} ticks a second", self.tick_rate)),
            self.refresh.map(|hz| format!("refresh {hz} Hz")),
            self.vsync_at.map(|hz| format!("vsync at {hz} Hz")),
        ];
        options.into_iter().flatten().chain(self.settings().descriptions()).collect()
    }
}
