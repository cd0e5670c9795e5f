//! The race: a lane for each method, with the troubles as buttons above them.

mod hint;
mod lanes;

use super::{
    graph, prose,
    settings::{self, EXTRAS_ROW_HEIGHT},
    style::{HEADLINE, HEADLINE_BASELINE, HINT, LEFT, RIGHT, SMALL, figure},
    widgets::Button,
};
use crate::{
    demo::{
        draw::{Area, Painter},
        play::{Action, Game, Vsync},
    },
    output::colours::{GREY, INK},
    timing::Method,
};

const BUTTONS: Area = Area::new(LEFT, 39.0, RIGHT - LEFT, 26.0);
/// The cap and the troubles, each with the width of its button.
const TROUBLES: [(Action, f64); 5] = [
    (Action::Cap, 130.0),
    (Action::Load, 104.0),
    (Action::Jitter, 108.0),
    (Action::Hitch, 102.0),
    (Action::ClockNoise, 140.0),
];
/// The settings that show only while they are on.
const EXTRAS: [Action; 5] =
    [Action::Vsync, Action::Sleep, Action::FactorCap, Action::CoarseTimer, Action::Magnify];
/// At least this many of them fit in a row.
const EXTRAS_PER_ROW: usize = 4;
const GRAPH: Area = Area::band(HINT.top - 92.0, HINT.top);

fn lanes_area(game: &Game) -> Area {
    let (controls, settings) = (&game.controls, &game.controls.settings);
    // `settings::button` knows this too, but it allocates, and the scene calls this in every frame.
    let extras_are_on = [
        game.vsync() != Vsync::Off,
        settings.sleep_ms.is_some(),
        settings.max_factor.is_some(),
        settings.disturbances.timer_resolution_ms.is_some(),
        controls.magnify,
    ];
    let rows = extras_are_on.iter().filter(|&&is_on| is_on).count().div_ceil(EXTRAS_PER_ROW);
    let top = BUTTONS.bottom + 4.0 + rows as f64 * EXTRAS_ROW_HEIGHT;
    Area::band(top, if controls.graph { GRAPH.top } else { HINT.top })
}

pub fn scene(painter: &mut Painter, game: &Game) {
    lanes::scene(painter, game, lanes_area(game));
}

pub fn overlay(painter: &mut Painter, game: &Game) {
    painter.text((LEFT, HEADLINE_BASELINE), HEADLINE, INK, "Which method suits which trouble?");
    let shows_all = game.world.method_lanes().len() == Method::ALL.len();
    let next =
        Button::plain(Action::NextView, if shows_all { "One walker" } else { "All methods" });
    let area = Area::new(RIGHT - next.width(), 9.0, next.width(), 24.0);
    next.paint(painter, area);
    let fps = figure(game.stats.rates.fps(), 1) + " FPS";
    painter.text_before(
        (area.left - 12.0, SMALL.baseline_around(area.middle_y())),
        SMALL,
        GREY,
        fps,
    );

    if let Some(name) = &game.request.playing {
        settings::paint_playing(painter, game, name, BUTTONS);
    } else {
        let mut left = LEFT;
        for (action, width) in TROUBLES {
            let area = Area { left, right: left + width, ..BUTTONS };
            settings::paint_button(painter, game, action, area);
            left = area.right + 6.0;
        }
    }
    settings::paint_extras(painter, game, &EXTRAS, BUTTONS.bottom + 4.0);
    prose::hint(painter, &hint::words(game));
    lanes::overlay(painter, game, lanes_area(game));
    if game.controls.graph {
        graph::paint(painter, game, GRAPH);
    }
}
