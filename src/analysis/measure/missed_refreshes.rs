//! The frames that stayed on the screen for more refreshes than the rest, under vsync.

use super::{
    AnalysisOptions, Class, SortedFrames,
    clock_tick::{LONGEST_FINE_TICK_MS, Tick},
    frame_rates::SHORTEST_LEVEL_S,
    period::period_of,
    unevenness::take_turns,
};
use crate::frames::{
    COMMON_MONITORS_HZ, DisplayTimes, SPIKE_MARGIN_MS, Trace, statistics::percentile,
};

/// If no more than this many frames in a hundred are long, they are spikes, and not a pattern.
pub const MOST_SPIKES_PERCENT: usize = 2;
/// A frame time is whole refreshes if it is within this share of one. Chance gives one in five.
const WHOLE_SHARE: f64 = 0.1;

/// Finds the frames that missed a refresh, and claims them from the spikes.
pub fn claim(
    trace: &Trace,
    options: &AnalysisOptions,
    sorted: &mut SortedFrames,
    tick: Option<Tick>,
) -> Option<Misses> {
    // A coarse clock deals out whole ticks, just as vsync deals out whole refreshes.
    let is_coarse = tick.is_some_and(|tick| tick.ms > LONGEST_FINE_TICK_MS);
    let misses = match trace.display_times {
        DisplayTimes::Vsync { hz } => Misses::at(hz, sorted),
        DisplayTimes::Unknown if !is_coarse => shown_by_the_times(options, sorted)?,
        DisplayTimes::Unknown | DisplayTimes::Logged => return None,
    };
    let Misses { refresh_hz, ref frames, .. } = misses;
    if 100 * frames.len() <= MOST_SPIKES_PERCENT * sorted.frames.len() {
        if trace.is_on_refreshes() && 1e3 / refresh_hz >= SPIKE_MARGIN_MS {
            frames.iter().for_each(|&index| sorted.claim(index, Class::Spike));
        }
        return None;
    }
    frames.iter().for_each(|&index| sorted.claim(index, Class::Missed));
    Some(misses)
}

pub struct Misses {
    pub refresh_hz: f64,
    /// How long a frame that misses nothing stays: 2 in a game that is held at half the rate.
    pub usual_refreshes: f64,
    /// The frames that stay longer.
    pub frames: Vec<usize>,
}

impl Misses {
    fn at(refresh_hz: f64, sorted: &SortedFrames) -> Self {
        let whole = |index: usize| refreshes(sorted, index, refresh_hz).round();
        let usual_refreshes = percentile(judged(sorted).map(whole), MOST_SPIKES_PERCENT).max(1.0);
        let frames = judged(sorted).filter(|&index| whole(index) > usual_refreshes).collect();
        Self { refresh_hz, usual_refreshes, frames }
    }
}

pub fn refreshes(sorted: &SortedFrames, index: usize, refresh_hz: f64) -> f64 {
    sorted.lengths_ms[index] * refresh_hz / 1e3
}

/// The frames that may have missed a refresh. Stalls are left out, since they have their own finding.
fn judged(sorted: &SortedFrames) -> impl Iterator<Item = usize> {
    let is_judged =
        |&index: &usize| matches!(sorted.classes()[index], Class::Ordinary | Class::Spike);
    (0..sorted.frames.len()).filter(is_judged)
}

/// The misses in a log with no `--vsync-at`. Its frame times must be whole refreshes of a monitor,
/// and have no other explanation.
fn shown_by_the_times(options: &AnalysisOptions, sorted: &SortedFrames) -> Option<Misses> {
    // A frame that shorter ones make up for was late, but the monitor lost no refresh for good.
    let (spikes, short_ms) = (sorted.indices_of(Class::Spike), 0.75 * sorted.usual_ms());
    let is_made_up_for =
        |index: &usize| sorted.lengths_ms.get(index + 1).is_some_and(|&ms| ms < short_ms);
    if 2 * spikes.clone().filter(is_made_up_for).count() > spikes.clone().count() {
        return None;
    }
    let mut misses = options.refresh_hz.into_iter().chain(COMMON_MONITORS_HZ).find_map(|hz| {
        let is_off = |&index: &usize| {
            let refreshes = refreshes(sorted, index, hz);
            (refreshes - refreshes.round().max(1.0)).abs() > WHOLE_SHARE
        };
        if judged(sorted).filter(is_off).nth(sorted.frames.len() / 20).is_some() {
            return None;
        }
        let misses = Misses::at(hz, sorted);
        let long_and_off = misses.frames.iter().copied().filter(is_off).count();
        // A few odd short frames do not show that the monitor is faster than the game.
        let on_time = judged(sorted).filter(|index| !is_off(index)).count() + long_and_off;
        let shows_the_rate = 10 * (on_time - misses.frames.len()) >= sorted.frames.len();
        (shows_the_rate
            && misses.usual_refreshes <= 2.0
            && 10 * long_and_off <= misses.frames.len())
        .then_some(misses)
    })?;

    // A long run of slow frames is a change of rate, and not a run of misses.
    let lasts_ms = |run: &[usize]| run.iter().map(|&index| sorted.lengths_ms[index]).sum::<f64>();
    let is_a_level = |run: &[usize]| {
        lasts_ms(run) >= 1e3 * SHORTEST_LEVEL_S || 5 * run.len() >= sorted.frames.len()
    };
    let runs = misses.frames.chunk_by(|last, next| last + 1 == *next);
    misses.frames = runs.filter(|run| !is_a_level(run)).flatten().copied().collect();

    // Misses come by chance. Long frames in a regular pattern come from a timer, or from two throttles.
    let spikes: Vec<_> = spikes.collect();
    let are_spikes = 10 * spikes.len() >= 9 * misses.frames.len();
    let is_regular = (are_spikes && period_of(sorted, &spikes).is_some()) || take_turns(sorted);
    (!is_regular).then_some(misses)
}
