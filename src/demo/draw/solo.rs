//! The one-walker view: readings and keys above him, the lap table or the graph below.

use super::{
    Rect, WIDTH, graph, hints, lap_table,
    overlay::{self, FOOTER_TOP, GROUND_TOP},
    pan, readings,
    shape::Shape,
    sprite::{Art, Sprites},
};
use crate::{
    demo::play::{Action, Game},
    frames::walk::{LAP_PX, START_X},
    output::colours::{BAD, GROUND, INK},
};

const WALKER_TOP: i32 = 140;
/// Jumps are drawn this much lower than they are, to stay below the readings.
const JUMP_SCALE: f64 = 0.22;
const HIGHEST_JUMP_PX: f64 = (WALKER_TOP - readings::BOTTOM) as f64;
/// The flag stands just in front of the ground's line, where it never hides him.
const FLAG: Rect = Rect::new(0, GROUND_TOP + 3, 14, 15);

pub fn walker(shapes: &mut Vec<Shape>, game: &Game, sprites: &Sprites) {
    let lane = game.lane();
    if game.controls.pan {
        shapes.push(pan::rail(
            lane,
            Rect { left: 0, top: WALKER_TOP, right: WIDTH, bottom: GROUND_TOP },
        ));
    }
    let walker = lane.drawn_walker();
    let left = left_edge(walker.x, sprites) + overlay::magnified_error_px(game, lane);
    let top = WALKER_TOP - (lane.drawn_height_px() * JUMP_SCALE).min(HIGHEST_JUMP_PX) as i32;
    shapes.push(Shape::sprite(
        sprites,
        (left.round() as i32, top),
        Art::Walker(walker.pose(sprites.poses())),
    ));
}

/// A wide sprite starts further out, so that it walks on and does not appear all at once.
fn left_edge(x: f64, sprites: &Sprites) -> f64 {
    x - (f64::from(sprites.width) + START_X).max(0.0) * (1.0 - (x - START_X) / LAP_PX)
}

pub fn words(shapes: &mut Vec<Shape>, game: &Game, sprites: &Sprites) {
    overlay::footer(
        shapes,
        game,
        &[
            (Action::OpenLesson(0), None),
            (Action::NextView, None),
            (Action::Pan, None),
            (Action::Graph, game.controls.graph.then_some("lap table")),
            (Action::Restart, None),
            (Action::Pause, None),
            (Action::Help, Some("all keys")),
            (Action::Quit, None),
        ],
    );
    shapes.push(Shape::Fill(Rect::new(0, GROUND_TOP, WIDTH, 2), GROUND));
    readings::header(shapes, game);
    if let Some(flying_lap) = game.stats.flying_lap {
        flag(shapes, left_edge(flying_lap.flag_x, sprites).round() as i32 + sprites.width / 2);
    }
    let top = readings::extras(shapes, game, FLAG.bottom);
    if game.controls.graph {
        graph::panel(shapes, game, Rect { left: 0, top, right: WIDTH, bottom: FOOTER_TOP });
    } else {
        lap_table::panel(shapes, game, top, hints::TOP);
        hints::panel(shapes, game);
    }
}

/// A lap runs a little way past both edges. A flag planted out there shows at the edge.
fn flag(shapes: &mut Vec<Shape>, x: i32) {
    let x = x.clamp(1, WIDTH - FLAG.width() - 1);
    shapes.push(Shape::Fill(Rect::new(x, FLAG.top, 2, FLAG.height()), INK));
    for step in 0..4 {
        let cloth = Rect::new(x + 2 + 3 * step, FLAG.top + step, 3, 9 - 2 * step);
        shapes.push(Shape::Fill(cloth, BAD));
    }
}
