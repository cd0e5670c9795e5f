//! What is kept for the exports: every frame, and every lap from the left edge to the right.

use crate::{
    demo::play::Settings,
    frames::{Frame, Recorder},
    timing::Method,
    walk::Lap,
};

pub struct EndedLap {
    pub lap: Lap,
    pub method: Method,
    pub settings: Settings,
}

#[derive(Default)]
pub struct Journal {
    pub frames: u64,
    pub laps: Vec<EndedLap>,
    pub recorder: Option<Recorder>,
    pub last_start_s: f64,
}

impl Journal {
    /// Returns the time since the last frame started, unless this is the first.
    pub fn add_frame(&mut self, frame: &Frame) -> Option<f64> {
        self.frames += 1;
        let last_start_s = std::mem::replace(&mut self.last_start_s, frame.start_s);
        if let Some(recorder) = &mut self.recorder {
            recorder.add(frame);
        }
        (self.frames > 1).then_some(frame.start_s - last_start_s)
    }

    pub fn note_shown(&mut self, frame_index: usize, shown_s: f64) {
        if let Some(recorder) = &mut self.recorder {
            recorder.note_shown(frame_index, shown_s);
        }
    }

    pub fn add_lap(&mut self, lap: Lap, method: Method, settings: Settings) {
        self.laps.push(EndedLap { lap, method, settings });
    }

    /// The frame rate over the whole run, without the time that it stood still.
    pub fn fps(&self) -> f64 {
        if self.last_start_s > 0.0 { (self.frames - 1) as f64 / self.last_start_s } else { 0.0 }
    }
}
