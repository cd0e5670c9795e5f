//! Where the mouse points on the picture, and how far its wheel has turned.

use std::time::{Duration, Instant};

use winit::{
    dpi::{PhysicalPosition, PhysicalSize},
    event::MouseScrollDelta,
};

use crate::demo::draw::{HEIGHT, WIDTH, scale_to_fit};

/// A touchpad scrolls by pixels, and this many count as one notch of a wheel.
const PIXELS_PER_NOTCH: f64 = 60.0;
/// X11 may report one notch twice, and a flick on a touchpad would spin a dial to its end.
const LEAST_TIME_PER_NOTCH: Duration = Duration::from_millis(40);

#[derive(Default)]
pub struct Mouse {
    /// `None` while the pointer is outside the window.
    pub position: Option<PhysicalPosition<f64>>,
    pub is_over_a_control: bool,
    unspent_notches: f64,
    last_notch: Option<Instant>,
}

impl Mouse {
    /// The canvas pixel under the pointer. Both presenters centre the picture in the window.
    pub fn on_canvas(&self, window: PhysicalSize<u32>) -> Option<(i32, i32)> {
        let (position, scale) = (self.position?, scale_to_fit(window.width, window.height));
        let along = |px: f64, window_px: u32, canvas_px: i32| {
            ((px - f64::from(window_px) / 2.0) / scale + f64::from(canvas_px) / 2.0).floor() as i32
        };
        Some((along(position.x, window.width, WIDTH), along(position.y, window.height, HEIGHT)))
    }

    /// Returns 1 once the wheel has turned up by a notch, and -1 once it has turned down by one.
    pub fn scroll(&mut self, delta: MouseScrollDelta, now: Instant) -> Option<isize> {
        if self.last_notch.is_some_and(|then| now < then + LEAST_TIME_PER_NOTCH) {
            return None;
        }
        self.unspent_notches += match delta {
            MouseScrollDelta::LineDelta(_, lines) => f64::from(lines),
            MouseScrollDelta::PixelDelta(pixels) => pixels.y / PIXELS_PER_NOTCH,
        };
        (self.unspent_notches.abs() >= 1.0).then(|| {
            self.last_notch = Some(now);
            std::mem::take(&mut self.unspent_notches).signum() as isize
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::demo::draw::{Canvas, Rect, Scaler};

    #[test]
    fn the_pointer_is_on_the_canvas_pixel_that_is_drawn_under_it_at_any_size() {
        let mut canvas = Canvas::default();
        canvas.fill(Rect::new(600, 30, 3, 3), 1);
        for (width, height) in [(640, 480), (800, 600), (1920, 1080), (500, 900), (997, 733)] {
            let mut window = vec![0; (width * height) as usize];
            Scaler::new(width, height).copy(&canvas, Rect::ALL, &mut window);
            let at = window.iter().position(|&pixel| pixel == 1).unwrap() as u32;
            let position = PhysicalPosition::new(at % width, at / width).cast();
            let mouse = Mouse { position: Some(position), ..Mouse::default() };
            let (x, y) = mouse.on_canvas(PhysicalSize::new(width, height)).unwrap();
            assert!((599..603).contains(&x) && (29..33).contains(&y), "{width}: {x}, {y}");
        }
    }

    #[test]
    fn a_notch_counts_once_and_a_touchpad_adds_up_to_one() {
        let (mut mouse, start) = (Mouse::default(), Instant::now());
        let mut scroll = |delta, ms| mouse.scroll(delta, start + Duration::from_millis(ms));
        let notch = MouseScrollDelta::LineDelta(0.0, 1.0);
        assert_eq!([0, 1, 100].map(|ms| scroll(notch, ms)), [Some(1), None, Some(1)]);
        let stroke = MouseScrollDelta::PixelDelta(PhysicalPosition::new(0.0, -25.0));
        assert_eq!([200, 210, 220].map(|ms| scroll(stroke, ms)), [None, None, Some(-1)]);
    }
}
