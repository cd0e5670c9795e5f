//! Fixed-width bitmap fonts, so that digits stay in their places.
//!
//! The fonts are embedded-graphics', and the drawing is our own. Its `Text` goes a pixel at a time,
//! which by callgrind costs a lesson's frame 45% more instructions, and the first screen's 21%.

use std::sync::OnceLock;

use embedded_graphics::{
    image::GetPixel,
    mono_font::{MonoFont, iso_8859_1 as fonts},
    prelude::*,
};

use super::{Canvas, Rect};
use crate::output::colours::Colour;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Font {
    Small,
    Plain,
    Bold,
    Large,
    Lesson,
    Title,
}

/// Each font, with how many times it is enlarged.
const FONTS: [(&MonoFont, u32); 6] = [
    (&fonts::FONT_6X12, 1),
    (&fonts::FONT_7X13, 1),
    (&fonts::FONT_7X13_BOLD, 1),
    (&fonts::FONT_9X15, 1),
    (&fonts::FONT_10X20, 1),
    (&fonts::FONT_9X15_BOLD, 2),
];

/// A character's rows as bits, leftmost lowest.
type Glyph = Vec<u32>;

/// For each font that has been used, every Latin-1 character.
static GLYPHS: [OnceLock<Vec<Glyph>>; FONTS.len()] = [const { OnceLock::new() }; FONTS.len()];

fn glyph((font, scale): (&MonoFont, u32), character: char) -> Glyph {
    let Size { width, height } = font.character_size;
    let (index, per_row) =
        (font.glyph_mapping.index(character) as u32, font.image.size().width / width);
    let is_inked = |x: u32, y: u32| {
        let (x, y) = (index % per_row * width + x / scale, index / per_row * height + y / scale);
        font.image.pixel(Point::new(x as i32, y as i32)).is_some_and(|pixel| pixel.is_on())
    };
    let row = |y| (0..width * scale).map(|x| u32::from(is_inked(x, y)) << x).sum();
    (0..height * scale).map(row).collect()
}

impl Font {
    fn measure(self, of: fn(&MonoFont) -> u32) -> i32 {
        let (font, scale) = FONTS[self as usize];
        (of(font) * scale) as i32
    }

    pub fn width(self) -> i32 {
        self.measure(|font| font.character_size.width)
    }

    pub fn height(self) -> i32 {
        self.measure(|font| font.character_size.height)
    }

    /// How far the baseline is below the top of a character's cell.
    pub fn baseline(self) -> i32 {
        self.measure(|font| font.baseline)
    }

    /// Draws the part of `latin1`, set from `left` and `top`, that falls in `clip`.
    pub fn draw(
        self,
        canvas: &mut Canvas,
        clip: Rect,
        (left, top): (i32, i32),
        latin1: &[u8],
        colour: Colour,
    ) {
        let glyphs = GLYPHS[self as usize].get_or_init(|| {
            (0..=u8::MAX).map(|code| glyph(FONTS[self as usize], code.into())).collect()
        });
        for (index, &code) in (0..).zip(latin1) {
            let cell = Rect::new(left + index * self.width(), top, self.width(), self.height());
            let visible = cell.within(clip);
            if visible.is_empty() {
                continue;
            }
            for y in visible.top..visible.bottom {
                let mut bits =
                    glyphs[usize::from(code)][(y - top) as usize] >> (visible.left - cell.left);
                for pixel in &mut canvas.row_mut(y)[visible.left as usize..visible.right as usize] {
                    *pixel = if bits & 1 == 1 { colour } else { *pixel };
                    bits >>= 1;
                }
            }
        }
    }
}
