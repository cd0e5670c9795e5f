//! What a log cannot show.

use crate::{
    analysis::measure::AnalysisOptions,
    frames::{DisplayTimes, Trace},
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Caveat {
    NoSteps,
    NoDisplay,
    IdenticalTimes,
    IdenticalSteps,
    MaybeVsync,
}

impl Caveat {
    /// Those that need no verdict first.
    pub fn all_of(trace: &Trace, options: &AnalysisOptions) -> Vec<Self> {
        // The first frame is left out, since many loops log 0 for it.
        let mut pairs = trace.frames.windows(2).skip(1).peekable();
        let are_identical = pairs.peek().is_some()
            && pairs.all(|pair| (pair[0].length_s - pair[1].length_s).abs() < 1e-9);
        let caveats = [
            (Self::NoSteps, trace.own_steps_s.is_none() && options.uses.is_none()),
            (Self::NoDisplay, trace.display_times == DisplayTimes::Unknown),
            (Self::IdenticalTimes, are_identical),
        ];
        caveats
            .into_iter()
            .filter_map(|(caveat, applies)| (applies && !trace.is_simulated()).then_some(caveat))
            .collect()
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::NoSteps => "no-steps",
            Self::NoDisplay => "no-display",
            Self::IdenticalTimes => "identical-times",
            Self::IdenticalSteps => "identical-steps",
            Self::MaybeVsync => "maybe-vsync",
        }
    }
}
