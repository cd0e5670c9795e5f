//! The sprite sheet: read, laid on white, and cut into frames.

use std::{
    fs::File,
    io::{Cursor, Read},
    path::Path,
};

use anyhow::{Context, Result, anyhow, bail, ensure};
use image::{DynamicImage, ImageDecoder, ImageError, ImageReader, Rgb, RgbImage, RgbaImage};

use super::sheet_cut::{self, Grid};

const MAX_SIDE_PX: u32 = 8192;
/// An uncompressed 32-bit BMP of the largest size, and room for its header.
const MAX_FILE_BYTES: u64 = 4 * (MAX_SIDE_PX as u64).pow(2) + (1 << 20);

#[derive(Clone, Debug, PartialEq)]
pub struct Sheet {
    /// There is at least one frame, and all are the same size.
    pub frames: Vec<RgbImage>,
    /// Why the cut looks wrong, if it was only a guess.
    pub cut_warning: Option<String>,
}

impl Sheet {
    pub fn pirate() -> Self {
        Self::decode(include_bytes!("../../../assets/frames.bmp"), None)
            .expect("the built-in sheet is whole")
    }

    pub fn load(path: &Path, grid: Option<Grid>) -> Result<Self> {
        let read = || {
            let mut file = File::open(path).map_err(|error| anyhow!("{error}; check the path"))?;
            let mut bytes = Vec::new();
            file.by_ref().take(16).read_to_end(&mut bytes)?;
            ensure!(
                image::guess_format(&bytes).is_ok_and(|format| format.reading_enabled()),
                "it is not a BMP or PNG image; save it as one"
            );
            file.take(MAX_FILE_BYTES).read_to_end(&mut bytes)?;
            Self::decode(&bytes, grid)
        };
        read().with_context(|| format!("cannot use the sheet {}", path.display()))
    }

    /// Keeps only these frames of the row. They are counted from 1.
    pub fn keep_frames(&mut self, first: usize, last: usize) -> Result<()> {
        let count = self.frames.len();
        ensure!(
            last <= count,
            "the sheet's row has no frame {last}; give --sheet-frames a range within 1-{count}, \
             or give --sheet-grid its true grid"
        );
        self.frames = self.frames[first - 1..last].to_vec();
        ensure!(
            !self.frames.iter().all(is_blank),
            "frames {first}-{last} of the sheet's row are empty; correct --sheet-frames"
        );
        Ok(())
    }

    fn decode(bytes: &[u8], grid: Option<Grid>) -> Result<Self> {
        let too_large = || format!("it claims to be over {MAX_SIDE_PX} px a side; scale it down");
        let explain = |error| match error {
            ImageError::Limits(_) => anyhow!(too_large()),
            // The BMP decoder's own limit has a private type, so only its text tells it apart.
            ImageError::Decoding(cause) if cause.to_string().contains("too large") => {
                anyhow!(too_large())
            }
            cause => anyhow!("it is cut short or damaged ({cause}); save it again as BMP or PNG"),
        };
        let decoder = ImageReader::new(Cursor::new(bytes))
            .with_guessed_format()?
            .into_decoder()
            .map_err(explain)?;
        let (width, height) = decoder.dimensions();
        ensure!(width.max(height) <= MAX_SIDE_PX, too_large());
        let mut image =
            on_white(DynamicImage::from_decoder(decoder).map_err(explain)?.into_rgba8());
        if grid.is_none() && sheet_cut::is_standard(&image) {
            return Ok(Self {
                frames: sheet_cut::standard(&image),
                cut_warning: sheet_cut::cut_warning(&image),
            });
        }
        whiten_teal_background(&mut image);
        let frames = sheet_cut::by_grid(&image, grid.unwrap_or(Grid::SIX_IN_A_ROW))?;
        if let Some(Grid { row, .. }) = grid.filter(|_| frames.iter().all(is_blank)) {
            bail!("row {} of its grid is empty; correct --sheet-row or --sheet-grid", row + 1);
        }
        Ok(Self { frames, cut_warning: sheet_cut::cut_warning(&image).filter(|_| grid.is_none()) })
    }
}

fn is_blank(frame: &RgbImage) -> bool {
    frame.pixels().all(|pixel| pixel.0 == [255; 3])
}

fn on_white(image: RgbaImage) -> RgbImage {
    // Many programs write 32-bit BMPs and leave the fourth byte at zero.
    let has_alpha = image.pixels().any(|pixel| pixel[3] > 0);
    RgbImage::from_fn(image.width(), image.height(), |x, y| {
        let [red, green, blue, alpha] = image.get_pixel(x, y).0;
        let alpha = match [red, green, blue] {
            [255, 0, 255] => 0,
            _ if has_alpha => u32::from(alpha),
            _ => 255,
        };
        Rgb([red, green, blue]
            .map(|value| ((u32::from(value) * alpha + 255 * (255 - alpha) + 127) / 255) as u8))
    })
}

/// Cyan and teal are, after magenta, the usual colours for "nothing here". One counts as the
/// background if it has the corner and most of the border.
fn whiten_teal_background(image: &mut RgbImage) {
    let corner = *image.get_pixel(0, 0);
    let [red, green, blue] = corner.0;
    let is_teal = green.abs_diff(blue) < 48 && green.min(blue).saturating_sub(red) > 48;
    let (width, height) = image.dimensions();
    let border = (0..width)
        .flat_map(|x| [(x, 0), (x, height - 1)])
        .chain((0..height).flat_map(|y| [(0, y), (width - 1, y)]));
    if is_teal
        && border.filter(|&(x, y)| *image.get_pixel(x, y) == corner).count() as u32 > width + height
    {
        image
            .pixels_mut()
            .filter(|pixel| **pixel == corner)
            .for_each(|pixel| *pixel = Rgb([255; 3]));
    }
}
