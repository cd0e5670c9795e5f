//! Before and after in sentences: the outcome, and the reasons for it.

use super::Report;
use crate::{
    analysis::{
        change::{Change, Doubt, Figure, FigureChange, Lack, Outcome, PartChange, Shift},
        findings::{Kind, wrong_speed},
    },
    output::{capitalised, listed},
};

pub fn outcome_name(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Fixed => "fixed",
        Outcome::Better => "better",
        Outcome::Same => "same",
        Outcome::Worse => "worse",
        Outcome::Unknown(_) => "unknown",
    }
}

impl Report {
    /// The sentences that follow the outcome. The first gives the reason for it.
    pub fn reasons(&self, change: &Change) -> String {
        let moved = |shift| change.figures.iter().filter(move |it| it.shift == shift).map(movement);
        let [first, then] = match change.outcome {
            Outcome::Unknown(Doubt::Lacks(place, lack)) => return self.what_it_lacks(place, lack),
            Outcome::Worse => [Shift::Rose, Shift::Fell],
            _ => [Shift::Fell, Shift::Rose],
        };
        let mut sentences: Vec<_> =
            moved(first).chain(moved(then)).map(|it| capitalised(&it) + ".").collect();
        let unproven: Vec<_> = moved(Shift::Unproven).collect();
        match change.outcome {
            Outcome::Unknown(Doubt::TooLittleEvidence) if !unproven.is_empty() => {
                sentences.push(format!(
                    "{}, but runs of one build can differ by that much.",
                    capitalised(&listed(&unproven))
                ))
            }
            _ if sentences.is_empty() => {
                sentences.push("No figure changed by enough to matter.".to_owned())
            }
            _ => {}
        }
        sentences.extend(change.part.as_ref().map(|PartChange { name, before, after }| {
            format!(
                "The part that changed most is {name}, from {:.2} to {:.2} ms a frame.",
                before.median, after.median
            )
        }));
        let [old, new] = &change.faults;
        let only = |these: &[Kind], those: &[Kind], is_in: bool| {
            Vec::from_iter(these.iter().copied().filter(|it| those.contains(it) == is_in))
        };
        let (old_side, new_side) = if self.baseline_runs > 0 {
            ("the baseline", "the new build")
        } else {
            ("the first log", "the last log")
        };
        for (opening, kinds) in [
            (format!("Only {old_side} has"), only(old, new, false)),
            (format!("Only {new_side} has"), only(new, old, false)),
            ("Both have".to_owned(), only(old, new, true)),
        ] {
            sentences.extend((!kinds.is_empty()).then(|| format!("{opening} {}.", listed(&kinds))));
        }
        sentences.extend(self.next_step(change).map(str::to_owned));
        sentences.join(" ")
    }

    fn next_step(
        &self,
        Change { outcome, faults: [old, new], .. }: &Change,
    ) -> Option<&'static str> {
        let has_few_runs = self.sides().iter().any(|side| side.len() < 5);
        Some(match outcome {
            Outcome::Unknown(Doubt::Mixed) => "Whether that trade is worth it is for you to judge.",
            Outcome::Unknown(_) if has_few_runs => {
                "To settle it, log for longer, or run each build five times and give the old runs \
                 to --baseline."
            }
            Outcome::Unknown(_) => {
                "To settle it, take more runs or longer ones, or use a quieter machine."
            }
            _ if old.contains(&wrong_speed::KIND) && !new.contains(&wrong_speed::KIND) => {
                "Log once more at another frame rate, since a retuned constant is right at one \
                 rate only."
            }
            _ => return None,
        })
    }

    /// Every run that cannot be judged is named, and not only the first.
    fn what_it_lacks(&self, place: usize, lack: Lack) -> String {
        let runs = self.sides().into_iter().flatten();
        let name = runs.clone().nth(place).map_or("", |run| &run.trace.name);
        match lack {
            Lack::Verdict(_) => {
                let spoilt = runs.filter_map(|run| {
                    Some(format!("{} has {}", run.trace.name, run.verdict.spoiler()?))
                });
                format!(
                    "The logs cannot be compared, because {}. Log the raw time of every frame, for ten \
                     seconds or more.",
                    listed(&Vec::from_iter(spoilt))
                )
            }
            Lack::Steps => {
                format!("The old log has steps and {name} has none, so log the step in both.")
            }
            Lack::DisplayTimes => {
                format!("The old log has display times and {name} has none, so capture both alike.")
            }
            Lack::MeasuredTimes => {
                format!("Every time in {name} is the same, so log the raw time, before any limit.")
            }
            Lack::Movement => {
                format!("The logged thing mostly stands still in {name}, so log it while it moves.")
            }
        }
    }
}

/// "the error fell from 2.56 to 2.03 ms".
fn movement(change: &FigureChange) -> String {
    let (from, to) = (change.before.median, change.after.median);
    let [way, other_way] = if to < from { ["fell", "rose"] } else { ["rose", "fell"] };
    match change.figure {
        Figure::Error => format!("the error {way} from {from:.2} to {to:.2} ms"),
        Figure::LostTime => {
            format!("the time lost in long frames {way} from {from:.1} to {to:.1} ms a second")
        }
        Figure::FrameTime => format!(
            "the usual frame rate {other_way} from {:.0} to {:.0} FPS",
            1e3 / from,
            1e3 / to
        ),
        Figure::Speed => format!("the error in the game's speed {way} from {from:.0}% to {to:.0}%"),
        Figure::Leap => format!("the worst leap in the steps {way} from {from:.0} to {to:.0} ms"),
        Figure::RateSwing => format!(
            "the ratio of the highest frame rate to the lowest {way} from {from:.2} to {to:.2}"
        ),
        Figure::OffRefresh if to < from => "the frame rate now divides the monitor's".to_owned(),
        Figure::OffRefresh => "the frame rate no longer divides the monitor's".to_owned(),
    }
}
