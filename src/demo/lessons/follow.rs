//! Lesson 5: closing a share of a gap in each frame needs dt in a power, and not in a product.

use super::{
    Rating, Role,
    code::{Update, update},
    lane::{LessonLane, at_rates},
    lesson::{Dial, Lesson, Pan, Side, Stage},
    sum,
    variable::{Unit, Variable},
    vocabulary::{lerp, pow},
};
use crate::timing::TOLERANCE_S;

const SOURCE: &str = include_str!("follow.rs");
const ROUND_S: f64 = 4.0;
/// The pirate's shoulder, in pixels from where the parrot starts.
const TARGET: f64 = 340.0;

fn faulty(mut x: f64, _dt: f64) -> f64 {
    x = lerp(x, TARGET, 0.03);
    x
}

fn multiplied(mut x: f64, dt: f64) -> f64 {
    let share = 0.03 * dt * 60.0;
    x = lerp(x, TARGET, share);
    x
}

fn cured(mut x: f64, dt: f64) -> f64 {
    let kept = pow(0.97, dt * 60.0);
    x = lerp(x, TARGET, 1.0 - kept);
    x
}

pub const LESSON: Lesson = Lesson {
    name: "follow",
    title: "Following",
    cure_in_brief: "Keep pow(0.97, dt * 60) of the gap in each frame.",
    stage: Stage::Perch { gap_px: TARGET },
    timeline: None,
    round_s: ROUND_S,
    slide_s: 1.0,
    slowdown: 1.0,
    pan: Pan::Never,
    dial: Dial::frame_rate(&[5.0, 15.0, 20.0, 45.0, 90.0, 120.0, 144.0, 240.0], 120.0),
    fault: Side {
        sentence: "The parrot follows him as a camera would: lerp moves it by a share of the gap \
                   between them. It was tuned at 60 FPS. Why does it come sooner on a faster \
                   machine?",
        lanes: |fps| at_rates(&[10.0, 30.0, 60.0], fps, |fps| lane(fps, update!(faulty, Fault))),
    },
    cure: Side {
        sentence: "Each frame closed 3% of the gap, so more frames closed it sooner. Multiplying \
                   that by dt closes too much in a long frame. Instead, keep 97% of the gap for \
                   each 1/60 s: twice as long keeps 0.97 × 0.97, which pow() works out.",
        lanes: |fps| {
            let mut lanes = at_rates(&[10.0, 60.0], fps, |fps| lane(fps, update!(cured, Cure)));
            lanes.insert(0, lane(10.0, update!(multiplied, PartCure)).labelled("10 FPS, partial"));
            lanes
        },
    },
};

fn lane(fps: f64, Update { run, code }: Update<f64>) -> LessonLane {
    let role = code.role;
    LessonLane::new(fps, code).run(ROUND_S, |frame| {
        let (last_x, gap_px) = (frame.x, TARGET - frame.x);
        frame.x = run(last_x, frame.dt);
        let share = (frame.x - last_x) / gap_px;
        let (percent, moved_px) = (100.0 * share, sum::px(frame.x - last_x));
        frame.sum = format!("this frame closed {percent:.2}% of {gap_px:.1} px = {moved_px} px");
        frame.variables = vec![
            Unit::Pixels.of("x", frame.x, "where the parrot is"),
            Unit::Pixels.of("TARGET", TARGET, "where his shoulder is"),
        ];
        if role == Role::Cure {
            let kept =
                Unit::None.of("kept", 1.0 - share, "the share of the gap that this frame leaves");
            frame.variables.extend([Variable::dt(frame.dt), kept]);
        }
        if frame.outline_x.is_none() && frame.start_s >= 1.0 - TOLERANCE_S {
            frame.outline_x = Some(frame.x);
            let left = 1.0 - frame.x / TARGET;
            let rating = match role {
                Role::PartCure => Rating::Partly,
                _ => Rating::right_if((left - pow(0.97, 60.0)).abs() < 1e-3),
            };
            frame.report(format!("{:.1}%", 100.0 * left), "of the gap is left\nafter 1 s", rating);
        }
    })
}

#[cfg(test)]
mod tests {
    use super::{super::lane::figures_after, *};

    #[test]
    fn more_frames_bring_the_parrot_sooner() {
        let left = |fps| figures_after(2.0, (LESSON.fault.lanes)(fps));
        assert_eq!(left(120.0), ["73.7%", "40.1%", "16.1%", "2.6%"]);
        assert_eq!(left(144.0)[3], "1.2%");
    }

    #[test]
    fn a_product_is_nearly_right_and_with_the_power_all_parrots_fly_alike() {
        for &fps in LESSON.dial.values {
            let left = figures_after(2.0, (LESSON.cure.lanes)(fps));
            assert_eq!(left, ["13.7%", "16.1%", "16.1%", "16.1%"]);
        }
    }
}
