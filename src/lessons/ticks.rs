//! Lesson 6: logic that ticks more slowly than the frames judders, unless it is interpolated.

use super::{
    Scene,
    lane::{Actor, Frame, Lane, Update, shown},
    lesson::{Lesson, Side, Stage},
};
use crate::{
    timing::{Method, Options, Stepper},
    walk::SPEED_PX_PER_S,
};

const SOURCE: &str = include_str!("ticks.rs");

fn faulty(pirate: &mut Pirate, _: Frame) {
    pirate.drawn_x = pirate.x;
}

fn cured(pirate: &mut Pirate, _: Frame) {
    pirate.drawn_x = mix(pirate.last_x, pirate.x, pirate.alpha);
}

fn mix(from: f64, to: f64, share: f64) -> f64 {
    from + (to - from) * share
}

pub const LESSON: Lesson = Lesson {
    name: "ticks",
    title: "Slow ticks",
    stage: Stage::Stretch,
    round_s: 3.25,
    fault: Side {
        sentence: "At 60 FPS, 8 ticks of logic a second move him in jerks.",
        lanes: || lanes(shown!(faulty)),
    },
    cure: Side {
        sentence: "Draw between the last two ticks. The outline is the logic.",
        lanes: || lanes(shown!(cured)),
    },
};

fn lanes(update: Update<Pirate>) -> Vec<Lane> {
    let lane = |tick_rate_hz| {
        let ticker = Stepper::new(Method::Fixed, Options { tick_rate_hz, ..Options::default() });
        let pirate =
            Pirate { ticker, last_x: 0.0, x: 0.0, alpha: 0.0, drawn_x: 0.0, longest_px: 0.0 };
        Lane::new(60.0, pirate, update).labelled(&format!("{tick_rate_hz} ticks/s"))
    };
    [60.0, 8.0].map(lane).into()
}

struct Pirate {
    ticker: Stepper,
    /// Where the logic had him at the tick before last, and at the last.
    last_x: f64,
    x: f64,
    /// How far the clock is from the last tick to the next, from 0 to 1.
    alpha: f64,
    drawn_x: f64,
    longest_px: f64,
}

impl Actor for Pirate {
    fn prepare(&mut self, frame: Frame) {
        let advance = self.ticker.advance(frame.dt);
        for _ in 0..advance.count {
            self.last_x = self.x;
            self.x += SPEED_PX_PER_S * advance.step_s;
        }
        self.alpha = advance.interpolation;
    }

    fn show(&mut self, frame: Frame, scene: &mut Scene) {
        let moved_px = self.drawn_x - scene.x;
        scene.move_to(self.drawn_x, 3.0 * moved_px);
        scene.walked_s = self.drawn_x / SPEED_PX_PER_S;
        scene.outline_x = (self.x != self.drawn_x).then_some(self.x);
        self.longest_px = self.longest_px.max(moved_px);
        if self.longest_px > 0.0 {
            let is_even = self.longest_px < 1.01 * SPEED_PX_PER_S * frame.dt;
            scene.report(format!("{:.0} px", self.longest_px), "at a time", is_even);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{super::lane::figures_after, *};

    #[test]
    fn drawn_as_they_are_slow_ticks_jump() {
        assert_eq!(figures_after(3.0, (LESSON.fault.lanes)()), ["2 px", "15 px"]);
    }

    #[test]
    fn interpolated_they_move_as_evenly_as_fast_ones() {
        assert_eq!(figures_after(3.0, (LESSON.cure.lanes)()), ["2 px"; 2]);
    }
}
