//! Turns a layout in units into shapes in real pixels.

use std::{
    collections::HashMap,
    fmt::{Display, Write},
    ops::Range,
    rc::Rc,
};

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
    /// The strings of old shapes are used again, so that a frame need not allocate to write.
    spare_strings: Vec<String>,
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
            spare_strings: Vec::new(),
        }
    }

    /// Empties `shapes`, and keeps their strings for the next ones.
    pub fn recycle(&mut self, shapes: &mut Vec<Shape>) {
        for shape in shapes.drain(..).rev() {
            if let Shape::Text(_, text) = shape {
                self.spare_strings.push(text.words);
            }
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

/// An x and a y, in the layout's units.
type Point = (f64, f64);

pub struct Painter<'a> {
    pub shapes: &'a mut Vec<Shape>,
    pub assets: &'a mut Assets,
    /// The pixel that the mouse is over.
    pub pointer: Option<(i32, i32)>,
    /// The picture is for a slide, so it leaves out whatever is only there to be clicked.
    pub is_slide: bool,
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

    /// Writes from a point along its baseline, and returns where the text ends.
    pub fn text(&mut self, at: Point, font: Font, colour: Colour, words: impl Display) -> f64 {
        self.aligned_text(0.0, at, font, colour, words).end
    }

    /// Writes up to a point, and returns where the text starts.
    pub fn text_before(
        &mut self,
        at: Point,
        font: Font,
        colour: Colour,
        words: impl Display,
    ) -> f64 {
        self.aligned_text(1.0, at, font, colour, words).start
    }

    pub fn text_centred(&mut self, at: Point, font: Font, colour: Colour, words: impl Display) {
        self.aligned_text(0.5, at, font, colour, words);
    }

    /// Writes with this share of the text left of `x`, and returns where it starts and ends.
    fn aligned_text(
        &mut self,
        share: f64,
        (x, baseline): Point,
        mut font: Font,
        colour: Colour,
        display: impl Display,
    ) -> Range<f64> {
        let mut words = self.assets.spare_strings.pop().unwrap_or_default();
        words.clear();
        write!(words, "{display}").expect("a string takes any text");
        let (viewport, width) = (self.assets.viewport, font.width(&words));
        let left = x - share * width;
        let (left_px, baseline) = viewport.pixel(left, baseline);
        font.size *= viewport.scale;
        let text = Text { words, colour, font, left: left_px.into(), baseline };
        self.shapes.push(Shape::Text(text.bounds_from(0), text));
        left..left + width
    }

    /// Makes a click in `area` do `action`, and returns whether the mouse is over it.
    pub fn control(&mut self, area: Area, action: impl Into<Action>) -> bool {
        let rect = self.assets.viewport.rect(area);
        self.shapes.push(Shape::Control(rect, action.into()));
        self.pointer.is_some_and(|pointer| rect.contains(pointer))
    }

    pub fn sprite(&mut self, art: Art, (left, top): Point, height: f64) {
        let Assets { viewport, sheet, sprites, .. } = self.assets;
        let height_px = viewport.length_px(height);
        let rasterise = || Rc::new(Sprite::new(art, sheet, height_px));
        let sprite = sprites.entry((art, height_px)).or_insert_with(rasterise).clone();
        // The sprite is anchored at its bottom edge, so that rounding never lifts it off the
        // ground.
        let (left, bottom) = viewport.pixel(left, top + height);
        let corner = (left, bottom - height_px);
        let bounds = sprite.opaque_bounds.moved(corner);
        self.shapes.push(Shape::Sprite { bounds, corner, sprite });
    }

    /// Cuts the sprites and the scenery that `paint` draws down to `area`.
    pub fn clipped(&mut self, area: Area, paint: impl FnOnce(&mut Self)) {
        let (first, clip) = (self.shapes.len(), self.assets.viewport.rect(area));
        paint(self);
        for shape in &mut self.shapes[first..] {
            if let Shape::Sprite { bounds, .. } | Shape::Rail { bounds, .. } = shape {
                *bounds = bounds.intersection(clip);
            }
        }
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
        let corner = (bounds.left, bounds.top);
        self.shapes.push(Shape::Rail { bounds, corner, tile: tile.clone(), scrolled_px });
    }
}
