//! The table of laps, below the walker.

use super::{
    Rect, WIDTH,
    figure::fit,
    font::Font,
    overlay::{MARGIN, colour_of_lap},
    shape::{Pen, Shape},
};
use crate::{
    demo::play::{Game, LapRow},
    output::colours::{GREY, RULE, WASH, colour_of},
};

const ROW_HEIGHT: i32 = 15;
const HEADER_HEIGHT: i32 = 18;
const SETTINGS_LEFT: i32 = 76;
const FIGURES_LEFT: i32 = 284;

pub fn panel(shapes: &mut Vec<Shape>, game: &Game, top: i32, bottom: i32) {
    let (table, room) = (&game.stats.table, ((bottom - top - HEADER_HEIGHT) / ROW_HEIGHT) as usize);
    let mut pen = Pen::at(shapes, MARGIN, top + 12, Font::Bold);
    pen.ink("method").tab(SETTINGS_LEFT).ink("settings").font(Font::Plain);
    match table.rows.len() - table.rows_on_screen(room).count() {
        0 => {}
        1 => _ = pen.write(GREY, " (1 row hidden)"),
        hidden => _ = pen.write(GREY, format_args!(" ({hidden} rows hidden)")),
    }
    pen.font(Font::Bold).tab(FIGURES_LEFT);
    pen.ink(format_args!(
        "{:>4} {:>7} {:>9} {:>9} {:>9} {:>7}",
        "laps", "FPS", "walk-by", "vs 6.5 s", "unscaled", "CPU"
    ));
    shapes
        .push(Shape::Fill(Rect::new(MARGIN, top + HEADER_HEIGHT - 2, WIDTH - 2 * MARGIN, 1), RULE));

    for (index, row) in (0..).zip(table.rows_on_screen(room)) {
        let top = top + HEADER_HEIGHT + ROW_HEIGHT * index;
        if row.conditions.is_for(game.controls.method, &game.controls.settings) {
            shapes.push(Shape::Fill(Rect::new(2, top, WIDTH - 4, ROW_HEIGHT), WASH));
        }
        write_row(&mut Pen::at(shapes, MARGIN, top + 11, Font::Plain), row);
    }
}

fn write_row(pen: &mut Pen, row: &LapRow) {
    let method = row.conditions.method;
    pen.write(colour_of(method), method).tab(SETTINGS_LEFT).margin(FIGURES_LEFT).ink(&row.label);
    pen.margin(WIDTH).tab(FIGURES_LEFT);
    pen.ink(format_args!(
        "{}  {} {} s",
        fit(row.laps as f64, 4, 0),
        fit(row.fps(), 6, 1),
        fit(row.walk_by_s(), 7, 3)
    ));
    pen.write(
        colour_of_lap(row.walk_by_s()),
        format_args!(" {:+} s", fit(row.difference_s(), 7, 3)),
    );
    pen.ink(format_args!(" {} s", fit(row.unscaled_s(), 7, 3)));
    match row.cpu_percent() {
        Some(percent) => pen.ink(format_args!(" {}%", fit(percent, 6, 1))),
        None => pen.ink("       -"),
    };
}
