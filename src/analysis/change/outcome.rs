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
    frames::{spike_margin_ms, statistics::is_majority},
};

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
        };
        if let Some(outcome) = why_they_cannot_be_compared(before, after) {
            return Self { outcome, ..change };
        }
        let comparison = Comparison { before: &old_runs, after: &new_runs, margin_ms };
        change.figures = changes(comparison).collect();
        change.outliers = outliers(comparison);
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

        match () {
            _ if has(Shift::Worse) && has(Shift::Better) => Outcome::Mixed,
            _ if has(Shift::Worse) => Outcome::Worse,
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
    let has_fault = |run: &Verdict, kind| run.finding(kind).is_some_and(|found| !found.is_slight());
    Kind::iter().filter(|&kind| holds_for_most(side, |run| has_fault(run, kind))).collect()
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
