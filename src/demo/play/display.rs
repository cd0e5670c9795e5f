//! Works out when each picture reached the screen, and tells the lanes and the statistics.
//!
//! With no vsync, that is when it was presented. Under vsync the driver only queues it then, and
//! it is shown on a later refresh.

use super::{
    stats::{Journal, Stutter},
    track::{Track, TrackPicture},
};
use crate::frames::LivePlacer;

/// What the figures need to know of a picture, once its time on the screen is known.
struct Picture {
    frame_index: usize,
    /// A lesson has no track.
    of_the_track: Option<TrackPicture>,
}

/// Whatever is told when each picture was shown.
pub struct Watchers<'a> {
    pub journal: &'a mut Journal,
    pub track: Option<&'a mut Track>,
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
    /// Takes the picture of the last frame. With no `refreshes`, it is shown at once.
    pub fn present(
        &mut self,
        presented_s: f64,
        refreshes: Option<Refreshes>,
        watchers: &mut Watchers,
    ) {
        if refreshes.is_some() != self.is_placing {
            // The figures so far rest on a wrong idea of the display, or on other settings.
            self.flush(watchers);
            watchers.track.iter_mut().for_each(|track| track.stutter = Stutter::default());
            self.is_placing = refreshes.is_some();
        }
        let picture = Picture {
            frame_index: (watchers.journal.frames as usize).saturating_sub(1),
            of_the_track: watchers.track.as_mut().map(|track| track.take_picture()),
        };
        let Some(Refreshes { hz, set_the_pace }) = refreshes else {
            return self.show(presented_s, &picture, watchers);
        };
        if self.placer.as_ref().is_some_and(|placer| placer.stated_hz != hz) {
            self.flush(watchers);
            self.placer = None;
        }
        let placer = self.placer.get_or_insert_with(|| LivePlacer::new(hz));
        placer.add(presented_s, set_the_pace, picture);
        while let Some((shown_s, picture)) = self.placer.as_mut().and_then(LivePlacer::take_placed)
        {
            self.show(shown_s, &picture, watchers);
        }
    }

    /// Places the pictures that still wait. Call it before the lanes or their settings change.
    pub fn flush(&mut self, watchers: &mut Watchers) {
        while let Some((shown_s, picture)) = self.placer.as_mut().and_then(LivePlacer::take_oldest)
        {
            self.show(shown_s, &picture, watchers);
        }
        self.placer.iter_mut().for_each(LivePlacer::restart);
    }

    fn show(&mut self, shown_s: f64, picture: &Picture, watchers: &mut Watchers) {
        // The first pictures after a change of settings cannot overtake those that were queued.
        let shown_s = shown_s.max(self.last_shown_s);
        let since_last_s = shown_s - std::mem::replace(&mut self.last_shown_s, shown_s);
        watchers.journal.note_shown(picture.frame_index, shown_s);
        if let (Some(track), Some(picture)) = (&mut watchers.track, &picture.of_the_track) {
            track.show(picture, shown_s, self.is_placing.then_some(since_last_s));
        }
    }
}

#[cfg(test)]
#[path = "display_tests.rs"]
mod tests;
