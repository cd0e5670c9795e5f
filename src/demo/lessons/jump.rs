//! Lesson 4: multiplying by dt is not enough for gravity, because its sums depend on the step.

use super::{
    Rating, Role,
    code::{Update, update},
    lane::{LessonLane, at_rates},
    lesson::{Dial, Lesson, Pan, Side, Stage},
    sum,
    variable::{Unit, Variable},
    vocabulary::{HEAD_START_S, TICK},
};
use crate::output::counted;

const SOURCE: &str = include_str!("jump.rs");
const ROUND_S: f64 = 2.0;
const LAUNCH_PX_PER_S: f64 = 600.0;
/// Gravity slows his rise by this many pixels a second, each second.
const GRAVITY: f64 = 1200.0;
const FORWARD_PX_PER_S: f64 = 100.0;
/// What the designer saw, at 60 FPS.
const MEANT_PEAK_PX: f64 = 155.0;

#[derive(Clone, Copy)]
struct Pirate {
    y: f64,
    speed_y: f64,
    accumulator: f64,
}

fn faulty(Pirate { mut y, mut speed_y, accumulator }: Pirate, dt: f64) -> Pirate {
    y += speed_y * dt;
    speed_y -= GRAVITY * dt;
    Pirate { y, speed_y, accumulator }
}

fn cured(Pirate { mut y, mut speed_y, mut accumulator }: Pirate, dt: f64) -> Pirate {
    accumulator += dt;
    while accumulator >= TICK {
        y += speed_y * TICK;
        speed_y -= GRAVITY * TICK;
        accumulator -= TICK;
    }
    Pirate { y, speed_y, accumulator }
}

pub const LESSON: Lesson = Lesson {
    name: "jump",
    title: "Jump height",
    cure_in_brief: "Run the physics in fixed ticks.",
    stage: Stage::Arcs { meant_px: MEANT_PEAK_PX },
    timeline: None,
    round_s: ROUND_S,
    slide_s: 0.8,
    slowdown: 1.0,
    pan: Pan::Never,
    // At each of these rates a frame falls exactly on the cured jump's peak, so the full height is
    // drawn.
    dial: Dial::frame_rate(&[12.0, 20.0, 25.0, 30.0, 50.0, 120.0, 144.0, 240.0], 120.0),
    fault: Side {
        sentence: "The jump was tuned at 60 FPS to reach the grey line, 155 px up, and both \
                   lines of code use dt. Why does he jump higher on a slower machine? Each dot \
                   is one frame.",
        lanes: |fps| lanes(fps, update!(faulty, Fault)),
    },
    cure: Side {
        sentence: "He rose for a whole frame before gravity slowed him, so long frames rose \
                   further. Run the physics in equal ticks, as many as fit in each frame. Every \
                   machine then does the same sums, and jumps as high.",
        lanes: |fps| lanes(fps, update!(cured, Cure)),
    },
};

/// Adds up the move of each tick between `before` and `after`, by running the ticks one at a time.
fn sum_of_ticks(before: Pirate, after: Pirate) -> String {
    let (mut pirate, mut moves_px) = (Pirate { accumulator: HEAD_START_S, ..before }, Vec::new());
    while pirate.speed_y > after.speed_y {
        let last_y = pirate.y;
        pirate = cured(pirate, TICK);
        moves_px.push(sum::px(pirate.y - last_y).to_string());
    }
    let (ticks, total_px) = (counted(moves_px.len(), "tick"), sum::px(after.y - before.y));
    if moves_px.len() < 2 {
        return format!("{ticks}: {total_px} px");
    }
    // A sign stays with its number, so that no line ends between them.
    format!(
        "{ticks} move him:\n{} =\u{a0}{total_px}\u{a0}px",
        moves_px.join(" +").replace("+-", "-")
    )
}

fn lanes(dialled_fps: f64, Update { run, code }: Update<Pirate>) -> Vec<LessonLane> {
    at_rates(&[10.0, 60.0], dialled_fps, |fps| {
        let mut pirate = Pirate { y: 0.0, speed_y: LAUNCH_PX_PER_S, accumulator: HEAD_START_S };
        let mut peak_px = 0.0;
        LessonLane::new(fps, code.clone()).run(ROUND_S, |frame| {
            let has_landed = pirate.y < 1e-6 && pirate.speed_y < 0.0;
            if has_landed {
                return;
            }
            let before = pirate;
            pirate = run(pirate, frame.dt);
            frame.height_px = pirate.y.max(0.0);
            frame.x = FORWARD_PX_PER_S * frame.start_s;
            peak_px = pirate.y.max(peak_px);
            if pirate.y < peak_px {
                let is_right = (peak_px - MEANT_PEAK_PX).abs() < 0.05;
                frame.report(format!("{peak_px:.1} px"), "high", Rating::right_if(is_right));
            }
            // The move that would take him under the ground is not made in full.
            if pirate.y < -1e-6 {
                return;
            }
            frame.variables = vec![
                Variable::dt(frame.dt),
                Unit::Pixels.of("y", pirate.y, ""),
                Unit::PixelsPerSecondSquared.of("GRAVITY", GRAVITY, ""),
                Unit::PixelsPerSecond.of(
                    "speed_y",
                    pirate.speed_y,
                    "his upward speed, once gravity has acted",
                ),
            ];
            if code.role == Role::Cure {
                let accumulator = Variable::accumulator(pirate.accumulator);
                frame.variables.extend([Variable::tick(TICK), accumulator]);
                frame.sum = sum_of_ticks(before, pirate);
            } else {
                frame.sum = sum::speed_times_dt(before.speed_y, frame.dt).replace(" =", "\n=");
            }
        })
    })
}

#[cfg(test)]
mod tests {
    use super::{super::lane::figures_after, *};

    #[test]
    fn longer_frames_jump_higher() {
        let peaks = |fps| figures_after(1.5, (LESSON.fault.lanes)(fps));
        assert_eq!(peaks(120.0), ["180.0 px", "155.0 px", "152.5 px"]);
        assert_eq!(peaks(20.0)[2], "165.0 px");
    }

    #[test]
    fn in_ticks_all_jump_alike() {
        for &fps in LESSON.dial.values {
            assert_eq!(figures_after(1.5, (LESSON.cure.lanes)(fps)), ["155.0 px"; 3]);
        }
    }
}
