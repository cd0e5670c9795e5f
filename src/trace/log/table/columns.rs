//! Makes a series of each column of a table.

use anyhow::{Result, bail};

use super::{Header, Row, RowReader};
use crate::text::counted;
use crate::trace::log::{
    ColumnChoice, Hints, Log, PLAIN_LIST, choose,
    decode::without_colours,
    frames,
    label::{Label, Meaning},
    number::{decimals, split_unit},
    series::{Series, Value},
    tools::{self, mangohud},
};

pub struct Columns<'a> {
    header: &'a Header,
    hints: &'a Hints,
    /// The column that the header or the user names. A row with nothing there is no frame.
    time_column: Option<usize>,
    all: Vec<Series>,
    is_afterburner: bool,
    starts_a_log: bool,
}

impl<'a> Columns<'a> {
    pub fn new(header: &'a Header, hints: &'a Hints) -> Self {
        let time_column = header.time_column(hints);
        let series = |(place, name): (usize, &String)| {
            let (label, example) = (Label::of(name), Some(format!("\"{name}\"")));
            Series { label, place, is_bare: true, example, ..Series::default() }
        };
        // A profiler's table may have hundreds of columns that cannot matter.
        let may_matter = |Series { label, place, .. }: &Series| {
            time_column.is_none_or(|column| column == *place)
                || label.unit.is_some()
                || !matches!(label.meaning, Meaning::Unknown | Meaning::SomeTime)
                || label.name == mangohud::CLOCK
        };
        let mut all: Vec<_> =
            header.names.iter().enumerate().map(series).filter(may_matter).collect();
        all.sort_by_key(|series| Some(series.place) != time_column);
        let is_afterburner = tools::is_afterburner(header);
        Self { header, hints, time_column, all, is_afterburner, starts_a_log: false }
    }
}

impl RowReader for Columns<'_> {
    fn add(&mut self, row: &mut Row) -> Result<bool> {
        self.starts_a_log |= row.starts_a_log;
        if self.is_afterburner && row.bytes(Some(0)) != tools::AFTERBURNER_ROW {
            return Ok(true);
        }
        let mut has_a_number = false;
        for series in &mut self.all {
            let is_the_time = Some(series.place) == self.time_column;
            let cell = row.text(series.place);
            let cell = without_colours(&cell);
            let (text, unit) = split_unit(&cell);
            // Only a column's first fault is worded.
            let read = match series.fault {
                Some(_) => Ok(row.numbers.try_read(text).unwrap_or(None)),
                None => row.numbers.read(text),
            };
            match read {
                Ok(Some(number)) => {
                    let (line, decimals, starts_a_log) =
                        (row.line, decimals(text), self.starts_a_log);
                    series.push(Value { number, line, unit, decimals, starts_a_log });
                    has_a_number = true;
                }
                Ok(None) if is_the_time => return Ok(false),
                Err(error) if is_the_time => return Err(row.in_column(series.place, error)),
                Err(error) => series.fault = Some(row.in_column(series.place, error).to_string()),
                Ok(None) => {}
            }
        }
        self.starts_a_log &= !has_a_number;
        Ok(has_a_number)
    }

    fn finish(mut self) -> Result<Log> {
        let (header, mut hints) = (self.header, self.hints.clone());
        let mut tool = if self.is_afterburner { "MSI Afterburner" } else { PLAIN_LIST };
        let has_steps = self.all.iter().any(|series| series.label.meaning == Meaning::Step);
        if hints.column.is_some() {
            let Some(column) = self.time_column else { bail!(no_such_column(header, &hints)) };
            hints.column = Some(ColumnChoice::At(column));
        } else if self.time_column.is_some() && self.time_column == header.find("timems") {
            (tool, hints.timestamps) = ("FRAPS", true);
            hints.column = self.time_column.map(ColumnChoice::At);
        } else if !hints.timestamps && !has_steps && mangohud::is_its_header(header) {
            tool = mangohud::NAME;
            mangohud::state_units(&mut self.all);
        }

        let Some(chosen) = choose::frame_times(&self.all, &hints)? else {
            bail!(no_such_column(header, self.hints));
        };
        let mut log = frames::log_of(tool, chosen, &self.all, &hints)?;
        if self.is_afterburner {
            log.mark_sampled("capture with PresentMon or CapFrameX");
        } else if tool == mangohud::NAME && mangohud::skips_frames(&self.all, &log.frames) {
            log.mark_sampled("capture with log_interval=0");
        }
        if header.find("swapchainaddress").is_some() {
            log.warn("--column takes the rows of every program in it; leave it out to score one");
        }
        let rows = self.all.iter().map(Series::len).max().unwrap_or(0);
        if rows > chosen.len() {
            let left_out = counted(rows - chosen.len(), "row");
            log.warn(format!("left out {left_out} with nothing under {}", chosen.description()));
        }
        Ok(log)
    }
}

fn no_such_column(header: &Header, hints: &Hints) -> String {
    let columns = header.listed();
    match &hints.column {
        Some(column) => {
            format!("it has no column {column} of numbers; give --column one of: {columns}")
        }
        None => format!(
            "none of its columns holds frame times; choose one with --column, and add --timestamps \
             if it is a clock: {columns}"
        ),
    }
}
