//! Two lines under the table: what the last lap showed, and what to try next.
//!
//! A key is suggested only once the settings in use have their row, so that obeying a hint never
//! costs a measurement. Whatever a hint says of his speed or of the CPU comes from what was measured.

use std::fmt::Write;

use arrayvec::ArrayString;

use super::{
    Rect, WIDTH,
    font::Font,
    overlay::{FOOTER_TOP, MARGIN},
    shape::{Pen, Shape},
};
use crate::{
    demo::play::{Game, LapRow, Settings},
    frames::walk::{TRUE_LAP_S, is_a_true_lap},
    output::colours::Colour,
    timing::Method,
};

pub const TOP: i32 = FOOTER_TOP - 36;

/// The hints stand on pale yellow, to draw a new user's eye.
const NOTE: Colour = 0xff_f6_d6;

/// His speed is not spoken of until a lap has run for this long.
const SHORTEST_MEASURE_S: f64 = 0.5;
/// A method may hold back this much time without losing it, and a faulty clock this much more.
const HELD_BACK_S: f64 = 0.02;
const MISREAD_S: f64 = 0.06;

type Sentence = ArrayString<120>;

pub fn panel(shapes: &mut Vec<Shape>, game: &Game) {
    shapes.push(Shape::Fill(Rect::new(0, TOP, WIDTH, FOOTER_TOP - TOP), NOTE));
    Pen::at(shapes, MARGIN, TOP + 14, Font::Plain).prose(explanation(game));
    let mut pen = Pen::at(shapes, MARGIN, TOP + 29, Font::Plain);
    let (advice, changes_settings) = advice(game);
    pen.prose(advice);
    // Classic laps plant no flag, so a change of settings needs a restart.
    if changes_settings && game.request.rules.classic {
        pen.prose(" Then press [R].");
    }
}

fn explanation(game: &Game) -> Sentence {
    let mut sentence = Sentence::new();
    let row = game.stats.table.row_for(game.controls.method, &game.controls.settings);
    // A wrong speed matters more, and has a sentence of its own.
    let is_on_time =
        row.map_or(!matches!(measured_speed(game), Speed::Wrong { .. }), LapRow::is_on_time);
    _ = match row {
        _ if is_on_time && game.sleeps_inside_vsync() => sentence.write_str(
            "The sleep fits inside the wait for vsync, so it does not change the frame rate.",
        ),
        Some(row) => explain_row(&mut sentence, row, game),
        None => explain_walk(&mut sentence, game),
    };
    sentence
}

#[derive(Clone, Copy, PartialEq)]
enum Speed {
    Unmeasured,
    Right,
    Wrong { percent: f64 },
}

/// His speed so far in the lap that is being timed.
fn measured_speed(game: &Game) -> Speed {
    let lap = game.stats.running_lap(game.lane());
    let walked_s = TRUE_LAP_S - game.stats.lap_left_s(game.lane());
    let misread_s =
        if game.controls.settings.disturbances.faults_clock() { MISREAD_S } else { 0.0 };
    if lap.true_seconds < SHORTEST_MEASURE_S || lap.mixed {
        Speed::Unmeasured
    } else if (walked_s - lap.true_seconds).abs() <= 0.01 * walked_s + HELD_BACK_S + misread_s {
        Speed::Right
    } else {
        Speed::Wrong { percent: 100.0 * walked_s / lap.true_seconds }
    }
}

fn explain_walk(out: &mut Sentence, game: &Game) -> std::fmt::Result {
    let (method, max_factor) = (game.controls.method, game.controls.settings.max_factor);
    let factor = game.request.rules.options.base_fps / game.stats.rates.fps();
    let lags = matches!(method, Method::Average | Method::Blended);
    let is_limited = max_factor.is_some_and(|most| factor > most || !lags);
    let words = match measured_speed(game) {
        _ if method == Method::Locked => {
            "With time scaling off, every frame moves him equally far, however long it takes."
        }
        Speed::Wrong { percent } => {
            let cause = match (is_limited && percent < 100.0, lags) {
                (true, _) => "The limit on long frames slows him. ",
                (false, true) => "This method's mean lags behind a change. ",
                (false, false) => "",
            };
            return write!(out, "{cause}In this lap he has {percent:.0}% of his right speed.");
        }
        _ if method == Method::Variable
            && max_factor.is_none()
            && game.stats.flying_lap.is_none() =>
        {
            "A frame that takes twice as long has twice the factor, and moves him twice as far."
        }
        _ if method.has_fixed_ticks() => {
            "This method runs equal ticks, so the factor stays the same. A longer frame runs more."
        }
        Speed::Unmeasured => "Watch the FPS and the factor.",
        Speed::Right => {
            "Watch the FPS and the factor. When one falls, the other rises, and he keeps his speed."
        }
    };
    out.write_str(words)
}

fn explain_row(out: &mut Sentence, row: &LapRow, game: &Game) -> std::fmt::Result {
    let (fps, lap_s, unscaled_s) = (row.fps(), row.walk_by_s(), row.unscaled_s());
    let conditions = &row.conditions;
    let is_unthrottled =
        conditions.settings == Settings::default() && game.request.playing.is_none();
    let wastes_frames = is_unthrottled && fps > 2.0 * game.refresh_hz();
    match row.cpu_percent() {
        _ if row.is_on_time() && is_a_true_lap(unscaled_s) => write!(
            out,
            "He took {lap_s:.2} s. At {fps:.0} FPS the factor is 1, so time scaling changes nothing there."
        ),
        _ if conditions.method == Method::Locked => write!(
            out,
            "With time scaling off, the frame rate sets his speed: {lap_s:.2} s at {fps:.0} FPS."
        ),
        _ if conditions.is_lagging => write!(
            out,
            "He took {lap_s:.2} s. This method's mean still held frames from before the change."
        ),
        _ if conditions.settings.max_factor.is_some()
            && !row.is_on_time()
            && lap_s > TRUE_LAP_S =>
        {
            write!(out, "Limiting long frames stops leaps, but loses time: he took {lap_s:.2} s.")
        }
        Some(percent) if wastes_frames => write!(
            out,
            "{fps:.0} frames a second cost {percent:.0}% of a core, and the monitor shows few of \
             them."
        ),
        _ => write!(
            out,
            "He took {lap_s:.2} s at {fps:.0} FPS. With time scaling off, he would take \
             {unscaled_s:.2} s."
        ),
    }
}

/// What the table shows of the three throttles, before the key that turns time scaling off.
fn sum_up_throttles(rows: &[LapRow]) -> &'static str {
    let throttled = || rows.iter().filter(|row| row.conditions.settings.is_throttled());
    let unthrottled = rows.iter().find(|row| row.conditions.settings == Settings::default());
    let saves_cpu = |row: &LapRow| {
        let percents = row.cpu_percent().zip(unthrottled.and_then(LapRow::cpu_percent));
        percents.is_some_and(|(percent, full_percent)| percent < 0.9 * full_percent)
    };
    match (throttled().all(LapRow::is_on_time), throttled().all(saves_cpu)) {
        (true, true) => {
            "All three save CPU, and none changes his speed. Press [T] to turn time scaling off."
        }
        (true, false) => "None of the three changes his speed. Press [T] to turn time scaling off.",
        (false, _) => "Press [T] to turn time scaling off, and compare his laps.",
    }
}

/// What to do now, and whether that changes a setting.
fn advice(game: &Game) -> (&'static str, bool) {
    let (table, method, settings) =
        (&game.stats.table, game.controls.method, &game.controls.settings);
    if table.row_for(method, settings).is_none() {
        let wait = if game.stats.running_lap(game.lane()).mixed {
            "A setting changed during this lap, so it will not count. [R] starts a clean one."
        } else if game.stats.flying_lap.is_some() {
            "His next lap is timed from the red flag. It joins the table when he is back there."
        } else if method != Method::Variable || settings.max_factor.is_some() {
            "This lap is being timed for the table. At the right speed, a lap takes 6.5 s."
        } else {
            "That is time scaling, so each lap should take 6.5 s. This one will join the table."
        };
        return (wait, false);
    }
    if game.request.playing.is_some() {
        return ("Press [M] to try another method on the same frames.", true);
    }
    let has_tried =
        |is_on: fn(&Settings) -> bool| table.rows.iter().any(|row| is_on(&row.conditions.settings));
    let next = if method == Method::Locked {
        "Press [T] to turn time scaling on again. The lessons show where it is not enough."
    } else if !has_tried(|tried| tried.cap_fps.is_some()) {
        "Press [C] to cap the frame rate. Will he slow down?"
    } else if !has_tried(|tried| tried.vsync) {
        match settings.cap_fps {
            Some(_) => "Press [C] to lift the cap, and [V] to wait for the monitor instead.",
            None => "Press [V] to wait for the monitor each frame.",
        }
    } else if !has_tried(|tried| tried.sleep_ms.is_some()) {
        match settings {
            Settings { vsync: true, .. } => {
                "Press [V] to turn vsync off, and [S] to sleep each frame instead."
            }
            _ => "Press [S] to sleep each frame.",
        }
    } else if table.rows.iter().all(|row| row.conditions.method != Method::Locked) {
        sum_up_throttles(&table.rows)
    } else if game.controls.pan {
        return (
            "Follow a post, and try [C] for 30 FPS or [J] for jitter. Then [1] opens the lessons.",
            false,
        );
    } else {
        return (
            "Press [P] to pan, and see stutter as a player does. [1] opens the eight lessons.",
            false,
        );
    };
    (next, true)
}

#[cfg(test)]
#[path = "hints_tests.rs"]
mod tests;
