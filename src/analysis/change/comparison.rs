//! Decides whether a figure differs between the old build and the new by more than noise.

use super::{
    Figure, FigureChange, Shift, Spread,
    p_values::{binomial_p_value, rank_p_value},
};
use crate::analysis::measure::{RunFigures, is_clearly_less};

/// The Mann-Whitney rank test is used only if each build has at least this many runs.
const MIN_RANKED_RUNS: usize = 3;
/// The p-value under which a change counts. Three figures are each tested in both directions, so
/// this keeps false alarms to about one comparison in twenty.
const MAX_P_VALUE: f64 = 0.01;
/// The looser p-value for a big change. It is the lowest that three runs of each build can reach.
const MAX_P_VALUE_IF_BIG: f64 = 0.05;
/// The p-value for the binomial test on counts of long frames. It lets five long frames in one log,
/// against none in the other, count as a change.
const MAX_P_VALUE_OF_COUNTS: f64 = 0.035;

#[derive(Clone, Copy)]
pub struct Comparison<'a> {
    pub before: &'a [&'a RunFigures],
    pub after: &'a [&'a RunFigures],
    /// A frame loses time if it takes at least this much longer than its run's median.
    pub margin_ms: f64,
}

impl Comparison<'_> {
    /// How `figure` changed from the old runs to the new. It is `None` if any run lacks that
    /// figure.
    pub fn change_in(self, figure: Figure) -> Option<FigureChange> {
        let (before, after) = self.values_of(figure)?;
        let reversed = Self { before: self.after, after: self.before, ..self };
        let shift = match () {
            _ if self.clearly_rises(figure, &before, &after) => Shift::Worse,
            _ if reversed.clearly_rises(figure, &after, &before) => Shift::Better,
            _ if rise_matters(figure, &before, &after) => Shift::SeemsWorse,
            _ if rise_matters(figure, &after, &before) => Shift::SeemsBetter,
            _ => Shift::Same,
        };
        Some(FigureChange { figure, before: Spread::of(&before), after: Spread::of(&after), shift })
    }

    fn values_of(self, figure: Figure) -> Option<(Vec<f64>, Vec<f64>)> {
        let value = |run: &&RunFigures| figure.of(run, self.margin_ms);
        let values = |side: &[&RunFigures]| side.iter().map(value).collect::<Option<_>>();
        values(self.before).zip(values(self.after))
    }

    fn clearly_rises(self, figure: Figure, before: &[f64], after: &[f64]) -> bool {
        let big_ratio = figure.thresholds().big_ratio;
        let is_more_than_noise = || match figure {
            Figure::Error => {
                is_above_noise(before, after, big_ratio, || self.error_is_higher_throughout())
            }
            Figure::LostTime => self.loses_more_at_some_size(big_ratio),
            Figure::SetAside if !self.sets_a_larger_share_aside() => false,
            _ => is_above_noise(before, after, big_ratio, || true),
        };
        (rise_matters(figure, before, after) && is_more_than_noise())
            || (figure == Figure::Error && self.steps_add_error())
    }

    /// Whether start-up, pauses and unshown frames, which the analysis sets aside, take a larger
    /// share of the new runs. A longer run has more pauses, which does not make its build worse.
    fn sets_a_larger_share_aside(self) -> bool {
        let share = |side: &[&RunFigures]| {
            median(&Vec::from_iter(side.iter().map(|run| run.set_aside_s / run.seconds)))
        };
        share(self.after) >= Figure::SetAside.thresholds().min_ratio * share(self.before)
    }

    /// Whether the new build's error is higher all the way through, and not only in one bad moment:
    /// each fifth of each new run has more error than any fifth of any old run.
    fn error_is_higher_throughout(self) -> bool {
        // A fifth in which the game was paused has an error of 0, and is left out.
        let fifths_ms = |run: &&RunFigures| run.errors.fifths_ms.into_iter().filter(|&ms| ms > 0.0);
        let highest_before_ms = self.before.iter().flat_map(fifths_ms).fold(0.0, f64::max);
        self.after.iter().flat_map(fifths_ms).all(|ms| ms > highest_before_ms)
    }

    /// Whether the new runs lose more time than chance explains. Each size of long frame is tested
    /// in turn, so that a busy machine's small spikes on both sides cannot hide new stalls.
    fn loses_more_at_some_size(self, big_ratio: f64) -> bool {
        let frames = |side: &[&RunFigures]| side.iter().map(|run| run.frames as f64).sum::<f64>();
        let share = frames(self.after) / (frames(self.before) + frames(self.after));
        let mut min_ms = self.margin_ms;
        loop {
            let count =
                |side: &[&RunFigures]| side.iter().map(|run| run.lost_ms(min_ms).len()).sum();
            if count(self.after) == 0 {
                return false;
            }
            let are_more = || {
                binomial_p_value(count(self.before), count(self.after), share)
                    <= MAX_P_VALUE_OF_COUNTS
            };
            let change = Self { margin_ms: min_ms, ..self }.values_of(Figure::LostTime);
            if change.is_some_and(|(old, new)| is_above_noise(&old, &new, big_ratio, are_more)) {
                return true;
            }
            min_ms *= 2.0;
        }
    }

    /// Whether the new build's own movement code adds error. Each run's error is compared with what
    /// plain `speed * dt` gives on the same frames, so a noisy machine cancels out. The old build's
    /// error is carried over to the new frames both as a ratio and as a difference, and must be
    /// clearly under the new error either way.
    fn steps_add_error(self) -> bool {
        let errors_ms = |side: &[&RunFigures]| {
            let own_ms: Vec<_> = side.iter().map(|run| run.errors.error_ms).collect();
            let plain_ms: Vec<_> = side.iter().map(|run| run.plain_error_ms).collect();
            (median(&own_ms), median(&plain_ms).max(1e-6))
        };
        let (before_ms, plain_before_ms) = errors_ms(self.before);
        let (after_ms, plain_after_ms) = errors_ms(self.after);
        after_ms >= Figure::Error.thresholds().min_ratio * before_ms
            && is_clearly_less(before_ms * plain_after_ms / plain_before_ms, after_ms)
            && is_clearly_less(before_ms + plain_after_ms - plain_before_ms, after_ms)
    }
}

fn median(values: &[f64]) -> f64 {
    Spread::of(values).median
}

fn rise_matters(figure: Figure, low: &[f64], high: &[f64]) -> bool {
    let (thresholds, low, high) = (figure.thresholds(), median(low), median(high));
    high - low >= thresholds.min_difference && high >= thresholds.min_ratio * low
}

/// Whether the values in `high` are above those in `low` by more than noise. A strong rank test is
/// enough. Otherwise the medians must differ by `big_ratio`, and `is_confirmed` must agree.
pub fn is_above_noise(
    low: &[f64],
    high: &[f64],
    big_ratio: f64,
    is_confirmed: impl Fn() -> bool,
) -> bool {
    let is_big = || median(high) >= big_ratio * median(low) && is_confirmed();
    if low.len().min(high.len()) < MIN_RANKED_RUNS {
        return is_big();
    }
    let p_value = rank_p_value(low, high);
    p_value <= MAX_P_VALUE || (p_value <= MAX_P_VALUE_IF_BIG && is_big())
}
