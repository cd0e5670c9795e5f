//! Walks the rows of a CSV log or a list, and hands each to its format.

use std::io::{BufReader, Cursor, Read};

use anyhow::{Result, anyhow, ensure};
use csv::ByteRecord;

use super::{
    Hints, Log,
    decode::LineFeeds,
    header::{self, Header},
    number::{Numbers, check_time},
};
use crate::{text::counted, trace::MAX_FRAMES};

pub trait Format {
    /// Takes a row, or returns false if it holds no frame time.
    fn add(&mut self, row: &mut Row, hints: &Hints) -> Result<bool>;
    fn finish(self: Box<Self>, hints: &Hints) -> Result<Log>;
}

pub struct Row<'a> {
    pub cells: &'a ByteRecord,
    pub numbers: &'a mut Numbers,
    header: &'a Header,
}

impl<'a> Row<'a> {
    /// Empty where the log has no such column, or the row stops short of it.
    #[inline]
    pub fn text(&self, column: Option<usize>) -> &'a [u8] {
        column.and_then(|column| self.cells.get(column)).unwrap_or_default().trim_ascii()
    }

    #[inline]
    pub fn number(&mut self, column: Option<usize>) -> Result<Option<f64>> {
        let Some(index) = column else { return Ok(None) };
        self.numbers.read(self.text(column)).map_err(|error| self.in_column(index, error))
    }

    #[inline]
    pub fn time(&mut self, column: Option<usize>) -> Result<Option<f64>> {
        let (Some(index), Some(time)) = (column, self.number(column)?) else { return Ok(None) };
        check_time(time).map(Some).map_err(|error| self.in_column(index, error))
    }

    #[cold]
    fn in_column(&self, index: usize, error: anyhow::Error) -> anyhow::Error {
        error.context(self.header.names[index].clone())
    }
}

pub fn read(text: impl Read, hints: &Hints) -> Result<Log> {
    let mut text = BufReader::new(LineFeeds::new(text));
    let header::Start { mut format, header, delimiter, lines_above, first_row } =
        header::find(&mut text)?;
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true)
        .buffer_capacity(64 * 1024)
        .from_reader(Cursor::new(first_row).chain(text));

    let (mut cells, mut next_cells) = (ByteRecord::new(), ByteRecord::new());
    let (mut numbers, mut rows, mut fewest_cells) = (Numbers::default(), 0, header.names.len());
    let (mut timeless_rows, mut first_timeless_line, mut cut_line) = (0, None, None);
    let mut next_line = next_row(&mut reader, &mut next_cells, &header)?;
    // One row is read ahead, because only the last may be cut short.
    while let Some(line) = next_line.map(|line| line + lines_above) {
        std::mem::swap(&mut cells, &mut next_cells);
        next_line = next_row(&mut reader, &mut next_cells, &header)?;
        ensure!(
            next_line.is_some() || !cells.as_slice().contains(&b'\n'),
            "line {line}: a quote in or above it is never closed; delete the quote"
        );
        let is_last = next_line.is_none();
        if is_last && cells.len() < fewest_cells {
            cut_line = Some(line);
            break;
        }
        fewest_cells = fewest_cells.min(cells.len());
        rows += 1;
        ensure!(
            rows <= MAX_FRAMES,
            "it is over the limit of ten million frames; give a part of it"
        );

        let is_unended = is_last && reader.get_ref().get_ref().1.get_ref().last_line_was_unended;
        match format.add(&mut Row { cells: &cells, numbers: &mut numbers, header: &header }, hints)
        {
            Ok(true) => {}
            Ok(false) => {
                timeless_rows += 1;
                first_timeless_line.get_or_insert(line);
            }
            Err(_) if is_unended && ends_mid_cell(&cells) => cut_line = Some(line),
            Err(error) => return Err(anyhow!("line {line}: {error:#}")),
        }
    }

    let mut log = format.finish(hints)?;
    if let Some(line) = first_timeless_line {
        let rows = counted(timeless_rows, "row");
        log.warn(format!("left out {rows} with no frame time, from line {line}"));
    }
    if let Some(line) = cut_line {
        log.warn(format!("left out line {line}, which is cut short, as when a capture is killed"));
    }
    Ok(log)
}

/// Reads on to the next row of data, and returns its line.
fn next_row(
    reader: &mut csv::Reader<impl Read>,
    cells: &mut ByteRecord,
    header: &Header,
) -> Result<Option<u64>> {
    let last_named = header.names.iter().rposition(|name| !name.is_empty());
    while reader.read_byte_record(cells)? {
        let all = cells.as_slice();
        let is_blank =
            all.iter().all(|byte| byte.is_ascii_whitespace() || matches!(byte, 0 | b','));
        // Logs that were joined end to end repeat their header.
        let repeats_header = last_named.is_some_and(|column| {
            cells
                .get(column)
                .is_some_and(|cell| cell.trim_ascii() == header.names[column].as_bytes())
        });
        if !(is_blank || repeats_header || is_comment(all)) {
            return Ok(Some(reader.position().line() - 1));
        }
    }
    Ok(None)
}

/// A spreadsheet's `#N/A` and `#DIV/0!` are cells, not comments.
pub fn is_comment(line: &[u8]) -> bool {
    match line.trim_ascii_end() {
        [b'#', b'N', b'/', b'A', ..] | [b'#', b'A'..=b'Z', b'A'..=b'Z', .., b'!' | b'?'] => false,
        line => line.starts_with(b"#") || line.starts_with(b"//"),
    }
}

/// Whether the last cell is the start of `NA`, of an exponent or of a unit, or runs into padding.
fn ends_mid_cell(cells: &ByteRecord) -> bool {
    matches!(
        cells.as_slice(),
        [.., b'N' | b'-' | b'+' | 0] | [.., b'0'..=b'9' | b' ', b'e' | b'E' | b'm']
    )
}
