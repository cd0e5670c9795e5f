//! Plays a trace at its own pace: each frame appears when it reached the screen.

use crate::{frames::Frame, timing::TOLERANCE_S};

pub struct Playback {
    frames: Vec<Frame>,
    played: usize,
    /// The next frame that was shown. Those dropped before it are played with it.
    next_shown: usize,
    /// The first picture appears at 0, however long it took to get there.
    first_shown_s: f64,
}

impl Playback {
    pub fn new(frames: Vec<Frame>) -> Self {
        let first_shown_s = frames.iter().find_map(Frame::shown_s).unwrap_or(0.0);
        let mut playback = Self { frames, played: 0, next_shown: 0, first_shown_s };
        playback.find_next_shown();
        playback
    }

    fn find_next_shown(&mut self) {
        let ahead = self.frames[self.played..].iter().position(|frame| frame.shown_s().is_some());
        self.next_shown =
            ahead.map_or(self.frames.len().saturating_sub(1), |ahead| self.played + ahead);
    }

    /// When the picture next changes. `None` once all is played.
    pub fn due_s(&self) -> Option<f64> {
        let frame = self.frames.get(self.next_shown).filter(|_| self.played < self.frames.len())?;
        Some((frame.shown_s().unwrap_or(frame.start_s) - self.first_shown_s).max(0.0))
    }

    pub fn seconds(&self) -> f64 {
        self.frames.last().map_or(0.0, |last| last.start_s + last.length_s - self.frames[0].start_s)
    }

    /// The frames that are due by `now_s`, and were not taken before.
    pub fn take_due(&mut self, now_s: f64) -> &[Frame] {
        let first = self.played;
        while self.due_s().is_some_and(|due_s| due_s <= now_s + TOLERANCE_S) {
            self.played = self.next_shown + 1;
            self.find_next_shown();
        }
        &self.frames[first..self.played]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_dropped_frame_is_played_with_the_next_that_was_shown() {
        let frames = [(0.0, Some(0.5)), (1.0, None), (2.0, Some(2.75)), (3.0, None)];
        let mut playback = Playback::new(
            frames.map(|(start_s, shown_s)| Frame::new(start_s, 1.0, shown_s)).to_vec(),
        );
        let played = [0.0, 2.2, 2.25, 9.0].map(|now_s| playback.take_due(now_s).len());
        assert_eq!((played, playback.due_s()), ([1, 0, 2, 1], None));
    }
}
