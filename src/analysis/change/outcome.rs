//! Decides whether a new build is better or worse. A gain in one figure never cancels a loss in
//! another.

use strum::IntoEnumIterator;

use super::{Figure, FigureChange, PartChange, Shift, comparison::Comparison};
use crate::{
    analysis::{
        advice::Verdict,
        findings::Kind,
        measure::{RunFigures, Stepping},
    },
    frames::{
        spike_margin_ms,
        statistics::{is_majority, median},
    },
};

/// With this many runs of each build, chance gives a fault to every new run and to no old one in at
/// most one comparison of 252. The rank test can also settle a small change from here on.
pub const ENOUGH_RUNS: usize = 5;
/// It takes this many runs of the old build to know how long a run should be.
const MIN_RUNS_FOR_A_LENGTH: usize = 3;

#[derive(Clone, Debug)]
pub struct Change {
    pub outcome: Outcome,
    /// The figures of both sides. There are none if the runs cannot be compared.
    pub figures: Vec<FigureChange>,
    /// A frame loses time if it takes at least this much longer than its run's median.
    pub margin_ms: f64,
    pub part: Option<PartChange>,
    /// The faults that most of the old build's runs have, and those that most of the new build's
    /// have.
    pub faults_before: Vec<Kind>,
    pub faults_after: Vec<Kind>,
    /// The indices of the new runs that are each clearly worse than every old one.
    pub outliers: Vec<usize>,
    pub most_are_outliers: bool,
    /// The faults that every new run has and no old one has, if there are enough runs to be sure.
    pub new_faults: Vec<Kind>,
}

#[derive(Clone, Copy, Debug, PartialEq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Outcome {
    Fixed,
    Better,
    Same,
    /// One figure is clearly better, and another is clearly worse.
    Mixed,
    Worse,
    /// Something differs, but noise could explain it.
    Unknown,
    /// A run on either side cannot be judged.
    #[strum(to_string = "unknown")]
    Unjudged,
    /// The builds cannot be compared, since the new run at this index did not log what the old did.
    #[strum(to_string = "unknown")]
    Lacks(usize, Lack),
    /// Most of the new runs are far shorter than the old ones, as when the game crashes.
    #[strum(to_string = "unknown")]
    EndedEarly,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Lack {
    Steps,
    DisplayTimes,
    Movement,
}

impl Change {
    /// Compares the old build's runs with the new build's. Each list has at least one run.
    pub fn of(before: &[&Verdict], after: &[&Verdict]) -> Self {
        let old_runs: Vec<_> = before.iter().flat_map(|run| &run.figures).collect();
        let new_runs: Vec<_> = after.iter().flat_map(|run| &run.figures).collect();
        // One margin, from the fastest run, serves for all. If each run had its own, a slower build
        // would get a wider one, and its spikes would stop counting.
        let median_ms = old_runs.iter().chain(&new_runs).map(|run| run.median_ms).reduce(f64::min);
        let margin_ms = spike_margin_ms(median_ms.unwrap_or(0.0));
        let mut change = Self {
            outcome: Outcome::Unknown,
            figures: Vec::new(),
            margin_ms,
            part: None,
            faults_before: faults_of(before),
            faults_after: faults_of(after),
            outliers: Vec::new(),
            most_are_outliers: false,
            new_faults: Vec::new(),
        };
        if let Some(outcome) = why_they_cannot_be_compared(before, after) {
            return Self { outcome, ..change };
        } else if ended_early(&old_runs, &new_runs) {
            return Self { outcome: Outcome::EndedEarly, ..change };
        }
        let comparison = Comparison { before: &old_runs, after: &new_runs, margin_ms };
        change.figures = changes(comparison).collect();
        change.outliers = outliers(comparison);
        change.most_are_outliers = is_majority(change.outliers.len(), after.len());
        let is_new = |&kind: &Kind| {
            after.iter().all(|run| run.has_fault(kind))
                && !before.iter().any(|run| run.has_fault(kind))
        };
        if before.len().min(after.len()) >= ENOUGH_RUNS {
            change.new_faults = Kind::iter().filter(is_new).collect();
        }
        let outcome = change.outcome_of_the_figures();
        let part = match outcome {
            Outcome::Worse | Outcome::Mixed => PartChange::of(&old_runs, &new_runs, true),
            Outcome::Better | Outcome::Fixed => PartChange::of(&old_runs, &new_runs, false),
            _ => None,
        };
        Self { outcome, part, ..change }
    }

    fn outcome_of_the_figures(&self) -> Outcome {
        let has = |shift| self.figures.iter().any(|figure| figure.shift == shift);

        let is_worse = has(Shift::Worse) || self.most_are_outliers || !self.new_faults.is_empty();
        match () {
            _ if is_worse && has(Shift::Better) => Outcome::Mixed,
            _ if is_worse => Outcome::Worse,
            _ if has(Shift::SeemsWorse) || !self.outliers.is_empty() => Outcome::Unknown,
            _ if has(Shift::Better) && self.is_rid_of_faults() => Outcome::Fixed,
            _ if has(Shift::Better) => Outcome::Better,
            // Different findings alone prove nothing, since a borderline one comes and goes by
            // chance.
            _ if has(Shift::SeemsBetter) || self.faults_before != self.faults_after => {
                Outcome::Unknown
            }
            _ => Outcome::Same,
        }
    }

    pub fn is_rid_of_faults(&self) -> bool {
        !self.faults_before.is_empty() && self.faults_after.is_empty()
    }

    pub fn shift_of(&self, figure: Figure) -> Shift {
        let change = self.figures.iter().find(|change| change.figure == figure);
        change.map_or(Shift::Same, |change| change.shift)
    }
}

fn changes(comparison: Comparison) -> impl Iterator<Item = FigureChange> {
    let figures = Figure::ALWAYS_SHOWN.into_iter().chain(Figure::SHOWN_IF_CHANGED);
    figures.filter_map(move |figure| comparison.change_in(figure))
}

/// A median hides a few bad runs, so each new run is also compared with each old one alone.
fn outliers(all: Comparison) -> Vec<usize> {
    let is_worse_than = |new: &RunFigures, old: &RunFigures| {
        let pair = Comparison { before: &[old], after: &[new], ..all };
        changes(pair).any(|change| change.shift == Shift::Worse)
    };
    let is_an_outlier = |&index: &usize| {
        all.after.len() > 1 && all.before.iter().all(|old| is_worse_than(all.after[index], old))
    };
    (0..all.after.len()).filter(is_an_outlier).collect()
}

fn faults_of(side: &[&Verdict]) -> Vec<Kind> {
    Kind::iter().filter(|&kind| holds_for_most(side, |run| run.has_fault(kind))).collect()
}

/// Whether most new runs have under half of the old runs' frames, and under half of their seconds.
/// A faster build has fewer seconds, and a slower one has fewer frames, but neither has both.
fn ended_early(before: &[&RunFigures], after: &[&RunFigures]) -> bool {
    let frames = median(before.iter().map(|run| run.frames as f64));
    let seconds = median(before.iter().map(|run| run.seconds));
    let is_short =
        |run: &&&RunFigures| 2.0 * (run.frames as f64) < frames && 2.0 * run.seconds < seconds;
    before.len() >= MIN_RUNS_FOR_A_LENGTH
        && is_majority(after.iter().filter(is_short).count(), after.len())
}

fn holds_for_most(side: &[&Verdict], holds: impl Fn(&Verdict) -> bool) -> bool {
    is_majority(side.iter().filter(|run| holds(run)).count(), side.len())
}

fn why_they_cannot_be_compared(before: &[&Verdict], after: &[&Verdict]) -> Option<Outcome> {
    if before.iter().chain(after).any(|run| run.figures.is_err()) {
        return Some(Outcome::Unjudged);
    }
    [Lack::Steps, Lack::DisplayTimes, Lack::Movement].into_iter().find_map(|lack| {
        let has_it = |run: &Verdict| match lack {
            Lack::Steps => run.stepping == Stepping::OwnSteps,
            Lack::DisplayTimes => run.has_display_times,
            Lack::Movement => run.figures.as_ref().is_ok_and(|it| it.paused_s < it.seconds / 2.0),
        };
        let index = after.iter().position(|run| !has_it(run))?;
        holds_for_most(before, has_it).then_some(Outcome::Lacks(index, lack))
    })
}
