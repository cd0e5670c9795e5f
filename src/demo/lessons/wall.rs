//! Lesson 3: a wall that is tested at one point is missed by a move that is longer than it.

use super::{
    Rating, Role, Scene,
    code::{Update, update},
    lane::{LessonFrame, LessonLane},
    lesson::{Dial, Lesson, Side, Stage},
    sum,
    vocabulary::{SPEED, TICK, min},
};
use crate::timing::TOLERANCE_S;

const SOURCE: &str = include_str!("wall.rs");
const WALL: f64 = 128.0;
const WALL_END: f64 = 140.0;
/// Where each try starts, as a share of one frame's move. Whether a move lands in the wall depends
/// on that, so one start would show only luck.
const STARTS: [f64; 4] = [0.0, 0.5, 0.25, 0.75];
const TRY_S: f64 = 4.0;
const LANE_END_X: f64 = 360.0;

#[derive(Clone, Copy)]
struct Pirate {
    x: f64,
    speed: f64,
    accumulator: f64,
}

fn faulty(Pirate { mut x, mut speed, accumulator }: Pirate, dt: f64) -> Pirate {
    x += speed * dt;
    if in_wall(x) {
        speed = 0.0;
    }
    Pirate { x, speed, accumulator }
}

fn limited(Pirate { mut x, mut speed, accumulator }: Pirate, mut dt: f64) -> Pirate {
    dt = min(dt, 1.0 / 15.0);
    x += speed * dt;
    if in_wall(x) {
        speed = 0.0;
    }
    Pirate { x, speed, accumulator }
}

fn ticked(Pirate { mut x, mut speed, mut accumulator }: Pirate, dt: f64) -> Pirate {
    accumulator += dt;
    while accumulator >= TICK {
        x += speed * TICK;
        if in_wall(x) {
            speed = 0.0;
        }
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
    round_s: STARTS.len() as f64 * TRY_S,
    has_pan: false,
    dial: Dial::frame_rate(&[3.0, 4.0, 5.0, 6.0, 8.0, 10.0, 15.0, 30.0], 5.0),
    fault: Side {
        sentence: "The wall should stop him every time, and at 60 FPS it does. \
                   How can he get through it on a slow machine?",
        legend: &[
            "speed starts at 120. in_wall(x) is true from x = 128 up to 140: the wall is 12 px thick.",
            "The blue dot at his toe is x, the only point that is tested. Each arc is one frame's move.",
        ],
        lanes: |fps| {
            let faulty = || update!(faulty, Fault);
            vec![lane(60.0, faulty()), lane(fps, faulty()).on_the_dial()]
        },
    },
    cure: Side {
        sentence: "A long frame's move can go right over a thin wall. Limit dt, \
                   which is slow under 15 FPS, or move in small, fixed ticks.",
        legend: &[
            "TICK is 1/60 s. The accumulator holds the time that has not yet been spent on ticks.",
        ],
        lanes: |fps| {
            vec![
                lane(fps, update!(limited, PartCure)).on_the_dial(),
                lane(fps, update!(ticked, Cure)).on_the_dial(),
            ]
        },
    },
};

fn sum_of(role: Role, before: Pirate, after: Pirate, dt: f64) -> String {
    let (speed, limit_s) = (before.speed, 1.0 / 15.0);
    match role {
        Role::Fault => sum::speed_times_dt(speed, dt),
        Role::PartCure => {
            let (dt_s, max_s) = (sum::seconds(dt), sum::seconds(limit_s));
            format!(
                "{speed} px/s * min({dt_s}, {max_s}) s = {} px",
                sum::px(speed * min(dt, limit_s))
            )
        }
        Role::Cure => {
            let ticks = sum::ticks_in(before.accumulator + dt - after.accumulator, TICK);
            // Once he meets the wall, the frame's other ticks do not move him.
            let moving = sum::ticks_in((after.x - before.x) / SPEED, TICK);
            let runs = match moving < ticks {
                true => format!("{} s, {moving} of {ticks} ticks move", sum::seconds(dt)),
                false => sum::runs_ticks(dt, ticks),
            };
            format!("{runs}: {}", sum::ticks_times_move(moving, TICK))
        }
    }
}

fn lane(fps: f64, Update { run, code }: Update<Pirate>) -> LessonLane {
    let role = code.role;
    let start_at = |x: f64| Pirate { x, speed: SPEED, accumulator: 0.0 };
    let (mut pirate, mut tries) = (start_at(0.0), Tries::default());
    // Only a move that is longer than the wall is thick can miss it.
    let can_miss = !in_wall(run(start_at(WALL - 1e-6), 1.0 / fps).x);
    let lane = LessonLane::new(fps, code, move |frame, scene| {
        let before = pirate;
        pirate = run(pirate, frame.dt);
        if before.speed > 0.0 && pirate.x <= LANE_END_X + 1e-6 {
            scene.sum = sum_of(role, before, pirate, frame.dt);
        }
        if tries.watch(pirate.x, can_miss, frame, scene) {
            pirate = start_at(STARTS[tries.ended % STARTS.len()] * SPEED * frame.dt);
            scene.x = pirate.x;
            scene.sum = format!("dt is {} s. He starts again.", sum::seconds(frame.dt));
            scene.trail.clear();
        }
    });
    match role {
        Role::Fault => lane,
        Role::PartCure => lane.labelled(format!("{fps} FPS, limit")),
        Role::Cure => lane.labelled(format!("{fps} FPS, ticks")),
    }
}

#[derive(Default)]
struct Tries {
    ended: usize,
    got_through: usize,
    began_s: f64,
    speed_px_per_s: f64,
}

impl Tries {
    /// Shows him at `x`, and counts his tries. Returns true when it is time for the next.
    fn watch(&mut self, x: f64, can_miss: bool, frame: LessonFrame, scene: &mut Scene) -> bool {
        if x < WALL {
            self.speed_px_per_s = (x - scene.x) / frame.dt;
        }
        scene.move_to(x.min(LANE_END_X), 0.0);
        scene.walked_s = scene.x / SPEED;
        // His outline stays beyond the wall, so that the fault can be seen between tries too.
        if x >= LANE_END_X {
            scene.outline_x = Some(LANE_END_X);
        }

        let ended = self.ended + usize::from(x >= WALL);
        let got_through = self.got_through + usize::from(x >= WALL_END);
        let rating = match got_through {
            0 if can_miss => Rating::Lucky,
            0 if self.speed_px_per_s < 0.99 * SPEED => Rating::Partly,
            count => Rating::right_if(count == 0),
        };
        if ended > 0 {
            let meaning = format!("tries got through\nat {:.0} px/s", self.speed_px_per_s);
            scene.report(format!("{got_through} of {ended}"), meaning, rating);
        }
        let is_over = x >= WALL && frame.now_s + TOLERANCE_S >= self.began_s + TRY_S;
        if is_over {
            *self = Self { ended, got_through, began_s: frame.now_s, ..*self };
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
        assert_eq!(tries(8.0 * TRY_S, 5.0), ["0 of 8", "4 of 8"]);
        // These come from the screen's two lines, typed into Python.
        for (&fps, through) in LESSON.dial.values.iter().zip([3, 3, 2, 2, 1, 0, 0, 0]) {
            assert_eq!(tries(4.0 * TRY_S, fps)[1], format!("{through} of 4"));
        }
    }

    #[test]
    fn there_is_no_count_before_the_first_try_and_luck_is_not_green() {
        let rating_after = |seconds, fps| {
            let mut lane = (LESSON.fault.lanes)(fps).remove(1);
            lane.run_until(seconds);
            lane.scene.figure.map(|figure| figure.rating)
        };
        assert_eq!(rating_after(0.5, 8.0), None);
        assert_eq!(rating_after(2.0, 8.0), Some(Rating::Lucky));
        assert_eq!(rating_after(2.0, 10.0), Some(Rating::Right));
    }

    #[test]
    fn a_limit_stops_him_at_a_third_of_the_speed_and_ticks_at_full_speed() {
        for (mut lane, speed) in (LESSON.cure.lanes)(5.0).into_iter().zip([40, 120]) {
            lane.run_until(8.0 * TRY_S);
            let figure = lane.scene.figure.unwrap();
            assert_eq!(figure.value, "0 of 8");
            assert!(figure.meaning.ends_with(&format!("at {speed} px/s")), "{}", figure.meaning);
        }
    }
}
