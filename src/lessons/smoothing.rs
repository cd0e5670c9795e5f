//! Lesson 8: a clock that is misread shakes whatever moves by it, unless its times are smoothed.

use super::{
    code::{Update, update},
    lane::Lane,
    lesson::{Dial, Lesson, Side, Stage},
    vocabulary::SPEED,
};
use crate::{
    timing::{Method, Options, Stepper},
    trace::{FaultyClock, Trouble},
};

const SOURCE: &str = include_str!("smoothing.rs");
const FPS: f64 = 15.0;
/// A frame's error is about 2 px, which the back of a room would not see.
const MAGNIFICATION: f64 = 3.0;
/// The game has run this long before the lesson looks at it.
const WARM_UP_FRAMES: u32 = 300;

#[derive(Clone, Copy, Default)]
struct Pirate {
    x: f64,
    mean_dt: f64,
    smoothed_dt: f64,
}

fn exact(pirate @ Pirate { mut x, .. }: Pirate, dt: f64) -> Pirate {
    x += SPEED * dt;
    Pirate { x, ..pirate }
}

fn faulty(pirate @ Pirate { mut x, .. }: Pirate, noisy_dt: f64) -> Pirate {
    x += SPEED * noisy_dt;
    Pirate { x, ..pirate }
}

fn blended(pirate @ Pirate { mut x, mean_dt, .. }: Pirate, noisy_dt: f64) -> Pirate {
    x += SPEED * (noisy_dt + mean_dt) / 2.0;
    Pirate { x, ..pirate }
}

fn steady(pirate @ Pirate { mut x, smoothed_dt, .. }: Pirate, _noisy_dt: f64) -> Pirate {
    x += SPEED * smoothed_dt;
    Pirate { x, ..pirate }
}

pub const LESSON: Lesson = Lesson {
    name: "smoothing",
    title: "A noisy clock",
    stage: Stage::Stretch,
    round_s: 3.25,
    dial: Dial { name: "noise", values: &[5.0, 10.0, 15.0, 20.0, 25.0, 30.0], usual: 25.0 },
    fault: Side {
        sentence: "The frames are even, but the clock is read a little early or late. So dt is \
                   wrong each time, and he shakes.",
        legend: "Each bar shows how far he moved in one frame. His shake is drawn 3 times as big.",
        lanes: |noise_ms| {
            vec![
                lane("exact clock", 0.0, update!(exact, Cure)),
                lane("noisy clock", noise_ms, update!(faulty, Fault)).on_the_dial(),
            ]
        },
    },
    cure: Side {
        sentence: "Smooth dt before he moves by it. Blending it with its mean halves the shake. \
                   The steady method nearly removes it.",
        legend: "mean_dt is the mean of the last 60. smoothed_dt comes from walkby's steady \
                 method.",
        lanes: |noise_ms| {
            vec![
                lane("not smoothed", noise_ms, update!(faulty, Fault)).on_the_dial(),
                lane("blended", noise_ms, update!(blended, PartCure)).on_the_dial(),
                lane("steady", noise_ms, update!(steady, Cure)).on_the_dial(),
            ]
        },
    },
};

/// Each call reads the clock, and returns the frame's time as read, as a mean and as smoothed.
fn noisy_clock(noise_ms: f64) -> impl FnMut() -> [f64; 3] {
    let noise = Trouble { clock_noise_ms: Some(noise_ms), ..Trouble::default() };
    let methods = [Method::Variable, Method::Average, Method::Steady];
    let mut steppers = methods.map(|method| Stepper::new(method, Options::default()));
    let (mut clock, mut true_s, mut reading_s) = (FaultyClock::new(1), 0.0, 0.0);
    move || {
        true_s += 1.0 / FPS;
        let last_reading_s = std::mem::replace(&mut reading_s, clock.read_s(true_s, &noise));
        steppers.each_mut().map(|stepper| stepper.advance(reading_s - last_reading_s).step_s)
    }
}

fn lane(label: &str, noise_ms: f64, Update { run, code }: Update<Pirate>) -> Lane {
    let (mut read_clock, mut x, mut shake_px) = (noisy_clock(noise_ms), 0.0, 0.0);
    (0..WARM_UP_FRAMES).for_each(|_| _ = read_clock());
    let lane = Lane::new(FPS, code, move |frame, scene| {
        let [noisy_dt, mean_dt, smoothed_dt] = read_clock();
        let moved_px = run(Pirate { x, mean_dt, smoothed_dt }, noisy_dt).x - x;
        x += moved_px;
        let (true_x, error_px) = (SPEED * frame.now_s, moved_px - SPEED * frame.dt);
        // The bars stand evenly, so that only their heights differ.
        scene.x = true_x - SPEED * frame.dt;
        scene.move_to(true_x, 1.5 * moved_px);
        scene.x += MAGNIFICATION * error_px;
        scene.walked_s = frame.now_s;

        shake_px += error_px.abs();
        let shake_ms = 1e3 * shake_px / SPEED / (frame.now_s * FPS);
        let meaning = format!("of shake, from\n±{noise_ms} ms of noise");
        scene.report(format!("{shake_ms:.1} ms"), meaning, shake_ms < 2.0);
    });
    lane.labelled(label)
}

#[cfg(test)]
mod tests {
    use super::{super::lane::figures_after, *};

    fn shakes_ms(side: Side, noise_ms: f64) -> Vec<f64> {
        let figures = figures_after(LESSON.round_s, (side.lanes)(noise_ms));
        figures.iter().map(|figure| figure.trim_end_matches(" ms").parse().unwrap()).collect()
    }

    #[test]
    fn only_the_noisy_clock_shakes_and_by_about_two_thirds_of_its_noise() {
        for noise_ms in [25.0, 5.0] {
            let [exact, noisy] = shakes_ms(LESSON.fault, noise_ms)[..] else { panic!("two lanes") };
            assert!(exact == 0.0 && (0.5..0.8).contains(&(noisy / noise_ms)), "{noisy}");
        }
    }

    #[test]
    fn blended_halves_it_and_steady_all_but_removes_it() {
        let [raw, blended, steady] = shakes_ms(LESSON.cure, 25.0)[..] else {
            panic!("three lanes")
        };
        assert!((0.45..0.55).contains(&(blended / raw)) && steady < raw / 20.0);
    }
}
