//! One simulated machine, running one of a lesson's updates.

use super::Scene;
use crate::timing::{Method, Options, Stepper, TOLERANCE_S};

/// One base frame, and one fixed tick.
pub const TICK_S: f64 = 1.0 / 60.0;

/// What an update is told about the frame.
#[derive(Clone, Copy)]
pub struct Frame {
    /// How long it took, in seconds.
    pub dt: f64,
    /// The same, in base frames: 1 at 60 FPS.
    pub factor: f64,
    /// How many whole ticks of `TICK_S` have fallen due.
    pub ticks: u32,
    /// When it ended, from the lane's start.
    pub now_s: f64,
}

/// The state that a lesson's updates change.
pub trait Actor: 'static {
    /// Called before each update, for work that the fault and the cure share.
    fn prepare(&mut self, _: Frame) {}

    /// Called after each update, to fill in the picture and to measure.
    fn show(&mut self, frame: Frame, scene: &mut Scene);
}

/// An update, and its text. [`shown!`] makes both from one name, so they cannot differ.
pub struct Update<A> {
    pub run: fn(&mut A, Frame),
    pub name: &'static str,
    pub source: &'static str,
}

impl<A> Clone for Update<A> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<A> Copy for Update<A> {}

/// The function of this name, in a file whose own text is in `SOURCE`.
macro_rules! shown {
    ($name:ident) => {
        super::lane::Update { run: $name, name: stringify!($name), source: SOURCE }
    };
}
pub(super) use shown;

impl<A> Update<A> {
    /// The function's body, on one line.
    fn code(&self) -> String {
        let heading = format!("fn {}(", self.name);
        let from_heading = self.source.lines().skip_while(|line| !line.starts_with(&heading));
        let body = from_heading.skip(1).take_while(|line| *line != "}");
        body.map(str::trim).collect::<Vec<_>>().join(" ")
    }
}

type RunFrame = dyn FnMut(Frame, &mut Scene);

pub struct Lane {
    pub label: String,
    pub code: String,
    pub is_faulty: bool,
    pub scene: Scene,
    shortest_frame_s: f64,
    now_s: f64,
    ticker: Stepper,
    run_frame: Box<RunFrame>,
}

impl Lane {
    pub fn new<A: Actor>(fps: f64, mut actor: A, update: Update<A>) -> Self {
        Self {
            label: format!("{fps} FPS"),
            code: update.code(),
            is_faulty: update.name == "faulty",
            scene: Scene::default(),
            shortest_frame_s: 1.0 / fps,
            now_s: 0.0,
            // With no limit on the ticks, which is for `spiral` to add.
            ticker: Stepper::new(
                Method::Fixed,
                Options { max_ticks_per_frame: u32::MAX, ..Options::default() },
            ),
            run_frame: Box::new(move |frame, scene| {
                actor.prepare(frame);
                (update.run)(&mut actor, frame);
                actor.show(frame, scene);
            }),
        }
    }

    pub fn labelled(self, label: &str) -> Self {
        Self { label: label.to_owned(), ..self }
    }

    /// Runs every frame that has ended by `seconds`.
    pub fn run_until(&mut self, seconds: f64) {
        loop {
            let dt = self.shortest_frame_s.max(self.scene.work_s);
            if self.now_s + dt > seconds + TOLERANCE_S {
                return;
            }
            self.now_s += dt;
            let ticks = self.ticker.advance(dt).count;
            let frame = Frame { dt, factor: dt / TICK_S, ticks, now_s: self.now_s };
            (self.run_frame)(frame, &mut self.scene);
        }
    }
}

/// Each lane's figure after `seconds`.
#[cfg(test)]
pub fn figures_after(seconds: f64, mut lanes: Vec<Lane>) -> Vec<String> {
    lanes.iter_mut().for_each(|lane| lane.run_until(seconds));
    lanes.into_iter().map(|lane| lane.scene.figure.unwrap().value).collect()
}
