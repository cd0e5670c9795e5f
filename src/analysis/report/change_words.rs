//! Puts the comparison of two builds into sentences: the reasons for its outcome, and what to do
//! next.

use super::Report;
use crate::{
    analysis::{
        AnalysedRun,
        change::{Change, ENOUGH_RUNS, Figure, FigureChange, Lack, Outcome, PartChange, Shift},
        findings::{Finding, Kind},
    },
    frames::statistics::median,
    output::{counted, listed, sentence},
};

impl Report {
    /// The sentences that explain an outcome such as "Worse", with the main reason first.
    pub fn reasons(&self, change: &Change) -> String {
        match change.outcome {
            Outcome::Unjudged => return self.unjudged_runs(),
            Outcome::Lacks(index, lack) => return what_it_lacks(&self.after()[index], lack),
            Outcome::EndedEarly => return self.early_end(),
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
        if !change.new_faults.is_empty() {
            sentences.push(format!(
                "Every new run has {}, and no old run does.",
                listed(&change.new_faults)
            ));
        }
        let is_unknown = change.outcome == Outcome::Unknown;
        let unproven: Vec<_> = moved(Shift::SeemsWorse).chain(moved(Shift::SeemsBetter)).collect();
        if is_unknown && !unproven.is_empty() {
            let doubt = "but runs of one build can differ by that much";
            sentences.push(sentence(&format!("{}, {doubt}", listed(&unproven))));
        }
        let name_of = |&index: &usize| &*self.after()[index].origin.name;
        let outliers: Vec<_> = change.outliers.iter().map(name_of).collect();
        let has_a_worse_figure = change.figures.iter().any(|it| it.shift == Shift::Worse);
        if !outliers.is_empty() && (is_unknown || (change.most_are_outliers && !has_a_worse_figure))
        {
            let (names, verb) = (listed(&outliers), if outliers.len() == 1 { "is" } else { "are" });
            sentences.push(format!("Of the new runs, {names} {verb} far worse than any old one."));
        }
        if sentences.is_empty() {
            sentences.push("No figure changed by enough to matter.".to_owned());
        }
        sentences
    }

    fn faults(
        &self,
        Change { faults_before, faults_after, new_faults, .. }: &Change,
    ) -> Vec<String> {
        let (old_side, new_side) = match self.baseline_runs {
            0 => ("the first log", "the last log"),
            _ => ("the baseline", "the new build"),
        };
        let is_slight_in = |runs: &[AnalysedRun], kind: Kind| {
            runs.iter().any(|run| run.verdict.finding(kind).is_some_and(Finding::is_slight))
        };
        let (kept, gone): (Vec<Kind>, Vec<Kind>) =
            faults_before.iter().partition(|kind| faults_after.contains(kind));
        let (eased, gone): (Vec<_>, Vec<_>) =
            gone.into_iter().partition(|&it| is_slight_in(self.after(), it));
        let new =
            faults_after.iter().filter(|kind| !kept.contains(kind) && !new_faults.contains(kind));
        let (grown, new): (Vec<_>, Vec<_>) = new.partition(|&&it| is_slight_in(self.before(), it));
        let names = |kinds: &[Kind]| (!kinds.is_empty()).then(|| listed(kinds));
        let sentences = [
            names(&gone).map(|it| format!("Only {old_side} has {it}.")),
            names(&eased).map(|it| format!("There was {it} in {old_side}. It is now only slight.")),
            names(&new).map(|it| format!("Only {new_side} has {it}.")),
            names(&grown)
                .map(|it| format!("There is {it} in {new_side}. It was only slight before.")),
            names(&kept).map(|it| format!("Both have {it}.")),
        ];
        sentences.into_iter().flatten().collect()
    }

    fn early_end(&self) -> String {
        let length = |runs: &[AnalysedRun]| {
            let frames = median(runs.iter().map(|run| run.summary.frames as f64)) as usize;
            let seconds = median(runs.iter().map(|run| run.summary.seconds));
            format!("{} in {seconds:.1} s", counted(frames, "frame"))
        };
        format!(
            "The new build ended early: its median run has {}, and the baseline's has {}. See \
             whether it crashed, or play the same scene in both.",
            length(self.after()),
            length(self.before())
        )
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
                "The fault is gone. If you capped the frame rate, this is what a cap does: it \
                 trades frame rate for even frames."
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
        Figure::SetAside => format!(
            "the time in start-up, pauses and frames never shown {way} from {from:.1} to {to:.1} s"
        ),
        Figure::OffRefresh if to < from => "the frame rate now divides the monitor's".to_owned(),
        Figure::OffRefresh => "the frame rate no longer divides the monitor's".to_owned(),
    }
}
