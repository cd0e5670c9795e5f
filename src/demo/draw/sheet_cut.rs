//! Where a sheet is cut, and whether that looks right.

use anyhow::{Result, ensure};
use image::{
    RgbImage,
    imageops::{self, FilterType},
};

use crate::frames::statistics::share_of;

const FRAME_HEIGHT: u32 = 156;
/// The standard sheet has six frames of this width, each after a gap.
const FRAME_WIDTH: u32 = 101;
const GAP: u32 = 3;
const FRAME_PITCH: u32 = GAP + FRAME_WIDTH;
/// Wider frames would still be on the screen when the lap ends.
const MAX_FRAME_WIDTH: u32 = 640;
/// Neighbouring frames may touch along this share of their height.
const MAX_TOUCHING_SHARE: f64 = 0.05;
/// A band of drawn pixels is a row of frames if it is over this share of the sheet's height.
const MIN_ROW_SHARE: f64 = 1.0 / 12.0;

#[derive(Clone, Copy)]
pub struct Grid {
    pub columns: u32,
    pub rows: u32,
    /// The row that holds the walk cycle, from 0.
    pub row: u32,
}

impl Grid {
    pub const SIX_IN_A_ROW: Self = Self { columns: 6, rows: 1, row: 0 };
}

pub fn is_standard(image: &RgbImage) -> bool {
    (6 * FRAME_PITCH..=640).contains(&image.width()) && image.height() >= FRAME_HEIGHT
}

pub fn standard(image: &RgbImage) -> Vec<RgbImage> {
    let frame = |index| {
        imageops::crop_imm(image, GAP + FRAME_PITCH * index, 0, FRAME_WIDTH, FRAME_HEIGHT)
            .to_image()
    };
    (0..6).map(frame).collect()
}

pub fn by_grid(image: &RgbImage, Grid { columns, rows, row }: Grid) -> Result<Vec<RgbImage>> {
    let (width, height) = (image.width() / columns, image.height() / rows);
    let size = format!("{}×{}", image.width(), image.height());
    ensure!(
        width > 0 && height > 0,
        "at {size}, it is too small to cut {columns}x{rows}; give --sheet-grid its true grid"
    );
    ensure!(
        width * FRAME_HEIGHT / height <= MAX_FRAME_WIDTH,
        "at {size}, its frames are too wide for the window; crop them, or give \
         --sheet-grid its true grid"
    );
    // Users may give a cell's size in pixels by mistake, since that is what an engine's importer
    // asks for.
    let could_be_pixels = columns.min(rows) >= 8
        && image.width().is_multiple_of(columns)
        && image.height().is_multiple_of(rows);
    ensure!(
        !(could_be_pixels && width.max(height) < columns.min(rows)),
        "--sheet-grid counts columns and rows, not pixels; for cells of {columns}×{rows} px, give \
         {width}x{height}"
    );
    let frame =
        |column| imageops::crop_imm(image, width * column, height * row, width, height).to_image();
    Ok((0..columns).map(|column| fitted(&frame(column))).collect())
}

/// Why `image` does not look like six frames in a row.
pub fn cut_warning(image: &RgbImage) -> Option<String> {
    let (pitch, gap, height) = if is_standard(image) {
        (FRAME_PITCH, GAP, FRAME_HEIGHT)
    } else {
        (image.width() / 6, 0, image.height())
    };
    if gap == 0 && !image.width().is_multiple_of(6) {
        return Some(format!("its width of {} does not divide by six", image.width()));
    }
    let is_inked = |x, y| ![[255; 3], image.get_pixel(0, 0).0].contains(&image.get_pixel(x, y).0);
    // Neighbouring frames may touch in a few rows. If they touch in many, the cut goes through the
    // figure.
    let touching_rows = |cut: u32| {
        (0..height)
            .filter(|&y| is_inked(cut * pitch - 1, y) && is_inked(cut * pitch + gap, y))
            .count()
    };
    if (1..6).any(|cut| share_of(touching_rows(cut), height as usize) > MAX_TOUCHING_SHARE) {
        return Some("a cut into six passes through the figure".to_owned());
    }
    let inked_rows: Vec<bool> =
        (0..height).map(|y| (0..6 * pitch).any(|x| is_inked(x, y))).collect();
    let bands = inked_rows
        .chunk_by(|a, b| a == b)
        .filter(|band| band[0] && share_of(band.len(), height as usize) > MIN_ROW_SHARE);
    (bands.count() > 1).then(|| "it seems to have several rows".to_owned())
}

/// `frame` at the standard height. Pixel art stays crisp when it grows, and when it shrinks by
/// thirds.
fn fitted(frame: &RgbImage) -> RgbImage {
    if FRAME_HEIGHT < frame.height() && !(3 * FRAME_HEIGHT).is_multiple_of(frame.height()) {
        let width = width_at(frame, FRAME_HEIGHT);
        return imageops::resize(frame, width, FRAME_HEIGHT, FilterType::CatmullRom);
    }
    nearest_neighbour(frame, FRAME_HEIGHT)
}

fn width_at(image: &RgbImage, height: u32) -> u32 {
    ((image.width() * height + image.height() / 2) / image.height()).max(1)
}

/// `image` at another height, with hard edges.
pub fn nearest_neighbour(image: &RgbImage, height: u32) -> RgbImage {
    let source = |at: u32| (2 * at + 1) * image.height() / (2 * height);
    RgbImage::from_fn(width_at(image, height), height, |x, y| {
        *image.get_pixel(source(x).min(image.width() - 1), source(y))
    })
}
