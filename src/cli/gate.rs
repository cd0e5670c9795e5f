//! `--fail-on` and `--max-error`: a gate for a game's own CI.

use std::fmt;

use clap::{Args, builder::PossibleValuesParser};

use super::values::within;
use crate::{
    analysis::{
        JudgedRun,
        findings::{Finding, all_kinds, spikes, stall},
    },
    output::{counted, listed},
};

const ANY: &str = "any";

#[derive(Args)]
#[command(next_help_heading = "Gate")]
pub struct GateFlags {
    /// Exit with 3 if the last log has any finding but a slight one, or one of these kinds
    #[arg(long, value_name = "any|KIND,KIND", value_delimiter = ',', ignore_case = true)]
    #[arg(value_parser = PossibleValuesParser::new([ANY].into_iter().chain(all_kinds())))]
    fail_on: Vec<String>,
    /// Exit with 3 if the last log's error, with what the game does now, is over this
    #[arg(long, value_name = "MS", allow_hyphen_values = true)]
    #[arg(value_parser = within(0.0, 3_600_000.0))]
    max_error: Option<f64>,
}

/// The run went well, and the game did not. It holds the reasons.
#[derive(Debug)]
pub struct GateFailure(String);

impl fmt::Display for GateFailure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for GateFailure {}

impl GateFlags {
    pub fn is_set(&self) -> bool {
        !self.fail_on.is_empty() || self.max_error.is_some()
    }

    pub fn check(&self, run: &JudgedRun) -> Result<(), GateFailure> {
        if !self.is_set() {
            return Ok(());
        }
        let reasons: Vec<_> =
            self.for_findings(run).into_iter().chain(self.for_error(run)).collect();
        if reasons.is_empty() {
            return Ok(());
        }
        Err(GateFailure(format!("{} fails the gate: {}", run.trace.name, reasons.join(", and "))))
    }

    fn names(&self, name: &str) -> bool {
        self.fail_on.iter().any(|named| named.eq_ignore_ascii_case(name))
    }

    fn for_findings(&self, JudgedRun { verdict, .. }: &JudgedRun) -> Option<String> {
        if let Some(found) = verdict.findings.iter().find(|found| found.spoils_the_log()) {
            return Some(format!("it has {}, so it cannot be judged", found.kind));
        }
        let fails =
            |found: &&Finding| self.names(found.kind) || (self.names(ANY) && !found.is_slight);
        let failed: Vec<_> =
            verdict.findings.iter().filter(fails).map(|found| found.kind).collect();
        if !failed.is_empty() {
            return Some(format!("it has {}", listed(&failed)));
        }
        let long = verdict.long_frames?;
        let fails_on_a_stall = self.names(stall::KIND) && long.include_a_stall();
        let frames = counted(long.count, "long frame");
        (self.names(ANY) || self.names(spikes::KIND) || fails_on_a_stall)
            .then(|| format!("it has {frames}, of up to {:.0} ms", long.worst_ms))
    }

    fn for_error(&self, run: &JudgedRun) -> Option<String> {
        let (most_ms, error_ms) = (self.max_error?, run.verdict.errors.error_ms);
        (error_ms > most_ms && run.verdict.is_judged())
            .then(|| format!("its error is {error_ms:.3} ms, over the {most_ms} of --max-error"))
    }
}
