//! The race's state and keys: a lane for each method, all under the same frames.

use super::{
    Action, GameAction, Key, KeyGroup, Pace, Request, SettingAction, key,
    stats::Standings,
    track::{Run, Track},
};
use crate::{
    frames::{Frame, VISIBLE_ERROR_MS},
    timing::Method,
    walk::Rules,
};

const USUAL_LANES: [Method; 4] = [Method::Locked, Method::Variable, Method::Fixed, Method::Steady];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RaceAction {
    AllMethods,
    GraphNextLane,
}

const GRAPH_KEY: Key = key("M", Action::Race(RaceAction::GraphNextLane), "Graph the next lane");
const KEYS: KeyGroup =
    ("The race", &[key("Tab", Action::Race(RaceAction::AllMethods), "All the methods"), GRAPH_KEY]);
const KEYS_WITH_EVERY_METHOD: KeyGroup =
    ("The race", &[key("Tab", Action::Game(GameAction::OpenWalker), "One walker"), GRAPH_KEY]);

/// The figures that stand beside a lane.
pub struct Score {
    /// Game seconds in a true second.
    pub speed: f64,
    pub pace: Pace,
    /// The lane is on time only because the frame rate happens to be the base rate.
    pub is_lucky: bool,
    pub stutter_ms: f64,
}

impl Score {
    pub fn is_smooth(&self) -> bool {
        self.stutter_ms < VISIBLE_ERROR_MS
    }
}

#[derive(Default)]
pub struct Race {
    pub track: Track,
    pub standings: Standings,
    /// The settings whose keys have been pressed in the race, so that its hint can go on to others.
    pub tried: Vec<SettingAction>,
    /// The lanes were opened with Tab, and not from the command line, so they fill no table.
    is_a_visit: bool,
    /// How many laps each of `Method::ALL` has ended. The count outlasts a restart.
    laps_by_method: [u64; Method::ALL.len()],
}

impl Race {
    /// Starts the lanes that the command line asked for, or else the usual four.
    pub fn open(&mut self, request: &Request, rules: Rules) {
        let has_asked = request.race && !request.methods.is_empty();
        self.is_a_visit = !request.race;
        self.start(if has_asked { &request.methods } else { &USUAL_LANES }, request, rules);
    }

    pub fn restart(&mut self, request: &Request, rules: Rules) {
        let methods: Vec<_> = self.track.world.method_lanes().iter().map(|it| it.method).collect();
        self.start(&methods, request, rules);
    }

    fn start(&mut self, methods: &[Method], request: &Request, rules: Rules) {
        self.track.restart(methods, rules);
        // Eight lanes fill the window.
        if request.own_steps_s.is_some() && !self.has_every_method() {
            self.track.world.add_own_lane(rules);
        }
        let first_asked = request.methods.first().copied().unwrap_or_default();
        self.track.followed = self.track.world.lane_index(first_asked);
        self.standings = Standings::default();
    }

    pub fn has_every_method(&self) -> bool {
        self.track.world.method_lanes().len() == Method::ALL.len()
    }

    pub fn keys(&self) -> &'static [KeyGroup] {
        if self.has_every_method() { &[KEYS_WITH_EVERY_METHOD] } else { &[KEYS] }
    }

    /// `shows_graph` is turned on by the key that only the graph shows the effect of.
    pub fn apply(
        &mut self,
        action: RaceAction,
        request: &Request,
        rules: Rules,
        shows_graph: &mut bool,
    ) {
        match action {
            RaceAction::AllMethods => {
                self.is_a_visit = true;
                self.start(Method::ALL, request, rules);
            }
            RaceAction::GraphNextLane => {
                let lanes = self.track.world.method_lanes().len();
                self.track.followed = (self.track.followed + 1) % lanes;
                *shows_graph = true;
            }
        }
    }

    /// A change of settings lines the lanes up. One hitch does not, so that its effect is seen.
    pub fn follow(&mut self, action: SettingAction) {
        self.track.spoil_the_lap();
        if action != SettingAction::Hitch {
            self.standings = Standings::default();
        }
        if !self.tried.contains(&action) {
            self.tried.push(action);
        }
    }

    pub fn run_frame(&mut self, frame: &Frame, run: &mut Run) {
        // The step that stands beside one frame's time moves the picture of the next.
        let last_frame = (run.journal.frames as usize).checked_sub(2);
        if let Some((steps_s, last_frame)) = run.request.own_steps_s.as_ref().zip(last_frame) {
            self.track.world.set_own_step(steps_s[last_frame]);
        }
        if !self.track.run_frame(frame, run) {
            return;
        }
        let is_a_hitch = self.track.rates.hitch_step_s().is_some();
        self.standings.add_frame(&self.track.world, &run.settings, is_a_hitch);
        for index in 0..self.track.world.method_lanes().len() {
            let lane = &self.track.world.lanes()[index];
            let Some(lap) = lane.ended_lap else { continue };
            self.laps_by_method[lane.method as usize] += 1;
            match self.is_a_visit {
                true => run.table.visited_laps += 1,
                false => self.track.list_lap(index, &lap, false, run),
            }
        }
    }

    /// How many laps the slowest lane has ended.
    pub fn laps(&self) -> u64 {
        let lanes = self.track.world.method_lanes().iter();
        lanes.map(|lane| self.laps_by_method[lane.method as usize]).min().unwrap_or(0)
    }

    /// A lane has no score until its stutter has been measured.
    pub fn score(&self, index: usize) -> Option<Score> {
        let (speed, pace) = self.standings.speed_and_pace(index);
        let is_locked = self.track.world.lanes()[index].method == Method::Locked;
        let stutter_ms = self.track.stutter.recent_ms(index)?;
        Some(Score { speed, pace, is_lucky: is_locked && pace == Pace::Right, stutter_ms })
    }
}
