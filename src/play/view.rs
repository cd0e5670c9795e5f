//! What the window shows.

use crate::timing::Method;

const FIRST_RACE: [Method; 4] = [Method::Locked, Method::Variable, Method::Fixed, Method::Steady];

pub enum View {
    Walker,
    Race,
    AllLanes,
}

impl View {
    pub fn has_lanes(&self) -> bool {
        matches!(self, Self::Race | Self::AllLanes)
    }

    /// The methods that walk in it. `asked` are the race's lanes, if the command line chose them.
    pub fn methods(&self, walkers_method: Method, asked: &[Method]) -> Vec<Method> {
        match self {
            Self::Walker => vec![walkers_method],
            Self::Race if asked.is_empty() => FIRST_RACE.into(),
            Self::Race => asked.into(),
            Self::AllLanes => Method::ALL.into(),
        }
    }
}
