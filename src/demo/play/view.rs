//! What the window shows.

use super::Request;
use crate::{
    demo::lessons::{LESSONS, Player, Start},
    timing::Method,
    walk::{Rules, World},
};

const FIRST_RACE: [Method; 4] = [Method::Locked, Method::Variable, Method::Fixed, Method::Steady];

pub enum View {
    Walker,
    Race,
    AllLanes,
    Lesson(Player),
    /// The last screen of a class: every cure in a line, and which method suits which game.
    Summary,
}

impl View {
    pub fn has_lanes(&self) -> bool {
        matches!(self, Self::Race | Self::AllLanes)
    }

    pub fn first(request: &Request) -> Self {
        match request.lesson {
            Some(start) if start.index == LESSONS.len() => Self::Summary,
            Some(start) => Self::Lesson(Player::new(start)),
            None if request.race => Self::Race,
            None => Self::Walker,
        }
    }

    pub fn is_lesson(&self) -> bool {
        matches!(self, Self::Lesson(_) | Self::Summary)
    }

    /// Goes on by a screen: from a fault to its cure, to the next fault, and at last to the
    /// summary.
    pub fn next_screen(&mut self) {
        match self {
            Self::Lesson(player) if player.is_cured && player.index + 1 == LESSONS.len() => {
                *self = Self::Summary
            }
            _ => self.in_lesson(|player| player.turn_page(1)),
        }
    }

    pub fn previous_screen(&mut self) {
        let last_cure = Start { index: LESSONS.len() - 1, is_cured: true, ..Start::default() };
        match self {
            Self::Summary => *self = Self::Lesson(Player::new(last_cure)),
            _ => self.in_lesson(|player| player.turn_page(-1)),
        }
    }

    /// Does nothing unless a lesson is open.
    pub fn in_lesson(&mut self, act: impl FnOnce(&mut Player)) {
        if let Self::Lesson(player) = self {
            act(player);
        }
    }

    /// Whether the view's laps go into the table. Lanes that were only visited with Tab show their
    /// own.
    pub fn fills_the_table(&self, request: &Request) -> bool {
        matches!(self, Self::Walker) || (matches!(self, Self::Race) && request.race)
    }

    /// The view's lanes, at the start.
    pub fn world(&self, walkers_method: Method, request: &Request, rules: Rules) -> World {
        let asked = if request.race { &request.methods[..] } else { &[] };
        let methods = self.methods(walkers_method, asked);
        let mut world = World::new(&methods, rules);
        // Eight lanes fill the window.
        if self.has_lanes() && request.own_steps_s.is_some() && methods.len() < Method::ALL.len() {
            world.add_own_lane(rules);
        }
        world
    }

    /// The methods that walk in it. `asked` are the race's lanes, if the command line chose them.
    fn methods(&self, walkers_method: Method, asked: &[Method]) -> Vec<Method> {
        match self {
            Self::Walker | Self::Lesson(_) | Self::Summary => vec![walkers_method],
            Self::Race if asked.is_empty() => FIRST_RACE.into(),
            Self::Race => asked.into(),
            Self::AllLanes => Method::ALL.into(),
        }
    }
}
