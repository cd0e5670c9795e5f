//! Lesson 8: a clock that is misread shakes whatever moves by it, unless its times are smoothed.

use super::{
    Rating,
    code::{Update, update},
    lane::LessonLane,
    lesson::{Dial, Lesson, Side, Stage},
    sum,
    vocabulary::SPEED,
};
use crate::{
    frames::{Disturbances, FaultyClock},
    timing::{Method, Options, Stepper},
};

const SOURCE: &str = include_str!("smoothing.rs");
const FPS: f64 = 15.0;
/// A frame's error is about 2 px, which the back of a room would not see.
const MAGNIFICATION: f64 = 3.0;
/// These frames run before the lesson starts. The first fill the running mean, and the rest measure
/// the shake, so that the figure on the screen is steady from the start.
const FILLING_FRAMES: u32 = 60;
const SETTLING_FRAMES: u32 = 6000;
/// A smaller shake cannot be seen: at the walker's speed, it is a twentieth of a pixel.
const UNSEEN_SHAKE_MS: f64 = 0.4;

#[derive(Clone, Copy, Default)]
struct Pirate {
    x: f64,
    mean_dt: f64,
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

fn averaged(pirate @ Pirate { mut x, mean_dt, .. }: Pirate, _noisy_dt: f64) -> Pirate {
    x += SPEED * mean_dt;
    Pirate { x, ..pirate }
}

pub const LESSON: Lesson = Lesson {
    name: "smoothing",
    title: "He shakes",
    cure_in_brief: "Smooth dt before you move by it.",
    stage: Stage::Stretch,
    round_s: 3.25,
    has_pan: true,
    dial: Dial { name: "noise", values: &[5.0, 10.0, 15.0, 20.0, 25.0, 30.0], usual: 25.0 },
    fault: Side {
        sentence: "Both games draw an even 15 frames a second, and both multiply \
                   by the dt that they measure. Why does he shake in the second?",
        legend: &[
            "The shake is how far noisy_dt is from the true dt of 1/15 s, on average.",
            "Each bar shows how far he moved in one frame. His shake is drawn 3 times as big.",
        ],
        lanes: |noise_ms| {
            vec![
                lane("exact clock", 0.0, update!(exact, Cure)),
                lane("noisy clock", noise_ms, update!(faulty, Fault)).on_the_dial(),
            ]
        },
    },
    cure: Side {
        sentence: "The clock is read early or late, so smooth dt. A blend with \
                   its mean halves the shake. The mean alone nearly removes it.",
        legend: &[
            "mean_dt is the mean of the last 60 values of noisy_dt. It lags when the FPS changes.",
            "Each bar shows how far he moved in one frame. His shake is drawn 3 times as big.",
        ],
        lanes: |noise_ms| {
            vec![
                lane("not smoothed", noise_ms, update!(faulty, Fault)).on_the_dial(),
                lane("blended", noise_ms, update!(blended, PartCure)).on_the_dial(),
                lane("mean", noise_ms, update!(averaged, Cure)).on_the_dial(),
            ]
        },
    },
};

/// Each call reads the noisy clock for one more frame, and returns `noisy_dt` and `mean_dt`.
fn noisy_clock(noise_ms: f64) -> impl FnMut() -> (f64, f64) {
    let noise = Disturbances { clock_noise_ms: Some(noise_ms), ..Disturbances::default() };
    let mut mean = Stepper::new(Method::Average, Options::default());
    let (mut clock, mut true_s, mut reading_s) = (FaultyClock::new(1), 0.0, 0.0);
    move || {
        true_s += 1.0 / FPS;
        let last_reading_s = std::mem::replace(&mut reading_s, clock.read_s(true_s, &noise));
        let noisy_dt = reading_s - last_reading_s;
        (noisy_dt, mean.advance(noisy_dt).step_s)
    }
}

fn sum_of(code: &str, (noisy_dt, mean_dt): (f64, f64)) -> String {
    if code.contains("noisy_dt + mean_dt") {
        let (noisy_s, mean_s) = (sum::seconds(noisy_dt), sum::seconds(mean_dt));
        let moved_px = sum::px(SPEED * (noisy_dt + mean_dt) / 2.0);
        return format!("{SPEED} px/s * ({noisy_s} + {mean_s}) s / 2 = {moved_px} px");
    }
    sum::speed_times_dt(SPEED, if code.contains("mean_dt") { mean_dt } else { noisy_dt })
}

fn lane(label: &str, noise_ms: f64, Update { run, code }: Update<Pirate>) -> LessonLane {
    let (mut read_clock, even_px) = (noisy_clock(noise_ms), SPEED / FPS);
    let move_px = move |(noisy_dt, mean_dt)| run(Pirate { x: 0.0, mean_dt }, noisy_dt).x;
    for _ in 0..FILLING_FRAMES {
        read_clock();
    }
    let mut shake_px: f64 =
        (0..SETTLING_FRAMES).map(|_| (move_px(read_clock()) - even_px).abs()).sum();
    let line = code.lines.concat();
    let lane = LessonLane::new(FPS, code, move |frame, scene| {
        let times = read_clock();
        let (moved_px, true_x) = (move_px(times), SPEED * frame.now_s);
        scene.sum = sum_of(&line, times);
        // The bars stand evenly, so that only their heights differ.
        scene.x = true_x - even_px;
        scene.move_to(true_x, 1.5 * moved_px);
        scene.x += MAGNIFICATION * (moved_px - even_px);
        scene.panned_px += moved_px;
        scene.walked_s = frame.now_s;

        shake_px += (moved_px - even_px).abs();
        let shake_ms = 1e3 * shake_px / SPEED / (f64::from(SETTLING_FRAMES) + frame.now_s * FPS);
        let rating = match shake_ms {
            ..UNSEEN_SHAKE_MS => Rating::Right,
            _ if shake_ms < noise_ms / 2.0 => Rating::Partly,
            _ => Rating::Wrong,
        };
        let meaning = format!("of shake, from\n±{noise_ms} ms of noise");
        scene.report(format!("{shake_ms:.1} ms"), meaning, rating);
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
            assert!(exact == 0.0 && (0.65..0.69).contains(&(noisy / noise_ms)), "{noisy}");
        }
    }

    #[test]
    fn blended_halves_it_and_the_mean_all_but_removes_it() {
        let [raw, blended, mean] = shakes_ms(LESSON.cure, 25.0)[..] else { panic!("three lanes") };
        assert!((0.45..0.55).contains(&(blended / raw)) && mean < raw / 50.0);
    }

    #[test]
    fn the_figure_has_settled_by_the_first_frame() {
        let first = figures_after(0.1, (LESSON.fault.lanes)(25.0)).remove(1);
        let first_ms: f64 = first.trim_end_matches(" ms").parse().unwrap();
        assert!((first_ms - shakes_ms(LESSON.fault, 25.0)[1]).abs() < 0.11);
    }
}
