//! The pan: a ship's rail that scrolls behind a walker. At his own speed nobody can see a
//! millisecond of error, but at the rail's speed it is a pixel.

use super::{Canvas, Rect, shape::Shape};
use crate::{
    frames::walk::{Lane, SPEED_PX_PER_S, START_X},
    output::colours::{DARK_WOOD, LIGHT_WOOD, ROPE, SEA, SKY},
};

const PAN_PX_PER_S: f64 = 960.0;
/// Posts seem to run backward once a frame moves them by half of this, which is under 13 FPS. A
/// lap scrolls past a whole number of posts, so the rail does not jump when the walker wraps round.
const POST_SPACING_PX: i32 = 156;

/// The rail in `area`, at the place that `lane`'s walker is drawn at.
pub fn rail(lane: &Lane, area: Rect) -> Shape {
    let scrolled_px = (lane.drawn_walker().x - START_X) * PAN_PX_PER_S / SPEED_PX_PER_S;
    Shape::Rail { area, scrolled_px: (scrolled_px.round() as i32).rem_euclid(POST_SPACING_PX) }
}

pub fn draw(canvas: &mut Canvas, clip: Rect, area: Rect, scrolled_px: i32) {
    let mut fill = |rect: Rect, colour| canvas.fill(rect.within(clip), colour);
    // Every part is sized in these, so that the rail suits a lane of any height.
    let unit = (area.height() / 32).max(1);
    let y_at = |percent: i32| area.top + area.height() * percent / 100;
    let (post_top, rope_top, beam_top) = (y_at(22), y_at(32), y_at(72));
    let post_width = 6 + 3 * unit;

    fill(area, SKY);
    fill(Rect { top: y_at(56), ..area }, SEA);
    fill(Rect { top: beam_top, bottom: beam_top + 2 * unit, ..area }, LIGHT_WOOD);
    let first_left = area.left - scrolled_px;
    for left in (first_left..area.right + post_width).step_by(POST_SPACING_PX as usize) {
        for along in 0..POST_SPACING_PX {
            let sag = 20 * unit * along * (POST_SPACING_PX - along) / POST_SPACING_PX.pow(2);
            fill(Rect::new(left + along, rope_top + sag, 1, unit + 1), ROPE);
        }
        let post = Rect {
            left: left - post_width / 2,
            top: post_top,
            right: left + post_width / 2,
            ..area
        };
        fill(post, DARK_WOOD);
        fill(Rect { left: post.left + unit, right: post.left + 2 * unit, ..post }, LIGHT_WOOD);
        fill(
            Rect::new(post.left - unit, post_top - unit, post.width() + 2 * unit, 2 * unit),
            DARK_WOOD,
        );
    }
}
