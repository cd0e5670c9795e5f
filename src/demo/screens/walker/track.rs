//! The walker on his ground, with a mark for each frame and the sum of his last move.

use crate::{
    demo::{
        draw::{Area, Art, Icon, Painter, WIDTH},
        play::{Game, Mark},
        screens::{
            settings::magnified_error_px,
            style::{GROUND, LEFT, RIGHT, SMALL, SUM},
        },
    },
    output::{
        colours::{BAD, Colour, GREY, INK, KEY},
        counted, rounded,
    },
    walk::{LAP_PX, SPEED_PX_PER_S, START_X},
};

/// The band that the walker is drawn in.
const SKY: Area = Area::band(140.0, 296.0);
const MARKS: Area = Area::band(299.0, 307.0);
const CAPTION_BASELINE: f64 = 322.0;
/// The marks from before the last change of settings.
const OLD_MARK: Colour = 0xa4_bc_ec;
/// The scene draws only this many of the newest marks. The overlay, which is rebuilt less often,
/// has all the others, since there may be hundreds.
const NEWEST_MARKS: usize = 12;

pub fn scene(painter: &mut Painter, game: &Game) {
    let (lane, walker) = (game.lane(), game.lane().drawn_walker());
    if game.controls.pan {
        painter.rail(SKY, walker.x - START_X);
    }
    if let Some(flying_lap) = game.stats.flying_lap {
        // A lap runs a little way past both edges. A flag planted out there shows at the edge.
        let x = middle_of(painter, flying_lap.flag_x).clamp(1.0, WIDTH - 16.0);
        painter.icon(Icon::Pennant, Area::new(x + 1.0, SKY.bottom - 22.0, 14.0, 10.0), BAD);
        painter.line(Area::new(x, SKY.bottom - 22.0, 1.3, 22.0), INK);
    }
    let middle = middle_of(painter, walker.x) + magnified_error_px(game, lane);
    let left = middle - painter.walker_width(SKY.height()) / 2.0;
    painter.sprite(Art::Walker(painter.pose(&walker)), (left, SKY.top), SKY.height());
    for mark in game.stats.trail.marks.iter().rev().take(NEWEST_MARKS) {
        paint_mark(painter, mark);
    }
}

pub fn overlay(painter: &mut Painter, game: &Game) {
    painter.line(Area::band(SKY.bottom, SKY.bottom + 1.6), GROUND);
    let marks = &game.stats.trail.marks;
    let caption = match marks.last().is_some_and(Mark::is_a_band) {
        true => "Each frame leaves a mark. These are so close that they join.",
        false => "Each frame leaves a mark.",
    };
    let caption_right = painter.text((LEFT, CAPTION_BASELINE), SMALL, GREY, caption);
    let (label, sum) = ("last move", last_move(game));
    let font = SUM.fitted(&sum, RIGHT - caption_right - SMALL.width(label) - 20.0);
    let left = painter.text_before((RIGHT, CAPTION_BASELINE), font, KEY, sum);
    painter.text_before((left - 8.0, CAPTION_BASELINE), SMALL, GREY, label);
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
    painter.line(Area { left, right: right + 0.85, ..MARKS }, colour);
}

/// The last frame's move as a sum, which comes out right with the digits that it shows.
fn last_move(game: &Game) -> String {
    let (lane, base_fps) = (game.lane(), game.request.rules.options.base_fps);
    if lane.method.has_fixed_ticks() {
        let (ticks, tick_px) =
            (lane.advance.count, rounded(SPEED_PX_PER_S * lane.advance.step_s, 3));
        let total_px = rounded(f64::from(ticks) * tick_px, 3);
        return format!("{} × {tick_px} px = {total_px} px", counted(ticks as usize, "tick"));
    }
    let (base_px, factor) = (rounded(SPEED_PX_PER_S / base_fps, 3), lane.advance.step_s * base_fps);
    let decimals = if factor < 0.1 { 4 } else { 2 };
    let factor = rounded(factor, decimals);
    format!("{base_px} px × {factor:.decimals$} = {:.decimals$} px", base_px * factor)
}
