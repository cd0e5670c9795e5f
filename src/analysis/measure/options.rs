//! What the user has said about the game, and wants to know of it.

use crate::{frames::Trace, timing::Method, walk::Rules};

#[derive(Clone, Default)]
pub struct AnalysisOptions {
    pub rules: Rules,
    /// The game's method, if the user named it.
    pub uses: Option<Method>,
    /// The monitor's rate, if the user gave it.
    pub refresh_hz: Option<f64>,
    pub has_vsync: bool,
    /// Whether walkby made the frames up, so that the report must not ask for a better log.
    pub is_simulated: bool,
    /// The methods that `--method` asked for, if it asked for any.
    pub chosen: Vec<Method>,
    /// Whether an export lists every method's scores. A log's report needs none of them.
    pub exports_scores: bool,
    /// Whether to keep what a plot needs.
    pub keeps_timeline: bool,
    /// Whether to count the long frames for a gate, which takes a tenth of the verdict's time.
    pub is_gated: bool,
}

/// How the game turns its frame times into steps now.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Stepping {
    /// The log has the steps themselves.
    #[default]
    OwnSteps,
    Method(Method),
}

impl Stepping {
    pub fn of(trace: &Trace, options: &AnalysisOptions) -> Self {
        match trace.own_steps_s {
            Some(_) => Self::OwnSteps,
            None => Self::Method(options.uses.unwrap_or(Method::Variable)),
        }
    }
}
