//! Lesson 7: if a tick takes longer to compute than the time that it covers, the game can never
//! catch up.

use super::{
    LessonLane, Rating,
    code::{Update, update},
    frame::Ticks,
    lesson::{Dial, Lesson, Page, Pan, Row, Side, Stage, Timeline},
    variable::{Unit, Variable},
    vocabulary::{HEAD_START_S, SPEED, TICK, min},
};
use crate::{output::counted, walk::LAP_PX};

const SOURCE: &str = include_str!("spiral.rs");
const ROUND_S: f64 = 8.0;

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
    stage: Stage::Lap,
    timeline: Some(Timeline {
        rows: &[Row::Frames, Row::Accumulator, Row::Ticks],
        page: Page::Frames(10),
    }),
    round_s: ROUND_S,
    slide_s: 1.85,
    slowdown: 1.0,
    pan: Pan::Never,
    dial: Dial { name: "tick cost", values: &[15.0, 16.0, 17.0, 18.0, 20.0, 22.0], usual: 20.0 },
    fault: Side {
        sentence: "A tick covers 16.7 ms of game time, and each lane says how long one takes to \
                   compute. A frame lasts until its ticks are done. Why can the frame rate fall \
                   and fall?",
        lanes: |cost_ms| lanes(cost_ms, Rating::Wrong, update!(faulty, Fault)),
    },
    cure: Side {
        sentence: "When a tick takes longer to compute than it covers, each frame leaves more \
                   ticks for the next. Allow four a frame, and drop the rest of the time. Such a \
                   game then runs slow, but it does not freeze.",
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
        let mut pirate = Pirate { x: 0.0, accumulator: HEAD_START_S };
        let lane = LessonLane::new(60.0, code.clone()).labelled(format!("{cost_ms} ms a tick"));
        lane.run(ROUND_S, |frame| {
            let before = pirate;
            pirate = run(pirate, frame.dt);
            let (ticked_s, offered_s) =
                ((pirate.x - before.x) / SPEED, before.accumulator + frame.dt);
            frame.ticks = Ticks::counted(ticked_s, TICK, offered_s, pirate.accumulator);
            // The work of these ticks is what makes this frame long, and so the next dt.
            frame.length_s = frame.length_s.max(f64::from(frame.ticks.count) * cost_ms / 1e3);
            frame.x = pirate.x.min(LAP_PX);
            frame.walked_s = frame.x / SPEED;
            frame.variables = vec![
                Unit::Milliseconds.of("dt", frame.dt, "how long the last frame took"),
                Variable::tick(TICK),
                Variable::accumulator(pirate.accumulator),
                Unit::Pixels.of("x", pirate.x, ""),
            ];
            let rating = if frame.length_s <= TICK { Rating::Right } else { when_slow };
            let meaning = counted(frame.ticks.count as usize, "tick") + " in this frame";
            frame.report(format!("{:.1} FPS", 1.0 / frame.length_s), meaning, rating);
        })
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
            let lane = (side.lanes)(cost_ms).remove(1);
            for tenth in 1..80 {
                let rating = lane.figure_at(f64::from(tenth) / 10.0).unwrap().rating;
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
