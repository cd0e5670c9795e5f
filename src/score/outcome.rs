//! Before and after: whether a change to the game helped.

use super::{Caveat, Finding, Kind, Stepping, Verdict, is_clearly_less};

/// A smaller change in the time that long frames lose is one stray spike.
const LEAST_LOST_CHANGE_MS: f64 = 20.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outcome {
    Unknown(Doubt),
    Fixed,
    Worse(Reason),
    Better(Reason),
    Same,
}

/// What made a game better or worse, in the order in which they count.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reason {
    /// `wrong-speed` and `stall` matter more than any mean.
    GraveFindings,
    Error,
    /// A mean hides rare spikes, so the time that they lose counts too.
    LostTime,
    FindingsGone,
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
        if let Some(doubt) = doubt(before, after) {
            return Self::Unknown(doubt);
        }
        if !before.findings.is_empty() && after.findings.is_empty() {
            return Self::Fixed;
        }
        for reason in [Reason::GraveFindings, Reason::Error, Reason::LostTime] {
            if reason.favours(after, before) {
                return Self::Better(reason);
            } else if reason.favours(before, after) {
                return Self::Worse(reason);
            }
        }
        match Reason::FindingsGone.favours(after, before) {
            true => Self::Better(Reason::FindingsGone),
            false => Self::Same,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Unknown(_) => "unknown",
            Self::Worse(_) => "worse",
            Self::Fixed => "fixed",
            Self::Better(_) => "better",
            Self::Same => "same",
        }
    }
}

impl Reason {
    fn favours(self, verdict: &Verdict, other: &Verdict) -> bool {
        let both = [verdict, other];
        match self {
            Self::GraveFindings => {
                let [count, others] = both.map(|verdict| {
                    u8::from(verdict.has(Kind::WrongSpeed)) + u8::from(verdict.has(Kind::Stall))
                });
                count < others
            }
            Self::Error => (verdict.whole_error_ms.zip(other.whole_error_ms))
                .is_some_and(|(error_ms, other_ms)| is_clearly_less(error_ms, other_ms)),
            Self::LostTime => {
                let [lost, others] = both.map(Verdict::lost_ms_per_s);
                let change_ms = (others - lost) * verdict.seconds.min(other.seconds);
                2.0 * lost <= others && change_ms >= LEAST_LOST_CHANGE_MS
            }
            Self::FindingsGone => {
                kinds_only_in(verdict, other).is_empty()
                    && !kinds_only_in(other, verdict).is_empty()
            }
        }
    }
}

fn doubt(before: &Verdict, after: &Verdict) -> Option<Doubt> {
    let is_new = |caveat| after.caveats.contains(&caveat) && !before.caveats.contains(&caveat);
    let has_steps = |verdict: &Verdict| verdict.stepping == Stepping::OwnSteps;
    let doubts = [
        (Doubt::Unjudged, before.whole_error_ms.and(after.whole_error_ms).is_none()),
        (Doubt::LostSteps, has_steps(before) && !has_steps(after)),
        (Doubt::LostDisplayTimes, before.has_display_times && is_new(Caveat::NoDisplay)),
        (Doubt::IdenticalTimes, is_new(Caveat::IdenticalTimes)),
        (Doubt::MissingTime, after.has(Kind::MissingTime) && !before.has(Kind::MissingTime)),
    ];
    doubts.into_iter().find_map(|(doubt, applies)| applies.then_some(doubt))
}

/// The kinds of finding that `verdict` has and `other` lacks.
pub fn kinds_only_in(verdict: &Verdict, other: &Verdict) -> Vec<Kind> {
    verdict.findings.iter().map(Finding::kind).filter(|&kind| !other.has(kind)).collect()
}
