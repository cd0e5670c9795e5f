//! Lesson 8: a clock that is misread shakes whatever moves by it, unless its times are smoothed.

use super::{
    LessonLane, Rating, Role,
    code::{Update, update},
    lesson::{Dial, Lesson, Page, Pan, Row, Side, Stage, Timeline},
    variable::Unit,
    vocabulary::SPEED,
};
use crate::{
    frames::{Disturbances, FaultyClock},
    timing::{Method, Options, Stepper},
};

const SOURCE: &str = include_str!("smoothing.rs");
const ROUND_S: f64 = 3.0;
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

fn faulty(Pirate { mut x, mean_dt }: Pirate, dt: f64) -> Pirate {
    x += SPEED * dt;
    Pirate { x, mean_dt }
}

fn blended(Pirate { mut x, mean_dt }: Pirate, dt: f64) -> Pirate {
    x += SPEED * (dt + mean_dt) / 2.0;
    Pirate { x, mean_dt }
}

fn averaged(Pirate { mut x, mean_dt }: Pirate, _dt: f64) -> Pirate {
    x += SPEED * mean_dt;
    Pirate { x, mean_dt }
}

pub const LESSON: Lesson = Lesson {
    name: "smoothing",
    title: "He shakes",
    cure_in_brief: "Smooth a noisy dt before you move by it.",
    stage: Stage::Stretch { length_px: 390.0 },
    timeline: Some(Timeline {
        rows: &[Row::Frames, Row::Dt, Row::Moves],
        page: Page::Seconds(1.0),
    }),
    round_s: ROUND_S,
    slide_s: 1.87,
    slowdown: 1.0,
    pan: Pan::Off,
    dial: Dial { name: "noise", values: &[5.0, 10.0, 15.0, 20.0, 25.0, 30.0], usual: 25.0 },
    fault: Side {
        sentence: "Both games show an even 15 frames a second, and both multiply by the dt that \
                   they measure. Why does he shake in the second? His shake is drawn three times \
                   as big.",
        lanes: |noise_ms| {
            let noisy = lane(noise_ms, update!(faulty, Fault));
            vec![
                lane(0.0, update!(faulty, Fault)).labelled("exact clock"),
                noisy.labelled(format!("clock ±{noise_ms} ms")).on_the_dial(),
            ]
        },
    },
    cure: Side {
        sentence: "The clock was read early or late, as it is on a busy machine, so even frames \
                   got uneven moves. Those errors cancel out in a mean. Blending dt with its \
                   mean halves the shake, and the mean alone nearly removes it.",
        lanes: |noise_ms| {
            let blended = lane(noise_ms, update!(blended, PartCure));
            let averaged = lane(noise_ms, update!(averaged, Cure));
            vec![
                blended.labelled(format!("±{noise_ms} ms, blend")).on_the_dial(),
                averaged.labelled(format!("±{noise_ms} ms, mean")).on_the_dial(),
            ]
        },
    },
};

/// Each call reads the noisy clock for one more frame, and returns `dt` and `mean_dt`.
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

fn lane(noise_ms: f64, Update { run, code }: Update<Pirate>) -> LessonLane {
    let (mut read_clock, even_px) = (noisy_clock(noise_ms), SPEED / FPS);
    let move_px = |(dt, mean_dt)| run(Pirate { x: 0.0, mean_dt }, dt).x;
    for _ in 0..FILLING_FRAMES {
        read_clock();
    }
    let errors_px = (0..SETTLING_FRAMES).map(|_| (move_px(read_clock()) - even_px).abs());
    let shake_ms = 1e3 * errors_px.sum::<f64>() / SPEED / f64::from(SETTLING_FRAMES);
    let rating = match code.role {
        _ if shake_ms < UNSEEN_SHAKE_MS => Rating::Right,
        Role::Fault => Rating::Wrong,
        Role::PartCure | Role::Cure => Rating::Partly,
    };
    let has_a_mean = code.role != Role::Fault;
    LessonLane::new(FPS, code).run(ROUND_S, |frame| {
        let (dt, mean_dt) = read_clock();
        frame.dt = dt;
        frame.moved_px = move_px((dt, mean_dt));
        frame.panned_px += frame.moved_px;
        frame.x = SPEED * frame.start_s + MAGNIFICATION * (frame.moved_px - even_px);
        frame.walked_s = frame.start_s;
        frame.variables = vec![
            Unit::PixelsPerSecond.of("SPEED", SPEED, ""),
            Unit::Milliseconds.of("dt", dt, "one reading minus the last. It should be 66.7."),
            Unit::Pixels.of("x", frame.panned_px, ""),
        ];
        let mean =
            Unit::Milliseconds.of("mean_dt", mean_dt, "the mean of the last 60 values of dt");
        frame.variables.extend(has_a_mean.then_some(mean));
        frame.report(format!("{shake_ms:.1} ms"), "of timing error,\non average", rating);
    })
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
        let raw = shakes_ms(LESSON.fault, 25.0)[1];
        let [blended, mean] = shakes_ms(LESSON.cure, 25.0)[..] else { panic!("two lanes") };
        assert!((0.45..0.55).contains(&(blended / raw)) && mean < raw / 50.0);
    }
}
