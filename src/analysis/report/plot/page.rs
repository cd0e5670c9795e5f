//! What every plot shares: its width, its colours and its heading.

use anyhow::Result;
use plotters::{coord::Shift, prelude::*};

use crate::output::{
    colours::{self, Colour},
    rounded, wrapped_to,
};

pub type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;

pub const PLOT_WIDTH: u32 = 960;
pub const MARGIN: i32 = 24;
pub const INK: RGBColor = rgb(colours::INK);
pub const GREY: RGBColor = rgb(colours::GREY);
pub const RULE: RGBColor = RGBColor(0xe2, 0xe5, 0xea);

pub const fn rgb(colour: Colour) -> RGBColor {
    let [red, green, blue] = colours::channels(colour);
    RGBColor(red, green, blue)
}

pub fn font(size: u32, colour: RGBColor) -> TextStyle<'static> {
    ("sans-serif", size).into_font().color(&colour)
}

pub fn label(value: &f64) -> String {
    rounded(*value, 3).to_string()
}

pub struct Heading {
    title: String,
    words: String,
}

impl Heading {
    pub fn new(title: &str, words: &str) -> Self {
        // The end of a long path says more than its start.
        let skipped = title.chars().count().saturating_sub(80);
        let ending: String = title.chars().skip(skipped).collect();
        Self {
            title: if skipped > 0 { format!("...{ending}") } else { ending },
            words: wrapped_to(words, 120),
        }
    }

    pub fn height(&self) -> u32 {
        62 + 20 * self.words.lines().count() as u32
    }

    /// Returns what is left of `area` below it.
    pub fn draw<'a>(&self, area: &Area<'a>) -> Result<Area<'a>> {
        area.draw_text(&self.title, &font(24, INK), (MARGIN, 20))?;
        for (row, line) in (0..).zip(self.words.lines()) {
            area.draw_text(line, &font(17, GREY), (MARGIN, 52 + 20 * row))?;
        }
        Ok(area.split_vertically(self.height()).1)
    }
}
