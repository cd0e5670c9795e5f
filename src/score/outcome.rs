//! Before and after: whether a change to the game helped.

use super::{Caveat, Finding, Kind, Stepping, Verdict, is_clearly_less};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outcome {
    Unknown(Doubt),
    Worse,
    Fixed,
    Better,
    Same,
}

/// Why two logs cannot be compared. In each case the last log shows less than the first.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Doubt {
    /// Either log is too short, or holds samples.
    Unjudged,
    LostSteps,
    LostDisplayTimes,
    IdenticalTimes,
    MissingTime,
}

impl Outcome {
    pub fn of(before: &Verdict, after: &Verdict) -> Self {
        let Some((from_ms, to_ms)) = before.whole_error_ms.zip(after.whole_error_ms) else {
            return Self::Unknown(Doubt::Unjudged);
        };
        let is_new = |kind| after.has(kind) && !before.has(kind);
        let is_new_caveat =
            |caveat| after.caveats.contains(&caveat) && !before.caveats.contains(&caveat);
        if before.stepping == Stepping::OwnSteps && after.stepping != Stepping::OwnSteps {
            Self::Unknown(Doubt::LostSteps)
        } else if before.has_display_times && is_new_caveat(Caveat::NoDisplay) {
            Self::Unknown(Doubt::LostDisplayTimes)
        } else if is_new_caveat(Caveat::IdenticalTimes) {
            Self::Unknown(Doubt::IdenticalTimes)
        } else if is_new(Kind::MissingTime) {
            Self::Unknown(Doubt::MissingTime)
        } else if is_clearly_less(from_ms, to_ms) || is_new(Kind::WrongSpeed) || is_new(Kind::Stall)
        {
            Self::Worse
        } else if !before.findings.is_empty() && after.findings.is_empty() {
            Self::Fixed
        } else if is_clearly_less(to_ms, from_ms)
            || (!kinds_only_in(before, after).is_empty() && kinds_only_in(after, before).is_empty())
        {
            Self::Better
        } else {
            Self::Same
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Unknown(_) => "unknown",
            Self::Worse => "worse",
            Self::Fixed => "fixed",
            Self::Better => "better",
            Self::Same => "same",
        }
    }
}

/// The kinds of finding that `verdict` has and `other` lacks.
pub fn kinds_only_in(verdict: &Verdict, other: &Verdict) -> Vec<Kind> {
    verdict.findings.iter().map(Finding::kind).filter(|&kind| !other.has(kind)).collect()
}
