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

/// The hints stand on pale yellow, to draw a new user's eye.
const NOTE: Colour = 0xff_f6_d6;

pub fn panel(shapes: &mut Vec<Shape>, game: &Game) {
    shapes.push(Shape::Fill(Rect::new(0, TOP, WIDTH, FOOTER_TOP - TOP), NOTE));
    let row = game.stats.table.row_for(game.controls.method, &game.controls.settings);
    let mut pen = Pen::at(shapes, MARGIN, TOP + 14, Font::Plain);
    match row {
        Some(row) => explain_row(&mut pen, row, game),
        None => _ = pen.prose(explain_walk(game)),
    }
    let mut pen = Pen::at(shapes, MARGIN, TOP + 29, Font::Plain);
    let (advice, changes_settings) = advice(game);
    pen.prose(advice);
    // Classic laps plant no flag, so a change of settings needs a restart.
    if changes_settings && game.request.rules.classic {
        pen.prose(" Then press [R].");
    }
}

fn explain_walk(game: &Game) -> &'static str {
    if game.controls.method == Method::Locked {
        "With time scaling off, every frame moves him equally far, however long it takes."
    } else if game.stats.flying_lap.is_some() {
        "Watch the FPS and the factor. When one falls, the other rises, and he keeps his speed."
    } else {
        "A frame that takes twice as long has twice the factor, and moves him twice as far."
    }
}

fn explain_row(pen: &mut Pen, row: &LapRow, game: &Game) {
    let (fps, lap_s, unscaled_s) = (row.fps(), row.walk_by_s(), row.unscaled_s());
    let conditions = &row.conditions;
    let is_unthrottled =
        conditions.settings == Settings::default() && game.request.playing.is_none();
    let wastes_frames = is_unthrottled && fps > 2.0 * game.refresh_hz();
    match row.cpu_percent() {
        _ if conditions.method == Method::Locked => pen.prose(format_args!(
            "With time scaling off, the frame rate sets his speed: {lap_s:.2} s at {fps:.0} FPS."
        )),
        _ if conditions.is_lagging => pen.prose(
            "This method steps by a mean, which lagged behind the change. The next lap is clean.",
        ),
        _ if conditions.settings.max_factor.is_some() && lap_s > 1.005 * TRUE_LAP_S => {
            pen.prose(format_args!(
                "Limiting long frames stops leaps, but loses time: this lap took {lap_s:.2} s."
            ))
        }
        Some(percent) if wastes_frames => pen.prose(format_args!(
            "{fps:.0} frames a second cost {percent:.0}% of a core, and the monitor shows few of \
             them."
        )),
        _ => pen.prose(format_args!(
            "He took {lap_s:.2} s at {fps:.0} FPS. With time scaling off, he would take \
             {unscaled_s:.2} s."
        )),
    };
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
        } else if method == Method::Locked {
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
        "All three save CPU, and none changes his speed. Press [T] to turn time scaling off."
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
