//! The world, the controls, the view and the statistics. Frames and keys go in, and the picture
//! reads what comes out.

use super::{
    Action, Request, Settings, View, Vsync, VsyncSupport, controls::Controls, keys::Scope,
    limit::Limit, monitor::Monitor, stats::Stats,
};
use crate::{
    lessons::{Player, Start},
    timing::Method,
    trace::{Frame, divides_refresh},
    walk::{Lane, Rules, World},
};

pub struct Game {
    pub request: Request,
    pub world: World,
    pub controls: Controls,
    pub view: View,
    pub stats: Stats,
    monitor: Monitor,
}

/// The part of a key's work that only the loop can do.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Errand {
    Hitch,
    OneFrame,
    FullScreen,
    Quit,
}

impl Game {
    pub fn new(request: Request) -> Self {
        let mut game = Self {
            world: World::default(),
            controls: Controls::new(&request),
            view: View::Walker,
            stats: Stats::default(),
            monitor: Monitor::default(),
            request,
        };
        game.open(match game.request.lesson {
            Some(start) => View::Lesson(Player::new(start)),
            None if game.request.race => View::Race,
            None => View::Walker,
        });
        game
    }

    /// Runs the frames that are due: one, unless a trace is played faster than it can be drawn.
    pub fn update(&mut self, frames: &[Frame]) {
        for frame in frames {
            if self.has_its_laps() {
                break;
            }
            self.stats.journal.add_frame(frame);
            if self.world.advance(frame.start_s, frame.clock_s) {
                match &mut self.view {
                    View::Lesson(player) => player.advance(self.world.frame_s),
                    view => self.stats.add_frame(&self.world, &self.controls, view, &self.request),
                }
                self.monitor.add_frame(self.world.frame_s, self.wants_vsync(), self.refresh_hz());
            }
            if let Some(shown_s) = frame.shown_s() {
                self.note_shown(shown_s);
            }
        }
    }

    /// Notes when the last frame reached the screen.
    pub fn note_shown(&mut self, shown_s: f64) {
        self.world.show(shown_s);
        self.stats.history.add_errors(self.world.lanes());
        self.stats.journal.note_shown(shown_s);
    }

    /// Whether the key for `action` does anything just now.
    pub fn offers(&self, action: Action) -> bool {
        let is_live = self.request.playing.is_none();
        let is_lesson = matches!(self.view, View::Lesson(_));
        match action.key().scope {
            Scope::Anywhere => true,
            Scope::Paused => self.controls.paused,
            Scope::Walk => !is_lesson,
            Scope::Live => is_live,
            Scope::LiveWalk => is_live && !is_lesson,
            Scope::Lesson => is_lesson,
            Scope::AwayFromWalker => !matches!(self.view, View::Walker),
        }
    }

    pub fn apply(&mut self, action: Action) -> Option<Errand> {
        if !self.offers(action) {
            return None;
        }
        let (old_settings, old_method) = (self.controls.settings, self.controls.method);
        let controls = &mut self.controls;
        match action {
            Action::Vsync => controls.settings.vsync = !controls.settings.vsync,
            Action::Sleep => controls.toggle(|settings| &mut settings.sleep_ms),
            Action::Cap => controls.toggle(|settings| &mut settings.cap_fps),
            Action::RaiseCap => controls.raise_cap(),
            Action::LowerCap => controls.lower_cap(),
            Action::FactorCap => controls.toggle(|settings| &mut settings.max_factor),
            Action::Load => controls.toggle(|settings| &mut settings.trouble.load_ms),
            Action::Jitter => controls.toggle(|settings| &mut settings.trouble.jitter_ms),
            Action::CoarseTimer => {
                controls.toggle(|settings| &mut settings.trouble.timer_resolution_ms)
            }
            Action::ClockNoise => controls.toggle(|settings| &mut settings.trouble.clock_noise_ms),
            Action::TimeScaling => controls.toggle_time_scaling(),
            Action::Magnify => controls.magnify = !controls.magnify,
            Action::Graph => controls.toggle_graph(),
            Action::Help => controls.help = !controls.help,
            Action::Pause => controls.paused = !controls.paused,
            Action::NextMethod => self.next_method(),
            Action::NextView => self.next_view(),
            Action::OpenLesson(index) => {
                self.open(View::Lesson(Player::new(Start { index, ..Start::default() })))
            }
            Action::SwitchSides => self.view.switch_sides(),
            Action::OpenWalker => self.open(View::Walker),
            Action::Restart => self.restart(),
            Action::Jump => self.jump(),
            Action::Hitch => return Some(self.hitch()),
            Action::OneFrame => return Some(Errand::OneFrame),
            Action::FullScreen => return Some(Errand::FullScreen),
            Action::Quit => return Some(Errand::Quit),
        }
        if self.controls.settings != old_settings {
            self.follow_settings();
        }
        if self.controls.method != old_method {
            self.follow_method();
        }
        None
    }

    fn follow_settings(&mut self) {
        self.world.retune(&self.rules());
        self.start_new_lap(false);
        self.stats.measure_afresh();
        self.monitor.watch_afresh();
    }

    fn follow_method(&mut self) {
        self.stats.measure_afresh();
        if self.view.has_lanes() {
            // Every lane keeps its method, and only the graph shows which was chosen.
            self.controls.graph = true;
        } else {
            self.world.set_method(0, self.controls.method, &self.rules());
            self.start_new_lap(false);
        }
    }

    /// The lap from line to line is now mixed. The one walker's table takes a flying one instead.
    fn start_new_lap(&mut self, has_hitch: bool) {
        self.world.mark_mixed();
        if !self.view.has_lanes() && !self.request.rules.classic {
            self.stats.plant_flag(&self.world.lanes()[0], has_hitch);
        }
    }

    fn next_method(&mut self) {
        let next = if self.view.has_lanes() {
            let lanes = self.world.lanes();
            lanes[(self.lane_index() + 1) % lanes.len()].method
        } else {
            Method::ALL[(self.controls.method as usize + 1) % Method::ALL.len()]
        };
        self.controls.set_method(next);
    }

    fn next_view(&mut self) {
        self.open(match self.view {
            View::Walker => View::Race,
            View::Race if self.world.lanes().len() < Method::ALL.len() => View::AllLanes,
            View::Race | View::AllLanes | View::Lesson(_) => View::Walker,
        });
    }

    fn open(&mut self, view: View) {
        let may_borrow_cap = !self.request.stays_uncapped && self.request.playing.is_none();
        match view {
            View::Race if may_borrow_cap => self.controls.borrow_cap_unless_throttled(),
            View::Race | View::AllLanes | View::Lesson(_) => {}
            View::Walker => self.controls.return_borrowed_cap(),
        }
        self.view = view;
        self.stats.forget_last_laps();
        self.monitor.watch_afresh();
        self.restart();
    }

    fn restart(&mut self) {
        let asked = if self.request.race { &self.request.methods[..] } else { &[] };
        self.world = World::new(&self.view.methods(self.controls.method, asked), self.rules());
        self.stats.restart();
        self.view.restart();
    }

    fn jump(&mut self) {
        self.stats.has_jumped = true;
        self.world.jump();
    }

    fn hitch(&mut self) -> Errand {
        self.start_new_lap(true);
        Errand::Hitch
    }

    /// Tells it which monitor the window is on, and what the presenter can do there.
    pub fn set_monitor(&mut self, refresh_hz: Option<f64>, vsync_support: VsyncSupport) {
        self.monitor.describe(refresh_hz, vsync_support);
        self.world.retune(&self.rules());
    }

    /// The rules that were asked for, with the factor cap and the refresh rate as they are now.
    pub fn rules(&self) -> Rules {
        let mut rules = self.request.rules;
        rules.options.max_factor = self.controls.settings.max_factor;
        rules.options.refresh_hz = self.refresh_hz();
        rules
    }

    pub fn refresh_hz(&self) -> f64 {
        let monitors_hz = self.monitor.refresh_hz().filter(|_| self.request.follows_monitor);
        monitors_hz.unwrap_or(self.request.rules.options.refresh_hz)
    }

    /// The throttles and disturbances that the window's frames are under.
    pub fn pace(&self) -> Settings {
        match self.view {
            // A picture for each refresh, so that the window adds no judder of its own. The cap is
            // for a driver that ignores vsync.
            View::Lesson(_) => {
                Settings { vsync: true, cap_fps: Some(self.refresh_hz()), ..Settings::default() }
            }
            View::Walker | View::Race | View::AllLanes => self.controls.settings,
        }
    }

    /// A trace's vsync is already in its frames.
    pub fn wants_vsync(&self) -> bool {
        self.pace().vsync && self.request.playing.is_none()
    }

    pub fn vsync(&self) -> Vsync {
        self.monitor.vsync(self.wants_vsync())
    }

    pub fn limit(&self) -> Limit {
        Limit::of(&self.pace(), self.vsync(), self.refresh_hz(), self.stats.drawing_s)
    }

    /// Whether vsync must show some frames for longer than others, which no step can hide.
    pub fn judders(&self) -> bool {
        let fps = match self.limit() {
            Limit::Nothing | Limit::Vsync => return false,
            Limit::Cap => self.pace().cap_fps.unwrap_or_default(),
            Limit::Sleep | Limit::Load | Limit::Jitter => self.stats.rates.fps(),
        };
        self.vsync().is_in_effect() && fps > 0.0 && !divides_refresh(fps, self.refresh_hz())
    }

    pub fn lane_index(&self) -> usize {
        self.world.lane_index(self.controls.method)
    }

    /// The lane that the readings follow.
    pub fn lane(&self) -> &Lane {
        &self.world.lanes()[self.lane_index()]
    }

    /// The laps that the one walker has ended, or the slowest lane.
    pub fn laps(&self) -> u64 {
        if !self.view.has_lanes() {
            return self.stats.walkers_laps;
        }
        let laps_of = |lane: &Lane| self.stats.record(lane.method).laps;
        self.world.lanes().iter().map(laps_of).min().unwrap_or(0)
    }

    pub fn has_its_laps(&self) -> bool {
        self.request.until_laps.is_some_and(|laps| self.laps() >= laps)
    }
}

#[cfg(test)]
#[path = "game_tests.rs"]
mod tests;
