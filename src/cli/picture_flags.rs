//! The flags that say what the window, or `render`, shows.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::{Args, builder::PossibleValuesParser};

use super::{
    flags::TimingFlags,
    values::{self, within},
};
use crate::{
    demo::{
        draw::{Grid, Sheet},
        lessons::{LESSONS, LessonStart, Start},
        play::Request,
    },
    output::warn,
};

#[derive(Args)]
#[command(next_help_heading = "Picture")]
pub struct PictureFlags {
    /// Open a lesson: a timing fault, and its cure; summary lists all the cures
    #[arg(long, value_name = "NAME", value_parser = lesson_names(), ignore_case = true)]
    #[arg(conflicts_with_all = ["race", "scenario", "log"])]
    lesson: Option<String>,
    /// Start the lesson on its cure
    #[arg(long, requires = "lesson")]
    cure: bool,
    /// Switch the lesson between its fault and its cure after this long
    #[arg(long, value_name = "S", requires = "lesson", allow_hyphen_values = true)]
    #[arg(value_parser = within(0.0, 86_400.0))]
    pub cure_at: Option<f64>,
    /// Set the lesson's dial, as Up and Down do: its frame rate, tick rate, tick cost or noise
    #[arg(long, value_name = "N", requires = "lesson", allow_hyphen_values = true)]
    #[arg(value_parser = within(0.0, 100_000.0))]
    dial: Option<f64>,
    /// Race the methods side by side; --method picks the lanes
    #[arg(long)]
    race: bool,
    /// Scroll scenery behind each walker at 960 px/s, which makes stutter plain to see
    #[arg(long)]
    pan: bool,
    /// Magnify each walker's animation error 20 times
    #[arg(long)]
    magnify: bool,
    /// Show the frame-time graph
    #[arg(long)]
    graph: bool,
    /// Draw at this multiple of 854×480 [default: 1, or for a window, what suits the monitor]
    #[arg(long, value_name = "N", allow_hyphen_values = true, value_parser = within(1u32, 8))]
    pub scale: Option<u32>,
    /// Your own walker: a BMP or PNG, of six frames in a row unless --sheet-grid says otherwise
    #[arg(long, value_name = "FILE")]
    pub sheet: Option<PathBuf>,
    /// How the sheet is laid out, such as 8x1 or 4x4
    #[arg(long, value_name = "COLUMNSxROWS", requires = "sheet")]
    #[arg(value_parser = values::grid, allow_hyphen_values = true)]
    sheet_grid: Option<(u32, u32)>,
    /// The row of that grid in which he walks to the right, from 1 [default: 1]
    #[arg(long, value_name = "N", requires = "sheet_grid", allow_hyphen_values = true)]
    #[arg(value_parser = within(1, values::MAX_CELLS))]
    sheet_row: Option<u32>,
    /// The frames of that row in which he walks to the right, from 1, such as 6-9 [default: all]
    #[arg(long, value_name = "FIRST-LAST", requires = "sheet", allow_hyphen_values = true)]
    #[arg(value_parser = frame_range)]
    sheet_frames: Option<(usize, usize)>,
}

/// Parses a range of a sheet's frames, as in `6-9`. One number is a range of one frame.
fn frame_range(text: &str) -> Result<(usize, usize), &'static str> {
    let (first, last) = text.split_once(['-', '–']).unwrap_or((text, text));
    match (first.trim().parse(), last.trim().parse()) {
        (Ok(first @ 1..), Ok(last)) if first <= last => Ok((first, last)),
        _ => Err("use the first frame and then the last, counted from 1, as in 6-9"),
    }
}

const SUMMARY: &str = "summary";

fn lesson_names() -> PossibleValuesParser {
    PossibleValuesParser::new(LESSONS.iter().map(|lesson| lesson.name).chain([SUMMARY]))
}

impl PictureFlags {
    pub fn sheet(&self) -> Result<Sheet> {
        let Some(path) = &self.sheet else { return Ok(Sheet::pirate()) };
        let row = self.sheet_row.unwrap_or(1);
        let grid = self.sheet_grid.map(|(columns, rows)| Grid { columns, rows, row: row - 1 });
        if let Some(Grid { rows, .. }) = grid {
            ensure!(
                row <= rows,
                "the grid has no row {row}; give --sheet-row a number from 1 to {rows}"
            );
        }
        let mut sheet = Sheet::load(path, grid)?;
        if let Some((first, last)) = self.sheet_frames {
            sheet.keep_frames(first, last)?;
        }
        if let Some(cut_warning) = &sheet.cut_warning {
            warn(format_args!(
                "{} was cut into six frames, but {cut_warning}; give its layout with \
                 --sheet-grid COLUMNSxROWS",
                path.display()
            ));
        }
        Ok(sheet)
    }

    fn lesson(&self) -> Result<Option<Start>> {
        let name = self.lesson.as_deref().unwrap_or_default();
        let index = LESSONS.iter().position(|lesson| lesson.name.eq_ignore_ascii_case(name));
        let Some(index) = index else {
            let has_sides = self.cure || self.cure_at.is_some() || self.dial.is_some();
            ensure!(!has_sides, "the summary has no cure and no dial; give --lesson summary alone");
            return Ok(self.lesson.is_some().then_some(Start::Summary));
        };
        let dial = &LESSONS[index].dial;
        ensure!(
            self.dial.is_none_or(|value| dial.values.contains(&value)),
            "this lesson's dial has no such {}; give --dial one of {}",
            dial.name,
            dial.values.iter().map(f64::to_string).collect::<Vec<_>>().join(", ")
        );
        let (is_cured, dial_value, switch_after_s) = (self.cure, self.dial, self.cure_at);
        let start = LessonStart { index, is_cured, dial_value, switch_after_s, has_pan: self.pan };
        Ok(Some(Start::Lesson(start)))
    }

    pub fn request(&self, timing: &TimingFlags, monitor_hz: Option<f64>) -> Result<Request> {
        let methods = timing.methods();
        Ok(Request {
            rules: timing.rules(monitor_hz),
            first_settings: timing.settings(),
            race: self.race || methods.len() > 1,
            methods,
            lesson: self.lesson()?,
            pan: self.pan,
            magnify: self.magnify,
            graph: self.graph,
            ..Request::default()
        })
    }
}
