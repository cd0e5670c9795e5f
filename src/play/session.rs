//! The world with everything that is shown around it. Keys go in, and the picture reads it.

use super::{Action, History, LapTable, Limit, Settings, Vsync, lane_record::LaneRecord};
use crate::{
    timing::{FpsCounter, Method},
    trace::Frame,
    walk::{LAP_PX, Lane, Lap, Rules, SPEED_PX_PER_S, START_X, World},
};

const FIRST_RACE: [Method; 4] = [Method::Locked, Method::Variable, Method::Fixed, Method::Steady];

/// How a session starts.
#[derive(Clone, Debug, Default)]
pub struct Setup {
    pub rules: Rules,
    pub settings: Settings,
    /// One for the walker, or several for the lanes. None picks the defaults.
    pub methods: Vec<Method>,
    pub race: bool,
    /// Whether the race may open with no throttle.
    pub stays_uncapped: bool,
    pub magnify: bool,
    pub graph: bool,
    /// The name of the trace being played, which then sets the pace in place of the throttles.
    pub playing: Option<String>,
}

/// Each is counted over a second, and starts afresh when a setting changes.
#[derive(Default)]
struct Rates {
    frames: FpsCounter,
    ticks: FpsCounter,
    game_seconds: FpsCounter,
}

pub struct Session {
    pub world: World,
    pub settings: Settings,
    pub when_on: Settings,
    /// The walker's method. In the race, the lane that the readings and the graph follow.
    pub method: Method,
    pub is_racing: bool,
    pub magnify: bool,
    pub graph: bool,
    pub help: bool,
    pub paused: bool,
    pub has_jumped: bool,
    pub playing: Option<String>,
    pub vsync: Vsync,
    pub limit: Limit,
    pub table: LapTable,
    pub history: History,
    race_methods: Vec<Method>,
    /// What T goes back to.
    scaled_method: Method,
    stays_uncapped: bool,
    race_set_the_cap: bool,
    /// In the order of `Method::ALL`.
    records: [LaneRecord; Method::ALL.len()],
    /// The one walker's last lap, whichever method walked it.
    last_lap: Option<Lap>,
    rates: Rates,
    rates_are_stale: bool,
    last_clock_s: f64,
}

impl Session {
    pub fn new(setup: Setup) -> Self {
        let Setup { mut rules, settings, methods, race, stays_uncapped, magnify, graph, playing } =
            setup;
        rules.options.max_factor = settings.max_factor;

        let method = methods.first().copied().unwrap_or_default();
        let mut session = Self {
            world: World::new(&[method], rules),
            settings,
            when_on: settings.or(Settings::WHEN_ON),
            method,
            is_racing: false,
            magnify,
            graph,
            help: false,
            paused: false,
            has_jumped: false,
            playing,
            vsync: Vsync::Off,
            limit: Limit::Nothing,
            table: LapTable::default(),
            history: History::default(),
            race_methods: if race && !methods.is_empty() { methods } else { FIRST_RACE.into() },
            scaled_method: Method::default(),
            stays_uncapped,
            race_set_the_cap: false,
            records: Default::default(),
            last_lap: None,
            rates: Rates::default(),
            rates_are_stale: false,
            last_clock_s: 0.0,
        };
        if race {
            session.next_view();
        }
        session
    }

    /// Runs a frame: see [`World::advance`].
    pub fn advance(&mut self, start_s: f64, clock_s: f64) {
        let read_s = clock_s - std::mem::replace(&mut self.last_clock_s, clock_s);
        let drift_before_s = self.lane().drift_s;
        if !self.world.advance(start_s, clock_s) {
            return;
        }
        let frame_s = self.world.frame_s;
        self.history.add_frame(frame_s, read_s, self.world.lanes());
        self.count_rates(frame_s, self.lane().drift_s - drift_before_s + frame_s);

        for lane in self.world.lanes() {
            self.records[index_of(lane.method)].add_frame(lane);
            if let Some(lap) = lane.ended_lap {
                self.last_lap = Some(lap);
                let unthrottled = self.playing.as_deref().unwrap_or("no throttle");
                self.table.add(&lap, lane.method, &self.settings, unthrottled);
            }
        }
    }

    fn count_rates(&mut self, frame_s: f64, game_s: f64) {
        if std::mem::take(&mut self.rates_are_stale) {
            self.rates = Rates::default();
        }
        self.rates.frames.record(frame_s);
        self.rates.game_seconds.record_many(game_s, frame_s);
        if let Some(lane) = self.world.lanes().iter().find(|lane| lane.method.has_fixed_ticks()) {
            self.rates.ticks.record_many(f64::from(lane.advance.count), frame_s);
        }
    }

    /// Notes when the last frame reached the screen.
    pub fn show(&mut self, shown_s: f64) {
        self.world.show(shown_s);
        self.history.add_errors(self.world.lanes());
    }

    pub fn play(&mut self, frame: &Frame) {
        self.advance(frame.start_s, frame.clock_s);
        frame.shown_s().into_iter().for_each(|shown_s| self.show(shown_s));
    }

    pub fn apply(&mut self, action: Action) {
        match action {
            Action::TimeScaling if self.method == Method::Locked => {
                self.set_method(self.scaled_method)
            }
            Action::TimeScaling => self.set_method(Method::Locked),
            Action::NextMethod => self.set_method(self.next_method()),
            Action::NextView => self.next_view(),
            Action::Restart => {
                self.restart(&self.world.lanes().iter().map(|lane| lane.method).collect::<Vec<_>>())
            }
            Action::Jump => {
                self.has_jumped = true;
                self.world.jump();
            }
            Action::Magnify => self.magnify = !self.magnify,
            Action::Graph => (self.graph, self.help) = (!self.graph || self.help, false),
            Action::Help => self.help = !self.help,
            Action::Pause => self.paused = !self.paused,
            // A trace has its own pace and its own clock.
            _ if self.playing.is_some() && action != Action::FactorCap => {}
            Action::Hitch => self.world.mark_mixed(),
            _ => self.set_settings(self.settings.after(action, &self.when_on)),
        }
    }

    fn set_settings(&mut self, settings: Settings) {
        if settings != self.settings {
            self.race_set_the_cap &= settings.cap_fps == self.settings.cap_fps;
            (self.settings, self.when_on) = (settings, settings.or(self.when_on));
            self.world.set_max_factor(settings.max_factor);
            self.world.mark_mixed();
            self.rates_are_stale = true;
        }
    }

    fn next_method(&self) -> Method {
        let lanes = self.world.lanes();
        if self.is_racing {
            lanes[(self.lane_index() + 1) % lanes.len()].method
        } else {
            Method::ALL[(index_of(self.method) + 1) % Method::ALL.len()]
        }
    }

    fn set_method(&mut self, method: Method) {
        if self.method != Method::Locked {
            self.scaled_method = self.method;
        }
        self.method = method;
        self.rates_are_stale = true;
        if self.is_racing {
            // Every lane keeps its method, and only the graph shows which was chosen.
            self.graph = true;
        } else {
            self.world.set_method(0, method);
        }
    }

    /// One walker, then the race, then all lanes.
    fn next_view(&mut self) {
        if !self.is_racing {
            self.is_racing = true;
            if !(self.settings.is_throttled() || self.stays_uncapped || self.playing.is_some()) {
                self.set_settings(Settings { cap_fps: Settings::WHEN_ON.cap_fps, ..self.settings });
                self.race_set_the_cap = true;
            }
            self.restart(&self.race_methods.clone());
        } else if self.world.lanes().len() < Method::ALL.len() {
            self.restart(Method::ALL);
        } else {
            self.is_racing = false;
            if self.race_set_the_cap {
                self.set_settings(Settings { cap_fps: None, ..self.settings });
            }
            self.restart(&[self.method]);
        }
        self.last_lap = None;
        self.records.iter_mut().for_each(|record| record.last_lap = None);
    }

    fn restart(&mut self, methods: &[Method]) {
        self.world = World::new(methods, *self.world.rules());
        self.history = History::default();
        self.rates_are_stale = true;
    }

    pub fn lane_index(&self) -> usize {
        self.world.lanes().iter().position(|lane| lane.method == self.method).unwrap_or(0)
    }

    /// The lane that the readings follow.
    pub fn lane(&self) -> &Lane {
        &self.world.lanes()[self.lane_index()]
    }

    pub fn record(&self, method: Method) -> &LaneRecord {
        &self.records[index_of(method)]
    }

    pub fn last_lap(&self) -> Option<Lap> {
        if self.is_racing { self.record(self.lane().method).last_lap } else { self.last_lap }
    }

    /// The laps that the one walker has ended, or the slowest lane.
    pub fn laps(&self) -> u64 {
        let lanes = self.world.lanes().iter().map(|lane| self.record(lane.method).laps);
        if self.is_racing {
            lanes.min().unwrap_or(0)
        } else {
            self.records.iter().map(|record| record.laps).sum()
        }
    }

    pub fn fps(&self) -> f64 {
        self.rates.frames.fps()
    }

    /// `None` where no lane has fixed ticks.
    pub fn ticks_per_s(&self) -> Option<f64> {
        self.world
            .lanes()
            .iter()
            .any(|lane| lane.method.has_fixed_ticks())
            .then(|| self.rates.ticks.fps())
    }

    /// How long this lap will take if the rest goes at the pace measured lately.
    pub fn estimated_lap_s(&self) -> Option<f64> {
        let (lane, pace) = (self.lane(), self.rates.game_seconds.fps());
        let left_px = START_X + LAP_PX - lane.drawn_walker().x;
        let left_s = left_px / SPEED_PX_PER_S - lane.advance.drawing_lag_s();
        (pace > 1e-6).then(|| lane.running_lap().seconds + left_s / pace)
    }
}

fn index_of(method: Method) -> usize {
    method as usize
}

#[cfg(test)]
#[path = "session_tests.rs"]
mod tests;
