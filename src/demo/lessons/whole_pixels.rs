//! Lesson 2: a position that is kept in whole pixels loses the fraction of every move.

use super::{
    Role,
    code::{Update, update},
    lane::{LessonLane, at_rates},
    lesson::{Dial, Lesson, Side, Stage},
    sum,
    vocabulary::{SPEED, floor, round},
};
use crate::walk::LAP_PX;

const SOURCE: &str = include_str!("whole_pixels.rs");

#[derive(Clone, Copy, Default)]
struct Pirate {
    x: f64,
    drawn_x: f64,
}

fn faulty(Pirate { mut x, .. }: Pirate, dt: f64) -> Pirate {
    x = floor(x + SPEED * dt);
    Pirate { x, drawn_x: x }
}

fn cured(Pirate { mut x, .. }: Pirate, dt: f64) -> Pirate {
    x += SPEED * dt;
    let drawn_x = round(x);
    Pirate { x, drawn_x }
}

pub const LESSON: Lesson = Lesson {
    name: "whole-pixels",
    title: "Late, or never",
    cure_in_brief: "Keep x in a float. Round it only to draw.",
    stage: Stage::Lap,
    round_s: 10.0,
    has_pan: false,
    dial: Dial::frame_rate(&[25.0, 30.0, 50.0, 61.0, 75.0, 90.0, 120.0, 144.0, 240.0], 144.0),
    fault: Side {
        sentence: "The speed is multiplied by dt, and at 60 FPS he is on time. \
                   Why can he be late at other rates, or not move at all?",
        legend: &["floor() rounds down, just as keeping x in an int does. SPEED is 120."],
        lanes: |fps| lanes(fps, update!(faulty, Fault)),
    },
    cure: Side {
        sentence: "A whole x lost the fraction of each move, and at 60 FPS there \
                   was none to lose. Keep x in a float. Round it only to draw.",
        legend: &[],
        lanes: |fps| lanes(fps, update!(cured, Cure)),
    },
};

fn lanes(dialled_fps: f64, Update { run, code }: Update<Pirate>) -> Vec<LessonLane> {
    at_rates(&[45.0, 60.0, 100.0], dialled_fps, |fps| {
        let (mut pirate, is_floored) = (Pirate::default(), code.role == Role::Fault);
        LessonLane::new(fps, code.clone(), move |frame, scene| {
            let last_x = pirate.x;
            pirate = run(pirate, frame.dt);
            if pirate.x <= LAP_PX + 1e-6 {
                scene.sum = sum::speed_times_dt(SPEED, frame.dt);
                if is_floored {
                    scene.sum += &format!(", floored to {} px", pirate.x - last_x);
                }
            }
            scene.move_to(pirate.drawn_x.min(LAP_PX), 0.0);
            // His legs keep their fraction, so they walk even if he goes nowhere.
            if pirate.x < LAP_PX {
                scene.walked_s = frame.now_s;
            }
            scene.report_lap(pirate.x, frame.now_s);
        })
    })
}

#[cfg(test)]
mod tests {
    use super::{super::lane::figures_after, *};

    #[test]
    fn lost_fractions_slow_him_except_at_60_fps_and_at_144_stop_him() {
        let laps = |fps| figures_after(3.0, (LESSON.fault.lanes)(fps));
        assert_eq!(laps(144.0), ["8.67 s", "6.50 s", "7.80 s", "never"]);
        assert_eq!(laps(61.0)[3], "12.79 s");
    }

    #[test]
    fn with_the_fraction_all_take_six_and_a_half_seconds() {
        for &fps in LESSON.dial.values {
            assert_eq!(figures_after(3.0, (LESSON.cure.lanes)(fps)), ["6.50 s"; 4]);
        }
    }
}
