//! The race: a lane for each method, with the troubles as buttons above them.

mod hint;
mod lanes;
mod track;

use super::{
    graph, settings,
    style::{HEADLINE, HEADLINE_BASELINE, LEFT, RIGHT, SMALL, figure, hint_area},
    widgets::buttons_at_top_right,
};
use crate::{
    demo::{
        draw::{Area, Painter},
        play::{Game, GameAction, RaceAction, SettingAction},
    },
    output::colours::{GREY, INK},
};

const BUTTONS: Area = Area::new(LEFT, 37.0, RIGHT - LEFT, 25.0);
/// The cap and the troubles. Any other setting has a button only while it is on.
const TROUBLES: [SettingAction; 5] = [
    SettingAction::Cap,
    SettingAction::Load,
    SettingAction::Jitter,
    SettingAction::Hitch,
    SettingAction::ClockNoise,
];
/// Above the lanes there is room for a row of other settings, and for the black line's label.
const LANES_TOP: f64 = 102.0;
const GRAPH_HEIGHT: f64 = 84.0;

fn lanes_area(painter: &Painter, game: &Game) -> Area {
    let graph_height = if game.controls.graph { GRAPH_HEIGHT } else { 0.0 };
    Area::band(LANES_TOP, hint_area(painter).top - graph_height)
}

fn lane_area(lanes: Area, game: &Game, index: usize) -> Area {
    let height = lanes.height() / game.race.track.world.lanes().len() as f64;
    Area::new(0.0, lanes.top + index as f64 * height, lanes.width(), height)
}

pub fn scene(painter: &mut Painter, game: &Game) {
    track::paint(painter, game, lanes_area(painter, game));
}

pub fn overlay(painter: &mut Painter, game: &Game) {
    let (track, lanes) = (&game.race.track, lanes_area(painter, game));
    let headline = "The same frames for all. Who keeps time, with no stutter?";
    painter.text((LEFT, HEADLINE_BASELINE), HEADLINE, INK, headline);
    let next = match game.race.has_every_method() {
        true => (GameAction::OpenWalker.into(), "One walker"),
        false => (RaceAction::AllMethods.into(), "All methods"),
    };
    let left = buttons_at_top_right(painter, game, &[next]);
    painter.text_before((left - 4.0, 22.5), SMALL, GREY, figure(track.rates.fps(), 1) + " FPS");
    settings::paint_buttons(painter, game, &TROUBLES, None, (BUTTONS, RIGHT));
    hint::paint(painter, game);
    lanes::paint(painter, game, lanes);
    if game.controls.graph {
        let panel = Area::band(lanes.bottom, lanes.bottom + GRAPH_HEIGHT);
        graph::paint(painter, game, track, RaceAction::GraphNextLane.into(), panel);
    }
}
