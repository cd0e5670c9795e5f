//! The first screen's state and keys: one walker, whose laps are timed for the table.

use super::{
    Action, KeyGroup, Request, key,
    stats::Trail,
    track::{Run, Track},
};
use crate::{
    frames::Frame,
    timing::Method,
    walk::{FlyingLap, LAP_PX, Lap, Rules, SPEED_PX_PER_S, START_X},
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum WalkerAction {
    MultiplyByDt,
    NextMethod,
}

#[rustfmt::skip]
pub const KEYS: KeyGroup = ("Keeping time", &[
    key("T", Action::Walker(WalkerAction::MultiplyByDt), "Multiply by dt, or move by frames"),
    key("M", Action::Walker(WalkerAction::NextMethod),   "The next method of keeping time"),
]);

#[derive(Default)]
pub struct WalkerScreen {
    pub track: Track,
    pub trail: Trail,
    /// The user has chosen a method, so the screen names even the two that T goes between.
    pub names_methods: bool,
    /// How many laps he has ended, whichever methods walked them.
    pub laps: u64,
    /// The last lap that was timed under the present settings.
    pub last_lap: Option<Lap>,
    /// After a change of settings, this times his laps from the flag.
    pub flying_lap: Option<FlyingLap>,
    /// The lap that is being timed began with a hitch that the K key forced.
    has_hitch: bool,
    /// The method that T brings back after `locked`.
    method_with_dt: Method,
}

impl WalkerScreen {
    pub fn new(request: &Request, rules: Rules) -> Self {
        let method = request.methods.first().copied().unwrap_or_default();
        let names_methods = request.race || !matches!(method, Method::Variable | Method::Locked);
        let mut walker = Self { names_methods, ..Self::default() };
        walker.track.restart(&[method], rules);
        walker
    }

    pub fn method(&self) -> Method {
        self.track.lane().method
    }

    pub fn restart(&mut self, rules: Rules) {
        self.track.restart(&[self.method()], rules);
        self.trail.marks.clear();
        self.flying_lap = None;
        self.has_hitch = false;
    }

    pub fn run_frame(&mut self, frame: &Frame, run: &mut Run) {
        if !self.track.run_frame(frame, run) {
            return;
        }
        let lane = self.track.lane();
        self.trail.add_frame(lane);
        self.laps += u64::from(lane.ended_lap.is_some());
        let timed_lap = match &mut self.flying_lap {
            Some(flying_lap) => flying_lap.add_frame(lane, self.track.world.frame_s),
            None => lane.ended_lap,
        };
        if let Some(lap) = timed_lap {
            self.track.list_lap(0, &lap, std::mem::take(&mut self.has_hitch), run);
            self.last_lap = Some(lap);
        }
    }

    pub fn apply(&mut self, action: WalkerAction, rules: &Rules) {
        let old = self.method();
        let new = match action {
            WalkerAction::MultiplyByDt if old == Method::Locked => self.method_with_dt,
            WalkerAction::MultiplyByDt => Method::Locked,
            WalkerAction::NextMethod => Method::ALL[(old as usize + 1) % Method::ALL.len()],
        };
        if old != Method::Locked {
            self.method_with_dt = old;
        }
        self.names_methods |= action == WalkerAction::NextMethod;
        self.track.set_method(new, rules);
        self.start_new_lap(false, rules);
    }

    /// Plants a flag where he stands, and times his next lap from there. Classic laps always run
    /// from edge to edge.
    pub fn start_new_lap(&mut self, has_hitch: bool, rules: &Rules) {
        self.track.spoil_the_lap();
        self.last_lap.take_if(|_| !has_hitch);
        if !rules.classic {
            self.flying_lap = Some(FlyingLap::from_here(self.track.lane()));
            self.trail.mark_as_old();
            self.has_hitch = has_hitch;
        }
    }

    /// The lap that is being timed for the table.
    pub fn running_lap(&self) -> Lap {
        self.flying_lap.map_or(self.track.lane().running_lap(), |lap| lap.running_lap())
    }

    /// The game time that the rest of that lap needs.
    pub fn lap_left_s(&self) -> f64 {
        let lane = self.track.lane();
        match self.flying_lap {
            Some(flying_lap) => flying_lap.left_px() / SPEED_PX_PER_S,
            None => {
                (START_X + LAP_PX - lane.drawn_walker().x) / SPEED_PX_PER_S
                    - lane.advance.drawing_lag_s()
            }
        }
    }

    /// How long that lap will take if the rest goes at the pace measured lately.
    pub fn estimated_lap_s(&self) -> Option<f64> {
        let speed = self.track.rates.game_speed();
        (speed > 1e-6).then(|| self.running_lap().seconds + self.lap_left_s() / speed)
    }
}
