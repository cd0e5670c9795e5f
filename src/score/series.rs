//! Frame times, errors and drifts over time, thinned for a plot so that every peak survives.

use crate::{trace::Frame, walk::Lane};

/// About one for each pixel across a chart.
const BUCKETS: usize = 400;

pub type Point = (f64, f64);

/// For each stretch of time, its lowest point and its highest.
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

    /// Seconds and milliseconds, in order of time.
    pub fn points(&self) -> Vec<Point> {
        let mut points: Vec<Point> = self.0.iter().flatten().flatten().copied().collect();
        points.sort_by(|a, b| a.0.total_cmp(&b.0));
        points.dedup();
        points
    }
}

pub struct Series {
    pub seconds: f64,
    pub frame_times: Thinned,
    /// One for each lane.
    pub errors: Vec<Thinned>,
    pub drifts: Vec<Thinned>,
}

impl Series {
    pub fn new(frames: &[Frame], lanes: usize) -> Self {
        let empty = Thinned(vec![None; BUCKETS]);
        Self {
            seconds: frames.last().map_or(0.0, |last| last.start_s).max(1e-3),
            errors: vec![empty.clone(); lanes],
            drifts: vec![empty.clone(); lanes],
            frame_times: empty,
        }
    }

    pub fn add(&mut self, frame: &Frame, lanes: &[Lane]) {
        let bucket = ((frame.start_s / self.seconds * BUCKETS as f64) as usize).min(BUCKETS - 1);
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
        let mut series = Series::new(&frames, 0);
        frames.iter().for_each(|frame| series.add(frame, &[]));
        let points = series.frame_times.points();
        assert!(points.len() <= 2 * BUCKETS);
        assert!(points.contains(&(123_457.0, 250.0)) && points.contains(&(123_458.0, 1.0)));
    }
}
