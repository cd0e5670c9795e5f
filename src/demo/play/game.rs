//! The three screens, and what they share. Frames and keys go in, each to the screen that is open,
//! and the picture reads what comes out.

use super::{
    Action, GameAction, KeyGroup, Request, SettingAction, Track,
    controls::Controls,
    display::{Display, Refreshes, Watchers},
    keys::{LESSON_KEYS, SCREEN_KEYS, WINDOW_KEYS},
    limit::Limit,
    monitor::Monitor,
    race::Race,
    stats::{Journal, LapTable},
    track::Run,
    walker::{self, WalkerScreen},
};
use crate::{
    demo::lessons::{Course, LessonStart, Start},
    frames::Frame,
};

/// The screen that is open. The walker and the race keep their state while they are closed.
pub enum Screen {
    Walker,
    Race,
    Lessons(Course),
}

pub struct Game {
    pub request: Request,
    pub screen: Screen,
    pub walker: WalkerScreen,
    pub race: Race,
    pub controls: Controls,
    pub table: LapTable,
    pub journal: Journal,
    pub is_paused: bool,
    pub shows_help: bool,
    pub is_full_screen: bool,
    pub(super) monitor: Monitor,
    /// How long drawing and presenting have lately taken.
    pub(super) drawing_s: f64,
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
        let first_screen = match request.lesson {
            Some(start) => Screen::Lessons(Course::new(start)),
            None if request.race => Screen::Race,
            None => Screen::Walker,
        };
        let mut game = Self {
            screen: Screen::Walker,
            walker: WalkerScreen::new(&request, request.rules),
            race: Race::default(),
            controls: Controls::new(&request),
            table: LapTable::default(),
            journal: Journal::default(),
            is_paused: false,
            shows_help: false,
            is_full_screen: false,
            monitor: Monitor::default(),
            drawing_s: 0.0,
            display: Display::default(),
            request,
        };
        game.open(first_screen);
        game
    }

    /// Runs the frames that are due: one, unless a trace is played faster than it can be drawn.
    pub fn update(&mut self, frames: &[Frame]) {
        for frame in frames {
            if self.has_its_laps() {
                break;
            }
            let frame_s = self.journal.add_frame(frame);
            let (request, settings) = (&self.request, self.controls.settings);
            let run =
                &mut Run { request, settings, journal: &mut self.journal, table: &mut self.table };
            match &mut self.screen {
                Screen::Walker => self.walker.run_frame(frame, run),
                Screen::Race => self.race.run_frame(frame, run),
                Screen::Lessons(course) => course.advance(frame_s.unwrap_or(0.0)),
            }
            if let Some(frame_s) = frame_s.filter(|_| self.request.playing.is_none()) {
                self.monitor.add_frame(frame_s, &self.pace(), self.refresh_hz());
            }
            if let Some(shown_s) = frame.shown_s() {
                let (display, mut watchers) = self.display_and_watchers();
                display.present(shown_s, None, &mut watchers);
            }
        }
    }

    /// Notes when the last frame's picture was handed to the display.
    pub fn note_presented(&mut self, presented_s: f64) {
        let refreshes = self.vsync().display_waits().then(|| Refreshes {
            hz: self.monitor_hz(),
            set_the_pace: self.limit() == Limit::Vsync,
        });
        let (display, mut watchers) = self.display_and_watchers();
        display.present(presented_s, refreshes, &mut watchers);
    }

    /// Under vsync the figures lag by a few pictures. This brings them up to date.
    pub fn flush_pictures(&mut self) {
        let (display, mut watchers) = self.display_and_watchers();
        display.flush(&mut watchers);
    }

    fn display_and_watchers(&mut self) -> (&mut Display, Watchers<'_>) {
        let track = match self.screen {
            Screen::Walker => Some(&mut self.walker.track),
            Screen::Race => Some(&mut self.race.track),
            Screen::Lessons(_) => None,
        };
        (&mut self.display, Watchers { journal: &mut self.journal, track })
    }

    /// The lanes that walk by the window's frames. A lesson's lanes have frames of their own.
    pub fn track(&self) -> Option<&Track> {
        match self.screen {
            Screen::Walker => Some(&self.walker.track),
            Screen::Race => Some(&self.race.track),
            Screen::Lessons(_) => None,
        }
    }

    /// The keys that work just now. Of two with the same name, the first is the one that acts.
    pub fn key_groups(&self) -> impl Iterator<Item = KeyGroup> {
        let is_live = self.request.playing.is_none();
        let (own, shared): (&[KeyGroup], &[KeyGroup]) = match &self.screen {
            Screen::Walker => (&[walker::KEYS], Controls::keys(is_live)),
            Screen::Race => (self.race.keys(), Controls::keys(is_live)),
            Screen::Lessons(course) => (course.keys(), &[]),
        };
        let everywhere = [Some(SCREEN_KEYS), is_live.then_some(LESSON_KEYS), Some(WINDOW_KEYS)];
        own.iter().chain(shared).copied().chain(everywhere.into_iter().flatten())
    }

    pub fn action_of_key(&self, name: &str) -> Option<Action> {
        if let Ok(number @ 1..=9) = name.parse::<usize>() {
            return self.action_of_key("1-9").map(|_| GameAction::OpenLesson(number - 1).into());
        }
        let mut keys = self.key_groups().flat_map(|(_, keys)| keys);
        keys.find(|key| key.name.eq_ignore_ascii_case(name)).map(|key| key.action)
    }

    /// What is written on the key that does `action` just now, if one does.
    pub fn key_name(&self, action: Action) -> Option<&'static str> {
        let mut keys = self.key_groups().flat_map(|(_, keys)| keys);
        keys.find(|key| key.action == action).map(|key| key.name)
    }

    pub fn apply(&mut self, action: Action) -> Option<LoopCommand> {
        // The help covers the screen, so it makes way for whatever a key does.
        let showed_help = std::mem::take(&mut self.shows_help);
        let rules = self.rules();
        if matches!(action, Action::Walker(_) | Action::Race(_)) {
            self.flush_pictures();
        }
        match (action, &mut self.screen) {
            (Action::Game(action), _) => return self.apply_own(action, showed_help),
            (Action::Setting(action), _) => return self.change_setting(action),
            (Action::View(action), _) => self.controls.change_view(action),
            (Action::Walker(action), Screen::Walker) => self.walker.apply(action, &rules),
            (Action::Race(action), Screen::Race) => {
                self.race.apply(action, &self.request, rules, &mut self.controls.graph);
                // Lanes that have not set off would have nothing to show while paused.
                self.is_paused &= self.race.track.world.elapsed_s > 0.0;
            }
            (Action::Lesson(action), Screen::Lessons(it)) => it.apply(action, &mut self.is_paused),
            _ => self.shows_help = showed_help,
        }
        None
    }

    fn apply_own(&mut self, action: GameAction, showed_help: bool) -> Option<LoopCommand> {
        match action {
            GameAction::OpenWalker if matches!(self.screen, Screen::Walker) => {
                self.is_paused = false
            }
            GameAction::OpenWalker => self.open(Screen::Walker),
            GameAction::OpenRace => self.open(Screen::Race),
            GameAction::OpenLesson(index) => {
                let start = LessonStart { index, has_pan: self.controls.pan, ..<_>::default() };
                self.open(Screen::Lessons(Course::new(Start::Lesson(start))));
            }
            GameAction::Restart => self.restart(),
            GameAction::Pause => self.is_paused ^= true,
            GameAction::OneFrame => return self.is_paused.then_some(LoopCommand::OneFrame),
            GameAction::Help => self.shows_help = !showed_help,
            GameAction::FullScreen => {
                self.shows_help = showed_help;
                return Some(LoopCommand::FullScreen);
            }
            // Esc takes one step back, so that it does not end a class by accident.
            GameAction::Quit if showed_help => {}
            GameAction::Quit if self.is_full_screen => return Some(LoopCommand::FullScreen),
            GameAction::Quit => return Some(LoopCommand::Quit),
        }
        None
    }

    fn change_setting(&mut self, action: SettingAction) -> Option<LoopCommand> {
        let (old_settings, is_a_hitch) = (self.controls.settings, action == SettingAction::Hitch);
        self.controls.change_setting(action);
        let rules = self.rules();
        if self.controls.settings != old_settings {
            self.flush_pictures();
            self.monitor.restart_watch();
            self.walker.track.follow_settings(&rules);
            self.race.track.follow_settings(&rules);
        } else if !is_a_hitch {
            return None;
        }
        match self.screen {
            Screen::Walker => self.walker.start_new_lap(is_a_hitch, &rules),
            Screen::Race => self.race.follow(action),
            Screen::Lessons(_) => {}
        }
        is_a_hitch.then_some(LoopCommand::Hitch)
    }

    /// A new screen runs, since it would have nothing to show while paused.
    fn open(&mut self, screen: Screen) {
        self.flush_pictures();
        self.monitor.restart_watch();
        self.is_paused = false;
        self.screen = screen;
        match self.screen {
            Screen::Walker => {
                self.controls.remove_the_races_cap();
                self.walker.last_lap = None;
                self.walker.restart(self.rules());
            }
            Screen::Race => {
                self.controls.add_the_races_cap(&self.request);
                self.race.open(&self.request, self.rules());
            }
            Screen::Lessons(_) => {}
        }
    }

    fn restart(&mut self) {
        self.flush_pictures();
        let rules = self.rules();
        match &mut self.screen {
            Screen::Walker => self.walker.restart(rules),
            Screen::Race => self.race.restart(&self.request, rules),
            Screen::Lessons(course) => course.restart(),
        }
    }

    /// How many laps the one walker has ended, or in a race, the slowest lane.
    pub fn laps(&self) -> u64 {
        if matches!(self.screen, Screen::Race) { self.race.laps() } else { self.walker.laps }
    }

    pub fn has_its_laps(&self) -> bool {
        self.request.until_laps.is_some_and(|laps| self.laps() >= laps)
    }
}

#[cfg(test)]
#[path = "game_tests.rs"]
mod tests;
