//! Lesson 2: a position that is kept in whole pixels loses the fraction of every move.

use super::{
    Role,
    code::{Update, update},
    lane::{LessonLane, at_rates},
    lesson::{Dial, Lesson, Pan, Side, Stage},
    sum,
    variable::{Unit, Variable},
    vocabulary::{SPEED, floor, round},
};
use crate::walk::LAP_PX;

const SOURCE: &str = include_str!("whole_pixels.rs");
const ROUND_S: f64 = 10.0;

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
    timeline: None,
    round_s: ROUND_S,
    slide_s: 4.01,
    slowdown: 1.0,
    pan: Pan::Never,
    dial: Dial::frame_rate(&[25.0, 30.0, 50.0, 61.0, 75.0, 90.0, 120.0, 144.0, 240.0], 144.0),
    fault: Side {
        sentence: "His speed is multiplied by dt, and at 60 FPS he is on time. \
                   Why can he be late at other rates, or not move at all?",
        lanes: |fps| lanes(fps, update!(faulty, Fault)),
    },
    cure: Side {
        sentence: "Keeping x in whole pixels lost the fraction of each move, and at 60 FPS there \
                   was none to lose. Keep x in a float, so that the fractions add up, and round it \
                   only to draw.",
        lanes: |fps| lanes(fps, update!(cured, Cure)),
    },
};

fn lanes(dialled_fps: f64, Update { run, code }: Update<Pirate>) -> Vec<LessonLane> {
    at_rates(&[45.0, 60.0, 100.0], dialled_fps, |fps| {
        let mut pirate = Pirate::default();
        LessonLane::new(fps, code.clone()).run(ROUND_S, |frame| {
            let last_x = pirate.x;
            pirate = run(pirate, frame.dt);
            frame.x = pirate.drawn_x.min(LAP_PX);
            frame.report_lap(pirate.x);
            if pirate.x > LAP_PX + 1e-6 {
                return;
            }
            // His legs keep their fraction, so they walk even if he goes nowhere.
            frame.walked_s = frame.start_s;
            frame.sum = sum::speed_times_dt(SPEED, frame.dt);
            frame.variables =
                vec![Unit::PixelsPerSecond.of("SPEED", SPEED, ""), Variable::dt(frame.dt)];
            if code.role == Role::Fault {
                frame.sum += &format!(", floored to {} px", pirate.x - last_x);
                let meaning = "floor() rounds down, as keeping x in an int does";
                frame.variables.push(Unit::Pixels.of("x", pirate.x, meaning));
            } else {
                frame.variables.extend([
                    Unit::Pixels.of("x", pirate.x, "where he is, with the fraction"),
                    Unit::Pixels.of("drawn_x", pirate.drawn_x, "the pixel that he is drawn at"),
                ]);
            }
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
