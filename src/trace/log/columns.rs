//! Makes a series of each column of a table.

use anyhow::{Result, bail, ensure};

use super::{
    ColumnChoice, Hints, Log, choose,
    contents::PLAIN_LIST,
    decode::without_colours,
    frames,
    label::{Label, Meaning, words},
    number::{Numbers, decimals, is_number, split_unit, time_of_day_s},
    series::{Series, Value},
    table::{Header, Row, RowReader},
    tools,
};
use crate::text::counted;

/// A profiler's table may have hundreds of columns, so of a wider one only a few are read.
const MOST_COLUMNS_READ_WHOLE: usize = 12;

pub struct Columns<'a> {
    header: &'a Header,
    hints: &'a Hints,
    /// The column that the header or the user names. A row with nothing there is no frame.
    time_column: Option<usize>,
    /// The columns that may hold the frame times or the steps.
    all: Vec<Series>,
    /// The columns that can only check the frames.
    beside: Vec<(Series, Numbers)>,
    times_of_day: Series,
    /// Which column holds a time of day, once the first row has shown that.
    time_of_day_column: Option<Option<usize>>,
    /// The rows that have more cells than the header, in a file with no decimal mark.
    split_rows: usize,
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
        let may_be_chosen = |Series { label, place, .. }: &Series| {
            time_column.is_none_or(|column| column == *place)
                || label.unit.is_some()
                || !matches!(label.meaning, Meaning::Unknown | Meaning::SomeTime)
        };
        let may_check = |Series { label, place, .. }: &Series| {
            let is_a_clock = label.names_a_clock() || ["time", "elapsed"].contains(&&*label.name);
            let is_narrow = header.names.len() <= MOST_COLUMNS_READ_WHOLE;
            is_narrow || *place == 0 || is_a_clock || label.counts_frames()
        };
        let (mut all, beside): (Vec<_>, Vec<_>) =
            header.names.iter().enumerate().map(series).partition(may_be_chosen);
        all.sort_by_key(|series| Some(series.place) != time_column);
        let beside = beside.into_iter().filter(may_check);
        Self {
            header,
            hints,
            time_column,
            all,
            beside: beside.map(|series| (series, Numbers::default())).collect(),
            times_of_day: Series::times_of_day(),
            time_of_day_column: None,
            split_rows: 0,
            is_afterburner: tools::is_afterburner(header),
            starts_a_log: false,
        }
    }

    /// Whether it has words where the rows above count up, as `Spawned enemy at 320, 480` has.
    fn is_other_output(&self, row: &Row) -> bool {
        let cell = String::from_utf8_lossy(row.bytes(Some(0)));
        if is_number(split_unit(&cell).0) || self.time_column == Some(0) {
            return false;
        }
        let mut columns = self.all.iter().chain(self.beside.iter().map(|(series, _)| series));
        let rises = |series: &Series| matches!(series.values[..], [.., a, b, c] if a.number < b.number && b.number < c.number);
        let is_wrong_for_it = match self.time_of_day_column {
            Some(Some(0)) => time_of_day_s(&cell).is_none(),
            _ => columns.any(|series| series.place == 0 && rises(series)),
        };
        is_wrong_for_it && words(&cell).next().is_some()
    }

    fn add_beside(&mut self, row: &Row) {
        let (line, starts_a_log) = (row.line, self.starts_a_log);
        let cell = |column: usize| String::from_utf8_lossy(row.bytes(Some(column)));
        for (series, numbers) in &mut self.beside {
            let cell = cell(series.place);
            let (text, unit) = split_unit(&cell);
            if let Ok(Some(number)) = numbers.try_read(text) {
                series.push(Value { number, line, unit, decimals: decimals(text), starts_a_log });
            }
        }
        let find = || (0..row.cell_count()).find(|&column| time_of_day_s(&cell(column)).is_some());
        let column = *self.time_of_day_column.get_or_insert_with(find);
        if let Some(seconds) = column.and_then(|column| time_of_day_s(&cell(column))) {
            self.times_of_day.push_seconds(seconds, line, starts_a_log);
        }
    }
}

impl RowReader for Columns<'_> {
    fn add(&mut self, row: &mut Row) -> Result<bool> {
        self.starts_a_log |= row.starts_a_log;
        if self.is_afterburner && row.bytes(Some(0)) != tools::AFTERBURNER_ROW {
            return Ok(true);
        }
        if self.is_other_output(row) {
            return Ok(false);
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
        self.add_beside(row);
        let is_split = self.header.delimiter == b','
            && row.numbers.decimal_mark().is_none()
            && row.bytes(Some(self.header.names.len())).first().is_some_and(u8::is_ascii_digit);
        self.split_rows += usize::from(is_split);
        self.starts_a_log &= !has_a_number;
        Ok(has_a_number)
    }

    fn finish(self) -> Result<Log> {
        let rows = self.all.iter().map(Series::len).max().unwrap_or(0);
        ensure!(
            2 * self.split_rows <= rows,
            "its rows have more cells than its header, as if decimal commas had split its \
             numbers; print decimal points, or put semicolons between the cells"
        );
        let (header, mut hints) = (self.header, self.hints.clone());
        let mut tool = if self.is_afterburner { "MSI Afterburner" } else { PLAIN_LIST };
        if hints.column.is_some() {
            let Some(column) = self.time_column else { bail!(no_such_column(header, &hints)) };
            hints.column = Some(ColumnChoice::At(column));
        } else if self.time_column.is_some() && self.time_column == header.find("timems") {
            (tool, hints.timestamps) = ("FRAPS", true);
            hints.column = self.time_column.map(ColumnChoice::At);
        } else if !hints.timestamps && tools::is_mangohud(header) {
            tool = "MangoHud";
        }

        let Some(chosen) = choose::frame_times(&self.all, &hints)? else {
            bail!(no_such_column(header, self.hints));
        };
        let beside = self.beside.into_iter().map(|(series, _)| series).chain([self.times_of_day]);
        let mut log =
            frames::log_of(tool, chosen, [&self.all, &beside.collect::<Vec<_>>()], &hints)?;
        let skips_rows = (log.missing_time)
            .is_some_and(|time| time.other_s > tools::MANGOHUD_SAMPLED_RATIO * time.frames_s);
        if self.is_afterburner {
            log.mark_sampled("capture with PresentMon or CapFrameX");
        } else if tool == "MangoHud" && (log.is_sampled || skips_rows) {
            log.mark_sampled("capture with log_interval=0");
        }
        if header.find("swapchainaddress").is_some() {
            log.warn("--column takes the rows of every program in it; leave it out to score one");
        }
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
