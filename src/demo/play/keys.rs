//! Every key. A new one is a variant of `Action`, a row in `KEY_GROUPS`, and an arm in
//! `Game::offers` and in `Game::apply`.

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
    /// Moves a lesson to this share of its time bar.
    Seek(f64),
    FrameBack,
    OpenWalker,
    OpenRace,
    Pan,
    Magnify,
    Graph,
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

pub struct Key {
    pub name: &'static str,
    pub action: Action,
    /// The key's line in the help.
    pub help: &'static str,
}

const fn key(name: &'static str, action: Action, help: &'static str) -> Key {
    Key { name, action, help }
}

/// The keys under their headings in the help, with the most used first.
#[rustfmt::skip]
pub const KEY_GROUPS: &[(&str, &[Key])] = &[
    ("The frame rate", &[
        key("C",     Action::Cap,            "Cap the frame rate"),
        key("Up",    Action::RaiseCap,       "Raise the cap"),
        key("Down",  Action::LowerCap,       "Lower the cap"),
        key("V",     Action::Vsync,          "Vsync: wait for the monitor"),
        key("S",     Action::Sleep,          "Sleep in each frame"),
    ]),
    ("Keeping time", &[
        key("T",     Action::TimeScaling,    "Time scaling: move by time, or by frames"),
        key("M",     Action::NextMethod,     "The next method"),
        key("F",     Action::FactorCap,      "Factor cap: limit a long frame's move"),
    ]),
    ("The lesson", &[
        key("Enter", Action::SwitchSides,    "The cure, or the fault again"),
        key("Up",    Action::TurnDial(1),    "Raise the figure that has arrows"),
        key("Down",  Action::TurnDial(-1),   "Lower it"),
        key(",",     Action::FrameBack,      "Back by a frame of the slowest lane"),
    ]),
    ("Screens", &[
        key("0",     Action::OpenWalker,     "The walker"),
        key("Tab",   Action::NextView,       "The race, all methods, and the walker"),
        key("1-8",   Action::OpenLesson(0),  "A lesson: a fault, and then its cure"),
        key("PgDn",  Action::NextScreen,     "The next lesson screen (or Right)"),
        key("PgUp",  Action::PreviousScreen, "The one before (or Left)"),
    ]),
    ("Seeing stutter", &[
        key("P",     Action::Pan,            "Pan: scroll the scenery"),
        key("X",     Action::Magnify,        "Draw stutter 20 times as big"),
        key("G",     Action::Graph,          "Graph the frame times"),
    ]),
    ("Troubles", &[
        key("N",     Action::ClockNoise,     "Noisy clock: it is read early or late"),
        key("J",     Action::Jitter,         "Jitter: frames of uneven length"),
        key("L",     Action::Load,           "Load: extra work in each frame"),
        key("K",     Action::Hitch,          "One hitch: a very long frame"),
        key("O",     Action::CoarseTimer,    "Coarse clock: it moves in jumps"),
    ]),
    ("Time and the window", &[
        key("Space", Action::Pause,          "Pause"),
        key(".",     Action::OneFrame,       "On by one frame"),
        key("R",     Action::Restart,        "Back to the start"),
        key("F11",   Action::FullScreen,     "Full screen (or Alt-Enter)"),
        key("H",     Action::Help,           "Close this help"),
        key("Esc",   Action::Quit,           "Leave the help or full screen, or else quit"),
    ]),
];

fn keys() -> impl Iterator<Item = &'static Key> {
    KEY_GROUPS.iter().flat_map(|(_, keys)| *keys)
}

pub fn action_of_key(name: &str) -> Option<Action> {
    if let Ok(number @ 1..) = name.parse::<usize>() {
        return (number <= LESSONS.len()).then(|| Action::OpenLesson(number - 1));
    }
    keys().find(|key| key.name.eq_ignore_ascii_case(name)).map(|key| key.action)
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

    /// Whether the action brings up another screen, which would have nothing to show while paused.
    pub fn opens_a_screen(self) -> bool {
        use Action::*;
        matches!(
            self,
            NextView
                | OpenRace
                | OpenWalker
                | OpenLesson(_)
                | NextScreen
                | PreviousScreen
                | SwitchSides
                | TurnDial(_)
        )
    }

    /// What is written on the action's key. It is empty if only the mouse can do it.
    pub fn key_name(self) -> &'static str {
        let action = if self == Self::OpenRace { Self::NextView } else { self };
        keys().find(|key| key.action == action).map_or("", |key| key.name)
    }
}
