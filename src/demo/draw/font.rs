//! Outline fonts. Text is measured in the layout's units, so it wraps alike in every window, and is
//! rasterised at the size at which it is shown.

use std::{collections::HashMap, sync::LazyLock};

use ab_glyph::{Font as _, FontRef, PxScale, point};

use super::{Canvas, Rect, mask::Mask};
use crate::output::colours::Colour;

/// Each glyph is rasterised at this many subpixel offsets, which keeps the spacing even.
const SUBPIXELS: i32 = 4;
/// Blending in sRGB makes thin strokes look faint, so partial coverage is raised to this power.
const STROKE_GAMMA: f32 = 0.8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Face {
    Regular,
    Bold,
    Code,
}

struct Outlines {
    font: FontRef<'static>,
    units_per_em: f32,
    x_height_em: f32,
    /// A cache of the glyphs' advance widths, since looking them up is most of the cost of
    /// measuring text.
    ascii_advances_em: [f64; 128],
}

static FACES: LazyLock<[Outlines; 3]> = LazyLock::new(|| {
    [notosans::REGULAR_TTF, notosans::BOLD_TTF, ttf_firacode::MEDIUM].map(Outlines::parse)
});

impl Outlines {
    fn parse(bytes: &'static [u8]) -> Self {
        let font = FontRef::try_from_slice(bytes).expect("a built-in font is whole");
        let units_per_em = font.units_per_em().expect("a built-in font has a size");
        let x = font.outline(font.glyph_id('x')).expect("a built-in font has an x");
        let x_height_em = x.bounds.height().abs() / units_per_em;
        let mut outlines = Self { font, units_per_em, x_height_em, ascii_advances_em: [0.0; 128] };
        outlines.ascii_advances_em =
            std::array::from_fn(|code| outlines.look_up_advance_em(char::from(code as u8)));
        outlines
    }

    fn look_up_advance_em(&self, letter: char) -> f64 {
        f64::from(self.font.h_advance_unscaled(self.font.glyph_id(letter)) / self.units_per_em)
    }

    fn advance_em(&self, letter: char) -> f64 {
        let cached = self.ascii_advances_em.get(letter as usize).copied();
        cached.unwrap_or_else(|| self.look_up_advance_em(letter))
    }

    fn rasterise(&self, letter: char, em_px: f32, subpixel: i32) -> Mask {
        // Small letters are stretched to a whole number of rows, which keeps their tops sharp.
        let x_height_px = (em_px * self.x_height_em).round().max(1.0);
        let line_em = self.font.height_unscaled() / self.units_per_em;
        let scale = PxScale { x: em_px * line_em, y: x_height_px / self.x_height_em * line_em };
        let origin = point(subpixel as f32 / SUBPIXELS as f32, 0.0);
        let glyph = self.font.glyph_id(letter).with_scale_and_position(scale, origin);
        let Some(outline) = self.font.outline_glyph(glyph) else { return Mask::default() };

        let bounds = outline.px_bounds();
        let (width, height) = (bounds.width() as u32, bounds.height() as u32);
        let mut shares = vec![0.0; (width * height) as usize];
        outline.draw(|x, y, share| shares[(y * width + x) as usize] = share.powf(STROKE_GAMMA));
        let rect = Rect::new(bounds.min.x as i32, bounds.min.y as i32, width as i32, height as i32);
        Mask::new(rect, shares.into_iter())
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Font {
    face: Face,
    /// The size of an em, in the layout's units.
    pub size: f64,
}

impl Font {
    pub const fn regular(size: f64) -> Self {
        Self { face: Face::Regular, size }
    }

    pub const fn bold(size: f64) -> Self {
        Self { face: Face::Bold, size }
    }

    pub const fn code(size: f64) -> Self {
        Self { face: Face::Code, size }
    }

    pub fn width(self, text: &str) -> f64 {
        let outlines = &FACES[self.face as usize];
        self.size * text.chars().map(|letter| outlines.advance_em(letter)).sum::<f64>()
    }

    /// This font, or a smaller one if `text` would be wider than `room`.
    pub fn fitted(self, text: &str, room: f64) -> Self {
        let width = self.width(text);
        if width <= room {
            return self;
        }
        // The size is rounded down to half a unit, so that the glyph cache holds few sizes.
        let size = (2.0 * self.size * room / width).floor() / 2.0;
        Self { size: size.max(1.0), ..self }
    }

    /// The baseline that puts the middle of a capital letter at `middle_y`.
    pub fn baseline_around(self, middle_y: f64) -> f64 {
        middle_y + 0.36 * self.size
    }
}

/// One line of text, placed in real pixels.
#[derive(Clone, PartialEq)]
pub struct Text {
    pub words: String,
    pub colour: Colour,
    /// The font, with its size in real pixels.
    pub font: Font,
    pub left: f64,
    pub baseline: i32,
}

impl Text {
    /// The pixels that the letters may touch, from the one at byte `start` to the last.
    pub fn bounds_from(&self, start: usize) -> Rect {
        let em_px = self.font.size;
        let overhang_px = 1.0 + 0.1 * em_px;
        Rect {
            left: (self.left + self.font.width(&self.words[..start]) - overhang_px) as i32,
            top: self.baseline - em_px.ceil() as i32,
            right: (self.left + self.font.width(&self.words) + overhang_px).ceil() as i32,
            bottom: self.baseline + (0.3 * em_px).ceil() as i32,
        }
    }
}

#[derive(PartialEq, Eq, Hash)]
struct GlyphKey {
    face: Face,
    size_bits: u64,
    letter: char,
    subpixel: i32,
}

#[derive(Default)]
pub struct GlyphCache(HashMap<GlyphKey, Mask>);

impl GlyphCache {
    pub fn draw(&mut self, canvas: &mut Canvas, clip: Rect, text: &Text) {
        let Font { face, size: em_px } = text.font;
        let outlines = &FACES[face as usize];
        // No glyph reaches further than this from its origin.
        let reach_px = 1.2 * em_px + 1.0;
        let mut x = text.left;
        for letter in text.words.chars() {
            if x + reach_px > f64::from(clip.left) && x - reach_px < f64::from(clip.right) {
                let subpixels = (x * f64::from(SUBPIXELS)).round() as i32;
                let subpixel = subpixels.rem_euclid(SUBPIXELS);
                let key = GlyphKey { face, size_bits: em_px.to_bits(), letter, subpixel };
                let rasterise = || outlines.rasterise(letter, em_px as f32, subpixel);
                let origin = (subpixels.div_euclid(SUBPIXELS), text.baseline);
                self.0.entry(key).or_insert_with(rasterise).draw(canvas, clip, origin, text.colour);
            }
            x += em_px * outlines.advance_em(letter);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn digits_are_all_one_width_so_that_a_changing_figure_stands_still() {
        for font in [Font::regular(12.0), Font::bold(30.0), Font::code(12.0)] {
            let mut widths = "0123456789".chars().map(|digit| font.width(&digit.to_string()));
            assert!(widths.all(|width| width == font.width("0") && width > 0.0));
        }
    }

    #[test]
    fn a_letter_has_the_same_weight_wherever_it_falls_within_a_pixel() {
        for scale in [1.0, 1.25, 1.5, 1.6, 2.0, 2.25] {
            let ink = |left: f64| {
                let mut canvas = Canvas::new(60, 60, 0);
                let font = Font::regular(12.0 * scale);
                let text = Text { words: "m".into(), colour: 0xff, font, left, baseline: 40 };
                let all = canvas.bounds();
                GlyphCache::default().draw(&mut canvas, all, &text);
                f64::from((0..60).flat_map(|y| canvas.row(all, y)).sum::<u32>())
            };
            for left in [10.25, 10.5, 10.75] {
                assert!((ink(left) / ink(10.0) - 1.0).abs() < 0.08, "{left} at {scale}");
            }
        }
    }
}
