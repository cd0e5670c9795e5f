//! Works out when each picture reached the screen, and tells the lanes and the statistics.
//!
//! With no vsync, that is when it was presented. Under vsync the driver only queues it then, and
//! it is shown on a later refresh.

use super::stats::{FrameNumber, Stats};
use crate::{
    frames::LivePlacer,
    walk::{LaneSteps, World},
};

/// What the figures need to know of a picture, once its time on the screen is known.
struct Picture {
    frame: FrameNumber,
    steps: LaneSteps,
}

/// A display that holds each picture until a refresh.
#[derive(Clone, Copy)]
pub struct Refreshes {
    pub hz: f64,
    /// Whether the refreshes set the frame rate, and not a cap or slow frames.
    pub set_the_pace: bool,
}

#[derive(Default)]
pub struct Display {
    /// It outlasts the V key, so that a monitor's rate is fitted only once.
    placer: Option<LivePlacer<Picture>>,
    is_placing: bool,
    last_shown_s: f64,
}

impl Display {
    /// Takes the picture of `world`'s last frame. With no `refreshes`, it is shown at once.
    pub fn present(
        &mut self,
        presented_s: f64,
        refreshes: Option<Refreshes>,
        world: &mut World,
        stats: &mut Stats,
    ) {
        if refreshes.is_some() != self.is_placing {
            // The figures so far rest on a wrong idea of the display, or on other settings.
            self.flush(world, stats);
            stats.standings.restart_measuring();
            self.is_placing = refreshes.is_some();
        }
        let picture = Picture { frame: stats.last_frame(), steps: world.take_steps() };
        let Some(Refreshes { hz, set_the_pace }) = refreshes else {
            return self.show(presented_s, &picture, world, stats);
        };
        if self.placer.as_ref().is_some_and(|placer| placer.stated_hz != hz) {
            self.flush(world, stats);
            self.placer = None;
        }
        let placer = self.placer.get_or_insert_with(|| LivePlacer::new(hz));
        placer.add(presented_s, set_the_pace, picture);
        while let Some((shown_s, picture)) = self.placer.as_mut().and_then(LivePlacer::take_placed)
        {
            self.show(shown_s, &picture, world, stats);
        }
    }

    /// Places the pictures that still wait. Call it before the lanes or their settings change.
    pub fn flush(&mut self, world: &mut World, stats: &mut Stats) {
        while let Some((shown_s, picture)) = self.placer.as_mut().and_then(LivePlacer::take_oldest)
        {
            self.show(shown_s, &picture, world, stats);
        }
        self.placer.iter_mut().for_each(LivePlacer::restart);
    }

    fn show(&mut self, shown_s: f64, picture: &Picture, world: &mut World, stats: &mut Stats) {
        // The first pictures after a change of settings cannot overtake those that were queued.
        let shown_s = shown_s.max(self.last_shown_s);
        let since_last_s = shown_s - std::mem::replace(&mut self.last_shown_s, shown_s);
        world.show_steps(&picture.steps, shown_s);
        stats.note_shown(picture.frame, shown_s, world);
        // The first picture of a run has no error, since no picture came before it.
        if self.is_placing && world.lanes()[0].error_s.is_some() {
            stats.history.note_shown(picture.frame.column, since_last_s);
        }
    }
}

#[cfg(test)]
#[path = "display_tests.rs"]
mod tests;
