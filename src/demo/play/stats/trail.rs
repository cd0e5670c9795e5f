//! Where each frame of this lap has drawn the walker.

use crate::walk::Lane;

/// Marks that are closer than this would touch, and make one band. That is from 80 FPS up.
const MIN_GAP_PX: f64 = 1.5;

/// One frame's place, or a band of them.
pub struct Mark {
    pub first_x: f64,
    pub last_x: f64,
    /// A setting has changed since it was made.
    pub is_old: bool,
}

impl Mark {
    pub fn is_a_band(&self) -> bool {
        self.last_x > self.first_x
    }
}

#[derive(Default)]
pub struct Trail {
    /// From left to right.
    pub marks: Vec<Mark>,
}

impl Trail {
    pub fn add_frame(&mut self, lane: &Lane) {
        if lane.ended_lap.is_some() {
            self.marks.clear();
        }
        let x = lane.drawn_walker().x;
        match self.marks.last_mut() {
            Some(last) if !last.is_old && x - last.last_x < MIN_GAP_PX => {
                last.last_x = last.last_x.max(x)
            }
            _ => self.marks.push(Mark { first_x: x, last_x: x, is_old: false }),
        }
    }

    pub fn mark_as_old(&mut self) {
        for mark in &mut self.marks {
            mark.is_old = true;
        }
    }
}
