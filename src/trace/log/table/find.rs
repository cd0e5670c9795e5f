//! Finds a table's header among the lines above its rows, and tells the format from it.

use anyhow::{Result, bail, ensure};

use super::{
    column::Column, header::Header, mangohud::MangoHud, presentmon::PresentMon,
    recording::Recording, row::Format,
};
use crate::trace::log::{
    ColumnChoice, Hints,
    number::{is_comment, is_number},
    unit::key_of,
};

const MOST_LINES_ABOVE: usize = 500;
/// How many lines must be looked at to tell a header from a banner that has commas in it.
const ROWS_LOOKED_AT: usize = 9;

/// Where a table's rows begin, and how to read them.
pub struct Start {
    pub format: Box<dyn Format>,
    pub header: Header,
    pub lines_above: u64,
    pub bytes_above: usize,
}

/// `None` if the log that starts with `head` is no table.
pub fn find(head: &[u8], hints: &Hints) -> Result<Option<Start>> {
    let lines: Vec<_> = head.split_inclusive(|&byte| byte == b'\n').collect();
    let start = |format, header, first_row: usize| {
        let bytes_above = lines[..first_row].iter().map(|line| line.len()).sum();
        Ok(Some(Start { format, header, lines_above: first_row as u64, bytes_above }))
    };
    let (mut unknown, mut follows_capframex_comments) = (None, false);
    for (index, line) in lines.iter().enumerate().take(MOST_LINES_ABOVE) {
        follows_capframex_comments |= line.starts_with(b"//") && line.contains(&b'=');
        // A list of lone numbers has begun. A lone name could still be a title above the header.
        if hints.column.is_none() && is_number(line.trim_ascii()) {
            break;
        }
        let header = Header::of(line);
        if header.filled_columns() < 2 || line.starts_with(b"//") {
            continue;
        }
        let below = &lines[index + 1..];
        if let Some(format) = format_of(&header, below, hints, follows_capframex_comments)? {
            return start(format, header, index + 1);
        }
        if let Some(ColumnChoice::At(column)) = hints.column
            && is_first_row(&header, below, column)
        {
            let names = (1..=header.names.len()).map(|number| format!("column {number}")).collect();
            let header = unknown
                .filter(|above: &Header| above.names.len() > column)
                .unwrap_or(Header { names, ..header });
            return start(Column::at(column, &header, hints), header, index);
        }
        let is_just_above_a_row =
            rows_of(&header, below).next().is_some_and(|row| row.has_a_number());
        if is_just_above_a_row
            && !header.has_a_number()
            && !is_comment(line)
            && heads_rows(&header, below)
        {
            unknown = Some(header);
        }
    }
    match (unknown, &hints.column) {
        (None, _) => Ok(None),
        (Some(header), None) => bail!(
            "none of its columns is named as a frame time; choose one with --column, and add --timestamps if it \
             is a clock: {}",
            header.listed()
        ),
        (Some(header), Some(column)) => {
            bail!("it has no column {column} of numbers; give --column one of: {}", header.listed())
        }
    }
}

/// One whose cell is broken counts too, so that it is refused and not passed over as a title.
fn is_first_row(line: &Header, below: &[&[u8]], column: usize) -> bool {
    let is_like = |next: Header| {
        next.has_number_at(column)
            && (line.has_number_at(column) || next.names.len() == line.names.len())
    };
    line.has_a_number() && column < line.names.len() && rows_of(line, below).take(1).all(is_like)
}

fn format_of(
    header: &Header,
    below: &[&[u8]],
    hints: &Hints,
    is_capframex: bool,
) -> Result<Option<Box<dyn Format>>> {
    ensure!(
        header.find("logname").and(header.find("avgfps")).is_none(),
        "it is FrameView's summary, which holds no frames; give the _Log.csv beside it"
    );
    if let Some(afterburner) = Column::of_afterburner(header, hints) {
        return Ok(Some(afterburner));
    }
    Ok(match &hints.column {
        Some(ColumnChoice::Named(name)) => {
            let column = header
                .find(&key_of(name))
                .filter(|_| !header.has_a_number() && heads_rows(header, below));
            column.map(|column| Column::at(column, header, hints))
        }
        Some(ColumnChoice::At(_)) => None,
        None => Recording::recognise(header)
            .or_else(|| PresentMon::recognise(header, hints, is_capframex))
            .or_else(|| MangoHud::recognise(header, hints))
            .or_else(|| Column::recognise(header, hints).filter(|_| heads_rows(header, below))),
    })
}

fn rows_of<'a>(header: &'a Header, below: &'a [&[u8]]) -> impl Iterator<Item = Header> + 'a {
    let rows = below
        .iter()
        .filter(|line| !is_comment(line))
        .map(|line| Header::split(line, header.delimiter));
    rows.filter(|row| row.filled_columns() > 0).take(ROWS_LOOKED_AT)
}

/// Whether at least half of the next lines could be its rows.
fn heads_rows(header: &Header, below: &[&[u8]]) -> bool {
    let is_row = |row: &Header| {
        let is_decimal_comma = header.filled_columns() > 2
            && is_number(row.names.join(",").as_bytes())
            && row.names.len() == 2;
        row.names.len() > 1 && row.has_a_number() && !is_decimal_comma
    };
    let rows: Vec<_> = rows_of(header, below).collect();
    !rows.is_empty() && 2 * rows.iter().filter(|row| is_row(row)).count() >= rows.len()
}
