//! Lesson 3: a wall that is tested at one point is missed by a move that is longer than it.

use super::{
    Hops, LessonFrame, LessonLane, Rating, Role,
    code::{Update, update},
    lesson::{Dial, Lesson, Pan, Side, Stage},
    variable::{Unit, Variable},
    vocabulary::{HEAD_START_S, SPEED, TICK, min},
};
use crate::timing::TOLERANCE_S;

const SOURCE: &str = include_str!("wall.rs");
const WALL: f64 = 128.0;
const WALL_END: f64 = 140.0;
/// Where each try starts, as a share of one frame's move. Whether a move lands in the wall depends
/// on that, so one start would show only luck.
const STARTS: [f64; 4] = [0.0, 0.5, 0.25, 0.75];
const TRY_S: f64 = 4.0;
const ROUND_S: f64 = STARTS.len() as f64 * TRY_S;
/// Once through the wall, he waits for his next try before this point.
const LANE_END_X: f64 = 193.0;

#[derive(Clone, Copy)]
struct Pirate {
    x: f64,
    speed: f64,
    accumulator: f64,
}

// Each `if` stays on one line, so that both cures fit on the screen.
#[rustfmt::skip]
fn faulty(Pirate { mut x, mut speed, accumulator }: Pirate, dt: f64) -> Pirate {
    x += speed * dt;
    if in_wall(x) { speed = 0.0; }
    Pirate { x, speed, accumulator }
}

#[rustfmt::skip]
fn limited(Pirate { mut x, mut speed, accumulator }: Pirate, mut dt: f64) -> Pirate {
    dt = min(dt, 1.0 / 15.0);
    x += speed * dt;
    if in_wall(x) { speed = 0.0; }
    Pirate { x, speed, accumulator }
}

#[rustfmt::skip]
fn ticked(Pirate { mut x, mut speed, mut accumulator }: Pirate, dt: f64) -> Pirate {
    accumulator += dt;
    while accumulator >= TICK {
        x += speed * TICK;
        if in_wall(x) { speed = 0.0; }
        accumulator -= TICK;
    }
    Pirate { x, speed, accumulator }
}

fn in_wall(x: f64) -> bool {
    (WALL..WALL_END).contains(&x)
}

pub const LESSON: Lesson = Lesson {
    name: "wall",
    title: "Through the wall",
    cure_in_brief: "Limit dt, or move in small, fixed ticks.",
    stage: Stage::Wall { from_x: WALL, to_x: WALL_END },
    timeline: None,
    round_s: ROUND_S,
    slide_s: 3.5,
    slowdown: 1.0,
    pan: Pan::Never,
    dial: Dial::frame_rate(&[3.0, 4.0, 5.0, 6.0, 8.0, 10.0, 15.0, 30.0], 5.0),
    fault: Side {
        sentence: "The wall should stop him every time, and at 60 FPS it does. How can he get \
                   through it on a slow machine? Each arc is one move, and each dot is a place \
                   where the code tests whether he is in the wall.",
        lanes: |fps| {
            let faulty = || update!(faulty, Fault);
            vec![lane(60.0, faulty()), lane(fps, faulty()).on_the_dial()]
        },
    },
    cure: Side {
        sentence: "A move that is longer than the wall is thick can pass it between two tests. \
                   Limiting dt shortens the moves, but slows the game below 15 FPS. Splitting \
                   each frame into small, fixed ticks keeps his full speed.",
        lanes: |fps| {
            let limited = lane(fps, update!(limited, PartCure));
            let ticked = lane(fps, update!(ticked, Cure));
            vec![
                limited.labelled(format!("{fps} FPS, limit")).on_the_dial(),
                ticked.labelled(format!("{fps} FPS, ticks")).on_the_dial(),
            ]
        },
    },
};

fn lane(fps: f64, Update { run, code }: Update<Pirate>) -> LessonLane {
    let has_ticks = code.role == Role::Cure;
    let start_at = |x: f64| Pirate { x, speed: SPEED, accumulator: HEAD_START_S };
    let (mut pirate, mut tries) = (start_at(0.0), Tries::default());
    let frames_move_px = run(pirate, 1.0 / fps).x;
    let length_px = if has_ticks { SPEED * TICK } else { frames_move_px };
    let mut hops = Hops { from_x: 0.0, length_px };
    LessonLane::new(fps, code).run(ROUND_S, |frame| {
        let next = run(pirate, frame.dt);
        if next.x < LANE_END_X {
            pirate = next;
        }
        tries.report(pirate.x, length_px, frames_move_px * fps, frame);
        if tries.is_over(pirate.x, frame.start_s) {
            hops.from_x = STARTS[tries.ended % STARTS.len()] * SPEED * frame.dt;
            pirate = start_at(hops.from_x);
        }
        frame.x = pirate.x;
        frame.walked_s = pirate.x / SPEED;
        frame.hops = Some(hops);
        let x = Unit::Pixels.of("x", pirate.x, "where his toe is. The wall is from 128 to 140.");
        frame.variables = match has_ticks {
            true => vec![x, Variable::tick(TICK), Variable::accumulator(pirate.accumulator)],
            false => {
                let speed = Unit::PixelsPerSecond.of("speed", pirate.speed, "");
                vec![x, speed, Variable::dt(frame.dt)]
            }
        };
    })
}

#[derive(Default)]
struct Tries {
    ended: usize,
    got_through: usize,
    began_s: f64,
}

impl Tries {
    /// Reports how many tries got through, counting this one if he has reached the wall at `x`.
    fn report(&self, x: f64, hop_px: f64, speed_px_per_s: f64, frame: &mut LessonFrame) {
        let ended = self.ended + usize::from(x >= WALL);
        let got_through = self.got_through + usize::from(x >= WALL_END);
        let rating = match got_through {
            0 if hop_px > WALL_END - WALL + 1e-6 => Rating::Lucky,
            0 if speed_px_per_s < 0.99 * SPEED => Rating::Partly,
            count => Rating::right_if(count == 0),
        };
        if ended > 0 {
            let meaning = format!("tries got through.\nHe came at {speed_px_per_s:.0} px/s.");
            frame.report(format!("{got_through} of {ended}"), meaning, rating);
        }
    }

    /// Whether it is time for his next try. If so, this one is counted.
    fn is_over(&mut self, x: f64, now_s: f64) -> bool {
        let is_over = x >= WALL && now_s + TOLERANCE_S >= self.began_s + TRY_S;
        if is_over {
            self.ended += 1;
            self.got_through += usize::from(x >= WALL_END);
            self.began_s = now_s;
        }
        is_over
    }
}

#[cfg(test)]
mod tests {
    use super::{super::lane::figures_after, *};

    #[test]
    fn he_gets_through_the_more_often_the_longer_his_move_is_than_the_wall() {
        let tries = |seconds, fps| figures_after(seconds, (LESSON.fault.lanes)(fps));
        assert_eq!(tries(2.0, 5.0), ["0 of 1", "1 of 1"]);
        // These come from the screen's two lines, typed into Python.
        for (&fps, through) in LESSON.dial.values.iter().zip([3, 3, 2, 2, 1, 0, 0, 0]) {
            assert_eq!(tries(ROUND_S, fps), ["0 of 4".into(), format!("{through} of 4")]);
        }
    }

    #[test]
    fn there_is_no_count_before_the_first_try_and_luck_is_not_green() {
        let rating_after = |seconds, fps| {
            (LESSON.fault.lanes)(fps)[1].figure_at(seconds).map(|figure| figure.rating)
        };
        assert_eq!(rating_after(0.5, 8.0), None);
        assert_eq!(rating_after(2.0, 8.0), Some(Rating::Lucky));
        assert_eq!(rating_after(2.0, 10.0), Some(Rating::Right));
    }

    #[test]
    fn a_limit_stops_him_at_a_third_of_the_speed_and_ticks_at_full_speed() {
        for (lane, speed) in (LESSON.cure.lanes)(5.0).into_iter().zip([40, 120]) {
            let figure = lane.figure_at(ROUND_S).unwrap();
            assert_eq!(figure.value, "0 of 4");
            assert!(figure.meaning.ends_with(&format!("at {speed} px/s.")), "{}", figure.meaning);
        }
    }
}
