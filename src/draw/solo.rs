//! The one-walker view: readings and toggles above him, the lap table or the graph below.

use super::{
    Rect, WIDTH, colour_of,
    font::Font,
    graph,
    overlay::{self, FOOTER_TOP, MARGIN, colour_of_lap, lap_flag},
    shape::{Pen, Shape},
    sprite::Sprites,
    style::{BAD, GOOD, GREY, KEY, RULE, WASH},
};
use crate::{
    play::{Game, Vsync},
    text::rounded,
    timing::Method,
    trace::Trouble,
    walk::{LAP_PX, START_X},
};

const WALKER_TOP: i32 = 140;
/// Rows 140 to 295 hold nothing but the walker.
pub const BELOW_WALKER: i32 = 302;
/// A jump drawn to scale would take his hat off the picture.
const JUMP_SCALE: f64 = 0.65;
const TOGGLES_LEFT: i32 = 356;

pub fn walker(shapes: &mut Vec<Shape>, game: &Game, sprites: &Sprites) {
    let lane = game.lane();
    let walker = lane.drawn_walker();
    let mut x = walker.x + overlay::magnified_error_px(game, lane);
    // A wide sprite starts further out, so that it walks on and does not appear all at once.
    x -= (f64::from(sprites.width) + START_X).max(0.0) * (1.0 - (walker.x - START_X) / LAP_PX);
    let top = WALKER_TOP - (lane.drawn_height_px() * JUMP_SCALE).min(1e3) as i32;
    shapes.push(Shape::walker(sprites, (x.round() as i32, top), walker.pose()));
}

pub fn words(shapes: &mut Vec<Shape>, game: &Game) {
    overlay::footer(
        shapes,
        &[
            ("Tab", "race"),
            ("B", "jump"),
            ("K", "hitch"),
            ("G", if game.controls.graph { "lap table" } else { "graph" }),
            ("R", "restart lap"),
            ("Space", "pause"),
            ("H", "help"),
            ("Esc", "quit"),
        ],
    );
    toggles(shapes, game);
    readings(shapes, game);
    if game.controls.graph {
        graph::panel(
            shapes,
            game,
            Rect { left: 0, top: BELOW_WALKER, right: WIDTH, bottom: FOOTER_TOP },
        );
    } else {
        lap_table(shapes, game);
    }
}

fn readings(shapes: &mut Vec<Shape>, game: &Game) {
    let lane = game.lane();
    let factor = lane.advance.step_s * game.rules().options.base_fps;
    let mut pen = Pen::at(shapes, MARGIN, 16, Font::Large);
    pen.fps(game);
    if let Some(ticks) = game.stats.rates.ticks_per_s(&game.world) {
        pen.ink(format_args!("  ticks/s: {ticks:5.1}"));
    }
    Pen::at(shapes, MARGIN, 33, Font::Large).ink(format_args!("time-based factor: {factor:7.4}"));
    let mut pen = Pen::at(shapes, MARGIN, 50, Font::Large);
    pen.ink("walk-by time: ");
    match game.stats.walkers_last_lap {
        Some(lap) => pen
            .write(colour_of_lap(lap.seconds), format_args!("{:6.3} s", lap.seconds))
            .write(GREY, lap_flag(&lap)),
        None => pen.write(GREY, " -.--- s"),
    };
    let guyframe = lane.drawn_walker().wrapped_guyframe();
    Pen::at(shapes, MARGIN, 67, Font::Large).ink(format_args!("guyframe: {guyframe:4.2}"));

    let lap = lane.running_lap();
    let mut pen = Pen::at(shapes, MARGIN, 91, Font::Plain);
    pen.margin(TOGGLES_LEFT - MARGIN)
        .write(GREY, "this lap:")
        .ink(format_args!("{:6.2} s", lap.seconds));
    if let Some(estimate_s) = game.stats.estimated_lap_s(lane) {
        pen.write(GREY, "  estimate:")
            .ink(format_args!("{estimate_s:6.2} s"))
            .write(GREY, lap_flag(&lap));
    }
    Pen::at(shapes, MARGIN, 106, Font::Plain).margin(TOGGLES_LEFT - MARGIN).limit(game);
    if game.stats.has_jumped {
        let mut pen = Pen::at(shapes, MARGIN, 121, Font::Plain);
        pen.margin(TOGGLES_LEFT - MARGIN).write(GREY, "peak px@FPS:").peaks(game, lane);
    }
}

fn toggle_row(shapes: &mut Vec<Shape>, row: i32) -> Pen<'_> {
    Pen::at(shapes, TOGGLES_LEFT, 15 + 15 * row, Font::Plain)
}

fn toggles(shapes: &mut Vec<Shape>, game: &Game) {
    let mut row = 0;
    if game.request.playing.is_none() {
        throttles(shapes, game);
        disturbances(shapes, &game.controls.settings.trouble);
        row = 3;
    } else {
        toggle_row(shapes, 4).font(Font::Small).added_trouble(&game.controls.settings.trouble);
    }
    let mut pen = toggle_row(shapes, row);
    pen.key("F", "factor cap: ").state("", game.controls.settings.max_factor, "");
    if let Some(factor) = game.controls.when_on.max_factor {
        let below_fps = rounded(game.rules().options.base_fps / factor, 1);
        pen.write(GREY, format_args!(" (acts below {below_fps} FPS)"));
    }
    let (colour, scaling) =
        if game.controls.method == Method::Locked { (BAD, "off") } else { (GOOD, "on") };
    toggle_row(shapes, row + 1).key("T", "time scaling: ").write(colour, scaling);
    toggle_row(shapes, row + 2)
        .key("M", "method: ")
        .font(Font::Bold)
        .write(colour_of(game.controls.method), game.controls.method);
    toggle_row(shapes, row + 3)
        .key("X", "magnify error: ")
        .switch(game.controls.magnify, "20 times");
}

fn throttles(shapes: &mut Vec<Shape>, game: &Game) {
    let colour = match game.vsync() {
        Vsync::Off => GREY,
        Vsync::IgnoredByDriver | Vsync::ForcedByDriver => BAD,
        Vsync::Driver | Vsync::Timer => GOOD,
    };
    let settings = &game.controls.settings;
    toggle_row(shapes, 0).key("V", "vsync: ").write(colour, game.vsync().describe());
    toggle_row(shapes, 1).key("S", "sleep: ").state("", settings.sleep_ms, " ms a frame");
    toggle_row(shapes, 2)
        .key("C", "frame cap: ")
        .state("", settings.cap_fps, " FPS")
        .write(KEY, "  Up/Down");
}

fn disturbances(shapes: &mut Vec<Shape>, trouble: &Trouble) {
    const SECOND_LEFT: i32 = TOGGLES_LEFT + 147;
    let mut pen = toggle_row(shapes, 7);
    pen.key("L", "load: ").state("", trouble.load_ms, " ms");
    pen.tab(SECOND_LEFT).key("J", "jitter: ").state("±", trouble.jitter_ms, " ms");
    let mut pen = toggle_row(shapes, 8);
    pen.key("O", "timer: ");
    match trouble.timer_resolution_ms {
        Some(ms) => pen.state("", Some(ms), " ms"),
        None => pen.write(GREY, "exact"),
    };
    pen.tab(SECOND_LEFT).key("N", "noise: ").state("±", trouble.clock_noise_ms, " ms");
}

fn lap_table(shapes: &mut Vec<Shape>, game: &Game) {
    const PITCH: i32 = 15;
    const SETTINGS_LEFT: i32 = 80;
    const FIGURES_LEFT: i32 = 381;
    let baseline = |row: i32| BELOW_WALKER + 34 + PITCH * row;

    let mut pen = Pen::at(shapes, MARGIN, BELOW_WALKER + 14, Font::Bold);
    pen.ink("method").tab(SETTINGS_LEFT).ink("settings").tab(FIGURES_LEFT);
    pen.ink(format_args!("{:>5} {:>8} {:>10} {:>10}", "laps", "FPS", "walk-by", "vs 6.5 s"));
    shapes.push(Shape::Fill(Rect::new(MARGIN, BELOW_WALKER + 19, WIDTH - 2 * MARGIN, 1), RULE));

    let rows = game.stats.table.rows_on_screen();
    for (index, row) in (0..).zip(rows) {
        if row.is_for(game.controls.method, &game.controls.settings) {
            shapes.push(Shape::Fill(Rect::new(2, baseline(index) - 11, WIDTH - 4, PITCH), WASH));
        }
        let mut pen = Pen::at(shapes, MARGIN, baseline(index), Font::Plain);
        pen.write(colour_of(row.method), row.method)
            .tab(SETTINGS_LEFT)
            .margin(FIGURES_LEFT)
            .ink(&row.label);
        pen.margin(WIDTH).tab(FIGURES_LEFT);
        pen.ink(format_args!("{:5} {:8.1} {:8.3} s", row.laps, row.fps(), row.walk_by_s()));
        pen.write(colour_of_lap(row.walk_by_s()), format_args!(" {:+8.3} s", row.difference_s()));
    }

    let hint = match rows.len() {
        _ if game.lane().running_lap().mixed => {
            "A setting changed during this lap, so it stays out of the table. R starts a clean one."
        }
        0 => "Each lap is timed, and lands here. A true one takes 6.5 s.",
        _ if game.request.playing.is_some() => "Press M to try another method on the same frames.",
        1 => "Now change the frame rate with V, S or C, and compare.",
        _ if rows.iter().all(|row| row.method != Method::Locked) => {
            "Press T to see what happens without time scaling."
        }
        _ => "Press Tab to race the methods side by side.",
    };
    Pen::at(shapes, MARGIN, baseline(rows.len() as i32) + 4, Font::Plain).write(GREY, hint);
}
