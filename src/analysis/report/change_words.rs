//! Puts the comparison of two builds into sentences: the reasons for its outcome, and what to do
//! next.

use super::Report;
use crate::{
    analysis::{
        AnalysedRun,
        change::{Change, Figure, FigureChange, Lack, Outcome, PartChange, Shift},
        findings::Kind,
    },
    output::{listed, sentence},
};

/// With fewer runs of each build than this, a small change cannot be told from noise.
const ENOUGH_RUNS: usize = 5;

impl Report {
    /// The sentences that explain an outcome such as "Worse", with the main reason first.
    pub fn reasons(&self, change: &Change) -> String {
        match change.outcome {
            Outcome::Unjudged => return self.unjudged_runs(),
            Outcome::Lacks(index, lack) => return what_it_lacks(&self.after()[index], lack),
            _ => {}
        }
        let mut sentences = self.movements(change);
        sentences.extend(change.part.as_ref().map(|PartChange { name, before, after }| {
            format!(
                "The part that changed most is {name}, from {:.2} to {:.2} ms a frame.",
                before.median, after.median
            )
        }));
        sentences.extend(self.faults(change));
        sentences.extend(self.next_step(change).map(str::to_owned));
        sentences.join(" ")
    }

    fn movements(&self, change: &Change) -> Vec<String> {
        let moved = |shift| change.figures.iter().filter(move |it| it.shift == shift).map(movement);
        let clear = moved(Shift::Worse).chain(moved(Shift::Better));
        let mut sentences: Vec<_> = clear.map(|clause| sentence(&clause)).collect();
        if change.outcome == Outcome::Unknown {
            let unproven: Vec<_> =
                moved(Shift::SeemsWorse).chain(moved(Shift::SeemsBetter)).collect();
            if !unproven.is_empty() {
                let doubt = "but runs of one build can differ by that much";
                sentences.push(sentence(&format!("{}, {doubt}", listed(&unproven))));
            }
            let name_of = |&index: &usize| &*self.after()[index].origin.name;
            let outliers: Vec<_> = change.outliers.iter().map(name_of).collect();
            if !outliers.is_empty() {
                let verb = if outliers.len() == 1 { "is" } else { "are" };
                let names = listed(&outliers);
                sentences
                    .push(format!("Of the new runs, {names} {verb} far worse than any old one."));
            }
        }
        if sentences.is_empty() {
            sentences.push("No figure changed by enough to matter.".to_owned());
        }
        sentences
    }

    fn faults(&self, Change { faults_before, faults_after, .. }: &Change) -> Vec<String> {
        let (old_side, new_side) = match self.baseline_runs {
            0 => ("the first log", "the last log"),
            _ => ("the baseline", "the new build"),
        };
        let (kept, gone): (Vec<Kind>, Vec<Kind>) =
            faults_before.iter().partition(|kind| faults_after.contains(kind));
        let new = faults_after.iter().copied().filter(|kind| !kept.contains(kind)).collect();
        let groups = [
            (format!("Only {old_side} has"), gone),
            (format!("Only {new_side} has"), new),
            ("Both have".to_owned(), kept),
        ];
        let filled = groups.into_iter().filter(|(_, kinds)| !kinds.is_empty());
        filled.map(|(opening, kinds)| format!("{opening} {}.", listed(&kinds))).collect()
    }

    fn next_step(&self, change: &Change) -> Option<&'static str> {
        let is_gone =
            |kind| change.faults_before.contains(&kind) && !change.faults_after.contains(&kind);
        // A lower loss per second is no gain by itself, since slower frames space the same spikes
        // further apart. So the time lost counts as having fallen only if it is now 0.
        let has_fallen = |it: &FigureChange| {
            matches!(it.shift, Shift::Better | Shift::SeemsBetter)
                && (it.figure != Figure::LostTime || it.after.median == 0.0)
        };
        let may_be_capped = change.shift_of(Figure::FrameTime) == Shift::Worse
            && change.figures.iter().any(has_fallen)
            && change.is_rid_of_faults();
        Some(match change.outcome {
            _ if is_gone(Kind::WrongSpeed) => {
                "Keep the change that mended the speed. Log once more at another frame rate, since \
                 a retuned constant is right at one rate only."
            }
            _ if may_be_capped => {
                "The fault is gone. If you capped the frame rate, this is what a cap does: it trades \
                 frame rate for even frames."
            }
            Outcome::Mixed => "Whether that trade is worth it is for you to judge.",
            Outcome::Unknown if !change.outliers.is_empty() => {
                "Give such a run to --log alone, to see its faults."
            }
            Outcome::Unknown if self.before().len().min(self.after().len()) < ENOUGH_RUNS => {
                "To settle it, log for longer, or run each build five times and give the old runs \
                 to --baseline."
            }
            Outcome::Unknown => {
                "To settle it, take more runs or longer ones, or use a quieter machine."
            }
            _ => return None,
        })
    }

    fn unjudged_runs(&self) -> String {
        let cause = |run: &AnalysedRun| {
            Some(format!("{} has {}", run.origin.name, run.verdict.figures.as_ref().err()?))
        };
        let causes: Vec<_> = self.before().iter().chain(self.after()).filter_map(cause).collect();
        format!(
            "The logs cannot be compared, because {}. Log the raw time of every frame, for ten \
             seconds or more.",
            listed(&causes)
        )
    }
}

fn what_it_lacks(run: &AnalysedRun, lack: Lack) -> String {
    let name = &run.origin.name;
    match lack {
        Lack::Steps => {
            format!("The old log has steps and {name} has none, so log the step in both.")
        }
        Lack::DisplayTimes => {
            format!("The old log has display times and {name} has none, so capture both alike.")
        }
        Lack::Movement => {
            format!("The logged thing mostly stands still in {name}, so log it while it moves.")
        }
    }
}

/// A clause such as "the error fell from 2.56 to 2.03 ms".
fn movement(change: &FigureChange) -> String {
    let (from, to) = (change.before.median, change.after.median);
    let (way, other_way) = if to < from { ("fell", "rose") } else { ("rose", "fell") };
    match change.figure {
        Figure::Error => format!("the error {way} from {from:.2} to {to:.2} ms"),
        Figure::LostTime => {
            format!("the time lost in long frames {way} from {from:.1} to {to:.1} ms a second")
        }
        Figure::FrameTime => {
            format!("the frame rate {other_way} from {:.0} to {:.0} FPS", 1e3 / from, 1e3 / to)
        }
        Figure::SpeedError => {
            format!("the error in the game's speed {way} from {from:.0}% to {to:.0}%")
        }
        Figure::Leap => format!("the worst leap in the steps {way} from {from:.0} to {to:.0} ms"),
        Figure::OffRefresh if to < from => "the frame rate now divides the monitor's".to_owned(),
        Figure::OffRefresh => "the frame rate no longer divides the monitor's".to_owned(),
    }
}
