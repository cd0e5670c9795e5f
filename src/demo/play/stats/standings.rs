//! How each lane of the race is doing: whether it keeps time, how much it stutters, and where it
//! is.

use crate::{
    demo::play::Settings,
    timing::{Method, TOLERANCE_S},
    walk::{Lane, TRUE_LAP_S, World},
};

/// The figures are means in which a frame's weight fades with this time constant.
const MEMORY_S: f64 = 2.0;
/// After a change of settings, the methods get this many frames to take up the new rate.
const SETTLING_FRAMES: u32 = 4;
/// There are no figures until they rest on this much time.
const MIN_MEASURED_S: f64 = 1.0;
/// For this long, a hitch is still most of the stutter in the figures.
const HITCH_LINGERS_S: f64 = 3.0 * MEMORY_S;
const MAX_SPEED_ERROR_SHARE: f64 = 0.01;

/// Whether a game that advanced by `game_s` in `true_s` is within 1% of the right speed.
pub fn keeps_time(game_s: f64, true_s: f64, settings: &Settings) -> bool {
    // A method may be this far behind without having lost time, as `fixed` is by up to a tick. A
    // faulty clock adds its own misreading.
    const HELD_BACK_S: f64 = 0.02;
    const MISREAD_S: f64 = 0.06;
    let misread_s = if settings.disturbances.faults_clock() { MISREAD_S } else { 0.0 };
    (game_s - true_s).abs() <= MAX_SPEED_ERROR_SHARE * true_s + HELD_BACK_S + misread_s
}

pub struct Score {
    /// Game seconds in a true second.
    pub speed: f64,
    pub keeps_time: bool,
    /// The mean size of the error, without the constant part that a wrong speed adds to it.
    pub stutter_ms: f64,
}

/// Exponentially weighted sums over the recent frames.
#[derive(Clone, Copy, Default)]
struct Sums {
    true_s: f64,
    game_s: f64,
    errors: f64,
    error_s: f64,
    stutter_s: f64,
}

#[derive(Clone, Copy, Default)]
pub struct Standing {
    /// How far ahead of true time the lane is drawn. Every lap starts level, so that a lane which
    /// has been lapped does not seem to lead.
    pub lead_s: f64,
    drift_at_lap_start_s: f64,
    sums: Sums,
    /// The sizes of all the errors since the last change of settings, and their count.
    total_error_s: f64,
    total_errors: f64,
}

#[derive(Default)]
pub struct Standings {
    /// The true time since the black line last left the start.
    pub true_lap_s: f64,
    lanes: [Standing; Method::ALL.len()],
    /// The frames, the pictures shown and the measured time since the last change of settings.
    frames: u32,
    pictures: u32,
    measured_s: f64,
    since_hitch_s: Option<f64>,
}

impl Standings {
    pub fn add_frame(&mut self, world: &World, is_a_hitch: bool) {
        let true_lap_s = (world.elapsed_s + TOLERANCE_S) % TRUE_LAP_S;
        let starts_a_lap = true_lap_s < world.frame_s;
        self.true_lap_s = true_lap_s;
        for (standing, lane) in self.lanes.iter_mut().zip(world.lanes()) {
            if starts_a_lap {
                standing.drift_at_lap_start_s = lane.drift_s;
            }
            let gained_s = lane.drift_s - standing.drift_at_lap_start_s;
            // A lane that is only making up lost time has not passed the line.
            standing.lead_s = gained_s.min(lane.drift_s.max(0.0));
        }
        let since_hitch_s = self.since_hitch_s.map(|seconds| seconds + world.frame_s);
        self.since_hitch_s = if is_a_hitch { Some(0.0) } else { since_hitch_s };

        self.frames = self.frames.saturating_add(1);
        if self.frames <= SETTLING_FRAMES {
            return;
        }
        self.measured_s += world.frame_s;
        let kept = MEMORY_S / (MEMORY_S + world.frame_s);
        for (Standing { sums, .. }, lane) in self.lanes.iter_mut().zip(world.lanes()) {
            *sums = Sums {
                true_s: kept * sums.true_s + world.frame_s,
                game_s: kept * sums.game_s + lane.drawn_gain_s,
                errors: kept * sums.errors,
                error_s: kept * sums.error_s,
                stutter_s: kept * sums.stutter_s,
            };
        }
    }

    /// Takes the errors of the picture that was last shown.
    pub fn add_errors(&mut self, lanes: &[Lane]) {
        self.pictures = self.pictures.saturating_add(1);
        // An error lies between two pictures, so there is one more of those.
        if self.pictures <= SETTLING_FRAMES + 1 {
            return;
        }
        for (standing, lane) in self.lanes.iter_mut().zip(lanes) {
            if let Some(error_s) = lane.error_s {
                standing.total_error_s += error_s.abs();
                standing.total_errors += 1.0;
                let sums = &mut standing.sums;
                sums.errors += 1.0;
                sums.error_s += error_s;
                sums.stutter_s += (error_s - sums.error_s / sums.errors).abs();
            }
        }
    }

    pub fn restart_measuring(&mut self) {
        self.frames = 0;
        self.pictures = 0;
        self.measured_s = 0.0;
        self.since_hitch_s = None;
        for standing in &mut self.lanes {
            standing.sums = Sums::default();
            (standing.total_error_s, standing.total_errors) = (0.0, 0.0);
        }
    }

    pub fn of(&self, lane: usize) -> &Standing {
        &self.lanes[lane]
    }

    pub fn score(&self, lane: usize, settings: &Settings) -> Option<Score> {
        let sums = &self.lanes[lane].sums;
        (self.measured_s >= MIN_MEASURED_S && sums.errors > 0.0).then(|| Score {
            speed: sums.game_s / sums.true_s,
            keeps_time: keeps_time(sums.game_s, sums.true_s, settings),
            stutter_ms: 1e3 * sums.stutter_s / sums.errors,
        })
    }

    /// The mean size of the lane's errors since the last change of settings, as `compare` gives it.
    pub fn error_ms(&self, lane: usize) -> Option<f64> {
        let Standing { total_error_s, total_errors, .. } = self.lanes[lane];
        (total_errors > 0.0).then(|| 1e3 * total_error_s / total_errors)
    }

    pub fn had_a_hitch_lately(&self) -> bool {
        self.since_hitch_s.is_some_and(|seconds| seconds < HITCH_LINGERS_S)
    }
}
