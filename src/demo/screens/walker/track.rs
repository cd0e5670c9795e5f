//! The walker on his ground, with a mark for each frame.

use super::STAGE_WIDTH;
use crate::{
    demo::{
        draw::{Area, Art, Icon, Painter},
        play::{Game, Mark},
        screens::{
            settings::magnified_error_px,
            style::{GROUND, LEFT, SMALL},
        },
    },
    output::colours::{BAD, Colour, GREY, INK, KEY},
    walk::{LAP_PX, START_X},
};

/// The band that the walker is drawn in.
const SKY: Area = Area::new(0.0, 140.0, STAGE_WIDTH, 156.0);
const MARKS: Area = Area::band(299.0, 307.0);
const CAPTION_BASELINE: f64 = 322.0;
/// The marks from before the last change of settings.
const OLD_MARK: Colour = 0xa4_bc_ec;
/// The scene draws only this many of the newest marks. The overlay, which is rebuilt less often,
/// has all the others, since there may be hundreds.
const NEWEST_MARKS: usize = 12;

pub fn scene(painter: &mut Painter, game: &Game) {
    let (lane, walker) = (game.walker.track.lane(), game.walker.track.lane().drawn_walker());
    if game.controls.pan {
        painter.rail(SKY, walker.x - START_X);
    }
    if let Some(flying_lap) = game.walker.flying_lap {
        // A lap runs a little way past both edges. A flag planted out there shows at the edge.
        let x = middle_of(painter, flying_lap.flag_x).clamp(1.0, STAGE_WIDTH - 16.0);
        painter.icon(Icon::Pennant, Area::new(x + 1.0, SKY.bottom - 22.0, 14.0, 10.0), BAD);
        painter.line(Area::new(x, SKY.bottom - 22.0, 1.3, 22.0), INK);
    }
    let middle = middle_of(painter, walker.x) + magnified_error_px(game, lane);
    let left = middle - painter.walker_width(SKY.height()) / 2.0;
    painter.sprite(Art::Walker(painter.pose(&walker)), (left, SKY.top), SKY.height());
    for mark in game.walker.trail.marks.iter().rev().take(NEWEST_MARKS) {
        paint_mark(painter, mark);
    }
}

pub fn overlay(painter: &mut Painter, game: &Game) {
    painter.line(Area::new(0.0, SKY.bottom, STAGE_WIDTH, 1.6), GROUND);
    let marks = &game.walker.trail.marks;
    let caption = match marks.last().is_some_and(Mark::is_a_band) {
        true => "Each frame leaves a mark. These are so close that they join.",
        false => "Each frame leaves a mark.",
    };
    let flag = game.walker.flying_lap.map_or("", |_| "Laps are now timed from the red flag.");
    painter.text((LEFT, CAPTION_BASELINE), SMALL, GREY, format_args!("{caption} {flag}"));
    for mark in marks {
        paint_mark(painter, mark);
    }
}

/// Where his middle is drawn when he is at `x`. A wide sprite starts further out, so that it walks
/// on and does not appear all at once.
fn middle_of(painter: &Painter, x: f64) -> f64 {
    let width = painter.walker_width(SKY.height());
    x - (width + START_X).max(0.0) * (1.0 - (x - START_X) / LAP_PX) + width / 2.0
}

fn paint_mark(painter: &mut Painter, mark: &Mark) {
    let (left, right) = (middle_of(painter, mark.first_x), middle_of(painter, mark.last_x));
    let colour = if mark.is_old { OLD_MARK } else { KEY };
    if left < STAGE_WIDTH {
        painter.line(Area { left, right: STAGE_WIDTH.min(right + 0.85), ..MARKS }, colour);
    }
}
