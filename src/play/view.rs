//! What the window shows.

use crate::{lessons::Player, timing::Method};

const FIRST_RACE: [Method; 4] = [Method::Locked, Method::Variable, Method::Fixed, Method::Steady];

pub enum View {
    Walker,
    Race,
    AllLanes,
    Lesson(Player),
}

impl View {
    pub fn has_lanes(&self) -> bool {
        matches!(self, Self::Race | Self::AllLanes)
    }

    pub fn switch_sides(&mut self) {
        if let Self::Lesson(player) = self {
            player.switch_sides();
        }
    }

    /// Only a lesson has lanes of its own to start again.
    pub fn restart(&mut self) {
        if let Self::Lesson(player) = self {
            player.restart();
        }
    }

    /// The methods that walk in it. `asked` are the race's lanes, if the command line chose them.
    pub fn methods(&self, walkers_method: Method, asked: &[Method]) -> Vec<Method> {
        match self {
            Self::Walker | Self::Lesson(_) => vec![walkers_method],
            Self::Race if asked.is_empty() => FIRST_RACE.into(),
            Self::Race => asked.into(),
            Self::AllLanes => Method::ALL.into(),
        }
    }
}
