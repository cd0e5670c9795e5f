//! The window's picture with no window: a PNG of one moment, or a GIF at true speed.

use std::{cmp::Reverse, collections::HashMap, io::Cursor};

use anyhow::Result;
use image::{ImageFormat, RgbImage};
use indicatif::{ProgressBar, ProgressStyle};

use crate::{
    demo::{
        draw::{Canvas, Damage, Rect},
        play::{Game, Playback},
        screens::Picture,
    },
    output::colours::{Colour, channels},
};

/// A GIF counts in hundredths of a second, and browsers slow a delay of one down to ten.
const MIN_DELAY_CS: u32 = 2;
/// The index in each palette that leaves a pixel as it was.
const UNCHANGED: u8 = 0;
/// The commonest colours fill large areas, where a changed tint would show, so this many are kept
/// exactly. They fit in a palette beside the 216 that six levels of each channel make.
const EXACT_COLOURS: usize = 39;

pub struct Film {
    pub game: Game,
    pub playback: Playback,
    pub picture: Picture,
}

impl Film {
    fn advance_to(&mut self, seconds: f64) -> Damage {
        self.game.update(self.playback.take_due(seconds));
        self.picture.draw(&self.game)
    }
}

fn pixels_in(canvas: &Canvas, rect: Rect) -> impl Iterator<Item = Colour> {
    (rect.top..rect.bottom).flat_map(move |y| canvas.row(rect, y)).copied()
}

pub fn png(mut film: Film, at_s: f64) -> Result<Vec<u8>> {
    film.advance_to(at_s);
    let canvas = &film.picture.canvas;
    let (width, height) = canvas.size();
    let rgb = pixels_in(canvas, canvas.bounds()).flat_map(channels).collect();
    let image = RgbImage::from_raw(width, height, rgb).expect("the canvas has that many pixels");
    let mut bytes = Cursor::new(Vec::new());
    image.write_to(&mut bytes, ImageFormat::Png)?;
    Ok(bytes.into_inner())
}

pub fn gif(mut film: Film, seconds: f64) -> Result<Vec<u8>> {
    let end_cs = ((seconds * 100.0).round() as u32).max(MIN_DELAY_CS);
    // indicatif hides the bar unless standard error is a terminal.
    let progress = ProgressBar::new(end_cs.into())
        .with_style(ProgressStyle::with_template("rendering {wide_bar} {percent}% {eta}")?);
    let (width, height) = film.picture.canvas.size();
    let mut encoder = gif::Encoder::new(Vec::new(), width as u16, height as u16, &[])?;
    encoder.set_repeat(gif::Repeat::Infinite)?;

    // No canvas holds this colour, so all of the first picture counts as changed.
    let mut shown = Canvas::new(width, height, Colour::MAX);
    let mut now_cs = 0;
    while now_cs < end_cs {
        let damage = film.advance_to(f64::from(now_cs) / 100.0);
        let changed =
            damage.clipped(shown.bounds()).reduce(Rect::union).unwrap_or(Rect::new(0, 0, 1, 1));
        let due_cs =
            film.playback.due_s().map_or(end_cs, |due_s| (due_s * 100.0 - 1e-4).ceil() as u32);
        let next_cs = Some(due_cs.max(now_cs + MIN_DELAY_CS))
            .filter(|&next_cs| next_cs <= end_cs - MIN_DELAY_CS)
            .unwrap_or(end_cs);

        let mut frame = difference(&shown, &film.picture.canvas, changed);
        frame.delay = (next_cs - now_cs) as u16;
        encoder.write_frame(&frame)?;
        shown.clone_from(&film.picture.canvas);
        now_cs = next_cs;
        progress.set_position(now_cs.into());
    }
    progress.finish_and_clear();
    Ok(encoder.into_inner()?)
}

/// A palette for `colours`, and each colour's index in it. The commonest colours come first. The
/// rarer ones are quantised, to as many levels as the palette has room for.
fn palette_for(colours: &[Colour]) -> (Vec<u8>, HashMap<Colour, u8>) {
    let with_levels = |levels: u32| {
        let posterised =
            |value: u8| ((u32::from(value) * (levels - 1) + 127) / 255 * 255 / (levels - 1)) as u8;
        let (mut palette, mut indices) = (Vec::new(), HashMap::new());
        for (rank, &colour) in colours.iter().enumerate() {
            let rgb = channels(colour);
            let rgb = if rank < EXACT_COLOURS { rgb } else { rgb.map(posterised) };
            let place = palette.iter().position(|&entry| entry == rgb).unwrap_or_else(|| {
                palette.push(rgb);
                palette.len() - 1
            });
            indices.insert(colour, u8::try_from(1 + place).ok()?);
        }
        palette.insert(UNCHANGED.into(), [255; 3]);
        Some((palette.concat(), indices))
    };
    [256, 32, 16, 10, 6].into_iter().find_map(with_levels).expect("six levels always fit")
}

/// A frame of only the pixels in `area` that differ. With the gif crate's own `from_rgba_speed`, a
/// GIF takes four times as long, and is a tenth larger.
fn difference(old: &Canvas, new: &Canvas, area: Rect) -> gif::Frame<'static> {
    let pairs = pixels_in(old, area).zip(pixels_in(new, area));
    let changes: Vec<_> = pairs.map(|(old, new)| (old != new).then_some(new)).collect();
    let runs = || changes.chunk_by(|a, b| a == b);
    let mut counts = HashMap::new();
    for run in runs() {
        if let Some(colour) = run[0] {
            *counts.entry(colour).or_insert(0) += run.len();
        }
    }
    let mut colours: Vec<_> = counts.keys().copied().collect();
    colours.sort_by_key(|colour| (Reverse(counts[colour]), *colour));
    let (palette, indices) = palette_for(&colours);
    let mut pixels = Vec::with_capacity(changes.len());
    for run in runs() {
        let index = run[0].map_or(UNCHANGED, |colour| indices[&colour]);
        pixels.resize(pixels.len() + run.len(), index);
    }
    let mut frame = gif::Frame::from_palette_pixels(
        area.width() as u16,
        area.height() as u16,
        pixels,
        palette,
        Some(UNCHANGED),
    );
    frame.left = area.left as u16;
    frame.top = area.top as u16;
    frame.dispose = gif::DisposalMethod::Keep;
    frame
}
