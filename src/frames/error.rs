//! Animation error, walkby's measure of stutter. It is how much game time passed between two
//! pictures, minus how much real time passed between them on the screen.

use super::Frame;

/// A smaller error cannot be seen: it is a quarter of a pixel in a pan of 1,000 px/s.
pub const VISIBLE_ERROR_MS: f64 = 0.25;

#[derive(Clone, Copy, Debug, Default)]
pub struct ErrorMeter {
    /// The game time that has been added since a picture was last shown.
    stepped_s: f64,
    last_shown_s: Option<f64>,
}

impl ErrorMeter {
    pub fn step(&mut self, step_s: f64) {
        self.stepped_s += step_s;
    }

    /// The error of the picture that appears at `shown_s`. The first picture has none.
    pub fn show(&mut self, shown_s: f64) -> Option<f64> {
        let stepped_s = std::mem::take(&mut self.stepped_s);
        let last_shown_s = self.last_shown_s.replace(shown_s)?;
        Some(stepped_s - (shown_s - last_shown_s))
    }
}

/// A frame's step, which is the game time that it advanced by, and its animation error.
pub struct FrameError {
    pub index: usize,
    pub step_s: f64,
    /// `None` for the first frame, which follows no other, and for a frame that was never shown.
    pub error_s: Option<f64>,
}

/// The animation error of each frame. A game learns a frame's time only when the next frame starts,
/// so `steps_s[n]`, which it works out from that time, moves the picture of frame `n + 1`.
pub fn frame_errors(
    frames: &[Frame],
    steps_s: impl IntoIterator<Item = f64>,
) -> impl Iterator<Item = FrameError> {
    let mut meter = ErrorMeter::default();
    let steps_s = std::iter::once(0.0).chain(steps_s);
    frames.iter().zip(steps_s).enumerate().map(move |(index, (frame, step_s))| {
        meter.step(step_s);
        FrameError {
            index,
            step_s,
            error_s: frame.shown_s().and_then(|shown_s| meter.show(shown_s)),
        }
    })
}
