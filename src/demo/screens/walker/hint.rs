//! The first screen's hint: why he moves as he does, and what to try next.
//!
//! A key is suggested only once the settings in use have their row, so that obeying a hint never
//! costs a measurement. Whatever a hint says of his speed comes from what was measured.

use crate::{
    demo::{
        draw::Painter,
        play::{Game, Limit, Settings, keeps_time},
        screens::{prose, settings::notice},
    },
    output::rounded,
    timing::Method,
    walk::TRUE_LAP_S,
};

/// His speed is not spoken of until a lap has run for this long.
const MIN_MEASURED_S: f64 = 0.5;

pub fn paint(painter: &mut Painter, game: &Game) {
    let advice = if game.is_paused { String::new() } else { advice(game) };
    prose::hint(painter, game, &notice(game).unwrap_or_else(|| explanation(game)), &advice);
}

/// His speed in the lap that is being timed, as a percentage of the right one, if it is wrong.
fn wrong_speed_percent(game: &Game) -> Option<f64> {
    let lap = game.walker.running_lap();
    let walked_s = TRUE_LAP_S - game.walker.lap_left_s();
    let is_measured = lap.true_seconds >= MIN_MEASURED_S && !lap.mixed;
    let is_right =
        keeps_time(walked_s - lap.true_seconds, lap.true_seconds, &game.controls.settings);
    (is_measured && !is_right).then(|| 100.0 * walked_s / lap.true_seconds)
}

fn explanation(game: &Game) -> String {
    let (method, max_factor) = (game.walker.method(), game.controls.settings.max_factor);
    let base_fps = game.request.rules.options.base_fps;
    // How many times as long a frame takes as one at the base rate.
    let times_as_long = base_fps / game.walker.track.rates.fps();
    let is_capped = max_factor.is_some_and(|max_factor| times_as_long > max_factor);
    let has_a_mean = matches!(method, Method::Average | Method::Blended);
    if method == Method::Locked {
        return "Every frame moves him equally far, however long it takes, so more frames take him \
                further."
            .into();
    }
    if let Some(percent) = wrong_speed_percent(game) {
        let cause = match max_factor {
            Some(_) if percent < 100.0 && (is_capped || !has_a_mean) => {
                "The factor cap drops part of each long frame. "
            }
            _ if has_a_mean => "This method's mean lags behind a change. ",
            _ => "",
        };
        return format!("{cause}In this lap he has {percent:.0}% of his right speed.");
    }
    match rounded(times_as_long, 1) {
        _ if is_capped => "The factor cap drops part of each long frame.".into(),
        _ if game.sleeps_inside_vsync() => {
            "The sleep fits inside the wait for vsync, so it does not change the frame rate.".into()
        }
        _ if game.controls.pan && game.controls.settings.disturbances.jitter_ms.is_some() => {
            "Follow a post with your eyes. These uneven frames make it stutter.".into()
        }
        _ if game.limit() == Limit::Vsync && game.request.playing.is_none() => {
            "The monitor's refresh rate now sets the frame rate. Lesson [9] shows what vsync is \
             for."
                .into()
        }
        _ if method.has_fixed_ticks() => {
            "This method runs equal ticks, so the factor stays the same. A longer frame runs more."
                .into()
        }
        times @ 1.1..f64::INFINITY => format!(
            "A frame takes {times} times as long as at {base_fps} FPS, so dt moves him {times} \
             times as far, and his speed stays the same."
        ),
        _ => {
            "Each move is speed × dt. The shorter a frame is, the less it moves him, so his speed \
              stays the same."
                .into()
        }
    }
}

fn advice(game: &Game) -> String {
    let (method, settings) = (game.walker.method(), &game.controls.settings);
    if game.table.row_for(method, settings).is_none() {
        return if game.walker.running_lap().mixed {
            "A setting changed during this lap, so it will not count. [R] starts a clean one."
        } else if game.walker.flying_lap.is_some() {
            "This lap is timed from the red flag, and ends when he is back there."
        } else {
            "This lap is being timed from one edge to the other."
        }
        .into();
    }
    match next_change(game) {
        // Classic laps plant no flag, so a change of settings needs a restart.
        Some(change) if game.request.rules.classic => format!("{change} Then press [R]."),
        Some(change) => change.into(),
        None if !game.controls.pan => "Press [P] to scroll the scenery, as a camera would.".into(),
        None if settings.disturbances.jitter_ms.is_none() => {
            "Press [J] for uneven frames, to see stutter as a player does.".into()
        }
        None => "Turn [J] off, and press [Tab] to race four methods of keeping time.".into(),
    }
}

/// The next change of settings that would add something to the table.
fn next_change(game: &Game) -> Option<&'static str> {
    let (rows, settings) = (&game.table.rows, &game.controls.settings);
    let has_tried =
        |is_on: fn(&Settings) -> bool| rows.iter().any(|row| is_on(&row.conditions.settings));
    let has_tried_locked = rows.iter().any(|row| row.conditions.method == Method::Locked);
    let mut tried_caps = rows.iter().filter_map(|row| row.conditions.settings.cap_fps);
    let has_tried_another_cap = tried_caps.any(|fps| Some(fps) != settings.cap_fps);
    // A lower cap than this makes him too jerky to be a good first example.
    let can_lower_the_cap =
        settings.cap_fps.is_some_and(|fps| fps > 15.0) && !has_tried_another_cap;
    Some(match game.walker.method() {
        _ if game.request.playing.is_some() => "Press [M] to try another method on these frames.",
        Method::Locked if can_lower_the_cap => {
            "Press [T] to multiply by dt again, and [Down] to lower the cap."
        }
        Method::Locked => "Press [T] to multiply by dt again.",
        _ if !has_tried(|tried| tried.cap_fps.is_some()) => {
            "Press [C] to cap the frame rate. Will he slow down?"
        }
        _ if !has_tried_locked => "Press [T] to see him without dt.",
        _ if can_lower_the_cap => "Press [Down] to lower the cap.",
        _ if !has_tried(|tried| tried.vsync) => match settings.cap_fps {
            Some(_) => "Press [C] to lift the cap, and [V] to wait for the monitor instead.",
            None => "Press [V] to wait for the monitor each frame.",
        },
        _ if !has_tried(|tried| tried.sleep_ms.is_some()) => match settings.vsync {
            true => "Press [V] to turn vsync off, and [S] to sleep each frame instead.",
            false => "Press [S] to sleep each frame.",
        },
        _ => return None,
    })
}
