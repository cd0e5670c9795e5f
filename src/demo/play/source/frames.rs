//! The two sources of frames, as the loop sees them. Times are by the `RunClock`.

use super::{Live, Playback};
use crate::{demo::play::Game, frames::Frame};

pub enum Source {
    Live(Live),
    Replayed(Playback),
}

impl Source {
    /// When the next frame starts. `None` once a trace is played out.
    pub fn due_s(&self, game: &Game) -> Option<f64> {
        match self {
            Self::Live(live) => Some(live.due_s(game)),
            Self::Replayed(playback) => playback.due_s(),
        }
    }

    /// See [`Live::single_frame_due_s`].
    pub fn single_frame_due_s(&self, game: &Game) -> Option<f64> {
        match self {
            Self::Live(live) => Some(live.single_frame_due_s(game)),
            Self::Replayed(playback) => playback.due_s(),
        }
    }

    /// The frames that start at `now_s`, or that a trace has had since it was last asked.
    pub fn frames_at(&mut self, now_s: f64, game: &Game) -> &[Frame] {
        match self {
            Self::Live(live) => std::slice::from_ref(live.start_frame(now_s, game)),
            Self::Replayed(playback) => playback.take_due(now_s),
        }
    }

    /// See [`Live::holds_picture`].
    pub fn holds_picture(&self, game: &Game) -> bool {
        matches!(self, Self::Live(live) if live.holds_picture(game))
    }

    /// Load is work, so the loop keeps a core busy through it.
    pub fn is_loaded(&self, now_s: f64, game: &Game) -> bool {
        matches!(self, Self::Live(live) if now_s < live.pacer.loaded_until_s(&game.pace()))
    }

    /// Tells `game` that the current frame has been presented. A trace's frames already have
    /// their display times.
    pub fn note_shown(&mut self, now_s: f64, game: &mut Game) {
        if let Self::Live(live) = self
            && live.is_unshown
        {
            live.is_unshown = false;
            game.note_presented(now_s);
        }
    }

    pub fn note_drawn(&mut self, now_s: f64) {
        if let Self::Live(live) = self {
            live.pacer.end_drawing(now_s);
        }
    }

    pub fn hitch_next_frame(&mut self) {
        if let Self::Live(live) = self {
            live.pacer.hitch_next_frame();
        }
    }
}
