//! One simulated machine, running one of a lesson's updates.

use super::{Code, Scene};
use crate::timing::TOLERANCE_S;

#[derive(Clone, Copy)]
pub struct LessonFrame {
    /// How long the frame took, in seconds.
    pub dt: f64,
    /// When the frame ended, from the lane's start.
    pub now_s: f64,
}

/// Runs the update for one frame, and then fills in the picture and the figure.
type RunFrame = dyn FnMut(LessonFrame, &mut Scene);

pub struct LessonLane {
    pub label: String,
    pub code: Code,
    /// The Up and Down keys change this lane.
    pub is_on_the_dial: bool,
    pub scene: Scene,
    min_frame_s: f64,
    /// The last frame that the lane has run.
    pub last_frame: LessonFrame,
    run_frame: Box<RunFrame>,
}

impl LessonLane {
    pub fn new(
        fps: f64,
        code: Code,
        run_frame: impl FnMut(LessonFrame, &mut Scene) + 'static,
    ) -> Self {
        Self {
            label: format!("{fps} FPS"),
            code,
            is_on_the_dial: false,
            scene: Scene::default(),
            min_frame_s: 1.0 / fps,
            last_frame: LessonFrame { dt: 0.0, now_s: 0.0 },
            run_frame: Box::new(run_frame),
        }
    }

    pub fn labelled(self, label: impl Into<String>) -> Self {
        Self { label: label.into(), ..self }
    }

    pub fn on_the_dial(self) -> Self {
        Self { is_on_the_dial: true, ..self }
    }

    pub fn next_dt(&self) -> f64 {
        self.min_frame_s.max(self.scene.work_s)
    }

    /// Runs every frame that has ended by `seconds`.
    pub fn run_until(&mut self, seconds: f64) {
        loop {
            let dt = self.next_dt();
            let now_s = self.last_frame.now_s + dt;
            if now_s > seconds + TOLERANCE_S {
                return;
            }
            self.last_frame = LessonFrame { dt, now_s };
            (self.run_frame)(self.last_frame, &mut self.scene);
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
pub fn figures_after(seconds: f64, mut lanes: Vec<LessonLane>) -> Vec<String> {
    lanes.iter_mut().for_each(|lane| lane.run_until(seconds));
    lanes.into_iter().map(|lane| lane.scene.figure.unwrap().value).collect()
}
