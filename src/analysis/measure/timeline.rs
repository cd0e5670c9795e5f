//! Frame times, errors and drifts over time, thinned for a plot so that every peak survives.

use std::ops::Range;

use super::score;
use crate::{
    frames::{Frame, FrameError, Trace, frame_errors},
    timing::Method,
    walk::{Lane, Rules},
};

/// Time is cut into this many buckets, about one for each pixel across a chart.
const BUCKETS: usize = 400;

/// A time in seconds, and a value in milliseconds.
pub type Point = (f64, f64);

/// A line for a chart, cut into buckets of time. Only each bucket's lowest and highest points are
/// kept.
#[derive(Clone)]
pub struct Thinned(Vec<Option<[Point; 2]>>);

impl Thinned {
    fn add(&mut self, bucket: usize, point: Point) {
        let [lowest, highest] = self.0[bucket].get_or_insert([point; 2]);
        if point.1 < lowest.1 {
            *lowest = point;
        } else if point.1 > highest.1 {
            *highest = point;
        }
    }

    /// The points that were kept, as seconds and milliseconds, in order of time.
    pub fn points(&self) -> Vec<Point> {
        let mut points: Vec<Point> = self.0.iter().flatten().flatten().copied().collect();
        points.sort_by(|a, b| a.0.total_cmp(&b.0));
        points.dedup();
        points
    }
}

pub struct Timeline {
    /// The time from the first frame's start to the last one's.
    pub span_s: Range<f64>,
    pub frame_times: Thinned,
    /// The errors of the steps that the game logged, if it did.
    pub own_errors: Option<Thinned>,
    pub methods: Vec<Method>,
    /// The errors and the drifts of each of `methods`.
    pub errors: Vec<Thinned>,
    pub drifts: Vec<Thinned>,
}

impl Timeline {
    pub fn of(trace: &Trace, methods: Vec<Method>, rules: Rules, paused_frames: &[usize]) -> Self {
        let frames = &trace.frames[..];
        let empty = Thinned(vec![None; BUCKETS]);
        let first_s = frames[0].start_s;
        let mut timeline = Self {
            span_s: first_s..frames[frames.len() - 1].start_s.max(first_s + 1e-3),
            frame_times: empty.clone(),
            own_errors: None,
            methods: methods.clone(),
            errors: vec![empty.clone(); methods.len()],
            drifts: vec![empty.clone(); methods.len()],
        };
        score(frames, &methods, rules, |frame, lanes| timeline.add(frame, lanes));
        timeline.own_errors = trace.own_steps_s.as_ref().map(|steps_s| {
            let mut errors = empty;
            for FrameError { index, error_s, .. } in frame_errors(frames, steps_s.iter().copied()) {
                if let Some(error_s) = error_s
                    && paused_frames.binary_search(&(index - 1)).is_err()
                {
                    let frame = &frames[index];
                    errors.add(timeline.bucket_of(frame), (frame.start_s, error_s * 1e3));
                }
            }
            errors
        });
        timeline
    }

    fn bucket_of(&self, frame: &Frame) -> usize {
        ((self.share_at(frame.start_s) * BUCKETS as f64) as usize).min(BUCKETS - 1)
    }

    /// How far through the trace `at_s` is, from 0 to 1.
    pub fn share_at(&self, at_s: f64) -> f64 {
        (at_s - self.span_s.start) / (self.span_s.end - self.span_s.start)
    }

    fn add(&mut self, frame: &Frame, lanes: &[Lane]) {
        let bucket = self.bucket_of(frame);
        let point = |seconds: f64| (frame.start_s, seconds * 1e3);
        self.frame_times.add(bucket, point(frame.length_s));
        for ((errors, drifts), lane) in self.errors.iter_mut().zip(&mut self.drifts).zip(lanes) {
            drifts.add(bucket, point(lane.drift_s));
            if let (Some(error_s), Some(_)) = (lane.error_s, frame.shown_s()) {
                errors.add(bucket, point(error_s));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_long_frame_and_one_short_among_a_million_survive() {
        let length_s = |index| match index {
            123_457 => 0.25,
            123_458 => 0.001,
            _ => 0.0625,
        };
        let frames: Vec<_> = (0..1_000_000)
            .map(|index| Frame::shown_at_its_end(f64::from(index), length_s(index)))
            .collect();
        let timeline = Timeline::of(&frames.into(), Vec::new(), Rules::default(), &[]);
        let points = timeline.frame_times.points();
        assert!(points.len() <= 2 * BUCKETS);
        assert!(points.contains(&(123_457.0, 250.0)) && points.contains(&(123_458.0, 1.0)));
    }
}
