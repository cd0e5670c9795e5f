//! What a key can do, and the keys that work on every screen. The walker, the race, the lessons and
//! the settings each list their own keys beside the code that acts on them.

use super::{RaceAction, SettingAction, ViewAction, WalkerAction};
use crate::demo::lessons::LessonAction;

/// What a key or a click does, sorted by the part of the game that does it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    Game(GameAction),
    Setting(SettingAction),
    View(ViewAction),
    Walker(WalkerAction),
    Race(RaceAction),
    Lesson(LessonAction),
}

macro_rules! into_action {
    ($($kind:ident => $variant:ident),*) => {$(
        impl From<$kind> for Action {
            fn from(action: $kind) -> Self {
                Self::$variant(action)
            }
        }
    )*};
}
into_action!(GameAction => Game, SettingAction => Setting, ViewAction => View);
into_action!(WalkerAction => Walker, RaceAction => Race, LessonAction => Lesson);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum GameAction {
    OpenWalker,
    OpenRace,
    /// Opens the lesson at this place in `LESSONS`.
    OpenLesson(usize),
    Restart,
    Pause,
    OneFrame,
    FullScreen,
    Help,
    Quit,
}

pub struct Key {
    pub name: &'static str,
    pub action: Action,
    /// The key's line in the help.
    pub help: &'static str,
}

/// A heading of the help, and its keys.
pub type KeyGroup = (&'static str, &'static [Key]);

pub const fn key(name: &'static str, action: Action, help: &'static str) -> Key {
    Key { name, action, help }
}

use Action::Game;
use GameAction::*;

#[rustfmt::skip]
pub const SCREEN_KEYS: KeyGroup = ("Screens", &[
    key("0",     Game(OpenWalker),    "The walker"),
    key("Tab",   Game(OpenRace),      "The race"),
]);
#[rustfmt::skip]
pub const LESSON_KEYS: KeyGroup = ("Lessons", &[
    key("1-9",   Game(OpenLesson(0)), "A lesson: a fault, and then its cure"),
    key("PgDn",  Game(OpenLesson(0)), "The first lesson (or Right)"),
]);
#[rustfmt::skip]
pub const WINDOW_KEYS: KeyGroup = ("Time and the window", &[
    key("Space", Game(Pause),         "Pause"),
    key(".",     Game(OneFrame),      "On by one frame, while paused"),
    key("R",     Game(Restart),       "Back to the start"),
    key("F11",   Game(FullScreen),    "Full screen (or Alt-Enter)"),
    key("H",     Game(Help),          "Close this help"),
    key("Esc",   Game(Quit),          "Leave the help or full screen, or else quit"),
]);

impl Action {
    /// The wheel turns a lesson's dial wherever it points. It changes the cap only over the cap,
    /// since a stray turn would spoil a lap.
    pub fn of_the_wheel(notches: isize, pointed_at: Option<Self>) -> Self {
        use SettingAction::{Cap, LowerCap, RaiseCap};
        match pointed_at {
            Some(Self::Setting(Cap | RaiseCap | LowerCap)) if notches > 0 => RaiseCap.into(),
            Some(Self::Setting(Cap | RaiseCap | LowerCap)) => LowerCap.into(),
            _ => LessonAction::TurnDial(notches).into(),
        }
    }
}
