//! Before and after: whether a change to the game helped.

use crate::analysis::{
    advice::{Caveat, Verdict},
    findings::{Kind, missing_time, stall, wrong_speed},
    measure::{Stepping, frame_rates::is_a_crawl, is_clearly_less},
};

/// A smaller change in the time that long frames lose is one stray spike.
const LEAST_LOST_CHANGE_MS: f64 = 20.0;
/// A game that had no limit loses nothing by a cap or vsync at 60 FPS, less a monitor's slack.
const FULL_RATE_FPS: f64 = 59.0;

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
    /// It is under half of what it was, or was under half of what it is.
    FrameRate,
    /// `wrong-speed` and `stall` matter more than any mean.
    GraveFindings,
    Error,
    /// A mean hides rare spikes, so the time that they lose counts too.
    LostTime,
    Findings,
}

/// Why two logs cannot be compared.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Doubt {
    /// Either log is too short, or holds samples.
    Unjudged,
    LostSteps,
    LostDisplayTimes,
    IdenticalTimes,
    MissingTime,
    StandsStill,
    /// The game is over twice as fast, and stutters more.
    FasterButRougher,
}

impl Outcome {
    pub fn of(before: &Verdict, after: &Verdict) -> Self {
        if !before.is_judged() || !after.is_judged() {
            return Self::Unknown(Doubt::Unjudged);
        }
        if !before.has(missing_time::KIND) && Reason::FrameRate.favours(before, after) {
            return Self::Worse(Reason::FrameRate);
        }
        if let Some(doubt) = doubt(before, after) {
            return Self::Unknown(doubt);
        }
        match (Self::of_the_stutter(before, after), Reason::FrameRate.favours(after, before)) {
            (Self::Same, true) => Self::Better(Reason::FrameRate),
            (Self::Worse(_), true) => Self::Unknown(Doubt::FasterButRougher),
            (outcome, _) => outcome,
        }
    }

    fn of_the_stutter(before: &Verdict, after: &Verdict) -> Self {
        if is_fixed(before, after) {
            return Self::Fixed;
        }
        for reason in [Reason::GraveFindings, Reason::Error, Reason::LostTime] {
            if reason.favours(before, after) {
                return Self::Worse(reason);
            } else if reason.favours(after, before) {
                // Less of a slight jitter does not make up for a first real fault.
                let has_broken = is_fixed(after, before);
                return if has_broken {
                    Self::Worse(Reason::Findings)
                } else {
                    Self::Better(reason)
                };
            }
        }
        match Reason::Findings.favours(after, before) {
            true => Self::Better(Reason::Findings),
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
            Self::FrameRate => {
                let is_only_capped =
                    !verdict.throttled && other.throttled && other.fps >= FULL_RATE_FPS;
                is_a_crawl(verdict.fps, other.fps) && !is_only_capped
            }
            Self::GraveFindings => {
                let [count, others] = both.map(|verdict| {
                    u8::from(verdict.has(wrong_speed::KIND)) + u8::from(verdict.has(stall::KIND))
                });
                count < others
            }
            Self::Error => (Some((verdict.errors.error_ms, other.errors.error_ms)))
                .is_some_and(|(error_ms, other_ms)| is_clearly_less(error_ms, other_ms)),
            Self::LostTime => {
                let [lost, others] = both.map(Verdict::lost_ms_per_s);
                let change_ms = (others - lost) * verdict.seconds.min(other.seconds);
                2.0 * lost <= others && change_ms >= LEAST_LOST_CHANGE_MS
            }
            Self::Findings => {
                kinds_only_in(verdict, other).is_empty()
                    && !kinds_only_in(other, verdict).is_empty()
            }
        }
    }
}

/// A finding that only slips under the bar for a slight one has not been fixed.
fn is_fixed(before: &Verdict, after: &Verdict) -> bool {
    let is_far_less = before.faults() > 0 && Reason::Error.favours(after, before);
    after.faults() == 0 && (is_far_less || !kinds_only_in(before, after).is_empty())
}

fn doubt(before: &Verdict, after: &Verdict) -> Option<Doubt> {
    let is_new = |caveat| after.caveats.contains(&caveat) && !before.caveats.contains(&caveat);
    let has_steps = |verdict: &Verdict| verdict.stepping == Stepping::OwnSteps;
    let moving_s = |verdict: &Verdict| verdict.seconds - verdict.paused_s;
    let doubts = [
        (Doubt::LostSteps, has_steps(before) && !has_steps(after)),
        (Doubt::LostDisplayTimes, before.has_display_times && is_new(Caveat::NoDisplay)),
        (Doubt::IdenticalTimes, is_new(Caveat::IdenticalTimes)),
        (Doubt::MissingTime, after.has(missing_time::KIND) && !before.has(missing_time::KIND)),
        (Doubt::StandsStill, 2.0 * moving_s(after) < after.seconds.min(moving_s(before))),
    ];
    doubts.into_iter().find_map(|(doubt, applies)| applies.then_some(doubt))
}

/// The kinds of finding that `verdict` has and `other` lacks.
pub fn kinds_only_in(verdict: &Verdict, other: &Verdict) -> Vec<Kind> {
    verdict.findings.iter().map(|finding| finding.kind).filter(|&kind| !other.has(kind)).collect()
}
