//! The walker's frames at one size, and the lessons' props, ready to copy a row at a time.

use image::{Rgb, RgbImage};

use super::{Canvas, Rect, Sheet, props::Prop, sheet_cut::fitted};
use crate::output::colours::{Colour, KEY, WHITE, channels};

const OUTLINE_PX: i32 = 2;

/// One picture among the [`Sprites`]. The numbers are poses.
#[derive(Clone, Copy, PartialEq)]
pub enum Art {
    Walker(usize),
    Outline(usize),
    Prop(Prop),
}

pub struct Sprites {
    /// The walker's size on the screen.
    pub width: i32,
    pub height: i32,
    poses: Vec<Sprite>,
    outlines: Vec<Sprite>,
    props: [Sprite; Prop::ALL.len()],
}

impl Sprites {
    pub fn new(sheet: &Sheet, height: i32) -> Self {
        let frames: Vec<_> =
            sheet.frames.iter().map(|frame| fitted(frame, height as u32)).collect();
        let prop = |prop: Prop| match prop {
            Prop::ParrotOutline => Sprite::of(&outline_of(&prop.image())),
            _ => Sprite::of(&prop.image()),
        };
        Self {
            width: frames[0].width() as i32,
            height,
            poses: frames.iter().map(Sprite::of).collect(),
            outlines: frames.iter().map(|frame| Sprite::of(&outline_of(frame))).collect(),
            props: Prop::ALL.map(prop),
        }
    }

    pub fn poses(&self) -> usize {
        self.poses.len()
    }

    pub fn get(&self, art: Art) -> &Sprite {
        match art {
            Art::Walker(pose) => &self.poses[pose],
            Art::Outline(pose) => &self.outlines[pose],
            Art::Prop(prop) => &self.props[prop as usize],
        }
    }
}

/// The pixels of one row between two stretches of white. White is left out, so that a sprite can
/// pass over a line or a wall without cutting a box from it.
struct PixelRun {
    area: Rect,
    pixels: Vec<Colour>,
}

pub struct Sprite {
    runs: Vec<PixelRun>,
    inked: Rect,
}

impl Sprite {
    fn of(image: &RgbImage) -> Self {
        let mut runs = Vec::new();
        for (y, row) in (0..).zip(image.rows()) {
            let row: Vec<_> =
                row.map(|rgb| Colour::from_be_bytes([0, rgb[0], rgb[1], rgb[2]])).collect();
            let mut x = 0;
            for pixels in row.chunk_by(|a, b| (*a == WHITE) == (*b == WHITE)) {
                if pixels[0] != WHITE {
                    runs.push(PixelRun {
                        area: Rect::new(x, y, pixels.len() as i32, 1),
                        pixels: pixels.into(),
                    });
                }
                x += pixels.len() as i32;
            }
        }
        let inked = runs.iter().map(|run| run.area).reduce(Rect::joined);
        Self { runs, inked: inked.unwrap_or(Rect::new(0, 0, 0, 0)) }
    }

    /// The part that has ink in it, with its corner here. Only that ever needs redrawing.
    pub fn area_at(&self, corner: (i32, i32)) -> Rect {
        self.inked.moved(corner)
    }

    pub fn draw(&self, canvas: &mut Canvas, clip: Rect, corner: (i32, i32)) {
        for run in &self.runs {
            let whole = run.area.moved(corner);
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

/// Keeps only the ink that is next to white.
fn outline_of(image: &RgbImage) -> RgbImage {
    let is_white = |x: i32, y: i32| {
        image.get_pixel_checked(x as u32, y as u32).is_none_or(|pixel| pixel.0 == channels(WHITE))
    };
    RgbImage::from_fn(image.width(), image.height(), |x, y| {
        let (x, y) = (x as i32, y as i32);
        let mut reach = -OUTLINE_PX..=OUTLINE_PX;
        let is_edge = !is_white(x, y) && reach.any(|by| is_white(x + by, y) || is_white(x, y + by));
        Rgb(channels(if is_edge { KEY } else { WHITE }))
    })
}
