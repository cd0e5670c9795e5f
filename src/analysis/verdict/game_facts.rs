//! Everything that is known about the game whose frames are to be judged.

use crate::{
    frames::{COMMON_MONITORS_HZ, DisplayTimes, Frame, MissingTime, is_sold_as, seconds_in},
    timing::{Method, Options},
};

#[derive(Clone, Copy)]
pub struct GameFacts<'a> {
    /// There is at least one frame.
    pub frames: &'a [Frame],
    pub display_times: DisplayTimes,
    /// A simulation hides nothing, so it gets no caveats.
    pub is_simulated: bool,
    /// The log's rows are samples taken now and then.
    pub is_sampled: bool,
    pub missing_time: Option<MissingTime>,
    /// The game time that the game advanced by after each frame, if it logged that.
    pub own_steps_s: Option<&'a [f64]>,
    /// The game's method, if the user named it.
    pub uses: Option<Method>,
    pub options: Options,
    /// The monitor's rate, if the user gave it.
    pub refresh_hz: Option<f64>,
    pub has_vsync: bool,
    /// Whether to count its long frames for a gate, which takes a tenth of the verdict's time.
    pub is_gated: bool,
}

/// How the game turns its frame times into steps now.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Stepping {
    /// The log has the steps themselves.
    #[default]
    OwnSteps,
    Method(Method),
}

impl<'a> GameFacts<'a> {
    /// A game of which nothing is known but its frames.
    pub fn of(frames: &'a [Frame]) -> Self {
        Self {
            frames,
            display_times: DisplayTimes::Unknown,
            is_simulated: false,
            is_sampled: false,
            missing_time: None,
            own_steps_s: None,
            uses: None,
            options: Options::default(),
            refresh_hz: None,
            has_vsync: false,
            is_gated: false,
        }
    }

    pub fn stepping(&self) -> Stepping {
        match self.own_steps_s {
            Some(_) => Stepping::OwnSteps,
            None => Stepping::Method(self.uses.unwrap_or(Method::Variable)),
        }
    }

    /// Whether it ran at a monitor's rate, and nobody has said what its screen did.
    pub fn may_have_had_vsync(&self) -> bool {
        let is_known = self.display_times != DisplayTimes::Unknown || self.refresh_hz.is_some();
        let fps = self.frames.len() as f64 / seconds_in(self.frames);
        !(is_known || self.has_vsync || self.is_simulated)
            && COMMON_MONITORS_HZ.into_iter().any(|hz| is_sold_as(fps, hz))
    }

    /// Whether the pictures were placed on the refreshes, as `--vsync-at` asks.
    pub fn is_on_refreshes(&self) -> bool {
        matches!(self.display_times, DisplayTimes::Vsync { .. })
    }
}
