//! Lesson 3: a wall that is tested at one point is missed by a step that is longer than it.

use std::ops::Range;

use super::{
    Scene,
    lane::{Actor, Frame, Lane, shown},
    lesson::{Lesson, Side, Stage},
};
use crate::{timing::TOLERANCE_S, walk::SPEED_PX_PER_S};

const SOURCE: &str = include_str!("wall.rs");
const WALL: Range<f64> = 128.0..140.0;
/// He sets off from each in turn. They are spread evenly over one step at 5 FPS, which is 24 px.
const STARTS_X: [f64; 4] = [0.0, 12.0, 6.0, 18.0];
const TRY_S: f64 = 4.0;
const LANE_END_X: f64 = 360.0;

fn faulty(pirate: &mut Pirate, frame: Frame) {
    pirate.try_step(2.0 * frame.factor);
}

fn capped(pirate: &mut Pirate, frame: Frame) {
    pirate.try_step(2.0 * frame.factor.min(4.0));
}

fn ticked(pirate: &mut Pirate, frame: Frame) {
    for _ in 0..frame.ticks {
        pirate.try_step(2.0);
    }
}

pub const LESSON: Lesson = Lesson {
    name: "wall",
    title: "Through the wall",
    stage: Stage::Wall { x: WALL.start },
    // The tries are counted without end.
    round_s: f64::INFINITY,
    fault: Side {
        sentence: "One long frame can step right over a thin wall.",
        lanes: || [60.0, 5.0].map(|fps| Lane::new(fps, Pirate::default(), shown!(faulty))).into(),
    },
    cure: Side {
        sentence: "Keep each step short: cap the factor, or take fixed ticks.",
        lanes: || {
            vec![
                Lane::new(60.0, Pirate::default(), shown!(capped)),
                Lane::new(5.0, Pirate::default(), shown!(capped)).labelled("5 FPS, capped"),
                Lane::new(5.0, Pirate::default(), shown!(ticked)).labelled("5 FPS, ticks"),
            ]
        },
    },
};

#[derive(Default)]
struct Pirate {
    x: f64,
    has_stopped: bool,
    earlier_tries: usize,
    earlier_passes: usize,
    speed_px_per_s: f64,
}

impl Pirate {
    /// Only the place where the step ends is tested.
    fn try_step(&mut self, step_px: f64) {
        self.has_stopped |= WALL.contains(&(self.x + step_px));
        self.x = if self.has_stopped { WALL.start } else { self.x + step_px };
    }
}

impl Actor for Pirate {
    fn show(&mut self, frame: Frame, scene: &mut Scene) {
        if self.x < WALL.start {
            self.speed_px_per_s = (self.x - scene.x) / frame.dt;
        }
        scene.move_to(self.x.min(LANE_END_X), 0.0);
        scene.walked_s = scene.x / SPEED_PX_PER_S;

        let is_through = self.x >= WALL.end;
        let passes = self.earlier_passes + usize::from(is_through);
        let tries = self.earlier_tries + usize::from(is_through || self.has_stopped);
        let meaning = format!("tries got through\nat {:.0} px/s", self.speed_px_per_s);
        if tries > 0 {
            scene.report(format!("{passes} of {tries}"), meaning, passes == 0);
        }

        if frame.now_s + TOLERANCE_S >= TRY_S * (self.earlier_tries + 1) as f64 {
            let x = STARTS_X[tries % STARTS_X.len()];
            *self = Self {
                x,
                has_stopped: false,
                earlier_tries: tries,
                earlier_passes: passes,
                ..*self
            };
            scene.x = x;
            scene.trail.clear();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{super::lane::figures_after, *};

    #[test]
    fn at_5_fps_he_passes_on_half_his_tries_and_on_the_first() {
        assert_eq!(figures_after(2.0, (LESSON.fault.lanes)()), ["0 of 1", "1 of 1"]);
        assert_eq!(figures_after(8.0 * TRY_S, (LESSON.fault.lanes)()), ["0 of 8", "4 of 8"]);
    }

    #[test]
    fn a_cap_stops_him_at_a_third_of_the_speed_and_ticks_at_full_speed() {
        for (mut lane, speed) in (LESSON.cure.lanes)().into_iter().zip([120, 40, 120]) {
            lane.run_until(8.0 * TRY_S);
            let figure = lane.scene.figure.unwrap();
            assert_eq!(figure.value, "0 of 8");
            assert!(figure.meaning.ends_with(&format!("at {speed} px/s")), "{}", figure.meaning);
        }
    }
}
