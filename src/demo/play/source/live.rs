//! Frames from the real clock, with the faults that the keys have put on it.

use super::pacer::Pacer;
use crate::{
    demo::play::{Game, Vsync, limit::Limit},
    frames::{FaultyClock, Frame},
};

pub struct Live {
    pub(super) pacer: Pacer,
    /// The current frame has started, and is not yet on the screen.
    pub(super) is_unshown: bool,
    clock: FaultyClock,
    frame: Frame,
}

impl Live {
    pub fn new(seed: u64) -> Self {
        Self {
            pacer: Pacer::new(seed),
            is_unshown: false,
            clock: FaultyClock::new(seed),
            frame: Frame::read_as(0.0, 0.0),
        }
    }

    pub fn due_s(&self, game: &Game) -> f64 {
        let timer_hz = (game.vsync() == Vsync::Timer).then(|| game.refresh_hz());
        self.pacer.due_s(&game.pace(), timer_hz)
    }

    /// When the next frame would be due, if frames are taken one at a time. An unthrottled frame
    /// would move him a hundredth of a pixel, so that one lasts as long as a base frame.
    pub fn single_frame_due_s(&self, game: &Game) -> f64 {
        let min_s = match game.limit() {
            Limit::Nothing => 1.0 / game.request.rules.options.base_fps,
            Limit::Vsync => 1.0 / game.refresh_hz(),
            Limit::Sleep | Limit::Cap | Limit::Load | Limit::Jitter => 0.0,
        };
        self.due_s(game).max(self.frame.start_s + min_s)
    }

    pub fn start_frame(&mut self, now_s: f64, game: &Game) -> &Frame {
        let settings = game.pace();
        self.pacer.start_frame(now_s, &settings);
        self.frame = Frame::read_as(self.clock.read_s(now_s, &settings.disturbances), now_s);
        self.is_unshown = true;
        &self.frame
    }

    /// Disturbances stand for work between reading the clock and showing the picture. So the
    /// picture waits for the frame's end, which is what makes uneven frames stutter.
    pub fn holds_picture(&self, game: &Game) -> bool {
        self.is_unshown && self.pacer.is_disturbed(&game.pace())
    }
}
