//! Lesson 9: a monitor tears frames that do not wait for its refresh, and shows them unevenly if
//! their rate does not divide its own.

use super::{
    LessonLane, Role,
    code::{Update, update},
    lesson::{Dial, Lesson, Page, Pan, Row, Side, Stage, Timeline},
    monitor::{self, REFRESH_S, next_refresh},
    variable::Unit,
    vocabulary::ceil,
};
use crate::walk::SPEED_PX_PER_S;

const SOURCE: &str = include_str!("refresh.rs");
const ROUND_S: f64 = 1.0;
/// He runs here. At his walking speed, a tear would be only 2 px wide.
const SPEED: f64 = 600.0;
/// A game does not start in step with the monitor. With this lead, no frame at any of the dial's
/// rates starts exactly on a refresh.
const GAMES_LEAD_S: f64 = 0.47 * REFRESH_S;

#[derive(Clone, Copy)]
struct Game {
    fps: f64,
    now: f64,
    x: f64,
    swap_at: f64,
}

fn faulty(Game { fps, now, mut x, .. }: Game, dt: f64) -> Game {
    x += SPEED * dt;
    let swap_at = now;
    Game { fps, now, x, swap_at }
}

fn with_vsync(Game { fps, now, mut x, .. }: Game, dt: f64) -> Game {
    x += SPEED * dt;
    let swap_at = next_refresh(now);
    Game { fps, now, x, swap_at }
}

fn cured(Game { mut fps, now, mut x, .. }: Game, dt: f64) -> Game {
    fps = 60.0 / ceil(60.0 / fps);
    x += SPEED * dt;
    let swap_at = next_refresh(now);
    Game { fps, now, x, swap_at }
}

pub const LESSON: Lesson = Lesson {
    name: "refresh",
    title: "A torn picture",
    cure_in_brief: "Use vsync, at a rate that divides the monitor's.",
    stage: Stage::Monitor { length_px: 200.0 },
    timeline: Some(Timeline {
        rows: &[Row::Frames, Row::Refreshes, Row::Pictures],
        page: Page::Seconds(0.2),
    }),
    round_s: ROUND_S,
    slide_s: 0.59,
    // Each simulated refresh then lasts for ten of a real 60 Hz monitor's.
    slowdown: 10.0,
    pan: Pan::On,
    dial: Dial::frame_rate(&[20.0, 24.0, 30.0, 40.0, 45.0, 50.0, 55.0, 60.0], 50.0),
    fault: Side {
        sentence: "The game's frames are even. The monitor refreshes 60 times a second, and each \
                   time it reads the picture from top to bottom. Why is he cut in two? This plays \
                   slowly, so that you can see each refresh.",
        lanes: |fps| vec![lane(fps, "no vsync", update!(faulty, Fault))],
    },
    cure: Side {
        sentence: "A new frame was swapped in during a refresh. Vsync holds each swap until the \
                   next refresh, so nothing tears. But some frames then stay on longer than \
                   others, which is judder, unless the game is capped at a rate that divides 60.",
        lanes: |fps| {
            vec![
                lane(fps, "vsync", update!(with_vsync, PartCure)),
                lane(fps, "vsync", update!(cured, Cure)),
            ]
        },
    },
};

fn lane(dialled_fps: f64, label: &str, Update { run, code }: Update<Game>) -> LessonLane {
    let about_fps = match code.role {
        Role::Cure => "the next rate down that divides 60",
        Role::Fault | Role::PartCure => "the rate that the game is capped at",
    };
    let mut game = run(Game { fps: dialled_fps, now: 0.0, x: 0.0, swap_at: 0.0 }, 0.0);
    let mut lane = LessonLane::new(game.fps, code).labelled(format!("{} FPS, {label}", game.fps));
    lane.frames[0].start_s = -GAMES_LEAD_S;
    let mut lane = lane.run(ROUND_S, |frame| {
        game = run(Game { now: frame.start_s, ..game }, frame.dt);
        frame.x = game.x;
        frame.swap_s = game.swap_at;
        frame.walked_s = game.x / SPEED_PX_PER_S;
        frame.panned_px = SPEED_PX_PER_S * frame.start_s;
        frame.variables = vec![
            Unit::Fps.of("fps", game.fps, about_fps),
            Unit::Milliseconds.of("now", game.now, "when this frame was ready"),
            Unit::Milliseconds.of("swap_at", game.swap_at, "when the monitor starts to read it"),
            Unit::Pixels.of("x", game.x, ""),
        ];
    });
    lane.refreshes = monitor::refreshes(&lane.frames, ROUND_S);
    lane.on_the_dial()
}

#[cfg(test)]
mod tests {
    use super::{super::lane::figures_after, *};

    #[test]
    fn with_no_vsync_each_frame_tears_one_refresh() {
        for fps in LESSON.dial.values {
            assert_eq!(
                figures_after(ROUND_S, (LESSON.fault.lanes)(*fps)),
                [format!("{fps} of 60")]
            );
        }
    }

    #[test]
    fn with_vsync_none_tears_and_the_refreshes_that_do_not_divide_evenly_are_extra() {
        for (&fps, capped) in LESSON.dial.values.iter().zip([20, 20, 30, 30, 30, 30, 30, 60]) {
            let lanes = (LESSON.cure.lanes)(fps);
            assert!(lanes.iter().flat_map(|lane| &lane.refreshes).all(|it| it.tear.is_none()));
            let expected = [format!("{} of {fps}", 60.0 % fps), format!("0 of {capped}")];
            assert_eq!(figures_after(ROUND_S, lanes), expected);
        }
    }
}
