//! The layout's 854×480 units, and where they fall in a window of any size.

use super::Rect;

pub const WIDTH: f64 = 854.0;
pub const HEIGHT: f64 = 480.0;

/// A rectangle in the layout's units.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Area {
    pub left: f64,
    pub top: f64,
    pub right: f64,
    pub bottom: f64,
}

impl Area {
    pub const fn new(left: f64, top: f64, width: f64, height: f64) -> Self {
        Self { left, top, right: left + width, bottom: top + height }
    }

    /// A band across the whole picture.
    pub const fn band(top: f64, bottom: f64) -> Self {
        Self { left: 0.0, top, right: WIDTH, bottom }
    }

    pub fn centred(x: f64, y: f64, width: f64, height: f64) -> Self {
        Self::new(x - width / 2.0, y - height / 2.0, width, height)
    }

    pub const fn width(self) -> f64 {
        self.right - self.left
    }

    pub const fn height(self) -> f64 {
        self.bottom - self.top
    }

    pub const fn middle_x(self) -> f64 {
        (self.left + self.right) / 2.0
    }

    pub const fn middle_y(self) -> f64 {
        (self.top + self.bottom) / 2.0
    }
}

/// How many times the layout goes into this size, keeping its shape. The layout is two thirds of a
/// unit wider than 16:9. That sliver may be cut off, so that a 16:9 screen has no margin.
fn scale_to_fit(width: u32, height: u32) -> f64 {
    (f64::from(width) * 9.0 / 16.0).min(f64::from(height)) / HEIGHT
}

#[derive(Clone, Copy)]
pub struct Viewport {
    /// Real pixels to one unit.
    pub scale: f64,
    /// The part of the canvas that is not margin.
    pub picture: Rect,
}

impl Viewport {
    pub fn new(canvas_width: u32, canvas_height: u32) -> Self {
        let scale = scale_to_fit(canvas_width, canvas_height);
        let width = ((WIDTH * scale).round() as i32).min(canvas_width as i32);
        let height = (HEIGHT * scale).round() as i32;
        let (left, top) = ((canvas_width as i32 - width) / 2, (canvas_height as i32 - height) / 2);
        Self { scale, picture: Rect::new(left, top, width, height) }
    }

    /// The nearest pixel. This is the only rounding that a position gets.
    pub fn pixel(self, x: f64, y: f64) -> (i32, i32) {
        let round = |units: f64| (units * self.scale).round() as i32;
        (self.picture.left + round(x), self.picture.top + round(y))
    }

    pub fn length_px(self, units: f64) -> i32 {
        ((units * self.scale).round() as i32).max(1)
    }

    /// Rounds each edge, so that areas which touch leave no gap.
    pub fn rect(self, area: Area) -> Rect {
        let (left, top) = self.pixel(area.left, area.top);
        let (right, bottom) = self.pixel(area.right, area.bottom);
        Rect { left, top, right, bottom }
    }

    /// Rounds the corner and the size, so that a line is equally thick wherever it stands.
    pub fn fixed_size_rect(self, area: Area) -> Rect {
        let (left, top) = self.pixel(area.left, area.top);
        Rect::new(left, top, self.length_px(area.width()), self.length_px(area.height()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_picture_fills_the_window_and_keeps_its_shape() {
        for (width, height) in [(854, 480), (1280, 720), (1366, 768), (1920, 1080), (3840, 2160)] {
            let whole = Rect::new(0, 0, width as i32, height as i32);
            assert_eq!(Viewport::new(width, height).picture, whole);
        }
        assert_eq!(Viewport::new(2562, 960).picture, Rect::new(427, 0, 1708, 960));
        assert_eq!(Viewport::new(800, 1000).picture, Rect::new(0, 275, 800, 450));
        assert_eq!(Viewport::new(1, 1).picture, Rect::new(0, 0, 1, 1));
    }
}
