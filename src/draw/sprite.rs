//! The walker's frames at one size, ready to copy a row at a time.

use std::ops::Range;

use image::RgbImage;

use super::{Canvas, Colour, Rect, Sheet, sheet::fitted, style::WHITE};

/// The pixels of one row between two stretches of white. Leaving white out gives the same picture
/// as an opaque copy, and lets a jumping walker cross a line without cutting a box from it.
struct Run {
    x: i32,
    y: i32,
    /// Its place in `Sprites::pixels`.
    pixels: Range<usize>,
}

impl Run {
    fn area(&self) -> Rect {
        Rect::new(self.x, self.y, self.pixels.len() as i32, 1)
    }
}

pub struct Sprites {
    pub width: i32,
    pub height: i32,
    poses: [Vec<Run>; 6],
    inked: [Rect; 6],
    pixels: Vec<Colour>,
}

impl Sprites {
    pub fn new(sheet: &Sheet, height: i32) -> Self {
        let frames = sheet.frames.each_ref().map(|frame| fitted(frame, height as u32));
        let mut pixels = Vec::new();
        let poses = frames.each_ref().map(|frame| runs_of(frame, &mut pixels));
        let inked = poses.each_ref().map(|runs| {
            runs.iter().map(Run::area).reduce(Rect::joined).unwrap_or(Rect::new(0, 0, 0, 0))
        });
        Self { width: frames[0].width() as i32, height, poses, inked, pixels }
    }

    pub fn poses(&self) -> usize {
        self.poses.len()
    }

    /// The part of a pose that has ink in it, with its frame's corner here.
    pub fn inked_area(&self, (left, top): (i32, i32), pose: usize) -> Rect {
        let ink = self.inked[pose];
        Rect::new(left + ink.left, top + ink.top, ink.width(), ink.height())
    }

    pub fn draw(&self, canvas: &mut Canvas, clip: Rect, (left, top): (i32, i32), pose: usize) {
        for run in &self.poses[pose] {
            let whole = Rect::new(left + run.x, top + run.y, run.pixels.len() as i32, 1);
            let part = whole.within(clip);
            if !part.is_empty() {
                let pixels = &self.pixels[run.pixels.start + (part.left - whole.left) as usize..]
                    [..part.width() as usize];
                canvas.row_mut(part.top)[part.left as usize..part.right as usize]
                    .copy_from_slice(pixels);
            }
        }
    }
}

fn runs_of(frame: &RgbImage, store: &mut Vec<Colour>) -> Vec<Run> {
    let mut runs = Vec::new();
    for (y, row) in (0..).zip(frame.rows()) {
        let row: Vec<Colour> =
            row.map(|pixel| Colour::from_be_bytes([0, pixel[0], pixel[1], pixel[2]])).collect();
        let mut x = 0;
        for pixels in row.chunk_by(|a, b| (*a == WHITE) == (*b == WHITE)) {
            if pixels[0] != WHITE {
                runs.push(Run { x, y, pixels: store.len()..store.len() + pixels.len() });
                store.extend_from_slice(pixels);
            }
            x += pixels.len() as i32;
        }
    }
    runs
}
