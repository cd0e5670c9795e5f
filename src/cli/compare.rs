//! `walkby compare`: score the methods with no display and no waiting.

use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use clap::Args;
use itertools::Itertools;

use super::{
    flags::TimingFlags,
    gate::GateFlags,
    input::{Input, InputFlags, USUAL_SECONDS},
    values,
};
use crate::{
    analysis::{AnalysedRun, AnalysisOptions, Report},
    frames::DisplayTimes,
    output::{Outputs, warn},
    timing::Method,
};

/// The tutorial's own rates, and the common ones between them.
const USUAL_RATES_FPS: [f64; 7] = [5.0, 15.0, 30.0, 60.0, 144.0, 350.0, 1040.0];
const MAX_RATES: usize = 1000;

const EXAMPLES: &str = "\
Examples:
  walkby compare                                  Walk-by times from 5 to 1040 FPS
  walkby compare --fps 60 --jitter 4              Stutter and drift on an uneven machine
  walkby compare --scenario slowdown --plot slowdown.svg
  walkby compare --log game.txt                   Why your own game stutters
  ./game | walkby compare --log -                 The same with no file; Ctrl-C gives the report
  walkby compare --log game.txt --vsync-at 60     The same, if it ran with vsync at 60 Hz
  walkby compare --log before.txt --log after.txt Whether the fix worked
  walkby compare --log game.txt --fail-on any     A gate for CI
  walkby compare --baseline old*.txt --log new*.txt --fail-on worse
                                                  A gate that knows a runner's noise";

/// Name the cause of the stutter in your game's frame-time log, or score methods on a simulation
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct CompareCommand {
    /// Simulate these frame rates; one gives every score [default: 5,15,30,60,144,350,1040]
    #[arg(
        help_heading = "Frames",
        long,
        value_name = "N,N",
        value_delimiter = ',',
        allow_hyphen_values = true
    )]
    #[arg(value_parser = values::fps, conflicts_with_all = ["scenario", "log"])]
    fps: Vec<f64>,
    #[command(flatten)]
    input: InputFlags,
    /// Runs of the old build; every --log is then a run of the new one
    #[arg(help_heading = "Frames", long, value_name = "FILE", num_args = 1.., requires = "log")]
    baseline: Vec<PathBuf>,
    /// How much to score, up to ten million frames [default: 120, or the whole log]
    #[arg(help_heading = "Frames", long, value_name = "S", allow_hyphen_values = true)]
    #[arg(value_parser = values::seconds)]
    seconds: Option<f64>,
    /// The method that your game uses now, for a log with no step; or one for each log or build,
    /// with commas [default: variable]
    #[arg(help_heading = "Methods", long, value_name = "NAME", value_delimiter = ',')]
    uses: Vec<Method>,
    #[command(flatten)]
    timing: TimingFlags,
    #[command(flatten)]
    gate: GateFlags,

    /// Save the scores as JSON; for any export, - is standard output
    #[arg(help_heading = "Exports", long, value_name = "FILE")]
    export_json: Option<PathBuf>,
    /// Save the scores as CSV
    #[arg(help_heading = "Exports", long, value_name = "FILE")]
    export_csv: Option<PathBuf>,
    /// Save the report as Markdown
    #[arg(help_heading = "Exports", long, value_name = "FILE")]
    export_markdown: Option<PathBuf>,
    /// Draw the frame times, findings and errors, or walk-by time against FPS
    #[arg(help_heading = "Exports", long, value_name = "FILE.svg")]
    plot: Option<PathBuf>,
}

impl CompareCommand {
    pub fn run(self) -> Result<()> {
        let extension = self.plot.as_ref().and_then(|path| path.extension());
        ensure!(
            extension.is_none_or(|extension| extension.eq_ignore_ascii_case("svg")),
            "--plot draws only SVG; name the file .svg"
        );
        let mut outputs = Outputs::protecting_inputs(self.baseline.iter().chain(&self.input.log));
        self.gate.check_for_something_to_compare(self.baseline.len() + self.input.log.len())?;
        type Export = fn(&Report) -> Result<String>;
        let exports: [(_, Export); 4] = [
            (outputs.check(&self.export_json)?, Report::json),
            (outputs.check(&self.export_csv)?, Report::csv),
            (outputs.check(&self.export_markdown)?, |report| Ok(report.markdown())),
            (outputs.check(&self.plot)?, Report::svg),
        ];

        let inputs = self.inputs()?;
        let keeps_timeline = self.plot.is_some() && (inputs.len() == 1 || inputs[0].is_log());
        let runs = inputs.iter().zip(self.uses(inputs.len())?);
        let mut conditions = self.timing.conditions();
        conditions.extend(self.input.skip.map(|skip_s| format!("the first {skip_s} s skipped")));
        let runs = runs.map(|(input, uses)| self.score(input, uses, keeps_timeline));
        let has_chosen_methods = !self.timing.methods().is_empty();
        let report = Report::new(
            runs.collect::<Result<_>>()?,
            self.baseline.len(),
            conditions,
            has_chosen_methods,
        );

        for (output, export) in exports {
            if let Some(output) = output {
                output.write(export(&report)?.as_bytes())?;
            }
        }
        outputs.say(&report.text())?;
        Ok(self.gate.check(&report)?)
    }

    fn score(
        &self,
        input: &Input,
        uses: Option<Method>,
        keeps_timeline: bool,
    ) -> Result<AnalysedRun> {
        let timing = &self.timing;
        let (trace, origin) = input.load(timing, self.seconds.unwrap_or(USUAL_SECONDS))?;
        if uses.is_some() && trace.own_steps_s.is_some() {
            warn(format_args!("{}: --uses has no effect, because it has steps", origin.name));
        }
        // In a log with no display times, `DisplayTimes::Vsync` says whether vsync really held.
        let had_vsync = timing.vsync_at.is_some() && trace.display_times != DisplayTimes::Unknown;
        let options = AnalysisOptions {
            rules: timing.rules(input.monitor_hz()),
            uses,
            refresh_hz: timing.refresh_hz().or(input.monitor_hz()),
            has_vsync: timing.settings().vsync || had_vsync,
            is_simulated: !input.is_log(),
            chosen: timing.methods(),
            exports_scores: self.export_json.is_some() || self.export_csv.is_some(),
            keeps_timeline,
            is_gated: self.gate.is_set(),
        };
        Ok(AnalysedRun::of(&trace, origin, &options))
    }

    fn inputs(&self) -> Result<Vec<Input<'_>>> {
        ensure!(self.fps.len() <= MAX_RATES, "--fps lists over {MAX_RATES} rates; give fewer");
        let rates = if self.fps.is_empty() { &USUAL_RATES_FPS[..] } else { &self.fps };
        let mut inputs = self.input.inputs(&self.baseline, self.seconds)?;
        self.refuse_repeats()?;
        if inputs.is_empty() {
            inputs.extend(rates.iter().copied().map(Input::Fps));
        }
        inputs
            .iter()
            .try_for_each(|input| input.check_length(self.seconds.unwrap_or(USUAL_SECONDS)))?;
        Ok(inputs)
    }

    /// The game's method for each of `count` traces.
    fn uses(&self, count: usize) -> Result<Vec<Option<Method>>> {
        if self.uses.len() <= 1 {
            return Ok(vec![self.uses.first().copied(); count]);
        }
        if let ([old, new], baseline @ 1..) = (&self.uses[..], self.baseline.len()) {
            return Ok((0..count)
                .map(|place| Some(if place < baseline { *old } else { *new }))
                .collect());
        }
        let (methods, logs) = (self.uses.len(), self.baseline.len() + self.input.log.len());
        ensure!(methods == logs, "--uses names {methods} methods; give one, or one for each log");
        Ok(self.uses.iter().copied().map(Some).collect())
    }

    /// One file that is given twice would pass for two runs that agree. With two methods in
    /// `--uses`, though, it is rightly compared with itself.
    fn refuse_repeats(&self) -> Result<()> {
        let paths: Vec<_> = self.baseline.iter().chain(&self.input.log).collect();
        let runs = paths.iter().zip(self.uses(paths.len())?);
        let identity = |(path, uses): &(&&PathBuf, Option<Method>)| {
            (path.canonicalize().unwrap_or(path.to_path_buf()), uses.map(Method::name))
        };
        match runs.duplicates_by(identity).next() {
            Some((path, _)) => bail!("{} is given twice; give each run once", path.display()),
            None => Ok(()),
        }
    }
}
