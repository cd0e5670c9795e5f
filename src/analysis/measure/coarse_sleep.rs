//! Whether the game sleeps by Windows' default timer, which wakes it only every 15.6 ms.

use super::{
    Class, ClassifiedFrames,
    clock_tick::PRINT_PRECISION_MS,
    missed_refreshes::{MAX_SPIKES_PERCENT, are_too_many_for_spikes},
};
use crate::frames::statistics::{mean, percentile, share_of};

/// The timer's period is 15.6 or 15.625 ms, by the version of Windows.
pub const TIMER_MS: f64 = 15.61;
/// One sleep may end this far from a tick of the timer, and the mean of many may be this far off.
const WAKE_SLACK_MS: f64 = 1.0;
const MEAN_SLACK_MS: f64 = 0.05;
/// The most timer ticks that a limiter's sleep is taken to last. A cap of 10 FPS waits for seven.
const MAX_TIMER_TICKS: f64 = 7.0;
/// At least this share of the long frames must last whole ticks of the timer, or they are spikes.
const MIN_LONG_ON_TICKS_SHARE: f64 = 0.8;
/// With a high-resolution clock, over this share of the frame times differ slightly from the last.
const MIN_SLIGHT_CHANGES_SHARE: f64 = 0.25;

/// Returns whether the game's limiter sleeps by Windows' 15.6 ms timer. If so, the frames that
/// slept for more ticks than the quickest are marked `Overslept`.
pub fn classify(classified: &mut ClassifiedFrames) -> bool {
    let count = classified.frames.len();
    let ticks_in = |ms: f64| {
        let ticks = (ms / TIMER_MS).round().clamp(1.0, MAX_TIMER_TICKS);
        ((ms - ticks * TIMER_MS).abs() < WAKE_SLACK_MS).then_some(ticks)
    };
    let times_ms = classified.times_ms.iter().copied();
    if times_ms.clone().filter(|&ms| ticks_in(ms).is_none()).nth(count / 10).is_some() {
        return false;
    }
    let on_ticks = times_ms.clone().filter_map(|ms| Some((ms, ticks_in(ms)?)));
    let has_its_period =
        (mean(on_ticks.clone().map(|(ms, ticks)| ms / ticks)) - TIMER_MS).abs() < MEAN_SLACK_MS;
    // If nearly every frame takes one tick, the game runs at a smooth 64 FPS, which is no fault.
    let long = times_ms.filter(|&ms| (ms / TIMER_MS).round() > 1.0).count();
    let long_on_ticks = on_ticks.clone().filter(|&(_, ticks)| ticks > 1.0).count();
    let sleeps_too_long = are_too_many_for_spikes(long_on_ticks, count)
        && share_of(long_on_ticks, long) >= MIN_LONG_ON_TICKS_SHARE;
    // A game that reads a 15.6 ms clock also logs multiples of 15.6, but exact ones. A game that
    // sleeps by that timer and reads a fine clock logs times that vary slightly.
    let differs_slightly =
        |pair: &&[f64]| (PRINT_PRECISION_MS..0.9).contains(&(pair[0] - pair[1]).abs());
    let slight_changes = classified.times_ms.windows(2).filter(differs_slightly).count();
    let has_a_fine_clock = share_of(slight_changes, count) > MIN_SLIGHT_CHANGES_SHARE;
    let min_ticks = percentile(on_ticks.map(|(_, ticks)| ticks), MAX_SPIKES_PERCENT);
    if !(has_its_period && sleeps_too_long && has_a_fine_clock) {
        return false;
    }
    for index in 0..count {
        if ticks_in(classified.times_ms[index]).is_some_and(|ticks| ticks > min_ticks) {
            classified.set_class(index, Class::Overslept);
        }
    }
    true
}
