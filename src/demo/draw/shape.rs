//! What a picture is made of. Shapes are plain values in real pixels, so that two frames' lists can
//! be compared.

use std::rc::Rc;

use super::{
    Canvas, Damage, Rect,
    font::{GlyphCache, Text},
    mask::Mask,
    pan::Tile,
    sprite::Sprite,
};
use crate::{demo::play::Action, output::colours::Colour};

#[derive(PartialEq)]
pub enum Shape {
    Fill(Rect, Colour),
    Icon(Rect, Rc<Mask>, Colour),
    Text(Rect, Text),
    Sprite {
        bounds: Rect,
        corner: (i32, i32),
        sprite: Rc<Sprite>,
    },
    /// The pan's scenery, scrolled this far to the left.
    Rail {
        bounds: Rect,
        corner: (i32, i32),
        tile: Rc<Tile>,
        scrolled_px: i32,
    },
    /// A place where a click does what a key does. Nothing is drawn for it.
    Control(Rect, Action),
}

impl Shape {
    /// The pixels that the shape may touch.
    pub fn bounds(&self) -> Rect {
        match self {
            Self::Fill(bounds, _)
            | Self::Icon(bounds, ..)
            | Self::Text(bounds, _)
            | Self::Sprite { bounds, .. }
            | Self::Rail { bounds, .. } => *bounds,
            Self::Control(..) => Rect::default(),
        }
    }

    /// Whether the shape hides all that is under it in `rect`.
    pub fn covers(&self, rect: Rect) -> bool {
        matches!(self, Self::Fill(..) | Self::Rail { .. })
            && self.bounds().intersection(rect) == rect
    }

    /// Adds what must be redrawn when this takes the place of `old`.
    pub fn damage_since(&self, old: &Self, damage: &mut Damage) {
        match (self, old) {
            _ if self == old => {}
            // Most often only a figure's last digits have changed.
            (Self::Text(_, new), Self::Text(_, old))
                if (new.left, new.baseline, new.font, new.colour)
                    == (old.left, old.baseline, old.font, old.colour) =>
            {
                let pairs = new.words.chars().zip(old.words.chars());
                let same = pairs.take_while(|(new, old)| new == old);
                let start = same.map(|(letter, _)| letter.len_utf8()).sum();
                damage.add(new.bounds_from(start).union(old.bounds_from(start)));
            }
            // A bar has grown or shrunk at its right end.
            (Self::Fill(new, colour), Self::Fill(old, old_colour))
                if colour == old_colour && *new == Rect { right: new.right, ..*old } =>
            {
                damage.add(Rect { left: new.right.min(old.right), ..new.union(*old) });
            }
            _ => {
                damage.add(old.bounds());
                damage.add(self.bounds());
            }
        }
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, clip: Rect, glyphs: &mut GlyphCache) {
        let clip = self.bounds().intersection(clip);
        match self {
            _ if clip.is_empty() => {}
            Self::Fill(_, colour) => canvas.fill(clip, *colour),
            Self::Icon(at, mask, colour) => mask.draw(canvas, clip, (at.left, at.top), *colour),
            Self::Text(_, text) => glyphs.draw(canvas, clip, text),
            Self::Sprite { corner, sprite, .. } => sprite.draw(canvas, clip, *corner),
            Self::Rail { corner, tile, scrolled_px, .. } => {
                tile.draw(canvas, clip, *corner, *scrolled_px)
            }
            Self::Control(..) => {}
        }
    }
}
