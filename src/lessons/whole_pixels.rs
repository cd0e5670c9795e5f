//! Lesson 2: a place kept in whole pixels loses the fraction of every gain.

use super::{
    Scene,
    lane::{Actor, Frame, Lane, Update, shown},
    lesson::{Lesson, Side, Stage},
};
use crate::walk::LAP_PX;

const SOURCE: &str = include_str!("whole_pixels.rs");

fn faulty(pirate: &mut Pirate, frame: Frame) {
    pirate.x += (2.0 * frame.factor).floor();
}

fn cured(pirate: &mut Pirate, frame: Frame) {
    pirate.x += 2.0 * frame.factor;
}

pub const LESSON: Lesson = Lesson {
    name: "whole-pixels",
    title: "Whole pixels",
    stage: Stage::Lap,
    round_s: 10.0,
    fault: Side {
        sentence: "Each gain is cut to whole pixels, and the rest is lost.",
        lanes: || lanes(shown!(faulty)),
    },
    cure: Side {
        sentence: "Keep the fraction, and round only to draw.",
        lanes: || lanes(shown!(cured)),
    },
};

fn lanes(update: Update<Pirate>) -> Vec<Lane> {
    [45.0, 100.0, 144.0].map(|fps| Lane::new(fps, Pirate { x: 0.0 }, update)).into()
}

struct Pirate {
    x: f64,
}

impl Actor for Pirate {
    fn show(&mut self, frame: Frame, scene: &mut Scene) {
        scene.move_to(self.x.min(LAP_PX), 0.0);
        // His legs keep their fraction, so they walk even if he goes nowhere.
        if self.x < LAP_PX {
            scene.walked_s = frame.now_s;
        }
        scene.report_lap(self.x, frame.now_s);
    }
}

#[cfg(test)]
mod tests {
    use super::{super::lane::figures_after, *};

    #[test]
    fn cut_gains_slow_him_and_at_144_fps_stop_him() {
        assert_eq!(figures_after(3.0, (LESSON.fault.lanes)()), ["8.67 s", "7.80 s", "never"]);
    }

    #[test]
    fn with_the_fraction_all_take_six_and_a_half_seconds() {
        assert_eq!(figures_after(3.0, (LESSON.cure.lanes)()), ["6.50 s"; 3]);
    }
}
