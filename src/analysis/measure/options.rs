//! The flags that affect the analysis: facts about the game, and which results are wanted.

use crate::{frames::Trace, timing::Method, walk::Rules};

#[derive(Clone, Default)]
pub struct AnalysisOptions {
    pub rules: Rules,
    /// The time-step method that the game uses, if the user named it with `--uses`.
    pub uses: Option<Method>,
    /// The monitor's rate, if the user gave it.
    pub refresh_hz: Option<f64>,
    pub has_vsync: bool,
    /// Whether walkby made the frames up, so that the report must not ask for a better log.
    pub is_simulated: bool,
    /// The methods that `--method` asked for, if it asked for any.
    pub chosen: Vec<Method>,
    /// Whether to score every method for a JSON or CSV export. The printed report does not need
    /// that.
    pub exports_scores: bool,
    /// Whether to keep the frame times and errors over time, for `--plot`.
    pub keeps_timeline: bool,
    /// Whether `--fail-on` or `--max-error` was given. Only then are a gate's long frames counted.
    pub is_gated: bool,
}

/// Where the game's steps come from. A step is the game time that one frame advances by.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Stepping {
    /// The game logged its steps. Otherwise they are worked out with the method that it uses.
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
