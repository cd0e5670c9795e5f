//! The pan: a ship's rail that scrolls behind a walker. At his own speed nobody can see a
//! millisecond of error, but at the rail's speed it is a pixel.

use tiny_skia::{Paint, PathBuilder, Pixmap, Stroke, Transform};

use super::{Canvas, Rect};
use crate::output::colours::{Colour, channels};

/// The rail moves this many times as far as the walker does, which makes 960 px/s.
pub const PAN_RATIO: f64 = 8.0;
/// Posts seem to run backward once a frame moves them by half of this, which is under 8 FPS. A
/// lap scrolls past a whole number of posts, so the rail does not jump when the walker wraps round.
pub const POST_SPACING: f64 = 260.0;

const SKY: Colour = 0xe2_f2_fc;
const SEA: Colour = 0xa8_d8_f0;
const DARK_WOOD: Colour = 0x38_22_14;
const LIGHT_WOOD: Colour = 0x9c_68_38;
const ROPE: Colour = 0xb0_84_48;

/// The rail from one post to the next. It is drawn once, and copied side by side.
#[derive(PartialEq, Eq)]
pub struct Tile(Canvas);

impl Tile {
    pub fn new(width_px: i32, height_px: i32) -> Self {
        let mut canvas = Canvas::new(width_px as u32, height_px as u32, SKY);
        let all = canvas.bounds();
        let mut pixmap = Pixmap::new(width_px as u32, height_px as u32).expect("it has a size");
        paint_rail(&mut pixmap);
        for (y, row) in (0..).zip(pixmap.pixels().chunks(width_px as usize)) {
            for (pixel, rgb) in canvas.row_mut(all, y).iter_mut().zip(row) {
                *pixel = Colour::from_be_bytes([0, rgb.red(), rgb.green(), rgb.blue()]);
            }
        }
        Self(canvas)
    }

    /// Draws the part that falls in `clip` of a rail whose top left is at `corner`.
    pub fn draw(&self, canvas: &mut Canvas, clip: Rect, corner: (i32, i32), scrolled_px: i32) {
        let tile = self.0.bounds();
        let first_column = (clip.left - corner.0 + scrolled_px).rem_euclid(tile.width());
        for y in clip.top..clip.bottom {
            let source = self.0.row(tile, y - corner.1);
            let (mut target, mut column) = (canvas.row_mut(clip, y), first_column as usize);
            while !target.is_empty() {
                let count = target.len().min(source.len() - column);
                let (piece, rest) = target.split_at_mut(count);
                piece.copy_from_slice(&source[column..][..count]);
                target = rest;
                column = 0;
            }
        }
    }
}

fn paint_of(colour: Colour) -> Paint<'static> {
    let [red, green, blue] = channels(colour);
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, 255);
    paint
}

/// The post stands in the middle, and half of a rope hangs on each side of it.
fn paint_rail(pixmap: &mut Pixmap) {
    let (width, height) = (pixmap.width() as f32, pixmap.height() as f32);
    // Every part is sized in this unit, so that the rail suits a lane of any height.
    let unit = height / 32.0;
    let post_width = width / 40.0 + 2.5 * unit;
    let (post_left, post_top) = ((width - post_width) / 2.0, 7.0 * unit);
    let fill = |pixmap: &mut Pixmap, colour, left: f32, top: f32, width: f32, height: f32| {
        let (width, height) = (width.round().max(1.0), height.round().max(1.0));
        if let Some(rect) = tiny_skia::Rect::from_xywh(left.round(), top.round(), width, height) {
            let paint = Paint { anti_alias: false, ..paint_of(colour) };
            pixmap.fill_rect(rect, &paint, Transform::identity(), None);
        }
    };
    fill(pixmap, SKY, 0.0, 0.0, width, height);
    fill(pixmap, SEA, 0.0, 18.0 * unit, width, height);
    fill(pixmap, LIGHT_WOOD, 0.0, 23.0 * unit, width, 2.0 * unit);

    let mut rope = PathBuilder::new();
    rope.move_to(-width / 2.0, 10.0 * unit);
    rope.quad_to(0.0, 21.0 * unit, width / 2.0, 10.0 * unit);
    rope.quad_to(width, 21.0 * unit, 1.5 * width, 10.0 * unit);
    if let Some(rope) = rope.finish() {
        let stroke = Stroke { width: unit, ..Stroke::default() };
        pixmap.stroke_path(&rope, &paint_of(ROPE), &stroke, Transform::identity(), None);
    }

    fill(pixmap, DARK_WOOD, post_left, post_top, post_width, height);
    fill(pixmap, LIGHT_WOOD, post_left + unit, post_top, unit, height);
    fill(pixmap, DARK_WOOD, post_left - unit, post_top - unit, post_width + 2.0 * unit, 2.0 * unit);
}
