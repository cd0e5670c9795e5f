//! What `walkby compare` found, ready to be worded, exported or plotted.

use super::{OwnScore, Score, Summary, Timeline, Verdict};

/// One trace, scored and judged.
pub struct Scored {
    pub source: String,
    /// For a log: the tool that wrote it, the program that it watched, and how its text was taken.
    pub tool: Option<&'static str>,
    pub program: Option<String>,
    pub read_as: Option<String>,
    /// Sentences on what was left out of the log.
    pub notes: Vec<String>,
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
        self.tool.is_some()
    }

    pub fn title(&self) -> String {
        match (self.tool, &self.program) {
            (Some(tool), Some(program)) => format!("Log {}: {program}, from {tool}", self.source),
            (Some(tool), None) => format!("Log {}, from {tool}", self.source),
            (None, _) => format!("Simulated: {}", self.source),
        }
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
