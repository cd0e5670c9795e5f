//! Takes each frame, and keeps every statistic up to date.

use super::{
    history::History, journal::Journal, lane_record::LaneRecord, lap_table::LapTable, rates::Rates,
};
use crate::{
    play::{Request, View, controls::Controls},
    timing::Method,
    walk::{LAP_PX, Lane, Lap, SPEED_PX_PER_S, START_X, World},
};

/// Each frame's share in the mean drawing time. One slow frame must not make the overlay flicker.
const DRAWING_WEIGHT: f64 = 0.2;

#[derive(Default)]
pub struct Stats {
    pub table: LapTable,
    pub history: History,
    pub rates: Rates,
    pub journal: Journal,
    /// How long drawing and presenting have lately taken.
    pub drawing_s: f64,
    pub has_jumped: bool,
    /// The one walker's, whichever methods walked them.
    pub walkers_laps: u64,
    pub walkers_last_lap: Option<Lap>,
    /// In the order of `Method::ALL`.
    records: [LaneRecord; Method::ALL.len()],
}

impl Stats {
    pub fn add_frame(
        &mut self,
        world: &World,
        controls: &Controls,
        view: &View,
        request: &Request,
    ) {
        self.history.add_frame(world.frame_s, world.read_s, world.lanes());
        self.rates.add_frame(world, controls.method);
        for lane in world.lanes() {
            self.records[lane.method as usize].add_frame(lane);
            let Some(lap) = lane.ended_lap else { continue };
            if request.keeps_laps {
                self.journal.add_lap(lap, lane.method, controls.settings);
            }
            if !view.has_lanes() {
                self.walkers_laps += 1;
                self.walkers_last_lap = Some(lap);
            }
            let unthrottled = request.playing.as_deref().unwrap_or("no throttle");
            self.table.add(&lap, lane.method, &controls.settings, unthrottled);
        }
    }

    pub fn add_drawing_time(&mut self, drawing_s: f64) {
        self.drawing_s += DRAWING_WEIGHT * (drawing_s - self.drawing_s);
    }

    /// A setting has changed, so the rates so far say nothing of what comes.
    pub fn measure_afresh(&mut self) {
        self.rates.count_afresh();
    }

    pub fn restart(&mut self) {
        self.history = History::default();
        self.measure_afresh();
    }

    pub fn forget_last_laps(&mut self) {
        self.walkers_last_lap = None;
        for record in &mut self.records {
            record.last_lap = None;
        }
    }

    pub fn record(&self, method: Method) -> &LaneRecord {
        &self.records[method as usize]
    }

    /// How long this lap will take if the rest goes at the pace measured lately.
    pub fn estimated_lap_s(&self, lane: &Lane) -> Option<f64> {
        let left_px = START_X + LAP_PX - lane.drawn_walker().x;
        let left_s = left_px / SPEED_PX_PER_S - lane.advance.drawing_lag_s();
        let speed = self.rates.game_speed();
        (speed > 1e-6).then(|| lane.running_lap().seconds + left_s / speed)
    }
}
