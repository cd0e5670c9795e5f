//! Lesson 1: moving by the same amount in every frame ties the game's speed to the frame rate.

use super::{
    Role,
    code::{Update, update},
    lane::{LessonLane, at_rates},
    lesson::{Dial, Lesson, Side, Stage},
    sum,
    vocabulary::SPEED,
};
use crate::walk::LAP_PX;

const SOURCE: &str = include_str!("rates.rs");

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
    round_s: 8.0,
    has_pan: true,
    dial: Dial::frame_rate(&[5.0, 15.0, 20.0, 30.0, 60.0, 90.0, 120.0, 144.0, 240.0], 120.0),
    fault: Side {
        sentence: "Four machines run the same game, and he should cross in 6.5 s \
                   on each. Why does he walk at different speeds?",
        legend: &[
            "x is where he is, in pixels. This line runs once in every frame. A lap is 780 pixels.",
        ],
        lanes: |fps| lanes(fps, update!(faulty, Fault)),
    },
    cure: Side {
        sentence: "More frames meant more moves. Multiply by dt, the seconds that \
                   the last frame took, and he walks as fast at any frame rate.",
        legend: &[
            "SPEED is 120 pixels a second. The time-based factor on the first screen is dt × 60.",
        ],
        lanes: |fps| lanes(fps, update!(cured, Cure)),
    },
};

fn lanes(dialled_fps: f64, Update { run, code }: Update<f64>) -> Vec<LessonLane> {
    at_rates(&[10.0, 30.0, 60.0], dialled_fps, |fps| {
        let (mut x, uses_dt) = (0.0, code.role == Role::Cure);
        LessonLane::new(fps, code.clone(), move |frame, scene| {
            x = run(x, frame.dt);
            scene.panned_px = x;
            // He waits at the finish for the others.
            scene.move_to(x.min(LAP_PX), 0.0);
            if x <= LAP_PX + 1e-6 {
                scene.sum = match uses_dt {
                    true => sum::speed_times_dt(SPEED, frame.dt),
                    false => {
                        format!("dt {} s: {} px + 2 px = {x} px", sum::seconds(frame.dt), x - 2.0)
                    }
                };
            }
            scene.walked_s = scene.x / SPEED;
            scene.report_lap(x, frame.now_s);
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
