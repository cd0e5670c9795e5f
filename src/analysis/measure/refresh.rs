//! Compares the frame rate with the monitor's, and detects vsync or a frame cap. A game that
//! already has one must never be told to add it.

use std::ops::{Range, RangeInclusive};

use super::{AnalysisOptions, ClassifiedFrames, missed_refreshes::MAX_SPIKES_PERCENT};
use crate::frames::{
    DisplayTimes, Frame, Trace, divides_refresh, is_same_rate, picture_gaps_s,
    statistics::{mean, median, percentile, share_of},
};

/// Common frame caps and monitor rates.
const COMMON_LIMITS_FPS: [f64; 12] =
    [30.0, 40.0, 50.0, 60.0, 72.0, 75.0, 90.0, 100.0, 120.0, 144.0, 165.0, 240.0];
/// The common frame caps that are thrown off most by a limiter that waits whole milliseconds.
const WHOLE_MS_LIMITS_FPS: [f64; 3] = [60.0, 120.0, 144.0];
/// A limiter that waits whole milliseconds wakes at most this late, on average.
const MAX_OVERSLEEP_MS: f64 = 0.45;
const MONITORS_HZ: RangeInclusive<f64> = 23.0..=510.0;
/// This many frames are enough to show a rate, and are quick to sort.
const ENOUGH_FRAMES: usize = 10_000;
/// A picture counts as shown on a refresh if it is within this share of a refresh period of one.
const ON_REFRESH_SHARE: f64 = 0.05;
/// A frame rate is even if, on average, a frame's time differs from the last by under this share.
const EVEN_SHARE: f64 = 0.1;
/// Under a frame cap, the interquartile range of the frame times is under this share of the median.
/// An uncapped game varies more.
const CAPPED_SHARE: f64 = 0.01;
/// Display times show a monitor's rate if this share of the pictures are on its refreshes.
const MIN_ON_REFRESH_SHARE: f64 = 0.95;
/// Under a frame cap, at least this share of the frames are near the median.
const MIN_NEAR_MEDIAN_SHARE: f64 = 0.9;

/// A limiter that waits whole milliseconds: asked for 60 FPS, it waits 16 ms and gives 62.5.
#[derive(Clone, Copy)]
pub struct WholeMsLimiter {
    pub asked_fps: f64,
    pub fps: f64,
}

#[derive(Clone, Copy)]
pub struct OffRefresh {
    pub fps: f64,
    pub refresh_hz: f64,
}

pub fn is_throttled(options: &AnalysisOptions, fps: f64) -> bool {
    let mut limits_fps = options.refresh_hz.into_iter().chain(COMMON_LIMITS_FPS);
    options.has_vsync || limits_fps.any(|limit_fps| is_same_rate(fps, limit_fps))
}

/// Whether the frames take 16 to 17 ms, which suggests a 60 FPS limiter even if they are uneven.
pub fn has_a_rough_limiter(classified: &ClassifiedFrames) -> bool {
    let median_ms = median(classified.lengths_ms.iter().copied().take(ENOUGH_FRAMES));
    [median_ms, classified.mean_ms()].iter().any(|ms| (15.95..17.0).contains(ms))
}

/// Works out the monitor's rate from a capture's display times. It is `None` if they fall on no
/// regular grid, as without vsync.
pub fn refresh_shown_hz(Trace { frames, display_times, .. }: &Trace) -> Option<f64> {
    let is_shown_at_its_end = |it: &Frame| {
        it.shown_s().is_some_and(|at_s| (at_s - it.start_s - it.length_s).abs() < 1e-6)
    };
    let knows_the_screen = !frames.iter().take(ENOUGH_FRAMES).all(is_shown_at_its_end);
    if *display_times != DisplayTimes::Logged || !knows_the_screen {
        return None;
    }
    let gaps_s: Vec<_> = picture_gaps_s(frames.iter()).take(ENOUGH_FRAMES - 1).collect();
    let median_s = (gaps_s.len() >= 30).then(|| median(gaps_s.clone()))?;
    (1..=4).find_map(|refreshes| {
        let period_s = median_s / f64::from(refreshes);
        let count = |gap_s: f64| (gap_s / period_s).round().max(1.0);
        let is_whole = |&gap_s: &f64| (gap_s / period_s - count(gap_s)).abs() < ON_REFRESH_SHARE;
        let on_refresh = gaps_s.iter().copied().filter(is_whole);
        let hz = on_refresh.clone().map(count).sum::<f64>() / on_refresh.clone().sum::<f64>();
        (share_of(on_refresh.count(), gaps_s.len()) >= MIN_ON_REFRESH_SHARE
            && MONITORS_HZ.contains(&hz))
        .then_some(hz)
    })
}

/// Detects, under vsync, a frame cap that does not divide the monitor's rate, such as 50 FPS at 60
/// Hz. Some pictures are then shown twice, though no frame is slow.
pub fn capped_off_refresh(trace: &Trace) -> Option<OffRefresh> {
    let DisplayTimes::Vsync { hz: refresh_hz } = trace.display_times else { return None };
    let lengths_ms = trace.frames.iter().map(|frame| 1e3 * frame.length_s);
    let median_ms = median(lengths_ms.clone());
    let spread_ms = percentile(lengths_ms.clone(), 75) - percentile(lengths_ms.clone(), 25);
    let near_median_ms = lengths_ms.filter(|ms| (ms / median_ms - 1.0).abs() < 0.25);
    let count = near_median_ms.clone().count();
    let uncertainty_ms = 3.0 * spread_ms / (count as f64).sqrt();
    let rate = EvenRate { frame_ms: mean(near_median_ms), uncertainty_ms };

    // Too much work also gives a rate under the monitor's. So where many refreshes are missed, a
    // cap is blamed only if the frame times are very even.
    let refreshes = rate.frame_ms * refresh_hz / 1e3;
    let misses_few = 100.0 * (refreshes - refreshes.round()).abs() <= MAX_SPIKES_PERCENT as f64;
    let is_even = spread_ms < median_ms * if misses_few { EVEN_SHARE } else { CAPPED_SHARE };
    let is_off = share_of(count, trace.frames.len()) >= MIN_NEAR_MEDIAN_SHARE
        && !divides_refresh(1e3 / median_ms, refresh_hz);
    rate.off_refresh(refresh_hz).filter(|_| is_even && is_off)
}

/// A frame rate whose frames are all much alike.
#[derive(Clone, Copy)]
pub struct EvenRate {
    frame_ms: f64,
    /// How far the mean `frame_ms` may be from the truth: about three standard errors.
    uncertainty_ms: f64,
}

impl EvenRate {
    /// The frame rate within `stretches`, which are sorted ranges of frames. It is `None` if it is
    /// uneven.
    pub fn of(classified: &ClassifiedFrames, stretches: &[Range<usize>]) -> Option<Self> {
        let is_inside = |index: &usize| {
            let stretch = stretches.get(stretches.partition_point(|stretch| stretch.end <= *index));
            stretch.is_some_and(|stretch| stretch.contains(index))
        };
        let pairs = classified.runs_of(2).filter(is_inside);
        let frame_ms = mean(pairs.clone().map(|index| classified.lengths_ms[index]));
        let change_ms = mean(pairs.clone().map(|index| classified.length_change_ms(index)));
        let uncertainty_ms = 3.0 * change_ms / (pairs.count() as f64).sqrt();
        (change_ms < EVEN_SHARE * frame_ms).then_some(Self { frame_ms, uncertainty_ms })
    }

    pub fn off_refresh(self, refresh_hz: f64) -> Option<OffRefresh> {
        let divides = |by_ms: f64| divides_refresh(1e3 / (self.frame_ms + by_ms), refresh_hz);
        let may_divide = [-self.uncertainty_ms, 0.0, self.uncertainty_ms].into_iter().any(divides);
        (!may_divide).then_some(OffRefresh { fps: 1e3 / self.frame_ms, refresh_hz })
    }

    pub fn whole_ms_limiter(self, options: &AnalysisOptions) -> Option<WholeMsLimiter> {
        let fps = 1e3 / self.frame_ms;
        let waits_whole_ms = |limit_fps: &f64| {
            (-0.01..MAX_OVERSLEEP_MS).contains(&(self.frame_ms - (1e3 / limit_fps).floor()))
        };
        let asked_fps = WHOLE_MS_LIMITS_FPS.into_iter().find(waits_whole_ms)?;
        (!is_throttled(options, fps)).then_some(WholeMsLimiter { asked_fps, fps })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::measure::classified_frames::trace_from;

    #[test]
    fn a_rate_must_be_one_that_the_monitor_may_have_or_a_whole_fraction_of_it() {
        let is_off = |fps: f64| {
            let trace = trace_from(100, |_| 1e3 / fps);
            let rate =
                EvenRate::of(&ClassifiedFrames::of(&trace, false), &[0..50, 50..100]).unwrap();
            rate.off_refresh(60.0).is_some()
        };
        assert_eq!(
            [59.79, 30.0, 20.0, 59.5, 50.0, 144.0].map(is_off),
            [false, false, false, true, true, true]
        );
    }

    #[test]
    fn a_log_shows_the_refresh_only_if_it_has_display_times_that_fall_on_it() {
        let list = trace_from(300, |_| 20.0).frames;
        let shown = |at: fn(f64) -> f64| -> Vec<_> {
            list.iter().map(|frame| frame.shown_at(Some(at(frame.start_s)))).collect()
        };
        let refresh = |frames: &[Frame]| {
            refresh_shown_hz(&Trace {
                display_times: DisplayTimes::Logged,
                ..Trace::from(frames.to_vec())
            })
            .map(f64::round)
        };
        assert_eq!(refresh(&list), None);
        assert_eq!(refresh(&shown(|start_s| (start_s * 60.0 + 2.01).floor() / 60.0)), Some(60.0));
        assert_eq!(
            refresh(&shown(|start_s| (start_s * 144.0 + 2.01).floor() / 144.0)),
            Some(144.0)
        );
        assert_eq!(
            refresh(&shown(|start_s| start_s + 0.03 + 0.005 * (start_s * start_s * 999.0).sin())),
            None
        );
    }

    #[test]
    fn a_game_is_throttled_at_a_usual_rate_at_the_refresh_or_under_vsync() {
        let game = AnalysisOptions::default();
        assert_eq!(
            [59.94, 143.0, 62.5, 85.0].map(|fps| is_throttled(&game, fps)),
            [true, true, false, false]
        );
        assert!(is_throttled(&AnalysisOptions { refresh_hz: Some(85.0), ..game.clone() }, 85.0));
        assert!(is_throttled(&AnalysisOptions { has_vsync: true, ..game.clone() }, 47.0));
    }
}
