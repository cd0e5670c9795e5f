//! Turns a layout in units into shapes in real pixels.

use std::{collections::HashMap, rc::Rc};

use super::{
    Area, Art, Canvas, Font, Icon, Rect, Shape, Sheet, Viewport,
    font::{GlyphCache, Text},
    mask::Mask,
    pan::{PAN_RATIO, POST_SPACING, Tile},
    sprite::Sprite,
};
use crate::{
    demo::play::Action,
    output::colours::{Colour, WHITE},
    walk::Walker,
};

/// All that has been rasterised for one size of window. Each thing is made when it is first drawn.
pub struct Assets {
    pub viewport: Viewport,
    pub sheet: Rc<Sheet>,
    glyphs: GlyphCache,
    /// Icons are keyed by their width and height in pixels.
    icons: HashMap<(Icon, i32, i32), Rc<Mask>>,
    /// Sprites and tiles are keyed by their height in pixels.
    sprites: HashMap<(Art, i32), Rc<Sprite>>,
    tiles: HashMap<i32, Rc<Tile>>,
}

impl Assets {
    pub fn new(sheet: Rc<Sheet>, viewport: Viewport) -> Self {
        Self {
            viewport,
            sheet,
            glyphs: GlyphCache::default(),
            icons: HashMap::new(),
            sprites: HashMap::new(),
            tiles: HashMap::new(),
        }
    }

    /// Redraws `rect` of the canvas: white, then the scene, then the overlay.
    pub fn redraw(&mut self, canvas: &mut Canvas, rect: Rect, scene: &[Shape], overlay: &[Shape]) {
        if !scene.iter().any(|shape| shape.covers(rect)) {
            canvas.fill(rect, WHITE);
        }
        for shape in scene.iter().chain(overlay) {
            shape.draw(canvas, rect, &mut self.glyphs);
        }
    }
}

pub struct Painter<'a> {
    pub shapes: &'a mut Vec<Shape>,
    pub assets: &'a mut Assets,
    /// The pixel that the mouse is over.
    pub pointer: Option<(i32, i32)>,
}

impl Painter<'_> {
    pub fn fill(&mut self, area: Area, colour: Colour) {
        self.shapes.push(Shape::Fill(self.assets.viewport.rect(area), colour));
    }

    /// A thin rectangle, which is never less than a pixel thick.
    pub fn line(&mut self, area: Area, colour: Colour) {
        self.shapes.push(Shape::Fill(self.assets.viewport.fixed_size_rect(area), colour));
    }

    pub fn icon(&mut self, icon: Icon, area: Area, colour: Colour) {
        self.icon_in(icon, self.assets.viewport.fixed_size_rect(area), colour);
    }

    /// A plate with a border that is equally thick all round.
    pub fn framed_plate(&mut self, area: Area, border: Colour, inside: Colour) {
        let outer = self.assets.viewport.fixed_size_rect(area);
        let inset = (self.assets.viewport.scale as i32).max(1);
        let (width, height) = (outer.width() - 2 * inset, outer.height() - 2 * inset);
        self.icon_in(Icon::Plate, outer, border);
        let inner = Rect::new(outer.left + inset, outer.top + inset, width.max(0), height.max(0));
        self.icon_in(Icon::Plate, inner, inside);
    }

    fn icon_in(&mut self, icon: Icon, rect: Rect, colour: Colour) {
        let scale = self.assets.viewport.scale as f32;
        let rasterise = || Rc::new(icon.rasterise(rect.width(), rect.height(), scale));
        let key = (icon, rect.width(), rect.height());
        let mask = self.assets.icons.entry(key).or_insert_with(rasterise);
        self.shapes.push(Shape::Icon(rect, mask.clone(), colour));
    }

    /// Writes from `left` along `baseline`, and returns where the text ends.
    pub fn text(
        &mut self,
        (left, baseline): (f64, f64),
        font: Font,
        colour: Colour,
        words: impl Into<String>,
    ) -> f64 {
        let (viewport, words) = (self.assets.viewport, words.into());
        let right = left + font.width(&words);
        let (left_px, baseline) = viewport.pixel(left, baseline);
        let mut font = font;
        font.size *= viewport.scale;
        let text = Text { words, colour, font, left: left_px.into(), baseline };
        self.shapes.push(Shape::Text(text.bounds_from(0), text));
        right
    }

    /// Writes up to `right`, and returns where the text starts.
    pub fn text_before(
        &mut self,
        (right, baseline): (f64, f64),
        font: Font,
        colour: Colour,
        words: impl Into<String>,
    ) -> f64 {
        let words = words.into();
        let left = right - font.width(&words);
        self.text((left, baseline), font, colour, words);
        left
    }

    /// Makes a click in `area` do `action`, and returns whether the mouse is over it.
    pub fn control(&mut self, area: Area, action: Action) -> bool {
        let rect = self.assets.viewport.rect(area);
        self.shapes.push(Shape::Control(rect, action));
        self.pointer.is_some_and(|pointer| rect.contains(pointer))
    }

    pub fn sprite(&mut self, art: Art, (left, top): (f64, f64), height: f64) {
        let Assets { viewport, sheet, sprites, .. } = self.assets;
        let height_px = viewport.length_px(height);
        let rasterise = || Rc::new(Sprite::new(art, sheet, height_px));
        let sprite = sprites.entry((art, height_px)).or_insert_with(rasterise).clone();
        // The sprite is anchored at its bottom edge, so that rounding never lifts it off the
        // ground.
        let (left, bottom) = viewport.pixel(left, top + height);
        self.shapes.push(Shape::Sprite { corner: (left, bottom - height_px), sprite });
    }

    /// Which of the sheet's frames shows `walker`.
    pub fn pose(&self, walker: &Walker) -> usize {
        walker.pose(self.assets.sheet.frames.len())
    }

    pub fn walker_width(&self, height: f64) -> f64 {
        let frame = &self.assets.sheet.frames[0];
        height * f64::from(frame.width()) / f64::from(frame.height())
    }

    /// The pan's scenery, for a walker who has come this far.
    pub fn rail(&mut self, area: Area, walked_px: f64) {
        let Assets { viewport, tiles, .. } = self.assets;
        let (bounds, width_px) = (viewport.rect(area), viewport.length_px(POST_SPACING));
        let height_px = bounds.height().max(1);
        let tile =
            tiles.entry(height_px).or_insert_with(|| Rc::new(Tile::new(width_px, height_px)));
        let posts = (walked_px * PAN_RATIO / POST_SPACING).fract();
        let scrolled_px = (posts * f64::from(width_px)).round() as i32;
        self.shapes.push(Shape::Rail { bounds, tile: tile.clone(), scrolled_px });
    }
}
