//! The sprite sheet: read, laid on white, and sliced into six frames.

use std::{
    fs::File,
    io::{Cursor, Read},
    path::Path,
};

use anyhow::{Context, Result, anyhow, ensure};
use image::{
    DynamicImage, ImageDecoder, ImageError, ImageReader, Rgb, RgbImage, RgbaImage,
    imageops::{self, FilterType},
};

pub const FRAME_HEIGHT: u32 = 156;
const FRAME_WIDTH: u32 = 101;
const FRAME_PITCH: u32 = 104;
/// Wider frames would still be on the screen when the lap ends.
const WIDEST_FRAME: u32 = 640;
const LONGEST_SIDE: u32 = 8192;
/// An uncompressed 32-bit BMP of the largest size, and room for its header.
const LARGEST_FILE_BYTES: u64 = 4 * (LONGEST_SIDE as u64).pow(2) + (1 << 20);

#[derive(Clone, Debug, PartialEq)]
pub struct Sheet {
    pub frames: [RgbImage; 6],
}

impl Sheet {
    /// The user's own, or the built-in pirate.
    pub fn load(path: Option<&Path>) -> Result<Self> {
        let Some(path) = path else {
            return Self::decode(include_bytes!("../../assets/frames.bmp"));
        };
        let read = || {
            let mut file = File::open(path).map_err(|error| anyhow!("{error}; check the path"))?;
            let mut bytes = Vec::new();
            file.by_ref().take(16).read_to_end(&mut bytes)?;
            ensure!(
                image::guess_format(&bytes).is_ok_and(|format| format.reading_enabled()),
                "it is not a BMP or PNG image; save it as one"
            );
            file.take(LARGEST_FILE_BYTES).read_to_end(&mut bytes)?;
            Self::decode(&bytes)
        };
        read().with_context(|| format!("cannot use the sheet {}", path.display()))
    }

    pub fn decode(bytes: &[u8]) -> Result<Self> {
        let too_large = || format!("it claims to be over {LONGEST_SIDE} px a side; scale it down");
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
        ensure!(width.max(height) <= LONGEST_SIDE, too_large());
        ensure!(width >= 6, "it is {width} px wide; draw six frames side by side");
        let image = on_white(DynamicImage::from_decoder(decoder).map_err(explain)?.into_rgba8());

        let is_standard = (6 * FRAME_PITCH..=640).contains(&width) && height >= FRAME_HEIGHT;
        let frame = |index: u32| match is_standard {
            true => {
                imageops::crop_imm(&image, 3 + FRAME_PITCH * index, 0, FRAME_WIDTH, FRAME_HEIGHT)
                    .to_image()
            }
            false => fitted(
                &imageops::crop_imm(&image, width / 6 * index, 0, width / 6, height).to_image(),
                FRAME_HEIGHT,
            ),
        };
        ensure!(
            is_standard || width / 6 * FRAME_HEIGHT / height <= WIDEST_FRAME,
            "at {width}×{height}, its six frames are too wide for the window; crop them"
        );
        Ok(Self { frames: [0, 1, 2, 3, 4, 5].map(frame) })
    }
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

/// `frame` at another height. Pixel art stays crisp when it grows, and when it shrinks by thirds.
pub fn fitted(frame: &RgbImage, height: u32) -> RgbImage {
    let from_height = frame.height();
    let width = ((frame.width() * height + from_height / 2) / from_height).max(1);
    if height < from_height && !(3 * height).is_multiple_of(from_height) {
        return imageops::resize(frame, width, height, FilterType::CatmullRom);
    }
    let source = |at: u32| (2 * at + 1) * from_height / (2 * height);
    RgbImage::from_fn(width, height, |x, y| {
        *frame.get_pixel(source(x).min(frame.width() - 1), source(y))
    })
}
