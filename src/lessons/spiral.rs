//! Lesson 7: if a tick takes longer to run than the time it covers, catching up never ends.

use super::{
    Scene,
    lane::{Actor, Frame, Lane, Update, shown},
    lesson::{Lesson, Side, Stage},
};
use crate::walk::{LAP_PX, SPEED_PX_PER_S};

const SOURCE: &str = include_str!("spiral.rs");

fn faulty(game: &mut Game, frame: Frame) {
    for _ in 0..frame.ticks {
        game.tick();
    }
}

fn cured(game: &mut Game, frame: Frame) {
    for _ in 0..frame.ticks.min(4) {
        game.tick();
    }
}

pub const LESSON: Lesson = Lesson {
    name: "spiral",
    title: "The spiral of death",
    stage: Stage::LapWithBars,
    round_s: 8.0,
    fault: Side {
        sentence: "A 16.7 ms tick costs 20 ms, so each frame owes more ticks.",
        lanes: || lanes(shown!(faulty)),
    },
    cure: Side {
        sentence: "Run at most 4 ticks a frame: slower, but alive.",
        lanes: || lanes(shown!(cured)),
    },
};

fn lanes(update: Update<Game>) -> Vec<Lane> {
    let lane = |cost_ms: f64| {
        let game = Game { tick_cost_s: cost_ms / 1e3, x: 0.0, ticks: 0 };
        Lane::new(60.0, game, update).labelled(&format!("{cost_ms} ms a tick"))
    };
    [10.0, 20.0].map(lane).into()
}

struct Game {
    tick_cost_s: f64,
    x: f64,
    /// In this frame.
    ticks: u32,
}

impl Game {
    fn tick(&mut self) {
        self.x += 2.0;
        self.ticks += 1;
    }
}

impl Actor for Game {
    fn prepare(&mut self, _: Frame) {
        self.ticks = 0;
    }

    fn show(&mut self, frame: Frame, scene: &mut Scene) {
        // The work of these ticks is what makes the next frame long.
        scene.work_s = f64::from(self.ticks) * self.tick_cost_s;
        scene.move_to(self.x.min(LAP_PX), f64::from(self.ticks));
        scene.walked_s = scene.x / SPEED_PX_PER_S;
        let fps = 1.0 / frame.dt;
        scene.report(format!("{fps:.1} FPS"), format!("ticks a frame: {}", self.ticks), fps > 12.0);
    }
}

#[cfg(test)]
mod tests {
    use super::{super::lane::figures_after, *};

    #[test]
    fn with_no_limit_the_frame_rate_falls_and_falls() {
        let fps = [1.0, 4.0, 8.0].map(|seconds| {
            let figures = figures_after(seconds, (LESSON.fault.lanes)());
            assert_eq!(figures[0], "60.0 FPS");
            figures[1].trim_end_matches(" FPS").parse::<f64>().unwrap()
        });
        assert!(fps[0] > 2.0 * fps[1] && fps[1] > 1.5 * fps[2] && fps[2] < 1.0, "{fps:?}");
    }

    #[test]
    fn with_a_limit_it_settles_at_four_ticks_a_frame() {
        for seconds in [2.0, 8.0] {
            assert_eq!(figures_after(seconds, (LESSON.cure.lanes)()), ["60.0 FPS", "12.5 FPS"]);
        }
    }
}
