//! `walkby compare`: score the methods with no display and no waiting.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;

use super::{
    flags::TimingFlags,
    input::{Input, InputFlags, USUAL_SECONDS},
    values,
};
use crate::{
    report::{Comparison, Outputs, Scored},
    score::{Series, Summary, score, score_in_parallel, verdict},
    timing::Method,
};

/// The tutorial's own rates, and the common ones between them.
const USUAL_RATES_FPS: [f64; 7] = [5.0, 15.0, 30.0, 60.0, 144.0, 350.0, 1040.0];
const MOST_RATES: usize = 1000;

const EXAMPLES: &str = "\
Examples:
  walkby compare                                  Walk-by times from 5 to 1040 FPS
  walkby compare --fps 60 --jitter 4              Stutter and drift on an uneven machine
  walkby compare --scenario slowdown --plot slowdown.svg
  walkby compare --log game.csv --export-json -   Your own game, for a script";

/// Score the methods on a simulated machine, or on your own game's frame-time log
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
    /// How much to score, up to ten million frames [default: 120, or the whole log]
    #[arg(help_heading = "Frames", long, value_name = "S", allow_hyphen_values = true)]
    #[arg(value_parser = values::seconds)]
    seconds: Option<f64>,
    #[command(flatten)]
    timing: TimingFlags,

    /// Save the scores as JSON; for any export, - is standard output
    #[arg(help_heading = "Exports", long, value_name = "FILE")]
    export_json: Option<PathBuf>,
    /// Save the scores as CSV
    #[arg(help_heading = "Exports", long, value_name = "FILE")]
    export_csv: Option<PathBuf>,
    /// Save the report as Markdown
    #[arg(help_heading = "Exports", long, value_name = "FILE")]
    export_markdown: Option<PathBuf>,
    /// Draw error and drift over time, or walk-by time against FPS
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
        let mut outputs = Outputs::sparing([&self.input.log]);
        type Export = fn(&Comparison) -> Result<String>;
        let exports: [(_, Export); 4] = [
            (outputs.check(&self.export_json)?, Comparison::json),
            (outputs.check(&self.export_csv)?, Comparison::csv),
            (outputs.check(&self.export_markdown)?, |comparison| Ok(comparison.markdown())),
            (outputs.check(&self.plot)?, Comparison::svg),
        ];

        let inputs = self.inputs()?;
        let keeps_series = self.plot.is_some() && inputs.len() == 1;
        let runs =
            inputs.iter().map(|input| self.score(input, keeps_series)).collect::<Result<_>>()?;
        let comparison = Comparison { runs, conditions: self.timing.conditions() };

        for (output, export) in exports {
            if let Some(output) = output {
                output.write(export(&comparison)?.as_bytes())?;
            }
        }
        outputs.say(&comparison.text())
    }

    fn inputs(&self) -> Result<Vec<Input<'_>>> {
        ensure!(self.fps.len() <= MOST_RATES, "--fps lists over {MOST_RATES} rates; give fewer");
        let rates = if self.fps.is_empty() { &USUAL_RATES_FPS[..] } else { &self.fps };
        let inputs = self
            .input
            .input()
            .map_or_else(|| rates.iter().copied().map(Input::Fps).collect(), |input| vec![input]);
        inputs
            .iter()
            .try_for_each(|input| input.check_length(self.seconds.unwrap_or(USUAL_SECONDS)))?;
        Ok(inputs)
    }

    fn score(&self, input: &Input, keeps_series: bool) -> Result<Scored> {
        let mut log = input.load(&self.timing, self.seconds.unwrap_or(USUAL_SECONDS))?;
        if let Some(seconds) = self.seconds {
            log.frames.truncate(log.frames.partition_point(|frame| frame.start_s < seconds));
        }
        let mut methods = Some(self.timing.methods())
            .filter(|methods| !methods.is_empty())
            .unwrap_or(Method::ALL.into());
        let wanted = methods.len();
        // The verdict measures against it.
        if !methods.contains(&Method::Variable) {
            methods.push(Method::Variable);
        }

        let rules = self.timing.rules(input.monitor_hz());
        let mut series = keeps_series.then(|| Series::new(&log.frames, wanted));
        let mut scores = match &mut series {
            Some(series) => {
                score(&log.frames, &methods, rules, |frame, lanes| series.add(frame, lanes))
            }
            None => score_in_parallel(&log.frames, &methods, rules),
        };
        let summary = Summary::of(&log.frames);
        let verdict = verdict(&log, &summary, &scores, rules);
        scores.truncate(wanted);
        let tool = input.is_log().then_some(log.tool);
        Ok(Scored {
            source: input.name(),
            tool,
            program: log.program,
            summary,
            scores,
            verdict,
            series,
        })
    }
}
