//! A glyph or an icon that has been rasterised: how much of each pixel it covers.

use super::{Canvas, Rect};
use crate::output::colours::Colour;

/// Full coverage. The eye needs no more levels than this, and a GIF's palette has room for few.
const OPAQUE: u32 = 16;

#[derive(Default, PartialEq, Eq)]
pub struct Mask {
    /// The mask's pixels, relative to the origin that it is drawn at.
    bounds: Rect,
    coverage: Vec<u8>,
}

impl Mask {
    /// `shares` has a coverage from 0 to 1 for each pixel of `bounds`, row by row.
    pub fn new(bounds: Rect, shares: impl Iterator<Item = f32>) -> Self {
        let level = |share: f32| (share.min(1.0) * OPAQUE as f32).round() as u8;
        Self { bounds, coverage: shares.map(level).collect() }
    }

    pub fn draw(&self, canvas: &mut Canvas, clip: Rect, origin: (i32, i32), colour: Colour) {
        let whole = self.bounds.moved(origin);
        let part = whole.intersection(clip);
        if part.is_empty() {
            return;
        }
        for y in part.top..part.bottom {
            let start = (y - whole.top) * whole.width() + part.left - whole.left;
            let coverage = &self.coverage[start as usize..];
            for (pixel, &level) in canvas.row_mut(part, y).iter_mut().zip(coverage) {
                *pixel = blend(colour, *pixel, level.into());
            }
        }
    }
}

/// Alpha blending. Red and blue are 16 bits apart, so one multiplication blends both.
fn blend(over: Colour, under: Colour, level: u32) -> Colour {
    let mix =
        |bits: u32| (((over & bits) * level + (under & bits) * (OPAQUE - level)) / OPAQUE) & bits;
    mix(0xff_00_ff) | mix(0x00_ff_00)
}
