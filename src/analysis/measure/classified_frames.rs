//! Labels each frame as ordinary, or as a spike, a stall, a pause and so on.

use std::sync::OnceLock;

use crate::frames::{Frame, Trace, spike_margin_ms, statistics::mean};

/// What kind of frame this is. Jitter is measured on the `Ordinary` frames alone, because one spike
/// would swamp the mean, and no time-step method can hide a spike anyway.
#[derive(Clone, Copy, PartialEq)]
pub enum Class {
    Ordinary,
    /// The first frame, if its time or its step is 0, as many game loops log it.
    Opening,
    Spike,
    Stall,
    /// The frame was too late for its refresh, in a log where that happens too often to be spikes.
    Missed,
    /// The frame limiter slept for at least one tick of Windows' timer more than in the other
    /// frames.
    Overslept,
    /// Part of a nearby spike, and no fault of its own. An example is the very short frame that
    /// follows a long one, as a limiter catches up.
    CatchingUp,
    /// The first frame at a new frame rate.
    NewRate,
    /// The game did not advance in this frame, nor in those around it.
    Paused,
}

impl Class {
    pub fn is_playing(self) -> bool {
        !matches!(self, Self::Paused | Self::Opening)
    }

    /// Whether game time should keep up with real time in such a frame. In a pause or a stall, it
    /// need not.
    pub fn must_keep_time(self) -> bool {
        !matches!(self, Self::Paused | Self::Stall)
    }
}

pub struct ClassifiedFrames<'a> {
    pub frames: &'a [Frame],
    /// Each frame's time as the game measured it.
    pub times_ms: Vec<f64>,
    /// Each frame's true length. Under `--vsync-at`, that is how long the screen waited for it.
    pub lengths_ms: Vec<f64>,
    classes: Vec<Class>,
    mean_ms: OnceLock<f64>,
}

impl<'a> ClassifiedFrames<'a> {
    /// Starts with the frames not yet classified. With `by_refreshes`, a frame's length is the time
    /// from the previous picture to its own on the screen, and not the time that the game measured.
    pub fn of(trace: &'a Trace, by_refreshes: bool) -> Self {
        let frames = &trace.frames[..];
        let between = frames.windows(2).map(|pair| pair[1].clock_s - pair[0].clock_s);
        let times_s = between.chain(frames.last().map(|last| last.length_s));
        let mut last_shown_s = frames[0].start_s;
        let length_ms = |frame: &Frame| match frame.shown_s().filter(|_| by_refreshes) {
            Some(shown_s) => 1e3 * (shown_s - std::mem::replace(&mut last_shown_s, shown_s)),
            None => 1e3 * frame.length_s,
        };
        let mut classes = vec![Class::Ordinary; frames.len()];
        if frames[0].length_s == 0.0
            || trace.own_steps_s.as_ref().is_some_and(|steps_s| steps_s[0] == 0.0)
        {
            classes[0] = Class::Opening;
        }
        Self {
            frames,
            times_ms: times_s.map(|time_s| time_s * 1e3).collect(),
            lengths_ms: frames.iter().map(length_ms).collect(),
            classes,
            mean_ms: OnceLock::new(),
        }
    }

    pub fn classes(&self) -> &[Class] {
        &self.classes
    }

    pub fn set_class(&mut self, index: usize, class: Class) {
        self.classes[index] = class;
        self.mean_ms.take();
    }

    /// The steps of a game that moves by `speed * dt`, with no limit on `dt`.
    pub fn plain_steps_s(&self) -> impl Iterator<Item = f64> {
        self.times_ms.iter().map(|time_ms| time_ms / 1e3)
    }

    pub fn is_long(&self, index: usize) -> bool {
        use Class::*;
        matches!(self.classes[index], Spike | Stall | Missed | Overslept)
    }

    pub fn has_long_frames(&self) -> bool {
        (0..self.frames.len()).any(|index| self.is_long(index))
    }

    /// The longest of the frames at `indices`, or the first of several that are as long.
    pub fn longest_of(&self, indices: &[usize]) -> Option<usize> {
        let longer =
            |a: usize, b: usize| if self.lengths_ms[b] > self.lengths_ms[a] { b } else { a };
        indices.iter().copied().reduce(longer)
    }

    /// The animation error that the smallest spike would cause in this game.
    pub fn spike_error_ms(&self) -> f64 {
        spike_margin_ms(self.mean_ms())
    }

    pub fn is_ordinary(&self, index: usize) -> bool {
        self.classes[index] == Class::Ordinary
    }

    /// How much the next frame's length differs from this one's, either way.
    pub fn length_change_ms(&self, index: usize) -> f64 {
        (self.lengths_ms[index + 1] - self.lengths_ms[index]).abs()
    }

    pub fn indices_of(&self, class: Class) -> impl Iterator<Item = usize> + Clone {
        (0..self.frames.len()).filter(move |&index| self.classes[index] == class)
    }

    /// Each index at which `count` ordinary frames in a row begin. The last frame is never
    /// included, since its length was not measured by a later frame's start.
    pub fn runs_of(&self, count: usize) -> impl Iterator<Item = usize> + Clone {
        let mut in_a_row = 0;
        let ends_a_run = move |&index: &usize| {
            in_a_row = if self.is_ordinary(index) { in_a_row + 1 } else { 0 };
            in_a_row >= count
        };
        (0..self.classes.len() - 1).filter(ends_a_run).map(move |last| last + 1 - count)
    }

    /// The mean length of the ordinary frames, which leaves out spikes, stalls and pauses.
    pub fn mean_ms(&self) -> f64 {
        let ordinary_ms = self.indices_of(Class::Ordinary).map(|index| self.lengths_ms[index]);
        *self.mean_ms.get_or_init(|| mean(ordinary_ms))
    }

    /// Whether the game's clock differs from the true one, which only a simulation or a recording
    /// knows.
    pub fn is_clock_misread(&self) -> bool {
        self.frames.iter().any(|frame| (frame.clock_s - frame.start_s).abs() > 1e-6)
    }
}

/// A trace of `count` frames for a test. `frame_ms` gives each one's length from its index.
#[cfg(test)]
pub fn trace_from(count: usize, frame_ms: impl Fn(usize) -> f64) -> Trace {
    crate::frames::frames_of((0..count).map(|index| frame_ms(index) / 1e3)).into()
}
