//! Two lines under the table: what the last lap showed, and what to try next.
//!
//! A key is suggested only once the settings in use have their row, so that obeying a hint never
//! costs a measurement.

use super::{
    Colour, Rect, WIDTH,
    font::Font,
    overlay::{FOOTER_TOP, MARGIN},
    shape::{Pen, Shape},
};
use crate::{
    play::{Game, LapRow, Settings},
    timing::Method,
    walk::TRUE_LAP_S,
};

pub const TOP: i32 = FOOTER_TOP - 36;

/// Pale yellow, to draw a new user's eye.
const NOTE: Colour = 0xff_f6_d6;

pub fn panel(shapes: &mut Vec<Shape>, game: &Game) {
    shapes.push(Shape::Fill(Rect::new(0, TOP, WIDTH, FOOTER_TOP - TOP), NOTE));
    let row = game.stats.table.row_for(game.controls.method, &game.controls.settings);
    let mut pen = Pen::at(shapes, MARGIN, TOP + 14, Font::Plain);
    match row {
        Some(row) => explain_row(&mut pen, row, game),
        None => pen.prose(explain_walk(game)),
    };
    let mut pen = Pen::at(shapes, MARGIN, TOP + 29, Font::Plain);
    let (advice, changes_settings) = advice(game);
    pen.prose(advice);
    // Classic laps run only from line to line.
    if changes_settings && game.request.rules.classic {
        pen.prose(" Then press [R].");
    }
}

fn explain_walk(game: &Game) -> &'static str {
    match game.controls.method {
        Method::Locked => {
            "With no time scaling he gains the same each frame, however long the frame takes."
        }
        _ if game.stats.flying_lap.is_some() => {
            "Watch the FPS and the factor. When one falls, the other rises, and he keeps his speed."
        }
        _ => {
            "Each frame's gain is scaled by the factor: a frame twice as long moves him twice as far."
        }
    }
}

fn explain_row<'a, 'b>(pen: &'a mut Pen<'b>, row: &LapRow, game: &Game) -> &'a mut Pen<'b> {
    let (fps, lap_s, unscaled_s) = (row.fps(), row.walk_by_s(), row.unscaled_s());
    let settings = &row.trial.settings;
    match row.cpu_percent() {
        _ if row.trial.method == Method::Locked => {
            pen.prose(format_args!("Unscaled, the frame rate sets the game's speed: {lap_s:.2} s at {fps:.0} FPS."))
        }
        _ if settings.max_factor.is_some() && lap_s > 1.005 * TRUE_LAP_S => {
            pen.prose(format_args!("Limiting long frames stops leaps, but loses time: this lap took {lap_s:.2} s."))
        }
        Some(percent) if *settings == Settings::default() && game.request.playing.is_none() && fps > 2.0 * game.refresh_hz() => {
            pen.prose(format_args!("{fps:.0} frames a second cost {percent:.0}% of a core, and the monitor shows few of them."))
        }
        Some(percent) => pen.prose(format_args!(
            "{lap_s:.2} s at {fps:.0} FPS, on {percent:.0}% of a core. With no time scaling it would take {unscaled_s:.2} s."
        )),
        None => pen.prose(format_args!("{lap_s:.2} s at {fps:.0} FPS. With no time scaling it would take {unscaled_s:.2} s.")),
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
            "This lap is timed from the flag. It lands in the table when he is back there."
        } else {
            "This lap is being timed, and will land in the table. A true one takes 6.5 s."
        };
        return (wait, false);
    }
    if game.request.playing.is_some() {
        return ("Press [M] to try another method on the same frames.", true);
    }
    let has_tried =
        |is_on: fn(&Settings) -> bool| table.rows.iter().any(|row| is_on(&row.trial.settings));
    let next = if method == Method::Locked {
        "Press [T] to scale by time again. Then the lessons show where that is not enough."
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
    } else if table.rows.iter().all(|row| row.trial.method != Method::Locked) {
        "Every throttle saves work, and none changes his speed. Press [T] to see why."
    } else {
        return ("Press [1] for the first of eight lessons, or [Tab] to race the methods.", false);
    };
    (next, true)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        play::{Request, action_of_key},
        trace::Frame,
    };

    #[test]
    fn obeying_the_hints_leads_through_c_v_s_and_t_and_wastes_no_lap() {
        let (mut game, mut pressed) = (Game::new(Request::default()), String::new());
        for frame in 0..60 * 45 {
            let now_s = f64::from(frame) / 60.0;
            game.update(&[Frame::read_as(now_s, now_s)]);
            // A user who takes a second to read.
            if let (0, (hint, true)) = (frame % 60, advice(&game)) {
                for key in hint.split(['[', ']']).skip(1).step_by(2) {
                    game.apply(action_of_key(key).unwrap());
                    pressed += key;
                }
            }
        }
        assert_eq!(pressed, "CCVVSTT");
        assert_eq!((game.stats.table.rows.len(), game.stats.table.mixed_laps), (5, 0));
    }
}
