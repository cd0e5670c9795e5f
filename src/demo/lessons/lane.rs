//! One simulated machine, running one of a lesson's updates. Its whole round is run when the lesson
//! opens, so that any moment can be shown at once, and the timeline can show the frames to come.

use super::{Code, Figure, LessonFrame, Refresh};
use crate::timing::TOLERANCE_S;

pub struct LessonLane {
    pub label: String,
    pub code: Code,
    /// The Up and Down keys change this lane.
    pub is_on_the_dial: bool,
    /// The first frame shows the lane before its code has run.
    pub frames: Vec<LessonFrame>,
    /// What the monitor showed of the frames. Only the lesson on vsync simulates a monitor.
    pub refreshes: Vec<Refresh>,
}

impl LessonLane {
    pub fn new(fps: f64, code: Code) -> Self {
        Self {
            label: format!("{fps} FPS"),
            code,
            is_on_the_dial: false,
            frames: vec![LessonFrame { length_s: 1.0 / fps, ..LessonFrame::default() }],
            refreshes: Vec::new(),
        }
    }

    /// Runs every frame that starts within `round_s`. `update` gets a copy of the last frame with
    /// this frame's times, runs the lesson's code, and changes what the frame shows.
    pub fn run(mut self, round_s: f64, mut update: impl FnMut(&mut LessonFrame)) -> Self {
        let mut frame = self.frames[0].clone();
        let usual_length_s = frame.length_s;
        while frame.end_s() < round_s - TOLERANCE_S {
            frame.start_s = frame.end_s();
            frame.dt = std::mem::replace(&mut frame.length_s, usual_length_s);
            update(&mut frame);
            self.frames.push(frame.clone());
        }
        self
    }

    pub fn labelled(self, label: impl Into<String>) -> Self {
        Self { label: label.into(), ..self }
    }

    pub fn on_the_dial(self) -> Self {
        Self { is_on_the_dial: true, ..self }
    }

    /// The frames that have started by `now_s`. There is always one.
    pub fn frames_until(&self, now_s: f64) -> &[LessonFrame] {
        &self.frames[..self.frames.partition_point(|frame| frame.start_s <= now_s + TOLERANCE_S)]
    }

    pub fn frame_at(&self, now_s: f64) -> &LessonFrame {
        &self.frames[self.frames_until(now_s).len() - 1]
    }

    pub fn refresh_at(&self, now_s: f64) -> Option<&Refresh> {
        self.refreshes.iter().rfind(|refresh| refresh.start_s <= now_s + TOLERANCE_S)
    }

    pub fn figure_at(&self, now_s: f64) -> Option<&Figure> {
        let monitors_figure = self.refresh_at(now_s).map(|refresh| &refresh.figure);
        monitors_figure.or(self.frame_at(now_s).figure.as_ref())
    }

    /// Each time at which the lane's picture is replaced: by a refresh, if the lane has a monitor,
    /// and otherwise by a frame.
    pub fn picture_times_s(&self) -> Vec<f64> {
        match &self.refreshes[..] {
            [] => self.frames.iter().map(|frame| frame.start_s).collect(),
            refreshes => refreshes.iter().map(|refresh| refresh.start_s).collect(),
        }
    }
}

/// A lane for each of `rates_fps`, and then one for the rate on the dial.
pub fn at_rates(
    rates_fps: &[f64],
    dialled_fps: f64,
    lane: impl Fn(f64) -> LessonLane,
) -> Vec<LessonLane> {
    rates_fps.iter().map(|&fps| lane(fps)).chain([lane(dialled_fps).on_the_dial()]).collect()
}

/// Each lane's figure after `seconds`.
#[cfg(test)]
pub fn figures_after(seconds: f64, lanes: Vec<LessonLane>) -> Vec<String> {
    lanes.iter().map(|lane| lane.figure_at(seconds).unwrap().value.clone()).collect()
}
