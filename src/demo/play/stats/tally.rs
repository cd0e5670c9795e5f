//! Takes each frame, and keeps every statistic up to date.

use super::{
    history::History,
    journal::Journal,
    lap_table::{Conditions, CpuUse, LapTable},
    rates::RateCounters,
    standings::Standings,
    trail::Trail,
};
use crate::{
    demo::play::{Request, View, controls::Controls},
    timing::Method,
    walk::{FlyingLap, LAP_PX, Lane, Lap, SPEED_PX_PER_S, START_X, World},
};

/// Each frame's share in the mean drawing time. One slow frame must not make the overlay flicker.
const DRAWING_WEIGHT: f64 = 0.2;

/// Where a frame is in the statistics, for when its time on the screen comes in later.
#[derive(Clone, Copy)]
pub struct FrameNumber {
    index: usize,
    pub column: usize,
}

#[derive(Default)]
pub struct Stats {
    pub table: LapTable,
    pub history: History,
    pub rates: RateCounters,
    pub journal: Journal,
    pub standings: Standings,
    pub trail: Trail,
    /// How long drawing and presenting have lately taken.
    pub drawing_s: f64,
    /// How many laps the one walker has ended, whichever methods walked them.
    pub walkers_laps: u64,
    /// The last lap that was timed under the present settings.
    pub last_lap: Option<Lap>,
    /// After a change of settings, this times the first screen's laps from the flag.
    pub flying_lap: Option<FlyingLap>,
    has_hitch: bool,
    /// `None` if the settings have not changed since the methods last restarted.
    frames_since_change: Option<f64>,
    /// Reads the process's time on a core, in seconds.
    pub cpu_clock: Option<fn() -> f64>,
    /// For each lane, the CPU time and the elapsed time as its lap began.
    lap_starts: [Option<CpuUse>; Method::ALL.len()],
    /// How many laps each of `Method::ALL` has ended. The count outlasts a restart.
    pub laps_by_method: [u64; Method::ALL.len()],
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
        self.frames_since_change = self.frames_since_change.map(|frames| frames + 1.0);
        if view.has_lanes() {
            self.standings.add_frame(world, self.rates.hitch_step_s().is_some());
        } else {
            self.trail.add_frame(&world.lanes()[0]);
        }
        for (index, lane) in world.method_lanes().iter().enumerate() {
            if let Some(lap) = lane.ended_lap {
                self.laps_by_method[lane.method as usize] += 1;
                self.walkers_laps += u64::from(!view.has_lanes());
                if request.keeps_laps {
                    self.journal.add_lap(lap, lane.method, controls.settings);
                }
            }
            let table_lap = match &mut self.flying_lap {
                Some(flying_lap) => flying_lap.add_frame(lane, world.frame_s),
                None => lane.ended_lap,
            };
            if let Some(lap) = table_lap {
                let conditions = Conditions {
                    method: lane.method,
                    settings: controls.settings,
                    has_hitch: self.has_hitch,
                    is_lagging: self.is_lagging(lane.method, &lap, request),
                };
                let cpu = self.split_cpu(index, world.elapsed_s);
                if view.fills_the_table(request) {
                    self.table.add(&lap, conditions, cpu, request);
                } else {
                    self.table.visited_laps += 1;
                }
                self.last_lap = Some(lap);
                self.has_hitch = false;
            } else if self.lap_starts[index].is_none() {
                self.split_cpu(index, world.elapsed_s);
            }
        }
    }

    pub fn last_frame(&self) -> FrameNumber {
        let index = (self.journal.frames as usize).saturating_sub(1);
        FrameNumber { index, column: self.history.finished }
    }

    /// Takes the picture of `frame`, whose errors `world`'s lanes have just been given.
    pub fn note_shown(&mut self, frame: FrameNumber, shown_s: f64, world: &World) {
        self.standings.add_errors(world.lanes());
        self.journal.note_shown(frame.index, shown_s);
    }

    /// Whether the method's mean still held frames from before the last change, as `lap` began.
    fn is_lagging(&self, method: Method, lap: &Lap, request: &Request) -> bool {
        let remembered_frames = request.rules.options.average_frames as f64;
        matches!(method, Method::Average | Method::Blended)
            && self
                .frames_since_change
                .is_some_and(|frames| frames - lap.frames < remembered_frames)
    }

    /// What the process has used since this was last asked for `lane`.
    fn split_cpu(&mut self, lane: usize, elapsed_s: f64) -> CpuUse {
        let Some(cpu_clock) = self.cpu_clock else { return CpuUse::default() };
        let now = CpuUse { cpu_s: cpu_clock(), elapsed_s };
        let start = self.lap_starts[lane].unwrap_or(now);
        self.lap_starts[lane] = Some(now);
        CpuUse { cpu_s: now.cpu_s - start.cpu_s, elapsed_s: now.elapsed_s - start.elapsed_s }
    }

    /// Restarts the stopwatch from where the walker stands.
    pub fn plant_flag(&mut self, lane: &Lane, has_hitch: bool) {
        self.flying_lap = Some(FlyingLap::from_here(lane));
        self.trail.mark_as_old();
        self.has_hitch = has_hitch;
        self.lap_starts = Default::default();
    }

    pub fn add_drawing_time(&mut self, drawing_s: f64) {
        self.drawing_s += DRAWING_WEIGHT * (drawing_s - self.drawing_s);
    }

    /// A setting has changed, so the rates so far say nothing of what comes.
    pub fn restart_measuring(&mut self) {
        self.rates.restart_counting();
    }

    pub fn note_new_settings(&mut self) {
        self.frames_since_change = Some(0.0);
        self.standings.restart_measuring();
        self.last_lap = None;
        self.restart_measuring();
    }

    pub fn note_new_method(&mut self) {
        self.frames_since_change = None;
        self.standings.restart_measuring();
        self.last_lap = None;
    }

    pub fn restart(&mut self) {
        self.frames_since_change = None;
        self.history = History::default();
        self.standings = Standings::default();
        self.trail.marks.clear();
        self.flying_lap = None;
        self.has_hitch = false;
        self.lap_starts = Default::default();
        self.restart_measuring();
    }

    /// The lap that is being timed for the table.
    pub fn running_lap(&self, lane: &Lane) -> Lap {
        self.flying_lap.map_or(lane.running_lap(), |flying_lap| flying_lap.running_lap())
    }

    /// The game time that the rest of that lap needs.
    pub fn lap_left_s(&self, lane: &Lane) -> f64 {
        match self.flying_lap {
            Some(flying_lap) => flying_lap.left_px() / SPEED_PX_PER_S,
            None => {
                (START_X + LAP_PX - lane.drawn_walker().x) / SPEED_PX_PER_S
                    - lane.advance.drawing_lag_s()
            }
        }
    }

    /// How long that lap will take if the rest goes at the pace measured lately.
    pub fn estimated_lap_s(&self, lane: &Lane) -> Option<f64> {
        let speed = self.rates.game_speed();
        (speed > 1e-6).then(|| self.running_lap(lane).seconds + self.lap_left_s(lane) / speed)
    }
}
