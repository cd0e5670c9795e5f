//! Fits the canvas to a window of any size, in software.
//!
//! At a scale such as 1.4, a plain filter makes a stroke one dark pixel here and two grey ones
//! there. So every canvas pixel starts on a whole window pixel, and every dark stroke ends in the
//! same faint edge. The white between the strokes takes up the difference, as in a hinted font.

use super::{Canvas, HEIGHT, Rect, WIDTH};
use crate::output::colours::{Colour, channels};

/// How many times the canvas goes into this size, keeping its shape.
pub fn scale_to_fit(width: u32, height: u32) -> f64 {
    (f64::from(width) / f64::from(WIDTH)).min(f64::from(height) / f64::from(HEIGHT))
}

/// A stronger edge would close the gaps inside letters.
const STRONGEST_EDGE: f64 = 0.35;

/// Where one window pixel gets its colour, along one axis.
#[derive(Clone, Copy, PartialEq)]
enum Tap {
    Plain(usize),
    /// This window pixel is just past the stroke of canvas pixel `stroke`. It takes `share` of that
    /// colour, out of 256, if that is darker than the next one, and otherwise the colour of `own`.
    Edge {
        stroke: usize,
        share: u32,
        own: usize,
    },
    /// In a window smaller than the canvas, a pixel takes `share` of `first`, and the rest from the
    /// next.
    Mix {
        first: usize,
        share: u32,
    },
}

impl Tap {
    fn colour(self, at: impl Fn(usize) -> Colour) -> Colour {
        match self {
            Self::Plain(own) => at(own),
            Self::Edge { stroke, share, .. }
                if lightness(at(stroke)) < lightness(at(stroke + 1)) =>
            {
                blend(at(stroke), at(stroke + 1), share)
            }
            Self::Edge { own, .. } => at(own),
            Self::Mix { first, share } => blend(at(first), at(first + 1), share),
        }
    }

    /// The first and the last canvas pixel that it reads.
    fn reach(self) -> (usize, usize) {
        match self {
            Self::Plain(own) => (own, own),
            Self::Edge { stroke: first, .. } | Self::Mix { first, .. } => (first, first + 1),
        }
    }
}

struct Axis {
    /// The white margin before the picture.
    offset: usize,
    taps: Vec<Tap>,
}

impl Axis {
    fn new(canvas_px: i32, scale: f64, window_px: u32) -> Self {
        let from = canvas_px as usize;
        let to = ((f64::from(canvas_px) * scale).round() as usize).clamp(1, window_px as usize);
        let taps = if to < from { shrinking(from, to) } else { growing(from, to) };
        Self { offset: (window_px as usize - to) / 2, taps }
    }

    /// The taps that read any of the canvas pixels from `start` up to `end`.
    fn reading(&self, start: i32, end: i32) -> std::ops::Range<usize> {
        let first = self.taps.partition_point(|tap| tap.reach().1 < start as usize);
        first..self.taps.partition_point(|tap| tap.reach().0 < end as usize).max(first)
    }
}

fn growing(from: usize, to: usize) -> Vec<Tap> {
    let start_of = |index: usize| index * to / from;
    let mut taps = Vec::with_capacity(to);
    for index in 0..from {
        taps.resize(start_of(index + 1), Tap::Plain(index));
    }
    let share = (256.0 * (to as f64 / from as f64).fract().min(STRONGEST_EDGE)) as u32;
    if share > 0 {
        for stroke in 0..from - 1 {
            let edge = &mut taps[start_of(stroke) + to / from];
            *edge = Tap::Edge { stroke, share, own: edge.reach().0 };
        }
    }
    taps
}

fn shrinking(from: usize, to: usize) -> Vec<Tap> {
    let tap = |at: usize| {
        let first = at * from / to;
        let spill = ((at + 1) * from).saturating_sub((first + 1) * to).min(to);
        Tap::Mix { first, share: 256 - (256 * spill / from) as u32 }
    };
    (0..to).map(tap).collect()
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
            let column_taps = &self.columns.taps[columns.clone()];
            match tap {
                _ if last_tap == Some(tap) => {
                    target.copy_from_slice(&above[start - self.window_width..][..columns.len()]);
                }
                Tap::Plain(row) if self.columns.taps.len() == WIDTH as usize => {
                    target.copy_from_slice(&canvas.row(row as i32)[columns.clone()]);
                }
                _ => {
                    for (pixel, column) in target.iter_mut().zip(column_taps) {
                        *pixel = tap.colour(|row| column.colour(|x| canvas.row(row as i32)[x]));
                    }
                }
            }
            last_tap = Some(tap);
        }
        Rect::new(left as i32, top as i32, columns.len() as i32, rows.len() as i32)
    }
}

fn lightness(colour: Colour) -> u32 {
    channels(colour).into_iter().map(u32::from).sum()
}

/// `share` of `first`, out of 256.
fn blend(first: Colour, second: Colour, share: u32) -> Colour {
    let mix = |mask: u32| (((first & mask) * share + (second & mask) * (256 - share)) >> 8) & mask;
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
    fn every_stroke_looks_the_same_at_any_size() {
        let mut canvas = Canvas::default();
        (0..90).for_each(|letter| canvas.fill(Rect::new(3 + 7 * letter, 0, 1, HEIGHT), 0));
        for (width, height) in [(900, 700), (1024, 768), (1920, 1080), (700, 525)] {
            let (window, place) = scaled(&canvas, width, height);
            let row =
                &window[(height / 2 * width) as usize..][place.left as usize..place.right as usize];
            let strokes: Vec<_> =
                row.split(|&pixel| pixel == 0xff_ff_ff).filter(|run| !run.is_empty()).collect();
            assert!(
                strokes.len() == 90 && strokes.iter().all(|stroke| *stroke == strokes[0]),
                "{width}×{height}"
            );
        }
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
