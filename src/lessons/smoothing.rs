//! Lesson 8: a clock that is misread shakes whatever moves by it, unless its times are smoothed.

use super::{
    Scene,
    lane::{Actor, Frame, Lane, Update, shown},
    lesson::{Lesson, Side, Stage},
};
use crate::{
    timing::{Method, Options, Stepper},
    trace::{FaultyClock, Trouble},
    walk::SPEED_PX_PER_S as SPEED,
};

const SOURCE: &str = include_str!("smoothing.rs");
const FPS: f64 = 15.0;
const NOISE_MS: f64 = 25.0;
/// A frame's error is about 2 px, which the back of a room would not see.
const MAGNIFICATION: f64 = 3.0;
/// The game has run this long before the lesson looks at it.
const WARM_UP_FRAMES: u32 = 300;

fn faulty(pirate: &mut Pirate, _: Frame) {
    pirate.x += SPEED * pirate.dt;
}

fn blended(pirate: &mut Pirate, _: Frame) {
    pirate.x += SPEED * pirate.blended.advance(pirate.dt).step_s;
}

fn steady(pirate: &mut Pirate, _: Frame) {
    pirate.x += SPEED * pirate.steady.advance(pirate.dt).step_s;
}

pub const LESSON: Lesson = Lesson {
    name: "smoothing",
    title: "A noisy clock",
    stage: Stage::Stretch,
    round_s: 3.25,
    fault: Side {
        sentence: "The clock is misread, so he shakes (drawn 3 times as big).",
        lanes: || {
            vec![
                lane("exact clock", 0.0, shown!(faulty)),
                lane("noisy clock", NOISE_MS, shown!(faulty)),
            ]
        },
    },
    cure: Side {
        sentence: "Smooth the frame time before he moves by it.",
        lanes: || {
            vec![
                lane("not smoothed", NOISE_MS, shown!(faulty)),
                lane("blended", NOISE_MS, shown!(blended)),
                lane("steady", NOISE_MS, shown!(steady)),
            ]
        },
    },
};

fn lane(label: &str, noise_ms: f64, update: Update<Pirate>) -> Lane {
    let stepper = |method| Stepper::new(method, Options::default());
    let mut pirate = Pirate {
        clock: FaultyClock::new(1),
        noise: Trouble { clock_noise_ms: Some(noise_ms), ..Trouble::default() },
        blended: stepper(Method::Blended),
        steady: stepper(Method::Steady),
        true_s: 0.0,
        reading_s: 0.0,
        dt: 0.0,
        x: 0.0,
        last_x: 0.0,
        shake_px: 0.0,
    };
    for _ in 0..WARM_UP_FRAMES {
        pirate.read_clock();
        pirate.blended.advance(pirate.dt);
        pirate.steady.advance(pirate.dt);
    }
    Lane::new(FPS, pirate, update).labelled(label)
}

struct Pirate {
    clock: FaultyClock,
    noise: Trouble,
    blended: Stepper,
    steady: Stepper,
    true_s: f64,
    reading_s: f64,
    /// The frame's time by that clock.
    dt: f64,
    x: f64,
    last_x: f64,
    /// All the frames' errors, added up.
    shake_px: f64,
}

impl Pirate {
    fn read_clock(&mut self) {
        self.true_s += 1.0 / FPS;
        let reading_s = self.clock.read_s(self.true_s, &self.noise);
        self.dt = reading_s - self.reading_s;
        self.reading_s = reading_s;
    }
}

impl Actor for Pirate {
    fn prepare(&mut self, _: Frame) {
        self.last_x = self.x;
        self.read_clock();
    }

    fn show(&mut self, frame: Frame, scene: &mut Scene) {
        let (true_x, step_px) = (SPEED * frame.now_s, self.x - self.last_x);
        let error_px = step_px - SPEED * frame.dt;
        // The bars stand evenly, so that only their heights differ.
        scene.x = true_x - SPEED * frame.dt;
        scene.move_to(true_x, 2.0 * step_px);
        scene.x += MAGNIFICATION * error_px;
        scene.walked_s = frame.now_s;

        self.shake_px += error_px.abs();
        let shake_ms = 1e3 * self.shake_px / SPEED / (frame.now_s * FPS);
        scene.report(format!("{shake_ms:.1} ms"), "of shake a frame", shake_ms < 2.0);
    }
}

#[cfg(test)]
mod tests {
    use super::{super::lane::figures_after, *};

    fn shakes_ms(side: Side) -> Vec<f64> {
        let figures = figures_after(LESSON.round_s, (side.lanes)());
        figures.iter().map(|figure| figure.trim_end_matches(" ms").parse().unwrap()).collect()
    }

    #[test]
    fn only_the_noisy_clock_shakes() {
        let shakes_ms = shakes_ms(LESSON.fault);
        assert!(shakes_ms[0] == 0.0 && shakes_ms[1] > NOISE_MS / 2.0, "{shakes_ms:?}");
    }

    #[test]
    fn blended_halves_it_and_steady_all_but_removes_it() {
        let [raw, blended, steady] = shakes_ms(LESSON.cure)[..] else { panic!("three lanes") };
        assert!(
            (0.45..0.55).contains(&(blended / raw)) && steady < raw / 20.0,
            "{raw} {blended} {steady}"
        );
    }
}
