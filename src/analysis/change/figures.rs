//! The figures that are compared, and the one rule for whether each has changed.

use super::exact_tests::{chance_of_ranks, chance_of_split};
use crate::{
    analysis::measure::{RunFigures, VISIBLE_ERROR_MS, is_clearly_less},
    frames::statistics::percentile,
};

/// Ranks decide only from this many runs on each side.
const FEWEST_RANKED_RUNS: usize = 3;
/// Three figures may each go either way, so this keeps the false alarms to about one in twenty.
/// With five runs on each side, it allows one pair of the 25 to be out of order.
const MOST_CHANCE_OF_RANKS: f64 = 0.01;
/// A change that is also bigger than two runs differ by needs less. This allows four pairs of the
/// 25 to be out of order, or none of the 9 that three runs on each side make.
const MOST_CHANCE_IF_BIG: f64 = 0.05;
/// Five long frames against none is just enough.
const MOST_CHANCE_OF_SPLIT: f64 = 0.035;

/// Less of each is better.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Figure {
    Error,
    LostTime,
    FrameTime,
    Speed,
    Leap,
    RateSwing,
    OffRefresh,
}

impl Figure {
    /// Every report shows the first three.
    pub const ALL: [Self; 7] = [
        Self::Error,
        Self::LostTime,
        Self::FrameTime,
        Self::Speed,
        Self::Leap,
        Self::RateSwing,
        Self::OffRefresh,
    ];

    pub fn of(self, run: &RunFigures) -> Option<f64> {
        Some(match self {
            Self::Error => run.error_ms,
            Self::LostTime => run.lost_ms.iter().fold(0.0, |sum, ms| sum + ms) / run.seconds,
            Self::FrameTime => run.frame_ms,
            Self::Speed => 100.0 * run.speed_error,
            Self::Leap => run.leap_ms,
            Self::RateSwing => run.rate_ratio,
            Self::OffRefresh => f64::from(run.is_off_refresh?),
        })
    }

    /// The least difference that matters, the least ratio that matters, and the ratio that two runs
    /// of one build rarely differ by. Real repeats differ by up to a fifth in their error.
    fn bars(self) -> [f64; 3] {
        match self {
            Self::Error => [VISIBLE_ERROR_MS, 1.1, 1.5],
            Self::LostTime => [0.2, 1.5, 3.0],
            Self::FrameTime => [0.0, 1.05, 1.25],
            Self::Speed => [2.0, 1.5, 1.5],
            Self::Leap => [4.0, 1.5, 3.0],
            Self::RateSwing => [0.0, 1.12, 2.0],
            Self::OffRefresh => [1.0, 1.0, 1.0],
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shift {
    Rose,
    Fell,
    /// The medians differ by enough to matter, but two runs of one build could too.
    Unproven,
    Same,
}

/// One side's runs.
#[derive(Clone, Copy, Debug)]
pub struct Spread {
    pub median: f64,
    pub least: f64,
    pub most: f64,
}

impl Spread {
    /// There is at least one value.
    pub fn of(values: impl IntoIterator<Item = f64>) -> Self {
        let mut values = Vec::from_iter(values);
        values.sort_by(f64::total_cmp);
        let last = values.len() - 1;
        Self {
            median: values[last / 2].midpoint(values[last.div_ceil(2)]),
            least: values[0],
            most: values[last],
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct FigureChange {
    pub figure: Figure,
    pub before: Spread,
    pub after: Spread,
    pub shift: Shift,
}

type Side<'a> = [&'a RunFigures];

impl FigureChange {
    /// `None` if a run lacks the figure.
    pub fn of(figure: Figure, before: &Side, after: &Side) -> Option<Self> {
        let values =
            |side: &Side| side.iter().map(|run| figure.of(run)).collect::<Option<Vec<_>>>();
        let (from, to, [least_difference, least_ratio, big_ratio]) =
            (values(before)?, values(after)?, figure.bars());
        let spreads = [&from, &to].map(|values| Spread::of(values.iter().copied()));
        let [low, high] =
            [f64::min, f64::max].map(|pick| pick(spreads[0].median, spreads[1].median));
        let matters = high - low >= least_difference && high >= least_ratio * low;
        let rises = |low_side: &Side, low: &[f64], high_side: &Side, high: &[f64]| {
            let is_beyond_noise = || match figure {
                Figure::Error => {
                    is_above_throughout(low_side, high_side, |run| run.error_fifths_ms)
                }
                // A frame time varies far less than an error does, so ranks are check enough.
                Figure::FrameTime => {
                    are_ranked(low, high)
                        || is_above_throughout(low_side, high_side, |run| run.frame_fifths_ms)
                }
                Figure::LostTime => has_more_long_frames(low_side, high_side),
                _ => true,
            };
            (matters && ranks_above(low, high, big_ratio, is_beyond_noise))
                || (figure == Figure::Error && steps_add_error(low_side, high_side))
        };
        let shift = match [rises(before, &from, after, &to), rises(after, &to, before, &from)] {
            [true, _] => Shift::Rose,
            [_, true] => Shift::Fell,
            _ if matters => Shift::Unproven,
            _ => Shift::Same,
        };
        Some(Self { figure, before: spreads[0], after: spreads[1], shift })
    }
}

fn median(values: &[f64]) -> f64 {
    Spread::of(values.iter().copied()).median
}

pub fn median_of(side: &Side, pick: fn(&RunFigures) -> f64) -> f64 {
    Spread::of(side.iter().map(|run| pick(run))).median
}

/// Whether `high` is above `low` by more than noise. Unless the ranks leave no doubt, the medians
/// must also be `ratio` apart, and `is_beyond_noise`.
pub fn ranks_above(
    low: &[f64],
    high: &[f64],
    ratio: f64,
    is_beyond_noise: impl Fn() -> bool,
) -> bool {
    let chance = are_ranked(low, high).then(|| chance_of_ranks(low, high));
    let is_big = || median(high) >= ratio * median(low) && is_beyond_noise();
    chance.is_some_and(|chance| chance <= MOST_CHANCE_OF_RANKS)
        || (chance.is_none_or(|chance| chance <= MOST_CHANCE_IF_BIG) && is_big())
}

fn are_ranked(low: &[f64], high: &[f64]) -> bool {
    low.len().min(high.len()) >= FEWEST_RANKED_RUNS
}

/// Whether every fifth of the second side's runs is above every fifth of the first's. A few seconds
/// in which the machine was busy raise a run's mean, and do not pass this.
fn is_above_throughout(low: &Side, high: &Side, fifths_ms: fn(&RunFigures) -> [f64; 5]) -> bool {
    // A fifth with no ordinary frame, as in a pause, has a figure of 0 and says nothing.
    let [low, high] =
        [low, high].map(|side| side.iter().flat_map(|run| fifths_ms(run)).filter(|&ms| ms > 0.0));
    high.fold(f64::MAX, f64::min) > low.fold(0.0, f64::max)
}

/// Whether the second side has more long frames than chance would give it. Only those that are at
/// least half as long as its usual one are counted, on either side.
fn has_more_long_frames(low: &Side, high: &Side) -> bool {
    let lost_ms = [low, high]
        .map(|side| Vec::from_iter(side.iter().flat_map(|run| run.lost_ms.iter().copied())));
    let least_ms = percentile(lost_ms[1].iter().copied(), 50) / 2.0;
    let [few, many] = lost_ms.map(|all| all.iter().filter(|&&ms| ms >= least_ms).count());
    let [low_s, high_s] = [low, high].map(|side| side.iter().map(|run| run.seconds).sum::<f64>());
    chance_of_split(few, many, high_s / (low_s + high_s)) <= MOST_CHANCE_OF_SPLIT
}

/// Whether the second side's steps are worse. Each run is measured against `speed * dt` on its own
/// frames, so the machine's noise cancels, and even a small change shows. Smoothing scales that
/// error and ticks add to it, so the change must show both ways, and in the error itself.
fn steps_add_error(low: &Side, high: &Side) -> bool {
    let [[low_ms, low_plain_ms], [high_ms, high_plain_ms]] = [low, high].map(|side| {
        [median_of(side, |run| run.error_ms), median_of(side, |run| run.plain_error_ms).max(1e-6)]
    });
    let [scaled_ms, shifted_ms] =
        [low_ms * high_plain_ms / low_plain_ms, low_ms + high_plain_ms - low_plain_ms];
    high_ms >= 1.1 * low_ms
        && is_clearly_less(scaled_ms, high_ms)
        && is_clearly_less(shifted_ms, high_ms)
}
