//! The pixel buffer, and the rectangles of it that changed.

use arrayvec::ArrayVec;

use crate::output::colours::Colour;

/// A rectangle in real pixels. `right` and `bottom` are just outside it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rect {
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

impl Rect {
    pub const fn new(left: i32, top: i32, width: i32, height: i32) -> Self {
        Self { left, top, right: left + width, bottom: top + height }
    }

    pub fn width(self) -> i32 {
        self.right - self.left
    }

    pub fn height(self) -> i32 {
        self.bottom - self.top
    }

    pub fn is_empty(self) -> bool {
        self.width() <= 0 || self.height() <= 0
    }

    pub fn contains(self, (x, y): (i32, i32)) -> bool {
        (self.left..self.right).contains(&x) && (self.top..self.bottom).contains(&y)
    }

    fn pixel_count(self) -> i64 {
        i64::from(self.width()) * i64::from(self.height())
    }

    pub fn moved(self, (right, down): (i32, i32)) -> Self {
        Self::new(self.left + right, self.top + down, self.width(), self.height())
    }

    pub fn intersection(self, other: Self) -> Self {
        Self {
            left: self.left.max(other.left),
            top: self.top.max(other.top),
            right: self.right.min(other.right),
            bottom: self.bottom.min(other.bottom),
        }
    }

    pub fn union(self, other: Self) -> Self {
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }
}

/// A few rectangles that cover every change.
#[derive(Clone, Debug, Default)]
pub struct Damage(ArrayVec<Rect, { Self::MAX_RECTS }>);

impl Damage {
    pub const MAX_RECTS: usize = 32;
    /// The overhead of sending one more rectangle to the screen, counted in pixels. Two rectangles
    /// are merged if that adds fewer.
    const RECT_COST_PX: i64 = 1500;

    pub fn whole(canvas: &Canvas) -> Self {
        Self([canvas.bounds()].into_iter().collect())
    }

    pub fn add(&mut self, rect: Rect) {
        if rect.is_empty() {
            return;
        }
        let waste_px = |other: &Rect| {
            other.union(rect).pixel_count() - other.pixel_count() - rect.pixel_count()
        };
        let is_full = self.0.is_full();
        match self.0.iter_mut().min_by_key(|other| waste_px(other)) {
            Some(nearest) if is_full || waste_px(nearest) <= Self::RECT_COST_PX => {
                *nearest = nearest.union(rect)
            }
            _ => self.0.push(rect),
        }
    }

    pub fn add_all(&mut self, other: &Self) {
        for &rect in &other.0 {
            self.add(rect);
        }
    }

    /// The parts that lie in `bounds`.
    pub fn clipped(&self, bounds: Rect) -> impl Iterator<Item = Rect> {
        self.0.iter().map(move |rect| rect.intersection(bounds)).filter(|rect| !rect.is_empty())
    }
}

#[derive(Clone, PartialEq, Eq)]
pub struct Canvas {
    bounds: Rect,
    pixels: Vec<Colour>,
}

impl Canvas {
    pub fn new(width: u32, height: u32, colour: Colour) -> Self {
        let bounds = Rect::new(0, 0, width as i32, height as i32);
        Self { bounds, pixels: vec![colour; bounds.pixel_count() as usize] }
    }

    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    pub fn size(&self) -> (u32, u32) {
        (self.bounds.right as u32, self.bounds.bottom as u32)
    }

    /// Where row `y` of `rect` is, in this or any other buffer of the canvas's size.
    pub fn indices(&self, rect: Rect, y: i32) -> std::ops::Range<usize> {
        let start = y as usize * self.bounds.right as usize;
        start + rect.left as usize..start + rect.right as usize
    }

    /// Row `y` of `rect`, which must be on the canvas.
    pub fn row(&self, rect: Rect, y: i32) -> &[Colour] {
        &self.pixels[self.indices(rect, y)]
    }

    pub fn row_mut(&mut self, rect: Rect, y: i32) -> &mut [Colour] {
        let indices = self.indices(rect, y);
        &mut self.pixels[indices]
    }

    pub fn fill(&mut self, rect: Rect, colour: Colour) {
        for y in rect.top..rect.bottom {
            self.row_mut(rect, y).fill(colour);
        }
    }
}
