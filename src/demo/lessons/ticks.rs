//! Lesson 6: ticks that come less often than the frames judder, unless they are interpolated.
#![expect(non_snake_case, reason = "TICK is a constant in a real game, but here the dial sets it")]

use super::{
    Rating, Role,
    code::{Update, update},
    lane::LessonLane,
    lesson::{Dial, Lesson, Side, Stage},
    sum,
    vocabulary::{SPEED, lerp},
};
use crate::output::rounded;

const SOURCE: &str = include_str!("ticks.rs");

#[derive(Clone, Copy, Default)]
struct Pirate {
    TICK: f64,
    accumulator: f64,
    last_x: f64,
    x: f64,
    drawn_x: f64,
}

fn faulty(Pirate { TICK, mut accumulator, last_x, mut x, .. }: Pirate, dt: f64) -> Pirate {
    accumulator += dt;
    while accumulator >= TICK {
        x += SPEED * TICK;
        accumulator -= TICK;
    }
    let drawn_x = x;
    Pirate { TICK, accumulator, last_x, x, drawn_x }
}

fn cured(Pirate { TICK, mut accumulator, mut last_x, mut x, .. }: Pirate, dt: f64) -> Pirate {
    accumulator += dt;
    while accumulator >= TICK {
        last_x = x;
        x += SPEED * TICK;
        accumulator -= TICK;
    }
    let drawn_x = lerp(last_x, x, accumulator / TICK);
    Pirate { TICK, accumulator, last_x, x, drawn_x }
}

pub const LESSON: Lesson = Lesson {
    name: "ticks",
    title: "A jerky walk",
    cure_in_brief: "Interpolate between the last two ticks.",
    stage: Stage::Stretch,
    round_s: 3.25,
    has_pan: true,
    dial: Dial { name: "tick rate", values: &[4.0, 6.0, 8.0, 12.0, 20.0, 30.0, 50.0], usual: 8.0 },
    fault: Side {
        sentence: "Both games draw 60 frames a second, and he keeps his speed in \
                   both. Why does he move in jerks in the second?",
        legend: &["TICK is 1 s over the tick rate. Each bar shows how far he moved in one frame."],
        lanes: |rate_hz| lanes(rate_hz, update!(faulty, Fault)),
    },
    cure: Side {
        sentence: "A frame with no tick in it showed no movement. Interpolate: \
                   draw him between his last two places, by the time left over.",
        legend: &[
            "His outline is at x, where the last tick put him. He is drawn up to one tick behind.",
        ],
        lanes: |rate_hz| lanes(rate_hz, update!(cured, Cure)),
    },
};

fn sum_of(interpolates: bool, pirate: Pirate, spent_s: f64, dt: f64) -> String {
    let Pirate { TICK, accumulator, last_x, x, .. } = pirate;
    if interpolates {
        let (dt_s, share) = (sum::seconds(dt), accumulator / TICK);
        let (from, to, drawn) = (sum::px(last_x), sum::px(x), sum::px(lerp(last_x, x, share)));
        return format!("dt {dt_s} s: lerp({from}, {to}, {share:.3}) = {drawn} px");
    }
    let ticks = sum::ticks_in(spent_s, TICK);
    format!("{}: {}", sum::runs_ticks(dt, ticks), sum::ticks_times_move(ticks, TICK))
}

fn lanes(dialled_hz: f64, Update { run, code }: Update<Pirate>) -> Vec<LessonLane> {
    let lane = |rate_hz: f64| {
        let mut pirate = Pirate { TICK: 1.0 / rate_hz, ..Pirate::default() };
        let (mut longest_px, interpolates) = (0.0, code.role == Role::Cure);
        let lane = LessonLane::new(60.0, code.clone(), move |frame, scene| {
            let accumulated_s = pirate.accumulator + frame.dt;
            pirate = run(pirate, frame.dt);
            scene.sum = sum_of(interpolates, pirate, accumulated_s - pirate.accumulator, frame.dt);
            let moved_px = pirate.drawn_x - scene.x;
            scene.move_to(pirate.drawn_x, 3.0 * moved_px);
            scene.panned_px = pirate.drawn_x;
            scene.walked_s = pirate.drawn_x / SPEED;
            scene.outline_x = (pirate.x != pirate.drawn_x).then_some(pirate.x);
            longest_px = moved_px.max(longest_px);
            if longest_px > 1.0 {
                let is_even = longest_px < 1.01 * SPEED * frame.dt;
                scene.report(
                    format!("{} px", rounded(longest_px, 1)),
                    "at a time",
                    Rating::right_if(is_even),
                );
            }
        });
        lane.labelled(format!("{rate_hz} ticks/s"))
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
}
