//! Fixed-width bitmap fonts, so that digits stay in their places.

use std::sync::LazyLock;

use embedded_graphics::{
    image::GetPixel,
    mono_font::{MonoFont, iso_8859_1 as fonts},
    prelude::*,
};

use super::{Canvas, Colour, Rect};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Font {
    Small,
    Plain,
    Bold,
    Large,
}

const FONTS: [&MonoFont; 4] =
    [&fonts::FONT_6X12, &fonts::FONT_7X13, &fonts::FONT_7X13_BOLD, &fonts::FONT_9X15];

/// For each font and Latin-1 character, its rows as bits, leftmost lowest.
static GLYPHS: LazyLock<[[[u16; 16]; 256]; 4]> = LazyLock::new(|| {
    FONTS.map(|font| std::array::from_fn(|code| glyph_rows(font, char::from(code as u8))))
});

fn glyph_rows(font: &MonoFont, character: char) -> [u16; 16] {
    let Size { width, height } = font.character_size;
    let (index, per_row) =
        (font.glyph_mapping.index(character) as u32, font.image.size().width / width);
    let corner = Point::new((index % per_row * width) as i32, (index / per_row * height) as i32);
    let mut rows = [0; 16];
    for (y, row) in (0..height as i32).zip(&mut rows) {
        for x in 0..width as i32 {
            let is_inked =
                font.image.pixel(corner + Point::new(x, y)).is_some_and(|pixel| pixel.is_on());
            *row |= u16::from(is_inked) << x;
        }
    }
    rows
}

impl Font {
    pub fn width(self) -> i32 {
        FONTS[self as usize].character_size.width as i32
    }

    pub fn height(self) -> i32 {
        FONTS[self as usize].character_size.height as i32
    }

    /// From the top of a character's cell.
    pub fn baseline(self) -> i32 {
        FONTS[self as usize].baseline as i32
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
        let glyphs = &GLYPHS[self as usize];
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
