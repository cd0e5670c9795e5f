//! One frame of a game: when it started, and when it reached the screen.

use itertools::Itertools;

/// The most frames in a trace: 46 hours at 60 FPS, in 320 MB.
pub const MAX_FRAMES: usize = 10_000_000;
/// A log with fewer frames than this is too short to say anything about stutter.
pub const MIN_FRAMES: usize = 60;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Frame {
    /// The true time at which the frame started.
    pub start_s: f64,
    /// What the game's clock read at that moment, which differs if the clock is noisy or coarse.
    pub clock_s: f64,
    /// The frame time as the log gives it. PresentMon measures it from one present call to the
    /// next.
    pub length_s: f64,
    /// When the frame reached the screen, or NaN if it never did. An `Option` would make a trace a
    /// quarter bigger.
    pub(super) shown_s: f64,
}

impl Frame {
    pub fn new(start_s: f64, length_s: f64, shown_s: Option<f64>) -> Self {
        Self { start_s, clock_s: start_s, length_s, shown_s: shown_s.unwrap_or(f64::NAN) }
    }

    /// Where only frame times are known, a frame is shown when the next one starts.
    pub fn shown_at_its_end(start_s: f64, length_s: f64) -> Self {
        Self::new(start_s, length_s, Some(start_s + length_s))
    }

    /// A frame that has only just started, with the clock at `clock_s`.
    pub fn read_as(clock_s: f64, start_s: f64) -> Self {
        Self { clock_s, ..Self::new(start_s, 0.0, None) }
    }

    pub fn shown_at(self, shown_s: Option<f64>) -> Self {
        Self { shown_s: shown_s.unwrap_or(f64::NAN), ..self }
    }

    pub fn shown_s(&self) -> Option<f64> {
        (!self.shown_s.is_nan()).then_some(self.shown_s)
    }
}

/// Builds frames from a list of frame times. Each starts when the last ends.
pub fn frames_of(lengths_s: impl Iterator<Item = f64>) -> Vec<Frame> {
    let mut start_s = 0.0;
    let frame = |length_s| {
        let frame = Frame::shown_at_its_end(start_s, length_s);
        start_s += length_s;
        frame
    };
    lengths_s.map(frame).collect()
}

/// The time from each picture on the screen to the next. A frame that was never shown is skipped.
pub fn picture_gaps_s<'a>(frames: impl Iterator<Item = &'a Frame>) -> impl Iterator<Item = f64> {
    frames.filter_map(Frame::shown_s).tuple_windows().map(|(a_s, b_s)| (b_s - a_s).abs())
}

pub fn seconds_in(frames: &[Frame]) -> f64 {
    frames.iter().map(|frame| frame.length_s).sum()
}
