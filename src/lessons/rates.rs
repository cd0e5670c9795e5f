//! Lesson 1: a gain for each frame ties the game's speed to the frame rate.

use super::{
    Scene,
    lane::{Actor, Frame, Lane, Update, shown},
    lesson::{Lesson, Side, Stage},
};
use crate::walk::{LAP_PX, SPEED_PX_PER_S};

const SOURCE: &str = include_str!("rates.rs");

fn faulty(pirate: &mut Pirate, _: Frame) {
    pirate.x += 2.0;
}

fn cured(pirate: &mut Pirate, frame: Frame) {
    pirate.x += 2.0 * frame.factor;
}

pub const LESSON: Lesson = Lesson {
    name: "rates",
    title: "Frame rates",
    stage: Stage::Lap,
    round_s: 8.0,
    fault: Side {
        sentence: "He gains 2 px a frame, so more frames make him faster.",
        lanes: || lanes(shown!(faulty)),
    },
    cure: Side {
        sentence: "Scale the gain by time, and the rate no longer matters.",
        lanes: || lanes(shown!(cured)),
    },
};

fn lanes(update: Update<Pirate>) -> Vec<Lane> {
    [10.0, 30.0, 60.0, 120.0].map(|fps| Lane::new(fps, Pirate { x: 0.0 }, update)).into()
}

struct Pirate {
    x: f64,
}

impl Actor for Pirate {
    fn show(&mut self, frame: Frame, scene: &mut Scene) {
        // He waits at the finish for the others.
        scene.move_to(self.x.min(LAP_PX), 0.0);
        scene.walked_s = scene.x / SPEED_PX_PER_S;
        scene.report_lap(self.x, frame.now_s);
    }
}

#[cfg(test)]
mod tests {
    use super::{super::lane::figures_after, *};

    #[test]
    fn unscaled_each_rate_has_its_own_lap() {
        let laps = figures_after(1.0, (LESSON.fault.lanes)());
        assert_eq!(laps, ["39.00 s", "13.00 s", "6.50 s", "3.25 s"]);
    }

    #[test]
    fn scaled_all_take_six_and_a_half_seconds() {
        assert_eq!(figures_after(7.0, (LESSON.cure.lanes)()), ["6.50 s"; 4]);
    }
}
