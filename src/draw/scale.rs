//! Fits the canvas to a window of any size, in software.
//!
//! Each window pixel takes the colour of the canvas pixel that it lies in. Only one that straddles
//! two is blended, so text stays crisp and its strokes stay even.

use super::{Canvas, Colour, HEIGHT, Rect, WIDTH};

/// How many times the canvas goes into this size, keeping its shape.
pub fn scale_to_fit(width: u32, height: u32) -> f64 {
    (f64::from(width) / f64::from(WIDTH)).min(f64::from(height) / f64::from(HEIGHT))
}

/// A canvas pixel, and the next one's share out of 256.
type Tap = (usize, u32);

struct Axis {
    /// The black bar before the picture.
    offset: usize,
    taps: Vec<Tap>,
}

impl Axis {
    fn new(canvas_px: i32, scale: f64, window_px: u32) -> Self {
        let (from, to) = (
            canvas_px as usize,
            ((f64::from(canvas_px) * scale).round() as usize).clamp(1, window_px as usize),
        );
        let tap = |at: usize| {
            let index = at * from / to;
            let spill = ((at + 1) * from).saturating_sub((index + 1) * to).min(to);
            (index, (256 * spill / from) as u32)
        };
        Self { offset: (window_px as usize - to) / 2, taps: (0..to).map(tap).collect() }
    }

    /// The taps that read any of the canvas pixels from `start` up to `end`.
    fn reading(&self, start: i32, end: i32) -> std::ops::Range<usize> {
        let first = self
            .taps
            .partition_point(|&(index, share)| index + usize::from(share > 0) < start as usize);
        first..self.taps.partition_point(|&(index, _)| index < end as usize).max(first)
    }
}

pub struct Scaler {
    window_width: usize,
    columns: Axis,
    rows: Axis,
}

impl Scaler {
    /// Neither side may be 0.
    pub fn new(width: u32, height: u32) -> Self {
        let scale = scale_to_fit(width, height);
        Self {
            window_width: width as usize,
            columns: Axis::new(WIDTH, scale, width),
            rows: Axis::new(HEIGHT, scale, height),
        }
    }

    /// Copies `rect` of the canvas to its place in the window, and returns that place.
    pub fn copy(&self, canvas: &Canvas, rect: Rect, window: &mut [Colour]) -> Rect {
        let (columns, rows) =
            (self.columns.reading(rect.left, rect.right), self.rows.reading(rect.top, rect.bottom));
        let (left, top) = (self.columns.offset + columns.start, self.rows.offset + rows.start);
        let mut last_tap = None;
        for (y, &tap) in (top..).zip(&self.rows.taps[rows.clone()]) {
            let start = y * self.window_width + left;
            let (above, target) = window.split_at_mut(start);
            let target = &mut target[..columns.len()];
            let row = canvas.row(tap.0 as i32);
            if last_tap.replace(tap) == Some(tap) {
                target.copy_from_slice(&above[start - self.window_width..][..columns.len()]);
            } else if tap.1 == 0 && self.columns.taps.len() == row.len() {
                target.copy_from_slice(&row[columns.clone()]);
            } else {
                for (pixel, &column) in target.iter_mut().zip(&self.columns.taps[columns.clone()]) {
                    *pixel = sample(row, column);
                    if tap.1 > 0 {
                        *pixel = blend(*pixel, sample(canvas.row(tap.0 as i32 + 1), column), tap.1);
                    }
                }
            }
        }
        Rect::new(left as i32, top as i32, columns.len() as i32, rows.len() as i32)
    }
}

fn sample(row: &[Colour], (index, share): Tap) -> Colour {
    if share == 0 { row[index] } else { blend(row[index], row[index + 1], share) }
}

fn blend(first: Colour, second: Colour, share: u32) -> Colour {
    let mix = |mask: u32| (((first & mask) * (256 - share) + (second & mask) * share) >> 8) & mask;
    mix(0xff_00_ff) | mix(0x00_ff_00)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn scaled(canvas: &Canvas, width: u32, height: u32) -> (Vec<Colour>, Rect) {
        let mut window = vec![0; (width * height) as usize];
        let place = Scaler::new(width, height).copy(canvas, Rect::ALL, &mut window);
        (window, place)
    }

    #[test]
    fn the_picture_fills_the_window_and_keeps_its_shape() {
        let place = |width, height| scaled(&Canvas::default(), width, height).1;
        assert_eq!(place(1920, 1080), Rect::new(240, 0, 1440, 1080));
        assert_eq!(place(800, 1000), Rect::new(0, 200, 800, 600));
        assert_eq!(place(1, 1), Rect::new(0, 0, 1, 1));
    }

    #[test]
    fn a_whole_multiple_blends_nothing() {
        let mut canvas = Canvas::default();
        canvas.fill(Rect::new(7, 9, 1, 1), 0x12_34_56);
        let (window, _) = scaled(&canvas, 1920, 1440);
        let inked: Vec<_> = window.into_iter().filter(|&pixel| pixel != 0xff_ff_ff).collect();
        assert_eq!(inked, [0x12_34_56; 9]);
    }

    #[test]
    fn copying_what_changed_equals_copying_it_all_at_any_size() {
        for (width, height) in
            [(640, 480), (641, 480), (997, 733), (333, 401), (1280, 960), (2, 900)]
        {
            let mut canvas = Canvas::default();
            let (mut window, _) = scaled(&canvas, width, height);
            for rect in
                [Rect::new(0, 0, 3, 3), Rect::new(101, 53, 17, 40), Rect::new(639, 479, 1, 1)]
            {
                canvas.fill(rect, 0x20_40_60);
                Scaler::new(width, height).copy(&canvas, rect, &mut window);
            }
            assert!(window == scaled(&canvas, width, height).0, "{width}×{height}");
        }
    }
}
