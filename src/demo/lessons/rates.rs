//! Lesson 1: moving by the same amount in every frame ties the game's speed to the frame rate.

use super::{
    Role,
    code::{Update, update},
    lane::{LessonLane, at_rates},
    lesson::{Dial, Lesson, Pan, Side, Stage},
    sum,
    variable::{Unit, Variable},
    vocabulary::SPEED,
};
use crate::walk::LAP_PX;

const SOURCE: &str = include_str!("rates.rs");
const ROUND_S: f64 = 8.0;

fn faulty(mut x: f64, _dt: f64) -> f64 {
    x += 2.0;
    x
}

fn cured(mut x: f64, dt: f64) -> f64 {
    x += SPEED * dt;
    x
}

pub const LESSON: Lesson = Lesson {
    name: "rates",
    title: "Four speeds",
    cure_in_brief: "Multiply every speed by dt.",
    stage: Stage::Lap,
    timeline: None,
    round_s: ROUND_S,
    slide_s: 2.5,
    slowdown: 1.0,
    pan: Pan::Off,
    dial: Dial::frame_rate(&[5.0, 15.0, 20.0, 30.0, 60.0, 90.0, 120.0, 144.0, 240.0], 120.0),
    fault: Side {
        sentence: "Four machines run the same game, and he should walk its 780 px lap in 6.5 s on \
                   each. Why does he walk at different speeds?",
        lanes: |fps| lanes(fps, update!(faulty, Fault)),
    },
    cure: Side {
        sentence: "He moved 2 px in every frame, so more frames took him further. Multiply his \
                   speed by dt, the seconds that the last frame took: a longer frame then makes a \
                   longer move, and he walks as fast at any frame rate.",
        lanes: |fps| lanes(fps, update!(cured, Cure)),
    },
};

fn lanes(dialled_fps: f64, Update { run, code }: Update<f64>) -> Vec<LessonLane> {
    at_rates(&[10.0, 30.0, 60.0], dialled_fps, |fps| {
        let mut x = 0.0;
        LessonLane::new(fps, code.clone()).run(ROUND_S, |frame| {
            let last_x = x;
            x = run(x, frame.dt);
            frame.panned_px = x;
            // He waits at the finish for the others.
            frame.x = x.min(LAP_PX);
            frame.walked_s = frame.x / SPEED;
            frame.report_lap(x);
            if x > LAP_PX + 1e-6 {
                return;
            }
            frame.variables = vec![Unit::Pixels.of("x", x, "how far he has walked")];
            if code.role == Role::Cure {
                let speed = Unit::PixelsPerSecond.of("SPEED", SPEED, "how far he goes in a second");
                frame.variables.extend([speed, Variable::dt(frame.dt)]);
                frame.sum = sum::speed_times_dt(SPEED, frame.dt);
            } else {
                frame.sum = format!("{last_x} px + {} px = {x} px", x - last_x);
            }
        })
    })
}

#[cfg(test)]
mod tests {
    use super::{super::lane::figures_after, *};

    #[test]
    fn without_dt_each_rate_has_its_own_lap() {
        let laps = |fps| figures_after(1.0, (LESSON.fault.lanes)(fps));
        assert_eq!(laps(120.0), ["39.00 s", "13.00 s", "6.50 s", "3.25 s"]);
        assert_eq!(laps(144.0)[3], "2.71 s");
    }

    #[test]
    fn with_dt_all_take_six_and_a_half_seconds() {
        for &fps in LESSON.dial.values {
            assert_eq!(figures_after(7.0, (LESSON.cure.lanes)(fps)), ["6.50 s"; 4]);
        }
    }
}
