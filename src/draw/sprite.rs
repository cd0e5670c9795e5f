//! The walker's frames at one size, ready to copy a row at a time.

use image::RgbImage;

use super::{Canvas, Colour, Rect, Sheet, sheet::fitted, style::WHITE};

/// The pixels of one row between two stretches of white. Leaving white out gives the same picture
/// as an opaque copy, and lets a jumping walker cross a line without cutting a box from it.
struct Run {
    x: i32,
    y: i32,
    pixels: Vec<Colour>,
}

pub struct Sprites {
    pub width: i32,
    pub height: i32,
    poses: [Vec<Run>; 6],
}

impl Sprites {
    pub fn new(sheet: &Sheet, height: i32) -> Self {
        let frames = sheet.frames.each_ref().map(|frame| fitted(frame, height as u32));
        Self { width: frames[0].width() as i32, height, poses: frames.each_ref().map(runs_of) }
    }

    pub fn draw(&self, canvas: &mut Canvas, clip: Rect, (left, top): (i32, i32), pose: usize) {
        for run in &self.poses[pose] {
            let whole = Rect::new(left + run.x, top + run.y, run.pixels.len() as i32, 1);
            let part = whole.within(clip);
            if !part.is_empty() {
                let pixels =
                    &run.pixels[(part.left - whole.left) as usize..][..part.width() as usize];
                canvas.row_mut(part.top)[part.left as usize..part.right as usize]
                    .copy_from_slice(pixels);
            }
        }
    }
}

fn runs_of(frame: &RgbImage) -> Vec<Run> {
    let mut runs = Vec::new();
    for (y, row) in (0..).zip(frame.rows()) {
        let row: Vec<Colour> =
            row.map(|pixel| Colour::from_be_bytes([0, pixel[0], pixel[1], pixel[2]])).collect();
        let mut x = 0;
        for pixels in row.chunk_by(|a, b| (*a == WHITE) == (*b == WHITE)) {
            if pixels[0] != WHITE {
                runs.push(Run { x, y, pixels: pixels.to_vec() });
            }
            x += pixels.len() as i32;
        }
    }
    runs
}
