//! Frames and game time, each counted over the same second.

use crate::{
    frames::MIN_HITCH_MS,
    output::rounded,
    timing::FpsCounter,
    walk::{Lane, World},
};

const HITCH_SHOWS_FOR_S: f64 = 2.0;

#[derive(Default)]
pub struct RateCounters {
    frames: FpsCounter,
    steps: FpsCounter,
    game_seconds: FpsCounter,
    hitch: Option<RecentHitch>,
    /// The old readings stay on the screen until a frame brings new ones.
    is_stale: bool,
}

#[derive(Clone, Copy)]
struct RecentHitch {
    step_s: f64,
    at_s: f64,
}

impl RateCounters {
    /// Game time is counted for `lane`.
    pub fn add_frame(&mut self, world: &World, lane: &Lane) {
        if self.is_stale {
            *self = Self::default();
        }
        // The JSON's `hitches` go by a whole log's median, which a live frame does not have yet.
        if 1e3 * world.frame_s >= MIN_HITCH_MS && world.frame_s * self.fps() > 2.0 {
            self.hitch = Some(RecentHitch { step_s: lane.advance.step_s, at_s: world.elapsed_s });
        }
        self.hitch.take_if(|hitch| world.elapsed_s > hitch.at_s + HITCH_SHOWS_FOR_S);
        self.frames.record(world.frame_s);
        self.steps.record_many(lane.advance.step_s, world.frame_s);
        self.game_seconds.record_many(lane.drawn_gain_s, world.frame_s);
    }

    pub fn restart_counting(&mut self) {
        self.is_stale = true;
    }

    pub fn fps(&self) -> f64 {
        self.frames.fps()
    }

    /// The mean step of the frames that the FPS counts.
    pub fn step_s(&self) -> f64 {
        let steps_are_frame_times = (self.steps.fps() - 1.0).abs() < 1e-9;
        // The screen rounds the FPS to a tenth. Dividing by that figure lets a user check the sum.
        let fps = if steps_are_frame_times { rounded(self.fps(), 1) } else { self.fps() };
        if fps > 0.0 { self.steps.fps() / fps } else { 0.0 }
    }

    /// The step of a hitch that has just passed, which a mean would hide.
    pub fn hitch_step_s(&self) -> Option<f64> {
        self.hitch.map(|hitch| hitch.step_s)
    }

    /// Game seconds in a true second.
    pub fn game_speed(&self) -> f64 {
        self.game_seconds.fps()
    }
}
