//! What a log cannot show.

use super::GameFacts;
use crate::frames::DisplayTimes;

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
    pub fn all_of(game: &GameFacts) -> Vec<Self> {
        // The first frame is left out, since many loops log 0 for it.
        let mut pairs = game.frames.windows(2).skip(1).peekable();
        let are_identical = pairs.peek().is_some()
            && pairs.all(|pair| (pair[0].length_s - pair[1].length_s).abs() < 1e-9);
        let caveats = [
            (Self::NoSteps, game.own_steps_s.is_none() && game.uses.is_none()),
            (Self::NoDisplay, game.display_times == DisplayTimes::Unknown),
            (Self::IdenticalTimes, are_identical),
        ];
        caveats
            .into_iter()
            .filter_map(|(caveat, applies)| (applies && !game.is_simulated).then_some(caveat))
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
