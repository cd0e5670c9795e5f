//! The flags that more than one command takes.

use std::path::PathBuf;

use clap::{Args, ValueEnum, builder::PossibleValuesParser};

use super::values::{hertz, milliseconds, unless_zero, within};
use crate::{
    lessons::{LESSONS, Start},
    play::{Request, Settings},
    timing::{Method, Options, tick_limit_for},
    trace::{Hitch, Trouble},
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
    #[arg(value_parser = within(1usize, 1_000_000), default_value_t = Options::default().average_frames)]
    average_frames: usize,
    /// Logic ticks a second, for fixed and fixed-raw
    #[arg(help_heading = "Methods", long, value_name = "HZ", allow_hyphen_values = true)]
    #[arg(value_parser = hertz, default_value_t = Options::default().tick_rate_hz)]
    tick_rate: f64,
    /// The refresh rate for snapped and for vsync [default: the monitor's, else 60]
    #[arg(help_heading = "Methods", long, value_name = "HZ", allow_hyphen_values = true)]
    #[arg(value_parser = hertz)]
    pub refresh: Option<f64>,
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

    /// `monitor_hz` stands in where `--refresh` is not given.
    pub fn rules(&self, monitor_hz: Option<f64>) -> Rules {
        let options = Options {
            base_fps: self.base_fps,
            average_frames: self.average_frames,
            tick_rate_hz: self.tick_rate,
            max_ticks_per_frame: tick_limit_for(self.tick_rate),
            refresh_hz: self.refresh.or(monitor_hz).unwrap_or(Options::default().refresh_hz),
            max_factor: self.max_factor,
        };
        Rules { options, classic: self.classic }
    }

    pub fn settings(&self) -> Settings {
        let trouble = Trouble {
            load_ms: unless_zero(self.load),
            jitter_ms: unless_zero(self.jitter),
            hitch: unless_zero(self.hitch)
                .map(|length_ms| Hitch { length_ms, every_s: self.hitch_every }),
            timer_resolution_ms: self.timer_resolution,
            clock_noise_ms: unless_zero(self.clock_noise),
        };
        Settings {
            vsync: self.vsync == Switch::On,
            max_factor: self.max_factor,
            trouble,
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
        ];
        options.into_iter().flatten().chain(self.settings().descriptions()).collect()
    }
}

#[derive(Args)]
#[command(next_help_heading = "Picture")]
pub struct PictureFlags {
    /// Open a lesson: a timing fault, and its cure
    #[arg(long, value_name = "NAME", value_parser = lesson_names(), ignore_case = true)]
    #[arg(conflicts_with_all = ["race", "scenario", "log"])]
    lesson: Option<String>,
    /// Start the lesson on its cure
    #[arg(long, requires = "lesson")]
    cure: bool,
    /// Switch the lesson between its fault and its cure after this long
    #[arg(long, value_name = "S", requires = "lesson", allow_hyphen_values = true)]
    #[arg(value_parser = within(0.0, 86_400.0))]
    pub cure_at: Option<f64>,
    /// Race the methods side by side; --method picks the lanes
    #[arg(long)]
    race: bool,
    /// Magnify each walker's animation error 20 times
    #[arg(long)]
    magnify: bool,
    /// Show the frame-time graph
    #[arg(long)]
    graph: bool,
    /// Your own walker: a BMP or PNG of six frames in a row
    #[arg(long, value_name = "FILE")]
    pub sheet: Option<PathBuf>,
}

fn lesson_names() -> PossibleValuesParser {
    PossibleValuesParser::new(LESSONS.iter().map(|lesson| lesson.name))
}

impl PictureFlags {
    fn lesson(&self) -> Option<Start> {
        let name = self.lesson.as_ref()?;
        let index = LESSONS.iter().position(|lesson| lesson.name.eq_ignore_ascii_case(name))?;
        Some(Start { index, is_cured: self.cure, switch_after_s: self.cure_at })
    }

    pub fn request(&self, timing: &TimingFlags, monitor_hz: Option<f64>) -> Request {
        let methods = timing.methods();
        Request {
            rules: timing.rules(monitor_hz),
            first_settings: timing.settings(),
            race: self.race || methods.len() > 1,
            methods,
            lesson: self.lesson(),
            magnify: self.magnify,
            graph: self.graph,
            ..Request::default()
        }
    }
}
