//! The first screen: readings above the walker, the sum of his move below him, and his laps beside.

mod hint;
mod lap_table;
mod readings;
mod sum;
mod track;

pub use track::scene;

use super::{
    graph,
    style::{LEFT, hint_area},
};
use crate::demo::{
    draw::{Area, Painter, WIDTH},
    play::{Game, WalkerAction},
};

/// His stage has one unit for each of the tutorial's pixels.
const STAGE_WIDTH: f64 = 640.0;
const RIGHT: f64 = STAGE_WIDTH - LEFT;

pub fn overlay(painter: &mut Painter, game: &Game) {
    let bottom = hint_area(painter).top;
    lap_table::paint(painter, game, Area { left: STAGE_WIDTH, top: 0.0, right: WIDTH, bottom });
    readings::paint(painter, game);
    hint::paint(painter, game);
    let panel = Area { left: 0.0, top: 326.0, right: STAGE_WIDTH, bottom };
    if game.controls.graph {
        graph::paint(painter, game, &game.walker.track, WalkerAction::NextMethod.into(), panel);
    } else {
        sum::paint(painter, game, panel);
    }
    track::overlay(painter, game);
}
