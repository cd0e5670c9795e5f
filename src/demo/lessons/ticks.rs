//! Lesson 6: ticks that come less often than the frames judder, unless they are interpolated.
#![expect(non_snake_case, reason = "TICK is a constant in a real game, but here the dial sets it")]

use super::{
    LessonLane, Rating, Role,
    code::{Update, update},
    frame::Ticks,
    lesson::{Dial, Lesson, Page, Pan, Row, Side, Stage, Timeline},
    variable::{Unit, Variable},
    vocabulary::{HEAD_START_S, SPEED, lerp},
};
use crate::output::rounded;

const SOURCE: &str = include_str!("ticks.rs");
const ROUND_S: f64 = 3.0;
/// The lane starts this far before x = 0, since he is drawn up to one tick behind.
const RUN_UP_PX: f64 = 30.0;

#[derive(Clone, Copy, Default)]
struct Pirate {
    TICK: f64,
    accumulator: f64,
    last_x: f64,
    x: f64,
    alpha: f64,
    drawn_x: f64,
}

fn faulty(Pirate { TICK, mut accumulator, last_x, mut x, .. }: Pirate, dt: f64) -> Pirate {
    accumulator += dt;
    while accumulator >= TICK {
        x += SPEED * TICK;
        accumulator -= TICK;
    }
    let drawn_x = x;
    Pirate { TICK, accumulator, last_x, x, alpha: 0.0, drawn_x }
}

fn cured(Pirate { TICK, mut accumulator, mut last_x, mut x, .. }: Pirate, dt: f64) -> Pirate {
    accumulator += dt;
    while accumulator >= TICK {
        last_x = x;
        x += SPEED * TICK;
        accumulator -= TICK;
    }
    let alpha = accumulator / TICK;
    let drawn_x = lerp(last_x, x, alpha);
    Pirate { TICK, accumulator, last_x, x, alpha, drawn_x }
}

pub const LESSON: Lesson = Lesson {
    name: "ticks",
    title: "A jerky walk",
    cure_in_brief: "Interpolate between the last two ticks.",
    stage: Stage::Stretch { length_px: 390.0 },
    timeline: Some(Timeline {
        rows: &[Row::Frames, Row::Accumulator, Row::Ticks, Row::Moves],
        page: Page::Seconds(0.5),
    }),
    round_s: ROUND_S,
    slide_s: 1.9,
    slowdown: 1.0,
    pan: Pan::Off,
    dial: Dial { name: "tick rate", values: &[4.0, 6.0, 8.0, 12.0, 20.0, 30.0, 50.0], usual: 8.0 },
    fault: Side {
        sentence: "Both games draw 60 frames a second, and he keeps his speed in both. Why does he \
                   move in jerks in the second?",
        lanes: |rate_hz| lanes(rate_hz, update!(faulty, Fault)),
    },
    cure: Side {
        sentence: "Only a tick moved him, so he stood still in every frame that had none. \
                   Interpolate: draw him between his last two places, by alpha, which is how \
                   full the accumulator is. His blue outline is where the last tick put him.",
        lanes: |rate_hz| lanes(rate_hz, update!(cured, Cure)),
    },
};

fn variables(interpolates: bool, pirate: Pirate, dt: f64) -> Vec<Variable> {
    let mut variables = vec![
        Unit::Milliseconds.of("dt", dt, ""),
        Variable::tick(pirate.TICK),
        Variable::accumulator(pirate.accumulator),
    ];
    if interpolates {
        let alpha = Unit::None.of("alpha", pirate.alpha, "");
        variables.extend([alpha, Unit::Pixels.of("last_x", pirate.last_x, "")]);
    }
    variables.push(Unit::Pixels.of("x", pirate.x, ""));
    variables.push(Unit::Pixels.of("drawn_x", pirate.drawn_x, ""));
    variables
}

fn lanes(dialled_hz: f64, Update { run, code }: Update<Pirate>) -> Vec<LessonLane> {
    let lane = |rate_hz: f64| {
        let TICK = 1.0 / rate_hz;
        let last_x = -SPEED * TICK;
        let start = Pirate { TICK, accumulator: HEAD_START_S, last_x, ..Pirate::default() };
        let (mut pirate, mut longest_px) = (run(start, 0.0), 0.0);
        let mut lane = LessonLane::new(60.0, code.clone()).labelled(format!("{rate_hz} ticks/s"));
        lane.frames[0].x = RUN_UP_PX + pirate.drawn_x;
        lane.run(ROUND_S, |frame| {
            let before = pirate;
            pirate = run(pirate, frame.dt);
            let (ticked_s, offered_s) =
                ((pirate.x - before.x) / SPEED, before.accumulator + frame.dt);
            frame.ticks = Ticks::counted(ticked_s, TICK, offered_s, pirate.accumulator);
            frame.moved_px = pirate.drawn_x - before.drawn_x;
            frame.x = RUN_UP_PX + pirate.drawn_x;
            frame.panned_px = pirate.drawn_x;
            frame.walked_s = pirate.drawn_x / SPEED;
            frame.outline_x = (pirate.x != pirate.drawn_x).then_some(RUN_UP_PX + pirate.x);
            frame.variables = variables(code.role == Role::Cure, pirate, frame.dt);
            longest_px = frame.moved_px.max(longest_px);
            if longest_px > 1.0 {
                let rating = Rating::right_if(longest_px < 1.01 * SPEED * frame.dt);
                frame.report(format!("{} px", rounded(longest_px, 1)), "at a time", rating);
            }
        })
    };
    vec![lane(60.0), lane(dialled_hz).on_the_dial()]
}

#[cfg(test)]
mod tests {
    use super::{super::lane::figures_after, *};

    #[test]
    fn drawn_as_they_are_slow_ticks_jump() {
        assert_eq!(figures_after(3.0, (LESSON.fault.lanes)(8.0)), ["2 px", "15 px"]);
        assert_eq!(figures_after(3.0, (LESSON.fault.lanes)(50.0))[1], "2.4 px");
    }

    #[test]
    fn interpolated_they_move_as_evenly_as_fast_ones() {
        for &rate_hz in LESSON.dial.values {
            assert_eq!(figures_after(3.0, (LESSON.cure.lanes)(rate_hz)), ["2 px"; 2]);
        }
    }

    #[test]
    fn alpha_is_always_shown_as_under_1() {
        let lanes = LESSON.dial.values.iter().flat_map(|&rate_hz| (LESSON.cure.lanes)(rate_hz));
        for frame in lanes.flat_map(|lane| lane.frames.into_iter().skip(1)) {
            let alpha = frame.variables.iter().find(|variable| variable.name == "alpha").unwrap();
            assert!(alpha.value_in_words().starts_with("0."), "at {} s", frame.start_s);
        }
    }
}
