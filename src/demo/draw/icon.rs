//! Small smooth shapes, each drawn to fill a rectangle.

use tiny_skia::{FillRule, LineCap, LineJoin, Path, PathBuilder, Stroke, Transform};

use super::{Rect, mask::Mask};

/// The radius of a plate's corners, in the layout's units.
const CORNER_RADIUS: f32 = 4.5;
/// How thick an arc is, in the layout's units.
const ARC_THICKNESS: f32 = 1.8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Icon {
    /// A rectangle with round corners.
    Plate,
    Dot,
    /// A hop from the bottom left corner to the bottom right.
    Arc,
    Up,
    Down,
    Pennant,
    Tick,
    Cross,
    Ring,
}

impl Icon {
    /// `scale` is real pixels to one unit.
    pub fn rasterise(self, width: i32, height: i32, scale: f32) -> Mask {
        let pixels = tiny_skia::Mask::new(width as u32, height as u32);
        let path = self.outline(width as f32, height as f32, scale);
        let (Some(mut pixels), Some(path)) = (pixels, path) else { return Mask::default() };
        pixels.fill_path(&path, FillRule::Winding, true, Transform::identity());
        let shares = pixels.data().iter().map(|&level| f32::from(level) / 255.0);
        Mask::new(Rect::new(0, 0, width, height), shares)
    }

    fn outline(self, width: f32, height: f32, scale: f32) -> Option<Path> {
        let mut path = PathBuilder::new();
        // The points are shares of the width and the height.
        let mut lines_through = |points: &[(f32, f32)]| {
            path.move_to(points[0].0 * width, points[0].1 * height);
            for (x, y) in &points[1..] {
                path.line_to(x * width, y * height);
            }
        };
        match self {
            Self::Up => lines_through(&[(0.0, 1.0), (0.5, 0.0), (1.0, 1.0)]),
            Self::Down => lines_through(&[(0.0, 0.0), (0.5, 1.0), (1.0, 0.0)]),
            Self::Pennant => lines_through(&[(0.0, 0.0), (1.0, 0.5), (0.0, 1.0)]),
            Self::Tick => lines_through(&[(0.1, 0.55), (0.38, 0.83), (0.9, 0.17)]),
            Self::Cross => {
                lines_through(&[(0.17, 0.17), (0.83, 0.83)]);
                lines_through(&[(0.83, 0.17), (0.17, 0.83)]);
            }
            Self::Dot => path.push_oval(tiny_skia::Rect::from_xywh(0.0, 0.0, width, height)?),
            Self::Ring => path.push_circle(width / 2.0, height / 2.0, 0.38 * width),
            Self::Arc => {
                path.move_to(0.0, height);
                path.quad_to(width / 2.0, 2.0 * ARC_THICKNESS * scale - height, width, height);
            }
            Self::Plate => push_rounded_rect(&mut path, width, height, CORNER_RADIUS * scale),
        }
        let thickness = match self {
            Self::Tick | Self::Cross | Self::Ring => 0.2 * width,
            Self::Arc => ARC_THICKNESS * scale,
            _ => return path.finish(),
        };
        let (line_cap, line_join) = (LineCap::Round, LineJoin::Round);
        let stroke = Stroke { width: thickness, line_cap, line_join, ..Stroke::default() };
        path.finish()?.stroke(&stroke, 1.0)
    }
}

fn push_rounded_rect(path: &mut PathBuilder, width: f32, height: f32, radius: f32) {
    let radius = radius.min(width / 2.0).min(height / 2.0);
    path.move_to(radius, 0.0);
    path.line_to(width - radius, 0.0);
    path.quad_to(width, 0.0, width, radius);
    path.line_to(width, height - radius);
    path.quad_to(width, height, width - radius, height);
    path.line_to(radius, height);
    path.quad_to(0.0, height, 0.0, height - radius);
    path.line_to(0.0, radius);
    path.quad_to(0.0, 0.0, radius, 0.0);
}
