//! Lesson 4: scaling by time is not enough for physics, because its sums depend on the step.

use super::{
    Scene,
    lane::{Actor, Frame, Lane, TICK_S, Update, shown},
    lesson::{Lesson, Side, Stage},
};

const SOURCE: &str = include_str!("jump.rs");
const LAUNCH_PX_PER_S: f64 = 600.0;
const GRAVITY_PX_PER_S2: f64 = 1200.0;
const FORWARD_PX_PER_S: f64 = 110.0;
/// What the designer saw, at 60 FPS.
const MEANT_PEAK_PX: f64 = 155.0;

fn faulty(pirate: &mut Pirate, frame: Frame) {
    pirate.fly_for(frame.dt);
}

fn cured(pirate: &mut Pirate, frame: Frame) {
    for _ in 0..frame.ticks {
        pirate.fly_for(TICK_S);
    }
}

pub const LESSON: Lesson = Lesson {
    name: "jump",
    title: "Jump height",
    stage: Stage::Arcs,
    round_s: 2.0,
    fault: Side {
        sentence: "It is scaled by time, yet longer frames jump higher.",
        lanes: || lanes(shown!(faulty)),
    },
    cure: Side {
        sentence: "In fixed ticks, every machine does the very same sums.",
        lanes: || lanes(shown!(cured)),
    },
};

fn lanes(update: Update<Pirate>) -> Vec<Lane> {
    let pirate = Pirate { x: 0.0, height_px: 0.0, rise_px_per_s: LAUNCH_PX_PER_S, peak_px: 0.0 };
    [10.0, 30.0, 120.0].map(|fps| Lane::new(fps, pirate, update)).into()
}

#[derive(Clone, Copy)]
struct Pirate {
    x: f64,
    height_px: f64,
    rise_px_per_s: f64,
    peak_px: f64,
}

impl Pirate {
    /// Euler's method: he rises for the whole step at the speed that he had at its start.
    fn fly_for(&mut self, dt: f64) {
        let has_landed = self.height_px < 1e-6 && self.rise_px_per_s < 0.0;
        if !has_landed {
            self.x += FORWARD_PX_PER_S * dt;
            self.height_px += self.rise_px_per_s * dt;
            self.rise_px_per_s -= GRAVITY_PX_PER_S2 * dt;
        }
    }
}

impl Actor for Pirate {
    fn show(&mut self, _: Frame, scene: &mut Scene) {
        scene.height_px = self.height_px.max(0.0);
        scene.move_to(self.x, scene.height_px);
        self.peak_px = self.peak_px.max(self.height_px);
        if self.height_px < self.peak_px {
            let is_right = (self.peak_px - MEANT_PEAK_PX).abs() < 0.05;
            scene.report(format!("{:.1} px", self.peak_px), "high", is_right);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{super::lane::figures_after, *};

    #[test]
    fn longer_frames_jump_higher() {
        assert_eq!(
            figures_after(1.5, (LESSON.fault.lanes)()),
            ["180.0 px", "160.0 px", "152.5 px"]
        );
    }

    #[test]
    fn in_fixed_ticks_all_jump_alike() {
        assert_eq!(figures_after(1.5, (LESSON.cure.lanes)()), ["155.0 px"; 3]);
    }
}
