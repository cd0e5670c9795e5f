//! What every plot shares: its width, its colours, its title and its caption.

use anyhow::Result;
use plotters::{coord::Shift, prelude::*};

use crate::{
    analysis::report::document::{Block, text},
    output::{
        colours::{self, Colour},
        rounded,
    },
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

pub const TITLE_HEIGHT: u32 = 48;
const LINE_HEIGHT: u32 = 20;

/// Draws one line at the top of `area`, and returns what is left below it.
pub fn draw_title<'a>(area: &Area<'a>, title: &str) -> Result<Area<'a>> {
    // A long title is cut at its start, since the end of a file's path is the useful part.
    let skipped = title.chars().count().saturating_sub(95);
    let ending: String = title.chars().skip(skipped).collect();
    let dots = if skipped > 0 { "..." } else { "" };
    area.draw_text(&format!("{dots}{ending}"), &font(21, INK), (MARGIN, 18))?;
    Ok(area.split_vertically(TITLE_HEIGHT).1)
}

/// The words that stand below the charts.
pub struct Caption(String);

impl Caption {
    pub fn of(blocks: &[Block]) -> Self {
        Self(blocks.chunks(1).map(|block| text(block, 120)).collect())
    }

    pub fn height(&self) -> u32 {
        LINE_HEIGHT * (1 + self.0.lines().count() as u32)
    }

    pub fn draw(&self, area: &Area) -> Result<()> {
        for (row, line) in (0..).zip(self.0.lines()) {
            let left = MARGIN + if line.starts_with(' ') { 16 } else { 0 };
            let top = 6 + LINE_HEIGHT as i32 * row;
            area.draw_text(line.trim_start(), &font(16, INK), (left, top))?;
        }
        Ok(())
    }
}
