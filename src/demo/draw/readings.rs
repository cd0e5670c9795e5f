//! The one-walker view's readings, and the state of its keys.

use super::{
    figure::fit,
    font::Font,
    overlay::{MARGIN, colour_of_lap, description, lap_flag},
    shape::{Pen, Shape},
};
use crate::{
    demo::play::{Action, Game, Vsync},
    frames::Disturbances,
    output::colours::{BAD, GOOD, GREY, colour_of},
    timing::Method,
};

/// The readings end here. Below them, the sky is clear for a jump.
pub const BOTTOM: i32 = 98;
const KEYS_LEFT: i32 = 350;
const LINE_HEIGHT: i32 = 15;

pub fn header(shapes: &mut Vec<Shape>, game: &Game) {
    figures(shapes, game);
    let is_live = game.offers(Action::Vsync);
    if is_live {
        throttles(shapes, game);
    }
    scaling(shapes, game, if is_live { 3 } else { 0 });
}

fn figures(shapes: &mut Vec<Shape>, game: &Game) {
    let lane = game.lane();
    let (rates, base_fps) = (&game.stats.rates, game.request.rules.options.base_fps);
    Pen::at(shapes, MARGIN, 15, Font::Large).rates(game);
    let mut pen = Pen::at(shapes, MARGIN, 31, Font::Large);
    pen.ink(format_args!("time-based factor: {}", fit(rates.step_s() * base_fps, 7, 4)));
    if let Some(step_s) = rates.hitch_step_s() {
        pen.font(Font::Plain).write(BAD, format_args!(" hitch: {}", fit(step_s * base_fps, 5, 2)));
    }
    let mut pen = Pen::at(shapes, MARGIN, 47, Font::Large);
    pen.ink("walk-by time: ");
    match game.stats.last_lap {
        Some(lap) => pen
            .write(colour_of_lap(lap.seconds), format_args!("{} s", fit(lap.seconds, 6, 3)))
            .write(GREY, lap_flag(&lap)),
        None => pen.write(GREY, " -.--- s"),
    };
    let guyframe = lane.drawn_walker().wrapped_guyframe();
    Pen::at(shapes, MARGIN, 63, Font::Large).ink(format_args!("guyframe: {guyframe:4.2}"));

    let lap = game.stats.running_lap(lane);
    let mut pen = Pen::at(shapes, MARGIN, 80, Font::Plain);
    pen.write(GREY, "this lap: ").ink(format_args!("{} s", fit(lap.seconds, 5, 2)));
    if let Some(estimate_s) = game.stats.estimated_lap_s(lane) {
        pen.write(GREY, "  estimate: ")
            .ink(format_args!("{} s", fit(estimate_s, 5, 2)))
            .write(GREY, lap_flag(&lap));
    }
    Pen::at(shapes, MARGIN, 94, Font::Plain).margin(KEYS_LEFT - MARGIN).limit(game);
}

/// Writes a key and its label, and leaves the pen where its state goes.
fn key_row(shapes: &mut Vec<Shape>, row: i32, action: Action) -> Pen<'_> {
    let mut pen = Pen::at(shapes, KEYS_LEFT, LINE_HEIGHT * (row + 1), Font::Plain);
    pen.key(action).ink(": ");
    pen
}

fn throttles(shapes: &mut Vec<Shape>, game: &Game) {
    let colour = match game.vsync() {
        Vsync::Off => GREY,
        Vsync::IgnoredByDriver | Vsync::ForcedByDriver | Vsync::HeldByDisplay => BAD,
        Vsync::Driver | Vsync::Timer => GOOD,
    };
    let settings = &game.controls.settings;
    key_row(shapes, 0, Action::Vsync).write(colour, game.vsync().describe());
    key_row(shapes, 1, Action::Sleep).state("", settings.sleep_ms, " ms a frame");
    let mut pen = key_row(shapes, 2, Action::Cap);
    pen.state("", settings.cap_fps, " FPS");
    if settings.cap_fps.is_some() {
        pen.skip(2).key_name("Up/Down", Action::RaiseCap);
    }
}

fn scaling(shapes: &mut Vec<Shape>, game: &Game, row: i32) {
    let method = game.controls.method;
    key_row(shapes, row, Action::FactorCap).state(
        "to factor ",
        game.controls.settings.max_factor,
        "",
    );
    let (colour, state) = if method == Method::Locked { (BAD, "off") } else { (GOOD, "on") };
    let is_plain = matches!(method, Method::Variable | Method::Locked);
    let mut pen = key_row(shapes, row + 1, Action::TimeScaling);
    pen.write(colour, state);
    // T alone goes between these two methods, so its row explains their names in the table.
    if is_plain {
        pen.write(GREY, format_args!(" (\"{method}\")"));
    }
    if !is_plain || game.controls.shows_method {
        key_row(shapes, row + 2, Action::NextMethod)
            .font(Font::Bold)
            .write(colour_of(method), method)
            .font(Font::Small)
            .write(GREY, format_args!(" {}", description(game.lane())));
    }
}

/// A line each for the disturbances and the jumps, once they are in use. Returns where they end.
pub fn extras(shapes: &mut Vec<Shape>, game: &Game, mut top: i32) -> i32 {
    let disturbances = &game.controls.settings.disturbances;
    if *disturbances != Disturbances::default() || game.controls.magnify {
        top += LINE_HEIGHT;
        let mut pen = Pen::at(shapes, MARGIN, top - 4, Font::Plain);
        if game.controls.magnify {
            pen.key(Action::Magnify).write(GOOD, " ×20").skip(2);
        }
        pen.disturbances(game);
    }
    if game.stats.has_jumped {
        top += LINE_HEIGHT;
        let mut pen = Pen::at(shapes, MARGIN, top - 4, Font::Plain);
        pen.key(Action::Jump).write(GREY, " heights: ").peaks(game, game.lane(), 3, false);
    }
    top
}
