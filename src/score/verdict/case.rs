//! What is put before the judge.

use crate::{
    timing::{Method, Options},
    trace::Frame,
};

#[derive(Clone, Copy)]
pub struct Case<'a> {
    /// At least one.
    pub frames: &'a [Frame],
    /// Its rows are samples taken now and then.
    pub is_sampled: bool,
    /// The game time that the game advanced by after each frame, if it logged that.
    pub own_steps_s: Option<&'a [f64]>,
    /// The game's method, where it logged no steps.
    pub uses: Method,
    pub options: Options,
    /// Only if the user gave it.
    pub refresh_hz: Option<f64>,
    pub has_vsync: bool,
}

/// What the game does now.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Habit {
    OwnSteps,
    Uses(Method),
}

impl<'a> Case<'a> {
    /// A game that uses `variable`, of which nothing else is known.
    pub fn of(frames: &'a [Frame]) -> Self {
        Self {
            frames,
            is_sampled: false,
            own_steps_s: None,
            uses: Method::Variable,
            options: Options::default(),
            refresh_hz: None,
            has_vsync: false,
        }
    }

    pub fn habit(&self) -> Habit {
        if self.own_steps_s.is_some() { Habit::OwnSteps } else { Habit::Uses(self.uses) }
    }
}
