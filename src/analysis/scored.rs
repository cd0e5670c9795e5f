//! What `walkby compare` found, ready to be worded, exported or plotted.

use super::{OwnScore, Score, Summary, Timeline, Verdict};
use crate::frames::Origin;

/// One trace, scored and judged.
pub struct Scored {
    pub source: String,
    /// `None` for a simulation.
    pub origin: Option<Origin>,
    pub summary: Summary,
    /// The scores of the methods that were asked for. If none was, an export or a simulation has
    /// them all.
    pub scores: Vec<Score>,
    /// The scores that a log's report shows: those asked for, or the one in use and the advice.
    pub featured_scores: Vec<Score>,
    /// The score of the steps that the game logged.
    pub own: Option<OwnScore>,
    /// The score of what the game does now: those steps, or its method.
    pub now: OwnScore,
    pub verdict: Verdict,
    /// The figures over time, which are kept only for a plot.
    pub timeline: Option<Timeline>,
}

impl Scored {
    pub fn is_log(&self) -> bool {
        self.origin.is_some()
    }

    pub fn title(&self) -> String {
        let Some(Origin { tool, program, .. }) = &self.origin else {
            return format!("Simulated: {}", self.source);
        };
        let program = program.as_ref().map(|name| format!(": {name}")).unwrap_or_default();
        format!("Log {}{program}, from {tool}", self.source)
    }

    /// Sentences on what was left out of a log.
    pub fn notes(&self) -> &[String] {
        self.origin.as_ref().map_or(&[], |origin| &origin.notes)
    }
}

pub struct Comparison {
    pub runs: Vec<Scored>,
    /// The options and disturbances that were on, in words.
    pub conditions: Vec<String>,
    /// Whether `--method` chose them, or they are simply all there are.
    pub has_chosen_methods: bool,
}

impl Comparison {
    /// The first log and the last, if there are several.
    pub fn before_and_after(&self) -> Option<(&Scored, &Scored)> {
        match &self.runs[..] {
            [first, .., last] if first.is_log() => Some((first, last)),
            _ => None,
        }
    }

    /// Several simulated frame rates.
    pub fn is_sweep(&self) -> bool {
        self.runs.len() > 1 && !self.runs[0].is_log()
    }

    /// ", with jitter 2 ms", or nothing.
    pub fn with_conditions(&self) -> String {
        if self.conditions.is_empty() {
            String::new()
        } else {
            format!(", with {}", self.conditions.join(", "))
        }
    }
}
