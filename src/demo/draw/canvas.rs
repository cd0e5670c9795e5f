//! The pixel buffer, and the rectangles of it that changed.

use arrayvec::ArrayVec;

use crate::output::colours::{Colour, WHITE};

pub const WIDTH: i32 = 640;
pub const HEIGHT: i32 = 480;

/// `right` and `bottom` are just outside it. Clipping with embedded-graphics' `Rectangle` instead
/// costs a frame 20 to 30% more instructions by callgrind, since every row of a sprite is clipped.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rect {
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

impl Rect {
    pub const ALL: Self = Self::new(0, 0, WIDTH, HEIGHT);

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

    pub fn holds(self, (x, y): (i32, i32)) -> bool {
        (self.left..self.right).contains(&x) && (self.top..self.bottom).contains(&y)
    }

    fn area(self) -> i32 {
        self.width() * self.height()
    }

    pub fn moved(self, (right, down): (i32, i32)) -> Self {
        Self::new(self.left + right, self.top + down, self.width(), self.height())
    }

    pub fn within(self, other: Self) -> Self {
        Self {
            left: self.left.max(other.left),
            top: self.top.max(other.top),
            right: self.right.min(other.right),
            bottom: self.bottom.min(other.bottom),
        }
    }

    pub fn joined(self, other: Self) -> Self {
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
pub struct Damage(ArrayVec<Rect, { Self::MOST_RECTS }>);

impl Damage {
    pub const MOST_RECTS: usize = 32;
    /// Sending a rectangle to the screen costs about as much as this many more pixels.
    const RECT_COST_PX: i32 = 1500;

    pub fn everything() -> Self {
        Self([Rect::ALL].into_iter().collect())
    }

    pub fn rects(&self) -> &[Rect] {
        &self.0
    }

    pub fn add(&mut self, rect: Rect) {
        let rect = rect.within(Rect::ALL);
        if rect.is_empty() {
            return;
        }
        let waste_px = |other: &Rect| other.joined(rect).area() - other.area() - rect.area();
        let is_full = self.0.is_full();
        match self.0.iter_mut().min_by_key(|other| waste_px(other)) {
            Some(nearest) if is_full || waste_px(nearest) <= Self::RECT_COST_PX => {
                *nearest = nearest.joined(rect)
            }
            _ => self.0.push(rect),
        }
    }

    pub fn add_all(&mut self, other: &Self) {
        other.rects().iter().for_each(|&rect| self.add(rect));
    }
}

#[derive(Clone, PartialEq)]
pub struct Canvas(Vec<Colour>);

impl Default for Canvas {
    fn default() -> Self {
        Self(vec![WHITE; Rect::ALL.area() as usize])
    }
}

impl Canvas {
    pub fn row(&self, y: i32) -> &[Colour] {
        &self.0[(y * WIDTH) as usize..][..WIDTH as usize]
    }

    pub fn row_mut(&mut self, y: i32) -> &mut [Colour] {
        &mut self.0[(y * WIDTH) as usize..][..WIDTH as usize]
    }

    /// `rect` must be empty, or on the canvas.
    pub fn fill(&mut self, rect: Rect, colour: Colour) {
        if !rect.is_empty() {
            for y in rect.top..rect.bottom {
                self.row_mut(y)[rect.left as usize..rect.right as usize].fill(colour);
            }
        }
    }
}
