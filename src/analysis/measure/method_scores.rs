//! Replays the frames through each time-step method, and scores how smooth and accurate it was.

use serde::{Serialize, Serializer};

use super::jump::Jump;
use crate::{
    frames::Frame,
    timing::Method,
    walk::{Lane, Rules, World},
};

#[derive(Clone, Copy, Debug, Serialize)]
pub struct MethodScore {
    #[serde(serialize_with = "name_of")]
    pub method: Method,
    #[serde(flatten)]
    pub score: Score,
}

/// How well one way of stepping did. A figure is `None` where there are too few frames to give it.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Score {
    pub walk_by_s: Option<f64>,
    pub error_ms: Option<f64>,
    pub worst_error_ms: Option<f64>,
    pub drift_ms: f64,
    pub jump_px: Option<f64>,
}

fn name_of<S: Serializer>(method: &Method, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(method.name())
}

/// Scores each of `methods` on `frames`. After each frame, `watch` is given every method's state.
pub fn score(
    frames: &[Frame],
    methods: &[Method],
    rules: Rules,
    mut watch: impl FnMut(&Frame, &[Lane]),
) -> Vec<MethodScore> {
    let mut world = World::new(methods, rules);
    let mut totals = vec![Totals::default(); methods.len()];
    for frame in frames {
        let has_moved = world.advance(frame.start_s, frame.clock_s);
        if let Some(shown_s) = frame.shown_s() {
            world.show(shown_s);
        }
        for (totals, lane) in totals.iter_mut().zip(world.lanes()) {
            totals.add(lane, frame.shown_s().is_some());
            if has_moved {
                totals.jump.rise(&lane.advance);
            }
        }
        watch(frame, world.lanes());
    }
    totals.iter().zip(world.lanes()).map(|(totals, lane)| totals.score(lane)).collect()
}

#[derive(Clone, Copy, Default)]
struct Totals {
    laps: u32,
    lap_s: f64,
    errors: u32,
    error_s: f64,
    worst_error_s: f64,
    jump: Jump,
}

impl Totals {
    fn add(&mut self, lane: &Lane, was_shown: bool) {
        if let Some(lap) = lane.ended_lap.as_ref().filter(|lap| !lap.stalled) {
            self.laps += 1;
            self.lap_s += lap.seconds;
        }
        if let Some(error_s) = lane.error_s.filter(|_| was_shown).map(f64::abs) {
            self.errors += 1;
            self.error_s += error_s;
            self.worst_error_s = self.worst_error_s.max(error_s);
        }
    }

    fn score(&self, lane: &Lane) -> MethodScore {
        let mean = |sum: f64, count: u32| (count > 0).then(|| sum / f64::from(count));
        let score = Score {
            walk_by_s: mean(self.lap_s, self.laps),
            error_ms: mean(self.error_s * 1e3, self.errors),
            worst_error_ms: (self.errors > 0).then_some(self.worst_error_s * 1e3),
            drift_ms: lane.drift_s * 1e3,
            jump_px: self.jump.peak_px(),
        };
        MethodScore { method: lane.method, score }
    }
}
