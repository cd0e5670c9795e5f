//! What the views draw with. Shapes are plain values, so that two frames' lists can be compared.

use std::fmt::{self, Write};

use arrayvec::ArrayVec;

use super::{
    Canvas, Damage, Rect, WIDTH,
    font::Font,
    pan,
    sprite::{Art, Sprites},
};
use crate::{
    demo::play::{Action, HISTORY_COLUMNS},
    output::colours::{Colour, INK},
};

/// Text in Latin-1, and no more of it than fits across the picture.
#[derive(Clone, Default, PartialEq)]
pub struct Letters(ArrayVec<u8, 106>);

impl Write for Letters {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        let room = self.0.remaining_capacity();
        self.0.extend(text.chars().take(room).map(|letter| u8::try_from(letter).unwrap_or(b'?')));
        Ok(())
    }
}

/// For each column from the left, its first row and the row after its last, from the top.
pub type Spans = ArrayVec<(u8, u8), HISTORY_COLUMNS>;

#[derive(Clone, PartialEq)]
pub enum Shape {
    Fill(Rect, Colour),
    Text {
        corner: (i32, i32),
        font: Font,
        colour: Colour,
        letters: Letters,
    },
    Bars {
        area: Rect,
        pitch: i32,
        colour: Colour,
        spans: Spans,
    },
    Sprite {
        corner: (i32, i32),
        area: Rect,
        art: Art,
    },
    /// The pan's scenery, scrolled this far to the left.
    Rail {
        area: Rect,
        scrolled_px: i32,
    },
    /// A place where a click does what a key does. Nothing is drawn for it.
    Control(Rect, Action),
}

impl Shape {
    pub fn sprite(sprites: &Sprites, corner: (i32, i32), art: Art) -> Self {
        Self::Sprite { corner, area: sprites.get(art).area_at(corner), art }
    }

    pub fn area(&self) -> Rect {
        match self {
            Self::Fill(area, _)
            | Self::Bars { area, .. }
            | Self::Sprite { area, .. }
            | Self::Rail { area, .. } => *area,
            Self::Control(..) => Rect::new(0, 0, 0, 0),
            Self::Text { corner: (left, top), font, letters, .. } => {
                Rect::new(*left, *top, font.width() * letters.0.len() as i32, font.height())
            }
        }
    }

    #[cfg(test)]
    pub fn is_cut_short(&self) -> bool {
        matches!(self, Self::Text { letters, .. } if letters.0.ends_with(b".."))
    }

    #[cfg(test)]
    pub fn text(&self) -> String {
        let Self::Text { letters, .. } = self else { return String::new() };
        letters.0.iter().map(|&latin1| char::from(latin1)).collect()
    }

    /// Adds what must be redrawn when this takes the place of `old`.
    pub fn damage_since(&self, old: &Self, damage: &mut Damage) {
        if let (
            Self::Text { corner, font, colour, letters },
            Self::Text {
                corner: old_corner,
                font: old_font,
                colour: old_colour,
                letters: old_letters,
            },
        ) = (self, old)
            && (corner, font, colour) == (old_corner, old_font, old_colour)
        {
            let differs = |index: &usize| letters.0.get(*index) != old_letters.0.get(*index);
            let mut changed = (0..letters.0.len().max(old_letters.0.len())).filter(differs);
            if let Some(first) = changed.next() {
                let count = changed.next_back().unwrap_or(first) + 1 - first;
                let left = corner.0 + first as i32 * font.width();
                damage.add(Rect::new(left, corner.1, count as i32 * font.width(), font.height()));
            }
        } else if self != old {
            damage.add(old.area());
            damage.add(self.area());
        }
    }

    pub fn draw(&self, canvas: &mut Canvas, clip: Rect, sprites: &Sprites) {
        let clip = self.area().within(clip);
        match self {
            _ if clip.is_empty() => {}
            Self::Control(..) => {}
            Self::Rail { area, scrolled_px } => pan::draw(canvas, clip, *area, *scrolled_px),
            Self::Fill(_, colour) => canvas.fill(clip, *colour),
            Self::Text { corner, font, colour, letters } => {
                font.draw(canvas, clip, *corner, &letters.0, *colour)
            }
            Self::Sprite { corner, art, .. } => sprites.get(*art).draw(canvas, clip, *corner),
            Self::Bars { area, pitch, colour, spans } => {
                // The newest column is at the right edge.
                for (age, &(top, bottom)) in (1..).zip(spans.iter().rev()) {
                    let (top, bottom) = (i32::from(top), i32::from(bottom));
                    let bar =
                        Rect::new(area.right - age * pitch, area.top + top, *pitch, bottom - top);
                    canvas.fill(bar.within(clip), *colour);
                }
            }
        }
    }
}

/// Writes pieces of text along a baseline.
pub struct Pen<'a> {
    shapes: &'a mut Vec<Shape>,
    x: i32,
    baseline: i32,
    right: i32,
    font: Font,
    /// The place in `shapes` of the control that is being written, which grows with the text.
    control: Option<usize>,
}

impl<'a> Pen<'a> {
    pub fn at(shapes: &'a mut Vec<Shape>, x: i32, baseline: i32, font: Font) -> Self {
        Self { shapes, x, baseline, right: WIDTH, font, control: None }
    }

    /// A click on what is written from here on does `action`, or with `None`, nothing.
    pub fn control(&mut self, action: Option<Action>) -> &mut Self {
        let top = self.baseline - self.font.baseline();
        let area = Rect::new(self.x - 2, top - 1, 0, self.font.height() + 2);
        self.control = action.map(|_| self.shapes.len());
        self.shapes.extend(action.map(|action| Shape::Control(area, action)));
        self
    }

    pub fn font(&mut self, font: Font) -> &mut Self {
        self.font = font;
        self
    }

    pub fn tab(&mut self, x: i32) -> &mut Self {
        self.x = x;
        self
    }

    pub fn skip(&mut self, letters: i32) -> &mut Self {
        self.x += letters * self.font.width();
        self
    }

    /// Text that would pass `right` is cut.
    pub fn margin(&mut self, right: i32) -> &mut Self {
        self.right = right;
        self
    }

    pub fn write(&mut self, colour: Colour, text: impl fmt::Display) -> &mut Self {
        let mut letters = Letters::default();
        _ = write!(letters, "{text}");
        let room = ((self.right - self.x) / self.font.width()).max(0) as usize;
        if letters.0.len() > room {
            letters.0.truncate(room);
            letters.0.iter_mut().rev().take(2).for_each(|letter| *letter = b'.');
        }
        let corner = (self.x, self.baseline - self.font.baseline());
        self.x += self.font.width() * letters.0.len() as i32;
        self.shapes.push(Shape::Text { corner, font: self.font, colour, letters });
        if let Some(Shape::Control(area, _)) = self.control.map(|index| &mut self.shapes[index]) {
            area.right = self.x + 2;
        }
        self
    }

    pub fn ink(&mut self, text: impl fmt::Display) -> &mut Self {
        self.write(INK, text)
    }
}
