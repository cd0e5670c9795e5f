//! Frames, ticks and game time, each counted over a second.

use crate::{
    timing::{FpsCounter, Method},
    walk::World,
};

#[derive(Default)]
pub struct RateCounters {
    frames: FpsCounter,
    ticks: FpsCounter,
    game_seconds: FpsCounter,
    /// The old readings stay on the screen until a frame brings new ones.
    is_stale: bool,
}

impl RateCounters {
    /// Game time is counted for `method`'s lane.
    pub fn add_frame(&mut self, world: &World, method: Method) {
        if self.is_stale {
            *self = Self::default();
        }
        self.frames.record(world.frame_s);
        let lane = &world.lanes()[world.lane_index(method)];
        self.game_seconds.record_many(lane.drawn_gain_s, world.frame_s);
        if let Some(lane) = world.lanes().iter().find(|lane| lane.method.has_fixed_ticks()) {
            self.ticks.record_many(f64::from(lane.advance.count), world.frame_s);
        }
    }

    pub fn count_afresh(&mut self) {
        self.is_stale = true;
    }

    pub fn fps(&self) -> f64 {
        self.frames.fps()
    }

    /// `None` where no lane has fixed ticks.
    pub fn ticks_per_s(&self, world: &World) -> Option<f64> {
        world.lanes().iter().any(|lane| lane.method.has_fixed_ticks()).then(|| self.ticks.fps())
    }

    /// Game seconds in a true second.
    pub fn game_speed(&self) -> f64 {
        self.game_seconds.fps()
    }
}
