//! Where frames come from, when they do not come from the real clock.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;

use super::{flags::TimingFlags, log_input::LogInput, values::within};
use crate::{
    frames::{MAX_FRAMES, Machine, Origin, Scenario, Trace},
    log::{self, ColumnChoice, LogFlags, Unit},
    output::{is_standard_stream, print_error, printable},
};

/// Long enough for 18 laps, and for `locked` to end one at 5 FPS.
pub const USUAL_SECONDS: f64 = 120.0;

#[derive(Args)]
#[command(next_help_heading = "Frames")]
pub struct InputFlags {
    /// Play a built-in timing fault
    #[arg(long, value_name = "NAME", conflicts_with = "log", ignore_case = true)]
    scenario: Option<Scenario>,
    /// Take a log from PresentMon, OCAT, FrameView, CapFrameX, MangoHud, FRAPS or
    /// walkby, any table, or a game's printed output; - is standard input; compare takes several
    #[arg(long, value_name = "FILE", num_args = 1..)]
    pub log: Vec<PathBuf>,
    /// Which program in the log, by name or process id [default: the busiest]
    #[arg(long, value_name = "NAME", requires = "log")]
    process: Option<String>,
    /// The name of the frame times, or their place on the line from 1; a+b reads two as one
    #[arg(long, value_name = "NAME|N", requires = "log", allow_hyphen_values = true)]
    column: Option<ColumnChoice>,
    /// The values are readings of a clock, and the frame times are their differences
    #[arg(long, requires = "log")]
    timestamps: bool,
    /// The unit of frame times that are written without one [default: by their size, or it asks]
    #[arg(
        long,
        value_name = "s|ms|us|ns",
        requires = "log",
        ignore_case = true,
        hide_possible_values = true
    )]
    unit: Option<Unit>,
    /// Leave out this much of the start of each log [default: compare leaves out the start-up]
    #[arg(long, value_name = "S", requires = "log", allow_hyphen_values = true)]
    #[arg(value_parser = within(0.0, 31_536_000.0))]
    pub skip: Option<f64>,
}

impl InputFlags {
    /// The scenario, or every log, after those of `baseline`. A pipe is read only until it has
    /// given `seconds` of frames.
    pub fn inputs<'a>(
        &'a self,
        baseline: &'a [PathBuf],
        seconds: Option<f64>,
    ) -> Result<Vec<Input<'a>>> {
        let paths = baseline.iter().chain(&self.log);
        let piped = paths.clone().filter(|path| is_standard_stream(path)).count();
        ensure!(piped <= 1, "standard input holds only one log; name a file for the others");
        let flags = LogFlags {
            process: self.process.clone(),
            unit: self.unit,
            column: self.column.clone(),
            is_a_trial: false,
            timestamps: self.timestamps,
            skip_s: self.skip,
            seconds,
        };
        let logs = paths.map(|path| Input::Log(LogInput { path, flags: flags.clone() }));
        Ok(self.scenario.map(Input::Scenario).into_iter().chain(logs).collect())
    }

    pub fn input(&self) -> Result<Option<Input<'_>>> {
        ensure!(
            self.log.len() <= 1,
            "only one log can be played; give one, or use `walkby compare`"
        );
        let mut input = self.inputs(&[], None)?.pop();
        // A log is played whole, start-up and all.
        if let Some(Input::Log(log)) = &mut input {
            log.flags.skip_s.get_or_insert(0.0);
        }
        Ok(input)
    }
}

pub enum Input<'a> {
    Fps(f64),
    Scenario(Scenario),
    Log(LogInput<'a>),
}

impl Input<'_> {
    pub fn name(&self) -> String {
        match self {
            Self::Fps(fps) => format!("{fps} FPS"),
            Self::Scenario(scenario) => scenario.name(),
            Self::Log(log) => log.name(),
        }
    }

    /// A name that is short enough for the window.
    pub fn short_name(&self) -> String {
        match self {
            Self::Fps(_) => format!("simulated {}", self.name()),
            Self::Log(LogInput { path, .. }) if !is_standard_stream(path) => {
                printable(&path.file_name().unwrap_or_default().to_string_lossy())
            }
            _ => self.name(),
        }
    }

    pub fn is_log(&self) -> bool {
        matches!(self, Self::Log(..))
    }

    pub fn monitor_hz(&self) -> Option<f64> {
        if let Self::Scenario(scenario) = self { scenario.refresh_hz() } else { None }
    }

    pub fn check_length(&self, seconds: f64) -> Result<()> {
        if let Self::Fps(fps) = self {
            ensure!(
                fps * seconds <= MAX_FRAMES as f64,
                "{seconds} s at {fps} FPS is over the limit of ten million frames; lower \
                 --fps or the time"
            );
        }
        Ok(())
    }

    /// Loads the trace for the window or `render`. No report will say how a printed log was read,
    /// so that is said here.
    pub fn load_to_play(&self, timing: &TimingFlags, seconds: f64) -> Result<Trace> {
        let (trace, origin) = self.load(timing, seconds)?;
        let read_as = origin.read_as.filter(|_| origin.tool == Some(log::PRINTED_OUTPUT));
        for note in read_as.map(|how| format!("read {how}")).into_iter().chain(origin.notes) {
            print_error(format_args!("{}: {note}", origin.name));
        }
        Ok(trace)
    }

    /// Simulates `seconds` of frames, or reads a whole log. Either is disturbed as the flags say.
    pub fn load(&self, timing: &TimingFlags, seconds: f64) -> Result<(Trace, Origin)> {
        self.check_length(seconds)?;
        let settings = timing.settings();
        let vsync_hz = settings.vsync.then(|| timing.rules(self.monitor_hz()).options.refresh_hz);
        let machine = Machine { disturbances: settings.disturbances, vsync_hz, seed: timing.seed };
        let frames = match self {
            Self::Log(log) => return log.load(machine, timing.vsync_at),
            Self::Fps(fps) => machine.run(seconds, |_| 1.0 / fps)?,
            Self::Scenario(scenario) => {
                let disturbances = machine.disturbances.or(scenario.disturbances());
                Machine { disturbances, ..machine }.run(seconds, scenario.frame_lengths_s())?
            }
        };
        Ok((frames.into(), Origin { name: self.name(), ..Origin::default() }))
    }
}
