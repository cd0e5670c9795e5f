//! The world, the controls, the view and the statistics. Frames and keys go in, and the picture
//! reads what comes out.

use super::{
    Action, Request, Settings, View, Vsync, VsyncSupport,
    controls::Controls,
    display::{Display, Refreshes},
    limit::Limit,
    monitor::Monitor,
    stats::Stats,
};
use crate::{
    demo::lessons::{Player, Start},
    frames::{Frame, divides_refresh},
    timing::Method,
    walk::{Lane, Rules, World},
};

pub struct Game {
    pub request: Request,
    pub world: World,
    pub controls: Controls,
    pub view: View,
    pub stats: Stats,
    monitor: Monitor,
    display: Display,
}

/// The part of a key's work that only the loop can do.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LoopCommand {
    Hitch,
    OneFrame,
    FullScreen,
    Quit,
}

impl Game {
    pub fn new(request: Request) -> Self {
        let (view, monitor) = (View::first(&request), Monitor::default());
        let mut controls = Controls::new(&request);
        controls.set_cap_for(&view, &request);
        let world = view.world(controls.method, &request, rules_now(&request, &controls, &monitor));
        Self {
            request,
            world,
            controls,
            view,
            stats: Stats::default(),
            monitor,
            display: Display::default(),
        }
    }

    /// Runs the frames that are due: one, unless a trace is played faster than it can be drawn.
    pub fn update(&mut self, frames: &[Frame]) {
        for frame in frames {
            if self.has_its_laps() {
                break;
            }
            // The step that stands beside one frame's time moves the picture of the next.
            let last_frame = (self.stats.journal.frames as usize).checked_sub(1);
            if let Some((steps_s, last_frame)) = self.request.own_steps_s.as_ref().zip(last_frame) {
                self.world.set_own_step(steps_s[last_frame]);
            }
            self.stats.journal.add_frame(frame);
            if self.world.advance(frame.start_s, frame.clock_s) {
                match &mut self.view {
                    View::Lesson(player) => player.advance(self.world.frame_s),
                    View::Summary => {}
                    view => self.stats.add_frame(&self.world, &self.controls, view, &self.request),
                }
                if self.request.playing.is_none() {
                    self.monitor.add_frame(self.world.frame_s, &self.pace(), self.refresh_hz());
                }
            }
            if let Some(shown_s) = frame.shown_s() {
                self.world.show(shown_s);
                self.stats.note_shown(self.stats.last_frame(), shown_s, &self.world);
            }
        }
    }

    /// Notes when the last frame's picture was handed to the display.
    pub fn note_presented(&mut self, presented_s: f64) {
        let refreshes = self.vsync().display_waits().then(|| Refreshes {
            hz: self.monitor_hz(),
            set_the_pace: self.limit() == Limit::Vsync,
        });
        self.display.present(presented_s, refreshes, &mut self.world, &mut self.stats);
    }

    /// Under vsync the figures lag by a few pictures. This brings them up to date.
    pub fn flush_pictures(&mut self) {
        self.display.flush(&mut self.world, &mut self.stats);
    }

    /// Whether `action` does anything just now.
    pub fn offers(&self, action: Action) -> bool {
        use Action::*;
        // A trace that is being played sets the frame times, so the keys that change them are off.
        let is_live = self.request.playing.is_none();
        let shows_lessons = self.view.is_lesson();
        let lesson =
            if let View::Lesson(player) = &self.view { Some(player.lesson()) } else { None };
        match action {
            Vsync | Sleep | Cap | RaiseCap | LowerCap => is_live && !shows_lessons,
            Load | Jitter | Hitch | CoarseTimer | ClockNoise => is_live && !shows_lessons,
            TimeScaling | NextMethod | FactorCap | Magnify | Graph => !shows_lessons,
            Pan => !shows_lessons || lesson.is_some_and(|lesson| lesson.has_pan),
            OpenLesson(_) | NextScreen => is_live,
            PreviousScreen => shows_lessons,
            SwitchSides | TurnDial(_) | Seek(_) | FrameBack => lesson.is_some(),
            OneFrame => lesson.is_some() || self.controls.paused,
            OpenWalker | OpenRace | NextView | Restart | Pause | FullScreen | Help | Quit => true,
        }
    }

    pub fn apply(&mut self, action: Action) -> Option<LoopCommand> {
        let action = action.meaning(self.view.is_lesson());
        if !self.offers(action) {
            return None;
        }
        let (old_settings, old_method) = (self.controls.settings, self.controls.method);
        let controls = &mut self.controls;
        controls.paused &= !action.opens_a_screen();
        // The help covers the screen, so it makes way for whatever a key does.
        let was_in_help = std::mem::take(&mut controls.help);
        let is_a_trouble =
            matches!(action, Action::Load | Action::Jitter | Action::Hitch | Action::ClockNoise);
        if is_a_trouble && self.view.has_lanes() && !controls.tried_in_the_race.contains(&action) {
            controls.tried_in_the_race.push(action);
        }
        match action {
            Action::Vsync => controls.settings.vsync = !controls.settings.vsync,
            Action::Sleep => controls.toggle(|settings| &mut settings.sleep_ms),
            Action::Cap => controls.toggle(|settings| &mut settings.cap_fps),
            Action::RaiseCap => controls.raise_cap(),
            Action::LowerCap => controls.lower_cap(),
            Action::FactorCap => controls.toggle(|settings| &mut settings.max_factor),
            Action::Load => controls.toggle(|settings| &mut settings.disturbances.load_ms),
            Action::Jitter => controls.toggle(|settings| &mut settings.disturbances.jitter_ms),
            Action::CoarseTimer => {
                controls.toggle(|settings| &mut settings.disturbances.timer_resolution_ms)
            }
            Action::ClockNoise => {
                controls.toggle(|settings| &mut settings.disturbances.clock_noise_ms)
            }
            Action::TimeScaling => controls.toggle_time_scaling(),
            Action::Pan => controls.pan = !controls.pan,
            Action::Magnify => controls.magnify = !controls.magnify,
            Action::Graph => controls.graph = !controls.graph,
            Action::Help => controls.help = !was_in_help,
            Action::Pause => controls.paused = !controls.paused,
            Action::NextMethod => self.next_method(),
            Action::NextView => self.next_view(),
            Action::OpenLesson(index) => {
                self.open(View::Lesson(Player::new(Start { index, ..Start::default() })))
            }
            Action::SwitchSides => self.view.in_lesson(Player::switch_sides),
            Action::NextScreen => self.view.next_screen(),
            Action::PreviousScreen => self.view.previous_screen(),
            Action::TurnDial(notches) => self.view.in_lesson(|player| player.turn_dial(notches)),
            Action::Seek(share) => self.pause_lesson(|player| player.seek_to_share(share)),
            Action::FrameBack => self.pause_lesson(Player::step_back),
            Action::OneFrame if self.view.is_lesson() => self.pause_lesson(Player::step_forward),
            Action::OpenWalker if matches!(self.view, View::Walker) => {}
            Action::OpenWalker => self.open(View::Walker),
            Action::OpenRace => self.open(View::Race),
            Action::Restart => self.restart(),
            Action::Hitch => return Some(self.hitch()),
            Action::OneFrame => return Some(LoopCommand::OneFrame),
            Action::FullScreen => {
                controls.help = was_in_help;
                return Some(LoopCommand::FullScreen);
            }
            // Esc takes one step back, so that it does not end a class by accident.
            Action::Quit if was_in_help => {}
            Action::Quit if controls.is_full_screen => return Some(LoopCommand::FullScreen),
            Action::Quit => return Some(LoopCommand::Quit),
        }
        if self.controls.settings != old_settings {
            self.follow_settings();
        }
        if self.controls.method != old_method {
            self.follow_method();
        }
        None
    }

    fn pause_lesson(&mut self, move_time: impl FnOnce(&mut Player)) {
        self.controls.paused = true;
        self.view.in_lesson(move_time);
    }

    fn follow_settings(&mut self) {
        self.flush_pictures();
        self.world.retune(&self.rules());
        self.start_new_lap(false);
        self.stats.note_new_settings();
        self.monitor.restart_watch();
    }

    fn follow_method(&mut self) {
        self.stats.restart_measuring();
        if self.view.has_lanes() {
            // Every lane keeps its method, and only the graph shows which was chosen.
            self.controls.graph = true;
        } else {
            self.flush_pictures();
            self.world.set_method(0, self.controls.method, &self.rules());
            self.stats.note_new_method();
            self.start_new_lap(false);
        }
    }

    /// The lap in progress now has mixed settings. So the one walker plants a flag, and his next
    /// lap for the table is timed from there.
    fn start_new_lap(&mut self, has_hitch: bool) {
        self.world.mark_mixed();
        if !self.view.has_lanes() && !self.request.rules.classic {
            self.stats.plant_flag(&self.world.lanes()[0], has_hitch);
        }
    }

    fn next_method(&mut self) {
        let next = if self.view.has_lanes() {
            let lanes = self.world.method_lanes();
            lanes[(self.lane_index() + 1) % lanes.len()].method
        } else {
            Method::ALL[(self.controls.method as usize + 1) % Method::ALL.len()]
        };
        self.controls.set_method(next);
        self.controls.shows_method = true;
    }

    fn next_view(&mut self) {
        self.open(match self.view {
            View::Walker | View::Lesson(_) | View::Summary => View::Race,
            View::Race if self.world.method_lanes().len() < Method::ALL.len() => View::AllLanes,
            View::Race | View::AllLanes => View::Walker,
        });
    }

    fn open(&mut self, view: View) {
        self.controls.set_cap_for(&view, &self.request);
        self.view = view;
        self.stats.last_lap = None;
        self.monitor.restart_watch();
        self.restart();
    }

    fn restart(&mut self) {
        self.flush_pictures();
        self.world = self.view.world(self.controls.method, &self.request, self.rules());
        self.stats.restart();
        self.view.in_lesson(Player::restart);
    }

    fn hitch(&mut self) -> LoopCommand {
        self.start_new_lap(true);
        LoopCommand::Hitch
    }

    /// Tells the game which monitor the window is on, and what the presenter can do there.
    pub fn set_monitor(&mut self, refresh_hz: Option<f64>, vsync_support: VsyncSupport) {
        self.monitor.set(refresh_hz, vsync_support);
        self.world.retune(&self.rules());
    }

    /// Tells the game whether the driver waited for refreshes, with vsync off, as its queue filled.
    pub fn note_forced_vsync(&mut self, is_forced: bool) {
        self.monitor.held_the_queue = is_forced;
    }

    /// The rate at which the display shows pictures, which `--refresh` gives only if the monitor
    /// does not.
    pub fn monitor_hz(&self) -> f64 {
        self.monitor.refresh_hz().unwrap_or(self.refresh_hz())
    }

    pub fn rules(&self) -> Rules {
        rules_now(&self.request, &self.controls, &self.monitor)
    }

    pub fn refresh_hz(&self) -> f64 {
        refresh_hz_now(&self.request, &self.monitor)
    }

    /// The throttles and disturbances that the window's frames are under.
    pub fn pace(&self) -> Settings {
        match self.view {
            // A lesson draws once in each refresh, so that the window adds no judder of its own.
            // The cap is there in case the driver ignores vsync. It must not set the pace, and
            // Windows reports a rate without its decimals, so the cap is 1 FPS over the rate.
            View::Lesson(_) | View::Summary => Settings {
                vsync: true,
                cap_fps: Some(self.refresh_hz() + 1.0),
                ..Settings::default()
            },
            View::Walker | View::Race | View::AllLanes => self.controls.settings,
        }
    }

    /// Whether the presenter should wait for vsync. A played trace has its waits in its frames.
    pub fn wants_vsync(&self) -> bool {
        self.pace().vsync && self.request.playing.is_none()
    }

    pub fn vsync(&self) -> Vsync {
        self.monitor.vsync(self.wants_vsync())
    }

    pub fn limit(&self) -> Limit {
        Limit::of(&self.pace(), self.vsync(), self.refresh_hz(), self.stats.drawing_s)
    }

    /// Whether a sleep is on, and ends before the refresh that the frame waits for anyway.
    pub fn sleeps_inside_vsync(&self) -> bool {
        self.pace().sleep_ms.is_some() && self.limit() == Limit::Vsync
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

    /// How many laps the one walker has ended, or in a race, the slowest lane.
    pub fn laps(&self) -> u64 {
        if !self.view.has_lanes() {
            return self.stats.walkers_laps;
        }
        let laps_of = |lane: &Lane| self.stats.laps_by_method[lane.method as usize];
        self.world.method_lanes().iter().map(laps_of).min().unwrap_or(0)
    }

    pub fn has_its_laps(&self) -> bool {
        self.request.until_laps.is_some_and(|laps| self.laps() >= laps)
    }
}

/// The rules that were asked for, with the factor cap and the refresh rate as they are now.
fn rules_now(request: &Request, controls: &Controls, monitor: &Monitor) -> Rules {
    let mut rules = request.rules;
    rules.options.max_factor = controls.settings.max_factor;
    rules.options.refresh_hz = refresh_hz_now(request, monitor);
    rules
}

fn refresh_hz_now(request: &Request, monitor: &Monitor) -> f64 {
    let monitors_hz = monitor.refresh_hz().filter(|_| request.follows_monitor);
    monitors_hz.unwrap_or(request.rules.options.refresh_hz)
}

#[cfg(test)]
#[path = "game_tests.rs"]
mod tests;
