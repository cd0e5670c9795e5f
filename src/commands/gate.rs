//! `--fail-on` and `--max-error`: a gate for a game's own CI.

use std::fmt;

use clap::Args;

use super::values::within;
use crate::{
    report::{Scored, warn},
    score::{Finding, Kind},
    text::listed,
};

#[derive(Args)]
#[command(next_help_heading = "Gate")]
pub struct GateFlags {
    /// Exit with 3 if the last log has one of these findings
    #[arg(long, value_name = "KIND,KIND", value_delimiter = ',', ignore_case = true)]
    fail_on: Vec<Kind>,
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
    /// A gate on a general kind also covers the kinds that name one of its causes more exactly.
    fn fails_on(&self, found: Kind) -> bool {
        let general: &[Kind] = match found {
            Kind::MissedRefresh => &[Kind::Spikes, Kind::UnevenFrames],
            Kind::WrongSpeed | Kind::UnevenSteps => &[Kind::UnevenFrames],
            _ => &[],
        };
        self.fail_on.iter().any(|kind| *kind == found || general.contains(kind))
    }

    pub fn check(&self, run: &Scored) -> Result<(), GateFailure> {
        let kinds = run.verdict.findings.iter().map(Finding::kind);
        let found: Vec<_> = kinds.filter(|&kind| self.fails_on(kind)).map(Kind::name).collect();
        let mut reasons = Vec::new();
        if !found.is_empty() {
            reasons.push(format!("it has {}, which --fail-on covers", listed(&found)));
        }
        match (self.max_error, run.now.error_ms) {
            (Some(_), _) if run.verdict.has(Kind::Sampled) => {
                reasons.push("its rows are samples, so --max-error cannot judge it".to_owned());
            }
            (Some(_), _) if run.verdict.has(Kind::MissingTime) => {
                reasons.push("time is missing from it, so --max-error cannot judge it".to_owned());
            }
            (Some(most_ms), Some(error_ms)) if error_ms > most_ms => {
                reasons.push(format!(
                    "its error is {error_ms:.3} ms, over the {most_ms} of --max-error"
                ));
            }
            (Some(_), None) => {
                reasons.push("it has too few frames to have an error for --max-error".to_owned())
            }
            _ => {}
        }
        if !reasons.is_empty() {
            return Err(GateFailure(format!(
                "{} fails the gate: {}",
                run.source,
                reasons.join(", and ")
            )));
        }
        if run.verdict.error_ms.is_none() && (self.max_error.is_some() || !self.fail_on.is_empty())
        {
            warn(format_args!(
                "{} passes the gate unjudged; add --fail-on too-short,sampled to fail it",
                run.source
            ));
        }
        Ok(())
    }
}
