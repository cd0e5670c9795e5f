//! What a method has done so far in a run. It outlasts restarts and changes of view.

use arrayvec::ArrayVec;

use crate::frames::walk::{Lane, Lap, Peak};

/// Peaks reached at frame rates this close count as one, or an uncapped loop would fill the list.
const SAME_FPS_RATIO: f64 = 1.08;

#[derive(Clone, Default)]
pub struct LaneRecord {
    pub last_lap: Option<Lap>,
    pub laps: u64,
    /// The latest peak at each of the last few frame rates, oldest first.
    pub peaks: ArrayVec<Peak, 3>,
}

impl LaneRecord {
    pub fn add_frame(&mut self, lane: &Lane) {
        if lane.ended_lap.is_some() {
            self.last_lap = lane.ended_lap;
            self.laps += 1;
        }
        if let Some(peak) = lane.reached_peak {
            self.peaks.retain(|old| (old.fps / peak.fps).max(peak.fps / old.fps) > SAME_FPS_RATIO);
            if self.peaks.is_full() {
                self.peaks.remove(0);
            }
            self.peaks.push(peak);
        }
    }
}
