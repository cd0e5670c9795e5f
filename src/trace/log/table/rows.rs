//! Walks a table's rows, leaves out what is not one, and hands the rest to a reader.

use std::{borrow::Cow, io::Read};

use anyhow::{Error, Result, anyhow, ensure};
use csv::ByteRecord;

use super::Header;
use crate::{
    text::excerpt,
    trace::{
        MAX_FRAMES,
        log::{
            Log,
            contents::TOO_MANY_FRAMES,
            decode::LineLimit,
            label::key_of,
            number::{Digits, LONGEST_TIME, Numbers, check_time, cut_short, is_comment, is_number},
        },
    },
};

/// Android ends its rows with the first, and Unreal with the second. What follows is no row.
const FOOTER_MARKS: [&str; 2] = ["---PROFILEDATA", "[HasHeaderRowAtEnd]"];

pub trait RowReader {
    /// Takes a row, or returns false if it holds no frame time.
    fn add(&mut self, row: &mut Row) -> Result<bool>;
    fn finish(self) -> Result<Log>;
}

pub struct Row<'a> {
    pub line: u32,
    /// The header came again above it, as when logs are joined end to end.
    pub starts_a_log: bool,
    pub numbers: &'a mut Numbers,
    cells: &'a ByteRecord,
    header: &'a Header,
    /// The digits of the rows' last cells, if the reader looks at those.
    last_digits: &'a mut Digits,
}

impl<'a> Row<'a> {
    /// A cell's bytes. They are empty where the log has no such column, or the row stops short of
    /// it.
    pub fn bytes(&self, column: Option<usize>) -> &'a [u8] {
        column.and_then(|column| self.cells.get(column)).unwrap_or_default().trim_ascii()
    }

    pub fn cell_count(&self) -> usize {
        self.cells.len()
    }

    pub fn text(&mut self, column: usize) -> Cow<'a, str> {
        let text = String::from_utf8_lossy(self.bytes(Some(column)));
        if column + 1 == self.cells.len() && text.ends_with(|c: char| c.is_ascii_digit()) {
            self.last_digits.add(&text);
        }
        text
    }

    pub fn number(&mut self, column: Option<usize>) -> Result<Option<f64>> {
        let Some(column) = column else { return Ok(None) };
        let text = self.text(column);
        self.numbers.read(&text).map_err(|error| self.in_column(column, error))
    }

    pub fn time(&mut self, column: Option<usize>) -> Result<Option<f64>> {
        let (Some(index), Some(time)) = (column, self.number(column)?) else { return Ok(None) };
        check_time(time, LONGEST_TIME).map(Some).map_err(|error| self.in_column(index, error))
    }

    pub fn in_column(&self, column: usize, error: Error) -> Error {
        anyhow!("line {}: {}: {error}", self.line, self.header.names[column])
    }
}

pub fn read_rows(
    text: LineLimit<impl Read>,
    header: &Header,
    mut reader: impl RowReader,
) -> Result<Log> {
    let mut builder = csv::ReaderBuilder::new();
    builder.delimiter(header.delimiter).has_headers(false).flexible(true);
    let mut rows = Rows { csv: builder.from_reader(text), header };
    let (mut cells, mut next_cells) = (ByteRecord::new(), ByteRecord::new());
    let (mut numbers, mut last_digits) = (Numbers::default(), Digits::default());
    let (mut count, mut fewest_cells) = (0, header.names.len());
    let (mut left_out, mut first_left_out, mut cut_line) = (0, None, None);
    // A row that fails is forgiven if the header follows it, since it was the next log's title.
    let (mut failure, mut failures) = (None, 0);

    // One row is read ahead, because only the last may be cut short.
    let mut next = rows.next(&mut next_cells)?;
    while let Some(Place { line, starts_a_log, is_unended }) = next {
        std::mem::swap(&mut cells, &mut next_cells);
        next = rows.next(&mut next_cells)?;
        count += 1;
        ensure!(count <= MAX_FRAMES, TOO_MANY_FRAMES);
        if starts_a_log {
            (failure, failures) = (None, 0);
        }
        let last_cell = || String::from_utf8_lossy(&cells[cells.len() - 1]);
        let is_other_output = cells.len() == 1 && !is_number(&last_cell()) && !is_unended;
        if next.is_none() && !is_other_output {
            let has_open_quote = cells.as_slice().contains(&b'\n');
            ensure!(
                !has_open_quote,
                "line {line}: a quote in or above it is never closed; delete it"
            );
            if cells.len() < fewest_cells || (is_unended && last_digits.are_lost_from(&last_cell()))
            {
                cut_line = Some(line);
                break;
            }
        }

        let (numbers, last_digits) = (&mut numbers, &mut last_digits);
        let mut row = Row { line, starts_a_log, numbers, cells: &cells, header, last_digits };
        match if is_other_output { Ok(false) } else { reader.add(&mut row) } {
            Ok(true) if failure.is_some() => break,
            Ok(true) => fewest_cells = fewest_cells.min(cells.len()),
            Ok(false) => {
                left_out += 1;
                let text = || cells.iter().collect::<Vec<_>>().join(&header.delimiter);
                first_left_out.get_or_insert_with(|| (line, excerpt(&text())));
            }
            Err(_) if is_unended && ends_mid_cell(&cells) => cut_line = Some(line),
            Err(error) => (failure, failures) = (failure.or(Some(error)), failures + 1),
        }
        if failures >= header.lines_to_first_row.max(1) {
            break;
        }
    }
    failure.map_or(Ok(()), Err)?;
    let mut log = reader.finish()?;
    log.warn_of_left_out(left_out, first_left_out.as_slice());
    log.warnings.extend(cut_line.map(cut_short));
    Ok(log)
}

#[derive(Clone, Copy)]
struct Place {
    line: u32,
    starts_a_log: bool,
    /// The file ends in it, with no line end.
    is_unended: bool,
}

struct Rows<'a, R> {
    csv: csv::Reader<LineLimit<R>>,
    header: &'a Header,
}

impl<R: Read> Rows<'_, R> {
    /// Reads on to the next row of data.
    fn next(&mut self, cells: &mut ByteRecord) -> Result<Option<Place>> {
        let (mut starts_a_log, mut is_in_footer) = (false, false);
        while self.csv.read_byte_record(cells)? {
            let is_padding = |byte: &u8| byte.is_ascii_whitespace() || matches!(byte, 0 | b',');
            let is_blank = cells.as_slice().iter().all(is_padding);
            if self.repeats_header(cells) {
                (starts_a_log, is_in_footer) = (true, false);
            } else if FOOTER_MARKS.iter().any(|mark| cells[0].starts_with(mark.as_bytes())) {
                is_in_footer = true;
            } else if !(is_in_footer || is_blank || is_comment(&cells[0])) {
                let is_unended = self.csv.get_ref().has_ended_mid_line();
                let lines_read = self.csv.position().line() as u32 - u32::from(!is_unended);
                let line = self.header.lines_to_first_row + lines_read;
                return Ok(Some(Place { line, starts_a_log, is_unended }));
            }
        }
        Ok(None)
    }

    /// One cell is not enough to tell, since a cell may hold its own column's name.
    fn repeats_header(&self, cells: &ByteRecord) -> bool {
        let Header { names, keys, .. } = self.header;
        let last = names.iter().rposition(|name| !name.is_empty()).unwrap_or(0);
        let ends_alike = (cells.get(last))
            .is_some_and(|cell| cell.trim_ascii().eq_ignore_ascii_case(names[last].as_bytes()));
        let is_same = |(cell, key): &(&[u8], &String)| {
            !key.is_empty() && key_of(&excerpt(cell.trim_ascii())) == **key
        };
        ends_alike
            && 2 * cells.iter().zip(keys).filter(is_same).count() > self.header.filled_columns()
    }
}

/// Whether the last cell is the start of `NA` or of an exponent, or runs into padding.
fn ends_mid_cell(cells: &ByteRecord) -> bool {
    matches!(cells.as_slice(), [.., b'N' | b'-' | b'+' | 0] | [.., b'0'..=b'9', b'e' | b'E'])
}
