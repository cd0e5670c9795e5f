//! The rules of evidence: whether a figure has moved by more than noise.

use super::{
    Figure, FigureChange, Shift, Spread,
    p_values::{binomial_p_value, rank_p_value},
};
use crate::analysis::measure::{RunFigures, is_clearly_less};

/// The rank test is used only from this many runs on each side.
const MIN_RANKED_RUNS: usize = 3;
/// Three figures may each move either way, so this keeps false alarms to about one in twenty.
const MAX_P_VALUE: f64 = 0.01;
/// A big change needs less evidence. Three runs on each side can just reach this.
const MAX_P_VALUE_IF_BIG: f64 = 0.05;
/// The p-value for the binomial test on counts of long frames. It lets five long frames in one log,
/// against none in the other, count as a change.
const MAX_P_VALUE_OF_COUNTS: f64 = 0.035;

#[derive(Clone, Copy)]
pub struct Comparison<'a> {
    pub before: &'a [&'a RunFigures],
    pub after: &'a [&'a RunFigures],
    /// A frame is long if it takes this much more than its run's usual one.
    pub margin_ms: f64,
}

impl Comparison<'_> {
    /// `None` if a run lacks the figure.
    pub fn change_in(self, figure: Figure) -> Option<FigureChange> {
        let values = |side: &[&RunFigures]| {
            side.iter().map(|run| figure.of(run, self.margin_ms)).collect::<Option<Vec<_>>>()
        };
        let (before, after) = (values(self.before)?, values(self.after)?);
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

    fn clearly_rises(self, figure: Figure, before: &[f64], after: &[f64]) -> bool {
        let big_ratio = figure.thresholds().big_ratio;
        let is_more_than_noise = || match figure {
            Figure::Error => {
                is_above_noise(before, after, big_ratio, || self.error_is_higher_throughout())
            }
            Figure::LostTime => self.loses_more_at_some_size(big_ratio),
            _ => is_above_noise(before, after, big_ratio, || true),
        };
        (rise_matters(figure, before, after) && is_more_than_noise())
            || (figure == Figure::Error && self.steps_add_error())
    }

    /// Each run is cut into fifths. This is whether every new fifth has more error than every old
    /// one.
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
            let before = Losses::of(self.before, min_ms);
            let after = Losses::of(self.after, min_ms);
            if after.count == 0 {
                return false;
            }
            let are_more =
                || binomial_p_value(before.count, after.count, share) <= MAX_P_VALUE_OF_COUNTS;
            if is_above_noise(&before.lost_ms_per_s, &after.lost_ms_per_s, big_ratio, are_more) {
                return true;
            }
            min_ms *= 2.0;
        }
    }

    /// Whether the new runs' steps are worse. Each run is measured against `speed * dt` on its own
    /// frames, so the machine's noise cancels. Smoothing scales that error, and ticks add to it, so
    /// the rise must be more than either would predict from the old runs.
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

/// The frames of one side's runs that take at least `min_ms` more than usual.
struct Losses {
    count: usize,
    /// One value for each run.
    lost_ms_per_s: Vec<f64>,
}

impl Losses {
    fn of(side: &[&RunFigures], min_ms: f64) -> Self {
        let count = side.iter().map(|run| run.lost_ms(min_ms).len()).sum();
        let lost_ms_per_s = side.iter().flat_map(|run| Figure::LostTime.of(run, min_ms)).collect();
        Self { count, lost_ms_per_s }
    }
}

fn median(values: &[f64]) -> f64 {
    Spread::of(values).median
}

fn rise_matters(figure: Figure, low: &[f64], high: &[f64]) -> bool {
    let (thresholds, low, high) = (figure.thresholds(), median(low), median(high));
    high - low >= thresholds.min_difference && high >= thresholds.min_ratio * low
}

/// Whether `high` is above `low` by more than noise. Unless the ranks leave no doubt, the medians
/// must be `big_ratio` apart, and `is_confirmed` must hold too.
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
