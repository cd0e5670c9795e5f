//! Reads each column of a table as a series of numbers.

use anyhow::{Result, anyhow, ensure};

use super::{Header, Row, key_of, read_rows};
use crate::log::{
    ColumnChoice, LogFlags,
    name::{Name, has_words},
    number::{is_number, split_unit, time_of_day_s},
    series::{AllSeries, Series},
    tools::TableTool,
};

/// A profiler's table may have hundreds of columns. In a table that is wider than this, or a known
/// tool's, only the columns that may be times, clocks or counters are read.
const MAX_COLUMNS_READ_WHOLE: usize = 24;

pub fn series_of(
    text: &str,
    header: &Header,
    tool: Option<TableTool>,
    flags: &LogFlags,
) -> Result<AllSeries> {
    let series = |(place, name): (usize, &String)| Series::named(Name::of(name), place);
    let mut all: Vec<_> = header.names.iter().enumerate().map(series).collect();
    let time_column = match flags.column.as_ref().map(|column| &column.terms[0]) {
        Some(term) => ColumnChoice::place_of(term).or_else(|| header.find(&key_of(term))),
        None => all.iter().position(|series| series.name.is_a_frame_time()),
    };
    if time_column.is_some() && (all.len() > MAX_COLUMNS_READ_WHOLE || tool.is_some()) {
        all.retain(|Series { name, place, .. }| {
            let is_a_check = name.is_a_clock() || name.counts_frames() || name.is_the_games_rate();
            let is_needed = [Some(0), time_column].contains(&Some(*place));
            let is_a_part = name.unit.is_some()
                || tool.is_some_and(|tool| tool.parts.iter().any(|part| part.0 == name.key));
            let is_a_time = is_a_part || name.ends_in_a_frame_time() || name.key == "step";
            is_needed || is_a_check || is_a_time
        });
    }
    // The time is read first, so that a row with a bad time adds nothing to the other series.
    all.sort_by_key(|series| Some(series.place) != time_column);
    let headings =
        Vec::from_iter((header.filled_columns() > 0).then_some(header.lines_to_first_row));
    let mut file = AllSeries { all, headings, is_a_table: true, ..AllSeries::default() };

    let left_out = read_rows(text.as_bytes(), header, |row| {
        file.headings.extend(row.header_above);
        let is_another_kind =
            tool.and_then(|tool| tool.row_code).is_some_and(|code| row.bytes(Some(0)) != code);
        if is_another_kind || (time_column != Some(0) && breaks_the_count(row, &file)) {
            return Ok(false);
        }
        ensure!(
            tool.is_some_and(|tool| tool.adds_columns) || !row.has_cells_beyond(header.names.len()),
            "line {}: it has more cells than the table has columns, as when decimal commas or \
             thousands split a number; print decimal points, or put semicolons between the cells",
            row.line
        );
        add_cells(row, time_column, &mut file).map(|()| true)
    })?;
    file.all.sort_by_key(|series| series.place);
    Ok(AllSeries { cut_short_line: left_out.cut_short_line, ..file })
}

/// Whether the first column counts up in the rows above, but holds words or nothing in this row.
/// Such a row is other output, such as `Spawned enemy at 320, 480` or a row of totals.
fn breaks_the_count(row: &Row, file: &AllSeries) -> bool {
    let cell = String::from_utf8_lossy(row.bytes(Some(0)));
    let rises = |series: &Series| {
        series.place == 0
            && matches!(series.values[..], [.., a, b, c] if a.number < b.number && b.number <= c.number)
    };
    (cell.is_empty()
        || (has_words(&cell) && !is_number(split_unit(&cell).0) && time_of_day_s(&cell).is_none()))
        && file.all.iter().chain([&file.times_of_day]).any(rises)
}

fn add_cells(row: &mut Row, time_column: Option<usize>, file: &mut AllSeries) -> Result<()> {
    for series in &mut file.all {
        let cell = row.text(series.place);
        let stamps = &mut file.times_of_day;
        let may_be_a_stamp = stamps.len() == 0 || stamps.place == series.place;
        if let Some(seconds) =
            (may_be_a_stamp && cell.contains(':')).then(|| time_of_day_s(&cell)).flatten()
        {
            stamps.place = series.place;
            stamps.push_seconds(seconds, row.line);
            continue;
        }
        let (text, unit) = split_unit(&cell);
        series.add(text, unit, row.line);
        if let Some(fault) = series.fault.take_if(|_| Some(series.place) == time_column) {
            return Err(anyhow!(fault));
        }
    }
    Ok(())
}
