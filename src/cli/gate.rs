//! `--fail-on` and `--max-error`: a gate for a game's own CI.

use anyhow::ensure;
use clap::{Args, builder::PossibleValuesParser};
use strum::IntoEnumIterator;

use super::values::within;
use crate::{
    analysis::{
        AnalysedRun, Outcome, Report,
        findings::{Finding, Kind},
    },
    frames::statistics::is_majority,
    output::{counted, listed},
};

const ANY: &str = "any";
const WORSE: &str = "worse";

#[derive(Args)]
#[command(next_help_heading = "Gate")]
pub struct GateFlags {
    /// Exit with 3 if the new build is worse, or if it has any long frame or any finding but a
    /// slight one, or one of these kinds; with --baseline, most new runs must; of three or more
    /// logs with none, any one
    #[arg(long, value_name = "worse|any|KIND,KIND", value_delimiter = ',', ignore_case = true)]
    #[arg(value_parser = PossibleValuesParser::new(
        [WORSE, ANY].into_iter().chain(Kind::iter().map(Into::into))
    ))]
    fail_on: Vec<String>,
    /// Exit with 3 if the error, with what the game does now, is over this
    #[arg(long, value_name = "MS", allow_hyphen_values = true)]
    #[arg(value_parser = within(0.0, 3_600_000.0))]
    max_error: Option<f64>,
}

/// The error for a log that was read and judged, and fails the gate. It holds the reasons.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct GateFailure(String);

impl GateFlags {
    pub fn is_set(&self) -> bool {
        !self.fail_on.is_empty() || self.max_error.is_some()
    }

    /// Refuses a gate that could never fail.
    pub fn check_for_something_to_compare(&self, logs: usize) -> anyhow::Result<()> {
        ensure!(
            logs > 1 || !self.names(WORSE),
            "--fail-on worse has nothing to compare; give the old build's logs with --baseline"
        );
        Ok(())
    }

    pub fn check(&self, report: &Report) -> Result<(), GateFailure> {
        if !self.is_set() {
            return Ok(());
        }
        // Two logs are before and after. More, with no baseline, must each pass.
        let gates_each = report.baseline_runs == 0 && report.runs.len() > 2 && !report.is_sweep();
        let new_runs = if gates_each { &report.runs[..] } else { report.after() };
        let failure = |run: &AnalysedRun| {
            let reasons: Vec<_> =
                self.for_findings(run).into_iter().chain(self.for_error(run)).collect();
            (!reasons.is_empty())
                .then(|| format!("{} fails the gate: {}", run.origin.name, reasons.join(", and ")))
        };
        let failures: Vec<_> = new_runs.iter().filter_map(failure).collect();
        // One disturbed run does not fail the gate, but one that cannot be judged always does.
        let unjudged = new_runs.iter().find(|run| run.verdict.figures.is_err()).and_then(failure);
        let by_runs = match (failures.len(), new_runs.len()) {
            (0, _) => None,
            (1, runs) if runs == 1 || gates_each => Some(failures[0].clone()),
            (failed, runs) if gates_each => {
                Some(format!("{failed} of the {runs} logs fail, and {}", failures[0]))
            }
            (failed, runs) => is_majority(failed, runs)
                .then(|| format!("{failed} of the {runs} new runs fail, and {}", failures[0])),
        };
        self.for_the_change(report)
            .or(unjudged)
            .or(by_runs)
            .map_or(Ok(()), |it| Err(GateFailure(it)))
    }

    fn for_the_change(&self, report: &Report) -> Option<String> {
        let change = report.change.as_ref().filter(|_| self.names(WORSE))?;
        let opening = match change.outcome {
            Outcome::Worse => "the new build fails the gate, because it is worse.",
            Outcome::Mixed => "the new build fails the gate, because it is worse in one way.",
            Outcome::Unjudged | Outcome::Lacks(..) | Outcome::EndedEarly => {
                "the new build fails the gate."
            }
            _ => return None,
        };
        Some(format!("{opening} {}", report.reasons(change)))
    }

    fn names(&self, name: &str) -> bool {
        self.fail_on.iter().any(|named| named.eq_ignore_ascii_case(name))
    }

    fn for_findings(&self, AnalysedRun { verdict, .. }: &AnalysedRun) -> Option<String> {
        if let Err(kind) = verdict.figures {
            return Some(format!("it has {kind}, so it cannot be judged"));
        }
        let fails = |found: &&Finding| {
            self.names(found.kind().into()) || (self.names(ANY) && !found.is_slight())
        };
        let failed: Vec<_> = verdict.findings.iter().filter(fails).map(Finding::kind).collect();
        if !failed.is_empty() {
            return Some(format!("it has {}", listed(&failed)));
        }
        let long = verdict.gated_frames?;
        let fails_on_a_stall = self.names(Kind::Stall.into()) && long.include_a_stall();
        let frames = counted(long.count, "long frame");
        (self.names(ANY) || self.names(Kind::Spikes.into()) || fails_on_a_stall)
            .then(|| format!("it has {frames}, of up to {:.0} ms", long.worst_ms))
    }

    fn for_error(&self, run: &AnalysedRun) -> Option<String> {
        let (max_ms, error_ms) = (self.max_error?, run.verdict.errors.error_ms);
        (error_ms > max_ms && run.verdict.figures.is_ok())
            .then(|| format!("its error is {error_ms:.3} ms, over the {max_ms} of --max-error"))
    }
}
