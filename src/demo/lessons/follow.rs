//! Lesson 5: closing a share of a gap in each frame needs dt in a power, and not in a product.

use super::{
    Rating, Role,
    code::{Update, update},
    lane::{LessonLane, at_rates},
    lesson::{Dial, Lesson, Side, Stage},
    sum,
    vocabulary::{lerp, pow},
};
use crate::timing::TOLERANCE_S;

const SOURCE: &str = include_str!("follow.rs");
/// The pirate's shoulder, in pixels from where the parrot starts.
const TARGET: f64 = 340.0;

fn faulty(mut x: f64, _dt: f64) -> f64 {
    x = lerp(x, TARGET, 0.03);
    x
}

fn cured(mut x: f64, dt: f64) -> f64 {
    x = lerp(x, TARGET, 1.0 - pow(0.97, dt * 60.0));
    x
}

pub const LESSON: Lesson = Lesson {
    name: "follow",
    title: "Following",
    cure_in_brief: "Put dt in the power: pow(0.97, dt * 60).",
    stage: Stage::Perch { gap_px: TARGET },
    round_s: 4.0,
    has_pan: false,
    dial: Dial::frame_rate(&[5.0, 15.0, 20.0, 45.0, 90.0, 120.0, 144.0, 240.0], 120.0),
    fault: Side {
        sentence: "The parrot flies to him as a camera would, and was tuned at \
                   60 FPS. Why does it come sooner on a faster machine?",
        legend: &["lerp(a, b, share) is the point that lies that share of the way from a to b."],
        lanes: |fps| lanes(fps, update!(faulty, Fault)),
    },
    cure: Side {
        sentence: "Each frame flew 3% of the way, so more frames flew further. \
                   Let each 1/60 s leave 97%, and work out what dt leaves.",
        legend: &["dt * 60 counts the sixtieths of a second in this frame. Two leave 0.97 × 0.97."],
        lanes: |fps| lanes(fps, update!(cured, Cure)),
    },
};

fn lanes(dialled_fps: f64, Update { run, code }: Update<f64>) -> Vec<LessonLane> {
    at_rates(&[10.0, 30.0, 60.0], dialled_fps, |fps| {
        let uses_dt = code.role == Role::Cure;
        LessonLane::new(fps, code.clone(), move |frame, scene| {
            let (dt_s, gap_px) = (sum::seconds(frame.dt), TARGET - scene.x);
            let (words, share) = match uses_dt {
                true => (format!("(1 - pow(0.97, {dt_s} * 60))"), 1.0 - pow(0.97, frame.dt * 60.0)),
                false => (format!("dt {dt_s} s: 0.03"), 0.03),
            };
            scene.sum = format!("{words} * {gap_px:.1} px = {} px", sum::px(share * gap_px));
            scene.move_to(run(scene.x, frame.dt), 0.0);
            if scene.outline_x.is_none() && frame.now_s >= 1.0 - TOLERANCE_S {
                scene.outline_x = Some(scene.x);
                let left = 1.0 - scene.x / TARGET;
                let is_as_at_60_fps = (left - pow(0.97, 60.0)).abs() < 1e-3;
                scene.report(
                    format!("{:.1}%", 100.0 * left),
                    "to go after 1 s",
                    Rating::right_if(is_as_at_60_fps),
                );
            }
        })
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
    fn with_the_power_all_parrots_fly_alike() {
        for &fps in LESSON.dial.values {
            assert_eq!(figures_after(2.0, (LESSON.cure.lanes)(fps)), ["16.1%"; 4]);
        }
    }
}
