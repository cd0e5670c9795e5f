//! Lesson 5: a share taken each frame must be scaled by a power, not by a product.

use super::{
    Scene,
    lane::{Actor, Frame, Lane, Update, shown},
    lesson::{Lesson, Side, Stage},
};
use crate::timing::TOLERANCE_S;

const SOURCE: &str = include_str!("follow.rs");
const FIRST_GAP_PX: f64 = 340.0;

fn faulty(parrot: &mut Parrot, _: Frame) {
    parrot.gap *= 0.97;
}

fn cured(parrot: &mut Parrot, frame: Frame) {
    parrot.gap *= 0.97_f64.powf(frame.factor);
}

pub const LESSON: Lesson = Lesson {
    name: "follow",
    title: "Following",
    stage: Stage::Perch { gap_px: FIRST_GAP_PX },
    round_s: 4.0,
    fault: Side {
        sentence: "The parrot closes 3% of the gap in every frame.",
        lanes: || lanes(shown!(faulty)),
    },
    cure: Side {
        sentence: "Raise the share that is left to the power of the factor.",
        lanes: || lanes(shown!(cured)),
    },
};

fn lanes(update: Update<Parrot>) -> Vec<Lane> {
    [10.0, 30.0, 120.0].map(|fps| Lane::new(fps, Parrot { gap: FIRST_GAP_PX }, update)).into()
}

struct Parrot {
    /// To the pirate's shoulder, in pixels.
    gap: f64,
}

impl Actor for Parrot {
    fn show(&mut self, frame: Frame, scene: &mut Scene) {
        scene.move_to(FIRST_GAP_PX - self.gap, 0.0);
        if scene.outline_x.is_none() && frame.now_s >= 1.0 - TOLERANCE_S {
            scene.outline_x = Some(scene.x);
            let left = self.gap / FIRST_GAP_PX;
            let is_as_at_60_fps = (left - 0.97_f64.powi(60)).abs() < 1e-3;
            scene.report(format!("{:.1}%", 100.0 * left), "left after 1 s", is_as_at_60_fps);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{super::lane::figures_after, *};

    #[test]
    fn more_frames_bring_the_parrot_sooner() {
        assert_eq!(figures_after(2.0, (LESSON.fault.lanes)()), ["73.7%", "40.1%", "2.6%"]);
    }

    #[test]
    fn with_the_power_all_parrots_fly_alike() {
        assert_eq!(figures_after(2.0, (LESSON.cure.lanes)()), ["16.1%"; 3]);
    }
}
