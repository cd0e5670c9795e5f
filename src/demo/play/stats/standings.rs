//! Where each lane of the race is, against the black line that keeps true time.
//!
//! A lane's place, its label and whether it is too fast or too slow all come from one figure, its
//! lead in this lap, so they cannot disagree. Every lap starts level, so that a lane which has been
//! lapped never seems to lead.

use crate::{
    demo::play::Settings,
    timing::{Method, TOLERANCE_S},
    walk::{TRUE_LAP_S, World},
};

/// Until a lap is this old, a lane that is still level keeps its verdict from the lap before.
const MIN_MEASURED_S: f64 = 1.0;
/// For this long, a hitch is still most of the stutter in the figures.
const HITCH_LINGERS_S: f64 = 6.0;
const MAX_SPEED_ERROR_SHARE: f64 = 0.01;

/// Whether a game that has gained `lead_s` on the clock in `true_s` is within 1% of its speed.
pub fn keeps_time(lead_s: f64, true_s: f64, settings: &Settings) -> bool {
    // A method may be this far behind without having lost time, as `fixed` is by up to a tick. A
    // faulty clock adds its own misreading.
    const HELD_BACK_S: f64 = 0.02;
    const MISREAD_S: f64 = 0.06;
    let misread_s = if settings.disturbances.faults_clock() { MISREAD_S } else { 0.0 };
    lead_s.abs() <= MAX_SPEED_ERROR_SHARE * true_s + HELD_BACK_S + misread_s
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Pace {
    #[default]
    Right,
    TooFast,
    TooSlow,
}

#[derive(Clone, Copy, Default)]
struct Standing {
    /// How far ahead of the black line the lane is. Negative is behind.
    lead_s: f64,
    pace_in_this_lap: Pace,
    /// The lane's speed, in game seconds to a true second, and its verdict.
    speed_and_pace: (f64, Pace),
}

#[derive(Default)]
pub struct Standings {
    /// The true time since the black line left the start.
    pub true_lap_s: f64,
    lanes: [Standing; Method::ALL.len()],
    has_set_off: bool,
    since_hitch_s: Option<f64>,
}

impl Standings {
    pub fn add_frame(&mut self, world: &World, settings: &Settings, is_a_hitch: bool) {
        // The frame in which a key was pressed began under the old settings, so it is left out.
        if !std::mem::replace(&mut self.has_set_off, true) {
            return;
        }
        let since_hitch_s = self.since_hitch_s.map(|seconds| seconds + world.frame_s);
        self.since_hitch_s = if is_a_hitch { Some(0.0) } else { since_hitch_s };
        self.true_lap_s += world.frame_s;
        if self.true_lap_s > TRUE_LAP_S + TOLERANCE_S {
            self.true_lap_s %= TRUE_LAP_S;
            self.lanes.iter_mut().for_each(|standing| standing.lead_s = 0.0);
        }
        let true_s = self.true_lap_s.max(TOLERANCE_S);
        // Only the part of a frame that falls in this lap adds to a lead.
        let share_in_lap = true_s / world.frame_s.max(true_s);
        for (standing, lane) in self.lanes.iter_mut().zip(world.lanes()) {
            standing.lead_s += (lane.drawn_gain_s - world.frame_s) * share_in_lap;
            // Ticks that are drawn as they are put a lane up to one tick out, with no time lost.
            let tick_s = if lane.method == Method::FixedRaw { lane.advance.step_s } else { 0.0 };
            let pace = match (standing.lead_s.abs() - tick_s).max(0.0) {
                gap_s if keeps_time(gap_s, true_s, settings) => Pace::Right,
                _ if standing.lead_s > 0.0 => Pace::TooFast,
                _ => Pace::TooSlow,
            };
            standing.pace_in_this_lap = pace;
            if pace != Pace::Right || true_s >= MIN_MEASURED_S {
                standing.speed_and_pace = (1.0 + standing.lead_s / true_s, pace);
            }
        }
    }

    pub fn lead_s(&self, lane: usize) -> f64 {
        self.lanes[lane].lead_s
    }

    pub fn pace_in_this_lap(&self, lane: usize) -> Pace {
        self.lanes[lane].pace_in_this_lap
    }

    pub fn speed_and_pace(&self, lane: usize) -> (f64, Pace) {
        self.lanes[lane].speed_and_pace
    }

    pub fn had_a_hitch_lately(&self) -> bool {
        self.since_hitch_s.is_some_and(|seconds| seconds < HITCH_LINGERS_S)
    }
}
