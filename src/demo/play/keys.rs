//! Every key. A new one is a variant of `Action`, a row in `KEYS`, and an arm in `Game::apply`.

use std::mem::discriminant;

use crate::demo::lessons::LESSONS;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    TimeScaling,
    NextMethod,
    Vsync,
    Sleep,
    Cap,
    RaiseCap,
    LowerCap,
    FactorCap,
    NextView,
    /// Opens the lesson at this place in `LESSONS`.
    OpenLesson(usize),
    SwitchSides,
    NextScreen,
    PreviousScreen,
    /// Turns a lesson's dial up or down by so many values.
    TurnDial(isize),
    OpenWalker,
    Pan,
    Magnify,
    Graph,
    Jump,
    Load,
    Jitter,
    Hitch,
    CoarseTimer,
    ClockNoise,
    Restart,
    Pause,
    OneFrame,
    FullScreen,
    Help,
    Quit,
}

/// Where a key does something. Elsewhere it is not offered.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Scope {
    Anywhere,
    /// The key works with the walker or the race, and not in a lesson.
    Walk,
    /// The key does nothing while a trace plays, since the trace sets the pace.
    Live,
    /// The key works only where both `Walk` and `Live` hold.
    LiveWalk,
    Lesson,
    /// The key works in a lesson, and on the summary that follows the last one.
    Class,
    AwayFromWalker,
    Paused,
}

pub struct Key {
    pub name: &'static str,
    pub action: Action,
    pub scope: Scope,
    /// What stands beside the key on the screen.
    pub label: &'static str,
    /// Its line in the help. That is empty where another key's line tells of it.
    pub help: &'static str,
}

/// The keys, in the order in which the help lists them.
#[rustfmt::skip]
pub const KEYS: &[Key] = {
    use {Action::*, Scope::*};
    const fn key(name: &'static str, action: Action, scope: Scope, label: &'static str, help: &'static str) -> Key {
        Key { name, action, scope, label, help }
    }
    &[
        key("1-8",   OpenLesson(0), Live,   "lessons",           "lessons: a fault, then its cure"),
        key("PgDn",  NextScreen,  Live,     "next",              "next lesson screen (or Right)"),
        key("PgUp",  PreviousScreen, Class, "back",              "previous screen (or Left)"),
        key("Enter", SwitchSides, Lesson,   "cure",              "the cure, or the fault again"),
        key("Up/Down", TurnDial(1), Lesson, "dial",              "change the lane marked in blue"),
        key("0",     OpenWalker,  AwayFromWalker, "walker",      "back to the walker"),
        key("V",     Vsync,       LiveWalk, "vsync",             "vsync: wait for the monitor"),
        key("S",     Sleep,       LiveWalk, "sleep",             "sleep each frame"),
        key("C",     Cap,         LiveWalk, "frame cap",         "cap the frame rate"),
        key("Up",    RaiseCap,    LiveWalk, "raise the cap",     "raise the cap; Down lowers it"),
        key("Down",  LowerCap,    LiveWalk, "lower the cap",     ""),
        key("F",     FactorCap,   Walk,     "limit long frames", "limit how far a frame moves him"),
        key("T",     TimeScaling, Walk,     "time scaling",      "time scaling: move by time or not"),
        key("M",     NextMethod,  Walk,     "method",            "next method of keeping time"),
        key("Tab",   NextView,    Walk,     "race",              "one walker, the race, all lanes"),
        key("P",     Pan,         Walk,     "pan",               "pan: scroll the scenery"),
        key("X",     Magnify,     Walk,     "magnify stutter",     "draw stutter 20 times as big"),
        key("G",     Graph,       Walk,     "graph",             "frame-time graph"),
        key("B",     Jump,        Walk,     "jump",              "jump, and compare the heights"),
        key("L",     Load,        LiveWalk, "load",              "load: extra work each frame"),
        key("J",     Jitter,      LiveWalk, "jitter",            "jitter: uneven frame times"),
        key("K",     Hitch,       LiveWalk, "hitch",             "one hitch: a very long frame"),
        key("O",     CoarseTimer, LiveWalk, "timer",             "a clock that moves in 55 ms jumps"),
        key("N",     ClockNoise,  LiveWalk, "noise",             "a clock that is read early or late"),
        key("R",     Restart,     Anywhere, "restart",           "back to the start"),
        key("Space", Pause,       Anywhere, "pause",             "pause; then . takes one frame"),
        key(".",     OneFrame,    Paused,   "one frame",         ""),
        key("F11",   FullScreen,  Anywhere, "full screen",       "full screen (or Alt-Enter)"),
        key("H",     Help,        Anywhere, "help",              "close this help"),
        key("Esc",   Quit,        Anywhere, "quit",              "leave help or full screen; quit"),
    ]
};

pub fn action_of_key(name: &str) -> Option<Action> {
    if let Ok(number @ 1..) = name.parse::<usize>() {
        return (number <= LESSONS.len()).then(|| Action::OpenLesson(number - 1));
    }
    KEYS.iter().find(|key| key.name.eq_ignore_ascii_case(name)).map(|key| key.action)
}

impl Action {
    /// The wheel turns a lesson's dial wherever it points. It changes the cap only over the cap,
    /// since a stray turn would spoil a lap.
    pub fn of_the_wheel(notches: isize, pointed_at: Option<Self>) -> Self {
        match pointed_at {
            Some(Self::Cap | Self::RaiseCap | Self::LowerCap) if notches > 0 => Self::RaiseCap,
            Some(Self::Cap | Self::RaiseCap | Self::LowerCap) => Self::LowerCap,
            _ => Self::TurnDial(notches),
        }
    }

    /// What the same key means in a lesson, or outside one.
    pub fn meaning(self, is_in_a_lesson: bool) -> Self {
        match (self, is_in_a_lesson) {
            (Self::RaiseCap, true) => Self::TurnDial(1),
            (Self::LowerCap, true) => Self::TurnDial(-1),
            (Self::NextScreen, false) => Self::OpenLesson(0),
            _ => self,
        }
    }

    /// Whether it brings up another screen, which would have nothing to show while paused.
    pub fn opens_a_screen(self) -> bool {
        use Action::*;
        matches!(
            self,
            NextView
                | OpenWalker
                | OpenLesson(_)
                | NextScreen
                | PreviousScreen
                | SwitchSides
                | TurnDial(_)
        )
    }

    pub fn key(self) -> &'static Key {
        // The lessons share one row.
        KEYS.iter()
            .find(|key| discriminant(&key.action) == discriminant(&self))
            .expect("every action has a row in KEYS")
    }
}
