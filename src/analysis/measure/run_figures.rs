//! The few figures of one run that before and after compares.

use super::{Measurements, StepFault, frame_rates::RateChange};
use crate::frames::{PartRole, seconds_in, statistics::mean};

#[derive(Clone, Debug, Default)]
pub struct RunFigures {
    pub seconds: f64,
    /// The game's error on its ordinary frames, and the error that `speed * dt` has on them.
    pub error_ms: f64,
    pub plain_error_ms: f64,
    /// The game's error, and its mean ordinary frame, in each fifth of the run.
    pub error_fifths_ms: [f64; 5],
    pub frame_fifths_ms: [f64; 5],
    /// How far the worst step is off, beyond what the frames explain, if the steps are uneven.
    pub leap_ms: f64,
    /// How much longer each long frame took than a usual one. Several in a row count as one.
    pub lost_ms: Vec<f64>,
    /// The mean of the ordinary frames, and their time at the lowest rate if the rate changes.
    pub frame_ms: f64,
    pub slowest_frame_ms: f64,
    /// How many times the highest rate is the lowest, and how far the game's speed is from 1.
    pub rate_ratio: f64,
    pub speed_error: f64,
    /// Whether the rate fails to divide the monitor's, where that is known.
    pub is_off_refresh: Option<bool>,
    /// Each part's name and its mean time. A wait is left out, since it shrinks as the work grows.
    pub parts_ms: Vec<(String, f64)>,
}

impl RunFigures {
    pub fn of(measured @ Measurements { trace, sorted, steps, .. }: &Measurements) -> Self {
        let (frame_ms, long) =
            (sorted.usual_ms(), (0..trace.frames.len()).filter(|&it| sorted.is_long(it)));
        let lost_in = |burst: &[usize]| {
            burst.iter().map(|&it| (sorted.lengths_ms[it] - frame_ms).max(0.0)).sum()
        };
        let rates = |it: RateChange| [f64::min, f64::max].map(|pick| pick(it.from_fps, it.to_fps));
        let [low_fps, high_fps] = measured.rate_change.map_or([1e3 / frame_ms; 2], rates);
        let has_uneven_steps =
            measured.blame.steps == Some(StepFault::Uneven) && measured.odd_motion.is_none();
        let mean_in_fifth = |fifth: usize| {
            let frames = fifth * trace.frames.len() / 5..(fifth + 1) * trace.frames.len() / 5;
            mean(frames.filter(|&it| sorted.is_ordinary(it)).map(|it| sorted.lengths_ms[it]))
        };
        let work = trace.parts.iter().filter(|it| it.role != PartRole::Wait && !it.may_be_a_count);
        Self {
            seconds: seconds_in(&trace.frames),
            error_ms: steps.now.error_ms,
            plain_error_ms: steps.plain.error_ms,
            error_fifths_ms: steps.now.fifths_ms,
            frame_fifths_ms: std::array::from_fn(mean_in_fifth),
            leap_ms: if has_uneven_steps {
                (steps.now.worst_ms - steps.plain.worst_ms).max(0.0)
            } else {
                0.0
            },
            lost_ms: Vec::from_iter(long).chunk_by(|a, b| a + 1 == *b).map(lost_in).collect(),
            frame_ms,
            slowest_frame_ms: 1e3 / low_fps,
            rate_ratio: high_fps / low_fps,
            speed_error: measured.wrong_speed.map_or(0.0, |wrong| (wrong.speed - 1.0).abs()),
            is_off_refresh: measured
                .off_refresh
                .map(|_| true)
                .or(measured.divides_refresh.then_some(false)),
            parts_ms: work
                .map(|it| (it.name.clone(), mean(it.times_ms.iter().map(|&ms| ms.into()))))
                .collect(),
        }
    }
}
