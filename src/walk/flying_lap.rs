//! A lap timed from wherever the walker stands, so that nobody waits for him to reach the edge
//! after a change of settings.

use super::{LAP_PX, Lane, Lap, SPEED_PX_PER_S, stopwatch::Stopwatch};
use crate::timing::TOLERANCE_S;

#[derive(Clone, Copy, Debug)]
pub struct FlyingLap {
    /// The walker's `x` where these laps start and end.
    pub flag_x: f64,
    stopwatch: Stopwatch,
    /// How far the walker had come in all as this lap began, and at the last frame.
    start_px: f64,
    last_px: f64,
    has_begun: bool,
}

impl FlyingLap {
    pub fn from_here(lane: &Lane) -> Self {
        let walked_px = lane.walked_px();
        Self {
            flag_x: lane.drawn_walker().x,
            stopwatch: Stopwatch::default(),
            start_px: walked_px,
            last_px: walked_px,
            has_begun: false,
        }
    }

    /// Takes a frame that `lane` has just run, and returns the lap if he is back at the flag.
    pub fn add_frame(&mut self, lane: &Lane, true_s: f64) -> Option<Lap> {
        // The frame in which the key was pressed began under the old settings, so it is left out.
        if !self.has_begun {
            *self = Self { has_begun: true, ..Self::from_here(lane) };
            return None;
        }
        self.stopwatch.count_frame(true_s, true_s);
        let gain_px = lane.walked_px() - self.last_px;
        self.last_px = lane.walked_px();
        let overshoot_px = -self.left_px();
        if overshoot_px < -TOLERANCE_S * SPEED_PX_PER_S {
            return None;
        }
        let into_next_px = overshoot_px % LAP_PX;
        self.start_px = self.last_px - into_next_px;
        let ago_s = |past_px: f64| true_s * past_px / gain_px;
        Some(self.stopwatch.split(ago_s(overshoot_px), ago_s(into_next_px)))
    }

    pub fn running_lap(&self) -> Lap {
        self.stopwatch.running
    }

    pub fn left_px(&self) -> f64 {
        self.start_px + LAP_PX - self.last_px
    }
}
