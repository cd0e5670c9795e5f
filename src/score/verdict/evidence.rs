//! A trace's frames, sorted into the ordinary ones and those that a finding has claimed.

use super::{Kind, Mark};
use crate::trace::Frame;

/// A frame has one cause. All but the ordinary ones are left out of every mean: no method hides
/// them, and one would swamp the rest.
#[derive(Clone, Copy, PartialEq)]
pub enum Class {
    Ordinary,
    /// A first time of 0, which many loops log.
    Opening,
    Spike,
    Stall,
    /// The first at a new frame rate.
    NewRate,
}

pub struct Evidence<'a> {
    pub frames: &'a [Frame],
    /// Each frame's time as the game measured it.
    pub times_ms: Vec<f64>,
    pub classes: Vec<Class>,
}

impl<'a> Evidence<'a> {
    pub fn new(frames: &'a [Frame]) -> Self {
        let between = frames.windows(2).map(|pair| pair[1].clock_s - pair[0].clock_s);
        let times_ms =
            between.chain(frames.last().map(|last| last.length_s)).map(|s| s * 1e3).collect();
        let mut classes = vec![Class::Ordinary; frames.len()];
        if frames[0].length_s == 0.0 {
            classes[0] = Class::Opening;
        }
        Self { frames, times_ms, classes }
    }

    /// The first `count` frames alone, if there are more.
    pub fn opening(&self, count: usize) -> Option<Self> {
        (self.frames.len() > count).then(|| Self {
            frames: &self.frames[..count],
            times_ms: self.times_ms[..count].into(),
            classes: self.classes[..count].into(),
        })
    }

    pub fn is_ordinary(&self, index: usize) -> bool {
        self.classes[index] == Class::Ordinary
    }

    pub fn length_ms(&self, index: usize) -> f64 {
        self.frames[index].length_s * 1e3
    }

    /// From this frame to the next, up or down.
    pub fn length_change_ms(&self, index: usize) -> f64 {
        (self.length_ms(index + 1) - self.length_ms(index)).abs()
    }

    pub fn indices_of(&self, class: Class) -> impl Iterator<Item = usize> + Clone {
        (0..self.frames.len()).filter(move |&index| self.classes[index] == class)
    }

    /// Where `count` ordinary frames in a row begin. The trace's last frame is in none, since no
    /// reading of the clock ended it.
    pub fn runs_of(&self, count: usize) -> impl Iterator<Item = usize> + Clone {
        let mut in_a_row = 0;
        let ends_a_run = move |&index: &usize| {
            in_a_row = if self.is_ordinary(index) { in_a_row + 1 } else { 0 };
            in_a_row >= count
        };
        (0..self.classes.len() - 1).filter(ends_a_run).map(move |last| last + 1 - count)
    }

    pub fn usual_ms(&self) -> f64 {
        mean(self.indices_of(Class::Ordinary).map(|index| self.length_ms(index)))
    }

    /// Whether the game's clock differs from the true one, which only a simulation or a recording knows.
    pub fn is_clock_misread(&self) -> bool {
        self.frames.iter().any(|frame| (frame.clock_s - frame.start_s).abs() > 1e-6)
    }

    pub fn marks(&self) -> Vec<Mark> {
        let mark = |(frame, class): (&Frame, &Class)| {
            let kind = match class {
                Class::Spike => Kind::Spikes,
                Class::Stall => Kind::Stall,
                Class::NewRate => Kind::RateChange,
                Class::Ordinary | Class::Opening => return None,
            };
            Some(Mark { kind, at_s: frame.start_s, frame_ms: frame.length_s * 1e3 })
        };
        self.frames.iter().zip(&self.classes).filter_map(mark).collect()
    }
}

/// 0 if there are no values.
pub fn mean(values: impl Iterator<Item = f64>) -> f64 {
    let (sum, count) = values.fold((0.0, 0u32), |(sum, count), value| (sum + value, count + 1));
    sum / f64::from(count.max(1))
}

/// By nearest rank. `values` must not be empty.
pub fn percentile(mut values: Vec<f64>, percent: usize) -> f64 {
    let rank = (values.len() * percent).div_ceil(100) - 1;
    *values.select_nth_unstable_by(rank, f64::total_cmp).1
}

/// A plain list's frames, from `frame_ms` of each frame's number.
#[cfg(test)]
pub fn frames_from(count: usize, frame_ms: impl Fn(usize) -> f64) -> Vec<Frame> {
    crate::trace::frames_of((0..count).map(|index| frame_ms(index) / 1e3))
}
