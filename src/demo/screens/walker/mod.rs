//! The first screen: readings and buttons above the walker, and his marks and laps below him.

mod hint;
mod lap_table;
mod readings;
mod track;

pub use track::scene;

use super::{graph, prose, style::HINT};
use crate::demo::{
    draw::{Area, Painter},
    play::Game,
};

/// The table of laps, or the graph.
const PANEL: Area = Area::band(329.0, HINT.top);

pub fn overlay(painter: &mut Painter, game: &Game) {
    readings::paint(painter, game);
    prose::hint(painter, &hint::words(game));
    if game.controls.graph {
        graph::paint(painter, game, PANEL);
    } else {
        lap_table::paint(painter, game, PANEL);
    }
    track::overlay(painter, game);
}
