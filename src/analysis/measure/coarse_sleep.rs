//! Whether the game sleeps by Windows' default timer, which wakes it only every 15.6 ms.

use super::{Class, SortedFrames, clock_tick::PRINTING_MS, missed_refreshes::MOST_SPIKES_PERCENT};
use crate::frames::statistics::{mean, percentile};

/// The timer's period is 15.6 or 15.625 ms, by the version of Windows.
pub const TIMER_MS: f64 = 15.61;
/// A sleep ends up to this far from a tick of the timer, and that evens out to far less.
const WAKE_SLACK_MS: f64 = 1.0;
const MEAN_SLACK_MS: f64 = 0.05;
/// A frame of more ticks than this is the game's own work.
const MOST_TICKS: f64 = 4.0;

/// Claims the frames that slept a tick longer than the quickest, and says whether the timer is there.
pub fn claim(sorted: &mut SortedFrames, is_simulated: bool) -> bool {
    let count = sorted.frames.len();
    let ticks_in = |ms: f64| {
        let ticks = (ms / TIMER_MS).round().clamp(1.0, MOST_TICKS);
        ((ms - ticks * TIMER_MS).abs() < WAKE_SLACK_MS).then_some(ticks)
    };
    let times_ms = sorted.times_ms.iter().copied();
    if times_ms.clone().filter(|&ms| ticks_in(ms).is_none()).nth(count / 10).is_some() {
        return false;
    }
    let on_ticks = times_ms.clone().filter_map(|ms| Some((ms, ticks_in(ms)?)));
    let has_its_period =
        (mean(on_ticks.clone().map(|(ms, ticks)| ms / ticks)) - TIMER_MS).abs() < MEAN_SLACK_MS;
    // One tick for every frame is an even 64 FPS, and a long frame between ticks is a spike.
    let long = times_ms.filter(|&ms| ms > 1.5 * TIMER_MS).count();
    let long_on_ticks = on_ticks.clone().filter(|&(_, ticks)| ticks > 1.0).count();
    let sleeps_too_long =
        100 * long_on_ticks > MOST_SPIKES_PERCENT * count && 5 * long_on_ticks >= 4 * long;
    // A clock with that period gives exact multiples or whole milliseconds, and a sleep does not.
    let differs_slightly = |pair: &&[f64]| (PRINTING_MS..0.9).contains(&(pair[0] - pair[1]).abs());
    let has_a_fine_clock = 4 * sorted.times_ms.windows(2).filter(differs_slightly).count() > count;
    let is_simulated_so = is_simulated
        && long_on_ticks == count
        && sorted.times_ms.windows(2).all(|pair| pair[0].round() == pair[1].round());
    let fewest_ticks = percentile(on_ticks.map(|(_, ticks)| ticks), MOST_SPIKES_PERCENT);
    if !(has_its_period
        && sleeps_too_long
        && fewest_ticks <= 2.0
        && (has_a_fine_clock || is_simulated_so))
    {
        return false;
    }
    for index in 0..count {
        if ticks_in(sorted.times_ms[index]).is_some_and(|ticks| ticks > fewest_ticks) {
            sorted.claim(index, Class::Overslept);
        }
    }
    true
}
