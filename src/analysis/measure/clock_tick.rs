//! Detects a game clock with a low resolution, from frame times that are all multiples of one tick.

use super::{ClassifiedFrames, unevenness::frames_alternate};
use crate::{
    frames::{VISIBLE_ERROR_MS, statistics::mean},
    timing::STALL_S,
};

/// Windows' scheduler tick, and the PC's 18.2 Hz timer. Both are often logged in whole
/// milliseconds.
const KNOWN_TICKS_MS: [f64; 2] = [15.625, 54.925];
/// Times that were printed with two decimals differ by this much from rounding alone.
pub const PRINT_PRECISION_MS: f64 = 0.011;
/// Frame times that are all multiples of something longer than this may come from vsync, and not
/// from a coarse clock.
pub const MAX_FINE_TICK_MS: f64 = 2.01;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tick {
    pub ms: f64,
    /// Whether only a coarse clock can explain the times. If so, a frame that is one tick longer is
    /// not a spike.
    pub is_certain: bool,
}

/// The tick that the game's clock seems to have.
pub fn tick_of(classified: &ClassifiedFrames) -> Option<Tick> {
    let times_ms = &classified.times_ms[1..classified.times_ms.len() - 1];
    let times_ms = times_ms.iter().copied().filter(|&ms| ms <= STALL_S * 1e3);
    times_ms.clone().next()?;
    if let Some(ms) =
        KNOWN_TICKS_MS.into_iter().find(|&tick_ms| fits_known_tick(times_ms.clone(), tick_ms))
    {
        return Some(Tick { ms, is_certain: true });
    }
    let ms = common_step_ms(times_ms.clone())?;
    // A frame time of 0 proves a coarse clock, since every real frame takes some time.
    let is_certain =
        times_ms.clone().any(|ms| ms < PRINT_PRECISION_MS) || classified.is_clock_misread();
    let is_round = (ms - ms.round()).abs() < PRINT_PRECISION_MS;
    (is_certain || is_round || ms <= MAX_FINE_TICK_MS).then_some(Tick { ms, is_certain })
}

fn fits_known_tick(mut times_ms: impl Iterator<Item = f64> + Clone, tick_ms: f64) -> bool {
    let miss_ms = |ms: f64| ms - (ms / tick_ms).round() * tick_ms;
    // Times that were rounded to whole milliseconds are each a little off, but by 0 on average.
    let misses_ms = times_ms.clone().filter(|&ms| ms > 1.0).map(miss_ms);
    times_ms.all(|ms| miss_ms(ms).abs() < 1.0) && mean(misses_ms).abs() < 0.1
}

/// The largest amount that every value is a whole multiple of. It is `None` if the values are all
/// equal, or if that amount is too small to cause visible stutter.
pub fn common_step_ms(mut values_ms: impl Iterator<Item = f64> + Clone) -> Option<f64> {
    let changes_ms = values_ms.clone().zip(values_ms.clone().skip(1)).map(|(a, b)| (a - b).abs());
    let min_ms =
        changes_ms.filter(|&ms| ms > PRINT_PRECISION_MS).try_fold(f64::MAX, |min_ms, ms| {
            (ms >= VISIBLE_ERROR_MS - PRINT_PRECISION_MS).then_some(min_ms.min(ms))
        })?;
    let is_multiple = |ms: f64| (ms / min_ms - (ms / min_ms).round()).abs() < 0.05;
    (min_ms < f64::MAX && values_ms.all(is_multiple)).then_some(min_ms)
}

/// Whether the tick is why the times differ. If they vary by more than a tick, a finer clock would
/// not even them out.
pub fn explains_the_times(classified: &ClassifiedFrames, tick: Tick) -> bool {
    let change_ms =
        |index: usize| (classified.times_ms[index + 1] - classified.times_ms[index]).abs();
    let changes_in_ticks = classified.runs_of(2).map(|index| (change_ms(index) / tick.ms).round());
    let ticks = mean(changes_in_ticks);
    // Frames that alternate between 12 and 18 ms are multiples of 6 ms too, but that is an
    // alternation and not a clock.
    let is_a_clock =
        tick.is_certain || tick.ms <= MAX_FINE_TICK_MS || !frames_alternate(classified);
    is_a_clock && (0.01..=1.05).contains(&ticks)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::measure::classified_frames::trace_from;

    fn found(frame_ms: impl Fn(usize) -> f64) -> Option<f64> {
        let trace = trace_from(600, frame_ms);
        let classified = ClassifiedFrames::of(&trace, false);
        let tick = tick_of(&classified)?;
        explains_the_times(&classified, tick).then(|| (tick.ms * 1e3).round() / 1e3)
    }

    fn read_every(tick_ms: f64, frame_ms: f64, index: usize) -> f64 {
        (index as f64 * frame_ms / tick_ms).floor() * tick_ms
    }

    #[test]
    fn the_tick_is_found_whether_it_is_shorter_than_a_frame_or_longer() {
        for (tick_ms, frame_ms) in
            [(1.0, 16.667), (10.0, 16.667), (15.625, 16.667), (15.625, 6.9), (33.3, 16.0)]
        {
            let time_ms = |index| {
                read_every(tick_ms, frame_ms, index + 1) - read_every(tick_ms, frame_ms, index)
            };
            assert_eq!(found(time_ms), Some(tick_ms));
        }
        let whole_ms = |index| read_every(15.625, 16.667, index).floor();
        assert_eq!(
            found(|index| whole_ms(index + 1) - whole_ms(index)),
            Some(15.625),
            "GetTickCount"
        );
    }

    #[test]
    fn missed_refreshes_one_decimal_and_real_unevenness_are_no_clock() {
        assert_eq!(found(|index| if index % 9 == 0 { 100.0 / 3.0 } else { 50.0 / 3.0 }), None);
        assert_eq!(found(|index| [16.6, 16.7, 16.7][index % 3]), None);
        assert_eq!(found(|index| [12.0, 19.0, 20.0, 15.0, 17.0][index % 5]), None);
        assert_eq!(found(|_| 16.0), None);
        assert_eq!(found(|index| [300.3, 315.9, 300.3, 300.3][index % 4]), None);
    }
}
