//! Lanes that walk by the window's frames, and what is measured of them. The first screen has a
//! track of one lane, and the race has one of several.

use super::{
    Request, Settings,
    stats::{Conditions, CpuUse, History, Journal, LapTable, RateCounters, Stutter},
};
use crate::{
    frames::Frame,
    timing::Method,
    walk::{Lane, LaneSteps, Lap, Rules, World},
};

/// What a screen needs from the rest of the game to run a frame.
pub struct Run<'a> {
    pub request: &'a Request,
    pub settings: Settings,
    pub journal: &'a mut Journal,
    pub table: &'a mut LapTable,
}

/// What a track needs to know of a picture, once its time on the screen is known.
pub struct TrackPicture {
    graph_column: usize,
    steps: LaneSteps,
}

#[derive(Default)]
pub struct Track {
    pub world: World,
    /// The lane that the readings and the graph follow.
    pub followed: usize,
    pub rates: RateCounters,
    pub history: History,
    pub stutter: Stutter,
    /// `None` if the settings have not changed since the methods last restarted.
    frames_since_change: Option<f64>,
    /// For each lane, the CPU time and the elapsed time as its lap began.
    lap_starts: [Option<CpuUse>; Method::ALL.len()],
}

impl Track {
    /// Sends `methods` off from the start. The old rates stay on the screen until there are new
    /// ones.
    pub fn restart(&mut self, methods: &[Method], rules: Rules) {
        let rates = std::mem::take(&mut self.rates);
        *self = Self { world: World::new(methods, rules), rates, ..Self::default() };
        self.rates.restart_counting();
    }

    pub fn lane(&self) -> &Lane {
        &self.world.lanes()[self.followed]
    }

    /// Returns false for the first frame, which only sets the clocks.
    pub fn run_frame(&mut self, frame: &Frame, run: &mut Run) -> bool {
        if !self.world.advance(frame.start_s, frame.clock_s) {
            return false;
        }
        let world = &self.world;
        self.history.add_frame(world.frame_s, world.read_s, world.lanes());
        self.rates.add_frame(world, &world.lanes()[self.followed]);
        self.stutter.add_frame(world.frame_s);
        self.frames_since_change = self.frames_since_change.map(|frames| frames + 1.0);
        for (lane, lap_start) in world.method_lanes().iter().zip(&mut self.lap_starts) {
            lap_start.get_or_insert_with(|| run.table.cpu_use(world.elapsed_s));
            if let Some(lap) = lane.ended_lap.filter(|_| run.request.keeps_laps) {
                run.journal.add_lap(lap, lane.method, run.settings);
            }
        }
        true
    }

    /// Adds to the table a lap that lane `index` has just ended.
    pub fn list_lap(&mut self, index: usize, lap: &Lap, has_hitch: bool, run: &mut Run) {
        let method = self.world.lanes()[index].method;
        let remembered_frames = run.request.rules.options.average_frames as f64;
        let is_lagging = matches!(method, Method::Average | Method::Blended)
            && self.frames_since_change.is_some_and(|all| all - lap.frames < remembered_frames);
        let now = run.table.cpu_use(self.world.elapsed_s);
        let start = self.lap_starts[index].replace(now).unwrap_or(now);
        let conditions = Conditions { method, settings: run.settings, has_hitch, is_lagging };
        run.table.add(lap, conditions, now.since(start), run.request);
    }

    /// The lap in progress has a change in it, so it will not be listed.
    pub fn spoil_the_lap(&mut self) {
        self.world.mark_mixed();
        self.lap_starts = Default::default();
    }

    /// The figures so far say nothing of what comes under new settings.
    pub fn follow_settings(&mut self, rules: &Rules) {
        self.world.retune(rules);
        self.frames_since_change = Some(0.0);
        self.stutter = Stutter::default();
        self.rates.restart_counting();
    }

    /// Hands the first lane to a method that has no old frames in its mean.
    pub fn set_method(&mut self, method: Method, rules: &Rules) {
        self.world.set_method(0, method, rules);
        self.follow_settings(rules);
        self.frames_since_change = None;
    }

    /// Takes the last frame's picture as it is presented.
    pub fn take_picture(&mut self) -> TrackPicture {
        TrackPicture { graph_column: self.history.finished, steps: self.world.take_steps() }
    }

    /// Notes when a picture reached the screen. Under vsync, the graph also gets the time since
    /// the picture before.
    pub fn show(&mut self, picture: &TrackPicture, shown_s: f64, since_last_s: Option<f64>) {
        self.world.show_steps(&picture.steps, shown_s);
        self.stutter.add_errors(self.world.lanes());
        // The first picture of a run has no error, since no picture came before it.
        if let Some(since_last_s) = since_last_s.filter(|_| self.lane().error_s.is_some()) {
            self.history.note_shown(picture.graph_column, since_last_s);
        }
    }
}
