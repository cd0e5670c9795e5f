//! Pixel art at one size, ready to copy a row at a time.

use image::{
    Rgb, RgbImage,
    imageops::{self, FilterType},
};

use super::{Canvas, Prop, Rect, Sheet, sheet_cut::nearest_neighbour};
use crate::output::colours::{Colour, KEY, WHITE, channels};

/// The pirate's art has this many rows of pixels. A shorter sprite is filtered, since
/// nearest-neighbour scaling would drop rows.
const ART_ROWS: u32 = 52;

/// What a sprite shows. A walker's number is the index of his frame in the sheet.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Art {
    Walker(usize),
    WalkerOutline(usize),
    Prop(Prop),
    PropOutline(Prop),
}

/// The pixels of one row between two stretches of white. White is left out, so that a sprite can
/// pass over a line or a wall without cutting a box from it.
#[derive(PartialEq, Eq)]
struct PixelRun {
    bounds: Rect,
    /// Where the run's colours start in the sprite's `pixels`.
    start: usize,
}

#[derive(PartialEq, Eq)]
pub struct Sprite {
    /// The part that is not white. Only that ever needs redrawing.
    pub opaque_bounds: Rect,
    runs: Vec<PixelRun>,
    pixels: Vec<Colour>,
}

impl Sprite {
    pub fn new(art: Art, sheet: &Sheet, height_px: i32) -> Self {
        // An outline is one pixel of the art thick. The sheet has three pixels to each.
        let image = match art {
            Art::Walker(pose) => sheet.frames[pose].clone(),
            Art::WalkerOutline(pose) => outline_of(&sheet.frames[pose], 3),
            Art::Prop(prop) => prop.image(),
            Art::PropOutline(prop) => outline_of(&prop.image(), 1),
        };
        let height = height_px as u32;
        if height < ART_ROWS.min(image.height()) {
            let width = (image.width() * height).div_ceil(image.height());
            return Self::of(&imageops::resize(&image, width, height, FilterType::CatmullRom));
        }
        Self::of(&nearest_neighbour(&image, height))
    }

    fn of(image: &RgbImage) -> Self {
        let (mut runs, mut pixels) = (Vec::new(), Vec::new());
        for (y, row) in (0..).zip(image.rows()) {
            let row: Vec<_> =
                row.map(|rgb| Colour::from_be_bytes([0, rgb[0], rgb[1], rgb[2]])).collect();
            let mut x = 0;
            for run in row.chunk_by(|a, b| (*a == WHITE) == (*b == WHITE)) {
                if run[0] != WHITE {
                    let bounds = Rect::new(x, y, run.len() as i32, 1);
                    runs.push(PixelRun { bounds, start: pixels.len() });
                    pixels.extend(run);
                }
                x += run.len() as i32;
            }
        }
        let opaque_bounds =
            runs.iter().map(|run| run.bounds).reduce(Rect::union).unwrap_or_default();
        Self { opaque_bounds, runs, pixels }
    }

    pub fn draw(&self, canvas: &mut Canvas, clip: Rect, corner: (i32, i32)) {
        for run in &self.runs {
            let whole = run.bounds.moved(corner);
            let part = whole.intersection(clip);
            if !part.is_empty() {
                let start = run.start + (part.left - whole.left) as usize;
                let pixels = &self.pixels[start..][..part.width() as usize];
                canvas.row_mut(part, part.top).copy_from_slice(pixels);
            }
        }
    }
}

/// Keeps only the pixels that are within `thickness_px` of white.
fn outline_of(image: &RgbImage, thickness_px: i32) -> RgbImage {
    let is_white = |x: i32, y: i32| {
        image.get_pixel_checked(x as u32, y as u32).is_none_or(|pixel| pixel.0 == channels(WHITE))
    };
    RgbImage::from_fn(image.width(), image.height(), |x, y| {
        let (x, y) = (x as i32, y as i32);
        let mut reach = -thickness_px..=thickness_px;
        let is_edge = !is_white(x, y) && reach.any(|by| is_white(x + by, y) || is_white(x, y + by));
        Rgb(channels(if is_edge { KEY } else { WHITE }))
    })
}
