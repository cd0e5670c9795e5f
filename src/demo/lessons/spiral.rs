//! Lesson 7: if a tick takes longer to compute than the time that it covers, the game can never
//! catch up.

use super::{
    Rating,
    code::{Update, update},
    lane::LessonLane,
    lesson::{Dial, Lesson, Side, Stage},
    sum,
    vocabulary::{SPEED, TICK, min},
};
use crate::walk::LAP_PX;

const SOURCE: &str = include_str!("spiral.rs");

#[derive(Clone, Copy)]
struct Pirate {
    x: f64,
    accumulator: f64,
}

fn faulty(Pirate { mut x, mut accumulator }: Pirate, dt: f64) -> Pirate {
    accumulator += dt;
    while accumulator >= TICK {
        x += SPEED * TICK;
        accumulator -= TICK;
    }
    Pirate { x, accumulator }
}

fn cured(Pirate { mut x, mut accumulator }: Pirate, dt: f64) -> Pirate {
    accumulator += min(dt, 4.0 * TICK);
    while accumulator >= TICK {
        x += SPEED * TICK;
        accumulator -= TICK;
    }
    Pirate { x, accumulator }
}

pub const LESSON: Lesson = Lesson {
    name: "spiral",
    title: "Slower and slower",
    cure_in_brief: "Limit the ticks that one frame may run.",
    stage: Stage::LapWithBars,
    round_s: 8.0,
    has_pan: false,
    dial: Dial { name: "tick cost", values: &[15.0, 16.0, 17.0, 18.0, 20.0, 22.0], usual: 20.0 },
    fault: Side {
        sentence: "A tick covers 16.7 ms, and each label says what it costs to \
                   compute. Why can the frame rate fall and fall?",
        legend: &[
            "The next dt is the time that this frame's ticks took to compute, and at least 1/60 s.",
            "Each bar under the ground is one frame. The deeper it is, the more ticks it ran.",
        ],
        lanes: |cost_ms| lanes(cost_ms, Rating::Wrong, update!(faulty, Fault)),
    },
    cure: Side {
        sentence: "A tick that costs more than it covers can never catch up. With \
                   four a frame at most, the game runs slow, but does not freeze.",
        legend: &[
            "The next dt is the time that this frame's ticks took to compute, and at least 1/60 s.",
            "The time beyond four ticks is dropped, and is never caught up.",
        ],
        lanes: |cost_ms| lanes(cost_ms, Rating::Partly, update!(cured, Cure)),
    },
};

/// `when_slow` is the rating of a lane that cannot hold 60 FPS.
fn lanes(
    dialled_ms: f64,
    when_slow: Rating,
    Update { run, code }: Update<Pirate>,
) -> Vec<LessonLane> {
    let lane = |cost_ms: f64| {
        let mut pirate = Pirate { x: 0.0, accumulator: 0.0 };
        let lane = LessonLane::new(60.0, code.clone(), move |frame, scene| {
            let last_x = pirate.x;
            pirate = run(pirate, frame.dt);
            let ticks = ((pirate.x - last_x) / (SPEED * TICK)).round();
            let runs = sum::runs_ticks(frame.dt, ticks);
            if pirate.x <= LAP_PX + 1e-6 {
                scene.sum = format!("{runs}: {}", sum::ticks_times_move(ticks, TICK));
            }
            // The work of these ticks is what makes the next frame long.
            scene.work_s = ticks * cost_ms / 1e3;
            scene.move_to(pirate.x.min(LAP_PX), ticks);
            scene.walked_s = scene.x / SPEED;
            let fps = format!("{:.1} FPS", 1.0 / frame.dt);
            let rating = if scene.work_s.max(frame.dt) <= TICK { Rating::Right } else { when_slow };
            scene.report(fps, format!("ticks a frame: {ticks}"), rating);
        });
        lane.labelled(format!("{cost_ms} ms a tick"))
    };
    vec![lane(10.0), lane(dialled_ms).on_the_dial()]
}

#[cfg(test)]
mod tests {
    use super::{super::lane::figures_after, *};

    #[test]
    fn with_no_limit_the_frame_rate_falls_and_falls_unless_a_tick_is_cheap_enough() {
        let fps = [1.0, 4.0, 8.0].map(|seconds| {
            let figures = figures_after(seconds, (LESSON.fault.lanes)(20.0));
            assert_eq!(figures[0], "60.0 FPS");
            figures[1].trim_end_matches(" FPS").parse::<f64>().unwrap()
        });
        assert!(fps[0] > 2.0 * fps[1] && fps[1] > 1.5 * fps[2] && fps[2] < 1.0, "{fps:?}");
        assert_eq!(figures_after(8.0, (LESSON.fault.lanes)(16.0))[1], "60.0 FPS");
    }

    #[test]
    fn only_a_lane_that_holds_60_fps_is_green() {
        for (&cost_ms, side) in
            LESSON.dial.values.iter().flat_map(|ms| [(ms, LESSON.fault), (ms, LESSON.cure)])
        {
            let mut lane = (side.lanes)(cost_ms).remove(1);
            for tenth in 1..80 {
                lane.run_until(f64::from(tenth) / 10.0);
                let rating = lane.scene.figure.as_ref().unwrap().rating;
                assert_eq!(rating == Rating::Right, cost_ms < 16.7, "{cost_ms} ms");
            }
        }
    }

    #[test]
    fn with_a_limit_it_settles_at_four_ticks_a_frame() {
        for seconds in [2.0, 8.0] {
            assert_eq!(figures_after(seconds, (LESSON.cure.lanes)(20.0)), ["60.0 FPS", "12.5 FPS"]);
        }
        assert_eq!(figures_after(8.0, (LESSON.cure.lanes)(22.0))[1], "11.4 FPS");
    }
}
