//! Lesson 4: multiplying by dt is not enough for gravity, because its sums depend on the step.

use super::{
    Rating, Role,
    code::{Update, update},
    lane::{LessonLane, at_rates},
    lesson::{Dial, Lesson, Side, Stage},
    sum,
    vocabulary::TICK,
};

const SOURCE: &str = include_str!("jump.rs");
const LAUNCH_PX_PER_S: f64 = 600.0;
/// Gravity slows his rise by this many pixels a second, each second.
const GRAVITY: f64 = 1200.0;
const FORWARD_PX_PER_S: f64 = 110.0;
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
    stage: Stage::Arcs,
    round_s: 2.0,
    has_pan: false,
    // At each of these rates a frame falls exactly on the cured jump's peak, so the full height is
    // drawn.
    dial: Dial::frame_rate(&[12.0, 20.0, 25.0, 30.0, 50.0, 120.0, 144.0, 240.0], 120.0),
    fault: Side {
        sentence: "The jump was tuned to 155 px at 60 FPS, and both lines use dt. \
                   Why does he jump higher on a slower machine?",
        legend: &["y is his height. speed_y starts at 600 pixels a second, and GRAVITY is 1200."],
        lanes: |fps| lanes(fps, update!(faulty, Fault)),
    },
    cure: Side {
        sentence: "Gravity acted only after the move, so long frames rose more. \
                   In ticks, every machine does the same sums, and jumps as high.",
        legend: &["TICK is 1/60 s. A long frame runs several ticks, and a short one may run none."],
        lanes: |fps| lanes(fps, update!(cured, Cure)),
    },
};

/// The sum takes two lines, since these lanes are narrow.
fn sum_of(has_ticks: bool, before: Pirate, after: Pirate, dt: f64) -> String {
    if !has_ticks {
        return sum::speed_times_dt(before.speed_y, dt).replace(" =", "\n=");
    }
    let ticks = sum::ticks_in(before.accumulator + dt - after.accumulator, TICK);
    // Each tick is slower than the last by the same amount, so their mean is the middle one's.
    let mean_px = (before.speed_y - GRAVITY * TICK * (ticks - 1.0).max(0.0) / 2.0) * TICK;
    let (runs, total_px) = (sum::runs_ticks(dt, ticks), sum::px(ticks * mean_px));
    format!("{runs}:\n{ticks} * {} px = {total_px} px", sum::px(mean_px))
}

fn lanes(dialled_fps: f64, Update { run, code }: Update<Pirate>) -> Vec<LessonLane> {
    at_rates(&[10.0, 60.0], dialled_fps, |fps| {
        let mut pirate = Pirate { y: 0.0, speed_y: LAUNCH_PX_PER_S, accumulator: 0.0 };
        let (mut peak_px, has_ticks) = (0.0, code.role == Role::Cure);
        LessonLane::new(fps, code.clone(), move |frame, scene| {
            let has_landed = pirate.y < 1e-6 && pirate.speed_y < 0.0;
            if has_landed {
                return;
            }
            let before = pirate;
            pirate = run(pirate, frame.dt);
            // The move that would take him under the ground is not made in full.
            if pirate.y >= -1e-6 {
                scene.sum = sum_of(has_ticks, before, pirate, frame.dt);
            }
            scene.height_px = pirate.y.max(0.0);
            scene.move_to(FORWARD_PX_PER_S * frame.now_s, scene.height_px);
            peak_px = pirate.y.max(peak_px);
            if pirate.y < peak_px {
                let is_right = (peak_px - MEANT_PEAK_PX).abs() < 0.05;
                scene.report(format!("{peak_px:.1} px"), "high", Rating::right_if(is_right));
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
