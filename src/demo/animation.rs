//! The window's picture with no window: a PNG of one moment, or a GIF at true speed.

use std::{collections::HashMap, io::Cursor, iter::repeat_n};

use anyhow::Result;
use image::{ImageFormat, Rgb, RgbImage};
use indicatif::{ProgressBar, ProgressStyle};

use crate::{
    demo::{
        draw::{Canvas, Damage, HEIGHT, Picture, Rect, WIDTH},
        play::{Game, Playback},
    },
    output::colours::{self, Colour, channels},
};

/// A GIF counts in hundredths of a second, and browsers slow a delay of one down to ten.
const SHORTEST_DELAY_CS: u32 = 2;
const UNCHANGED: u8 = 0;
/// These fill large areas, where a changed tint would show, so they are always kept exactly.
const FLAT_COLOURS: [Colour; 13] = [
    colours::INK,
    colours::GREY,
    colours::RULE,
    colours::WASH,
    colours::GROUND,
    colours::KEY,
    colours::GOOD,
    colours::BAD,
    colours::SKY,
    colours::SEA,
    colours::DARK_WOOD,
    colours::LIGHT_WOOD,
    colours::ROPE,
];

pub struct Film {
    pub game: Game,
    pub playback: Playback,
    pub picture: Picture,
    /// Each pixel becomes a square of this side.
    pub scale: u32,
}

impl Film {
    fn wind_to(&mut self, seconds: f64) -> Damage {
        self.game.update(self.playback.take_due(seconds));
        self.picture.draw(&self.game)
    }
}

pub fn png(mut film: Film, at_s: f64) -> Result<Vec<u8>> {
    film.wind_to(at_s);
    let Film { picture, scale, .. } = film;
    let pixel = |x, y| Rgb(channels(picture.canvas.row((y / scale) as i32)[(x / scale) as usize]));
    let mut bytes = Cursor::new(Vec::new());
    RgbImage::from_fn(WIDTH as u32 * scale, HEIGHT as u32 * scale, pixel)
        .write_to(&mut bytes, ImageFormat::Png)?;
    Ok(bytes.into_inner())
}

pub fn gif(mut film: Film, seconds: f64) -> Result<Vec<u8>> {
    let end_cs = ((seconds * 100.0).round() as u32).max(SHORTEST_DELAY_CS);
    // It draws only on a terminal.
    let progress = ProgressBar::new(end_cs.into())
        .with_style(ProgressStyle::with_template("rendering {wide_bar} {percent}% {eta}")?);
    let scale = film.scale as u16;
    let mut encoder =
        gif::Encoder::new(Vec::new(), WIDTH as u16 * scale, HEIGHT as u16 * scale, &[])?;
    encoder.set_repeat(gif::Repeat::Infinite)?;

    // No canvas holds this colour, so all of the first picture counts as changed.
    let mut shown = Canvas::default();
    shown.fill(Rect::ALL, Colour::MAX);
    let mut now_cs = 0;
    while now_cs < end_cs {
        let damage = film.wind_to(f64::from(now_cs) / 100.0);
        let changed =
            damage.rects().iter().copied().reduce(Rect::joined).unwrap_or(Rect::new(0, 0, 1, 1));
        let due_cs =
            film.playback.due_s().map_or(end_cs, |due_s| (due_s * 100.0 - 1e-4).ceil() as u32);
        let next_cs = Some(due_cs.max(now_cs + SHORTEST_DELAY_CS))
            .filter(|&next_cs| next_cs <= end_cs - SHORTEST_DELAY_CS)
            .unwrap_or(end_cs);

        let mut frame =
            difference(&shown, &film.picture.canvas, if now_cs == 0 { Rect::ALL } else { changed });
        enlarge(&mut frame, scale);
        frame.delay = (next_cs - now_cs) as u16;
        encoder.write_frame(&frame)?;
        shown.clone_from(&film.picture.canvas);
        now_cs = next_cs;
        progress.set_position(now_cs.into());
    }
    progress.finish_and_clear();
    Ok(encoder.into_inner()?)
}

fn enlarge(frame: &mut gif::Frame, scale: u16) {
    let times = usize::from(scale);
    let rows = frame.buffer.chunks(frame.width.into()).flat_map(|row| repeat_n(row, times));
    frame.buffer = rows.flatten().flat_map(|&pixel| repeat_n(pixel, times)).collect();
    for side in [&mut frame.left, &mut frame.top, &mut frame.width, &mut frame.height] {
        *side *= scale;
    }
}

/// A frame of only the pixels in `area` that differ, with as many bits of colour as fit a palette.
/// With the gif crate's own `from_rgba_speed`, a GIF takes four times as long, and is a tenth larger.
fn difference(old: &Canvas, new: &Canvas, area: Rect) -> gif::Frame<'static> {
    let columns = area.left as usize..area.right as usize;
    let with_levels = |levels: u32| {
        let posterised =
            |value: u8| ((u32::from(value) * (levels - 1) + 127) / 255 * 255 / (levels - 1)) as u8;
        let (mut palette, mut indices) = (vec![255; 3], HashMap::new());
        let mut pixels = Vec::with_capacity(columns.len() * area.height() as usize);
        for y in area.top..area.bottom {
            for (old, new) in old.row(y)[columns.clone()].iter().zip(&new.row(y)[columns.clone()]) {
                if old == new {
                    pixels.push(UNCHANGED);
                    continue;
                }
                let index = indices
                    .entry(if FLAT_COLOURS.contains(new) {
                        channels(*new)
                    } else {
                        channels(*new).map(posterised)
                    })
                    .or_insert_with_key(|colour| {
                        palette.extend(colour);
                        palette.len() / 3 - 1
                    });
                pixels.push(u8::try_from(*index).ok()?);
            }
        }
        Some((pixels, palette))
    };
    // Six levels make 216 colours, which always fit beside the flat ones.
    let (pixels, palette) =
        [256, 32, 16, 10, 6].into_iter().find_map(with_levels).unwrap_or_default();
    let mut frame = gif::Frame::from_palette_pixels(
        area.width() as u16,
        area.height() as u16,
        pixels,
        palette,
        Some(UNCHANGED),
    );
    (frame.left, frame.top, frame.dispose) =
        (area.left as u16, area.top as u16, gif::DisposalMethod::Keep);
    frame
}
