//! Reads a table row by row. It skips comments, footers and repeated headers, and notices a last
//! row that was cut short.

use std::{
    borrow::Cow,
    io::{BufRead, BufReader, Read},
};

use anyhow::{Error, Result, anyhow, ensure};
use csv::ByteRecord;

use super::{Header, key_of};
use crate::{
    frames::{MAX_FRAMES, statistics::is_majority},
    log::{
        contents::TOO_MANY_FRAMES,
        decode::LineLimit,
        number::{Digits, MAX_TIME_MS, Numbers, check_time, cut_short, is_number},
    },
    output::{counted, excerpt},
};

/// The lines with which Android and Unreal end their rows. What follows them is no frame.
const FOOTER_MARKS: [&str; 2] = ["---PROFILEDATA", "[HasHeaderRowAtEnd]"];

#[derive(Default)]
pub struct LeftOut {
    count: usize,
    first: Option<(u32, String)>,
    pub cut_short_line: Option<u32>,
}

impl LeftOut {
    pub fn warnings(self) -> impl Iterator<Item = String> {
        let lines = counted(self.count, "line");
        let words = |(line, text)| {
            format!("left out {lines} with no frame time, such as line {line}: \"{text}\"")
        };
        self.first.map(words).into_iter().chain(self.cut_short_line.map(cut_short))
    }
}

pub struct Row<'a> {
    pub line: u32,
    /// If the header was repeated just above this row, as where two logs were joined, its line.
    pub header_above: Option<u32>,
    numbers: &'a mut Numbers,
    cells: &'a ByteRecord,
    /// All the cells' text, end to end. Checking it for UTF-8 is far quicker than checking each.
    valid_text: Option<&'a str>,
    header: &'a Header,
    /// How many digits the last cell of each row has had, to tell if the final row was cut short.
    last_digits: &'a mut Digits,
}

impl<'a> Row<'a> {
    /// A cell's bytes. They are empty where the log has no such column, or the row stops short of
    /// it.
    pub fn bytes(&self, column: Option<usize>) -> &'a [u8] {
        column.and_then(|column| self.cells.get(column)).unwrap_or_default().trim_ascii()
    }

    pub fn has_cells_beyond(&self, count: usize) -> bool {
        (count..self.cells.len()).any(|column| !self.bytes(Some(column)).is_empty())
    }

    pub fn text(&mut self, column: usize) -> Cow<'a, str> {
        let range = self.cells.range(column);
        let text = match self.valid_text.zip(range).and_then(|(all, range)| all.get(range)) {
            Some(text) => Cow::from(text.trim_ascii()),
            None => String::from_utf8_lossy(self.bytes(Some(column))),
        };
        if column + 1 == self.cells.len() && text.ends_with(|c: char| c.is_ascii_digit()) {
            self.last_digits.add(&text);
        }
        text
    }

    pub fn number(&mut self, column: Option<usize>) -> Result<Option<f64>> {
        let Some(column) = column else { return Ok(None) };
        let text = self.text(column);
        let explain = |fault| anyhow!("\"{}\" {fault}", excerpt(text.as_bytes()));
        self.numbers.try_read(&text).map_err(|fault| self.in_column(column, explain(fault)))
    }

    /// Reads a cell that walkby can do without, so one that holds no number is no error.
    pub fn number_if_any(&mut self, column: Option<usize>) -> Option<f64> {
        let text = self.text(column?);
        self.numbers.try_read(&text).ok()?
    }

    pub fn time(&mut self, column: Option<usize>) -> Result<Option<f64>> {
        let (Some(index), Some(time)) = (column, self.number(column)?) else { return Ok(None) };
        check_time(time, MAX_TIME_MS).map(Some).map_err(|error| self.in_column(index, error))
    }

    fn in_column(&self, column: usize, error: Error) -> Error {
        anyhow!("line {}: {}: {error}", self.line, self.header.names[column])
    }
}

/// Passes each row below the header to `add`, which returns false if the row holds no frame time.
pub fn read_rows(
    whole: impl Read,
    header: &Header,
    mut add: impl FnMut(&mut Row) -> Result<bool>,
) -> Result<LeftOut> {
    let mut text = BufReader::new(whole);
    for _ in 0..header.lines_to_first_row {
        text.skip_until(b'\n')?;
    }
    let mut builder = csv::ReaderBuilder::new();
    builder.delimiter(header.delimiter).has_headers(false).flexible(true);
    let mut rows = Rows { csv: builder.from_reader(LineLimit::new(text)), header };
    let (mut cells, mut next_cells) = (ByteRecord::new(), ByteRecord::new());
    let (mut numbers, mut last_digits) = (Numbers::default(), Digits::default());
    let (mut count, mut min_cells) = (0, header.names.len());
    let mut left_out = LeftOut::default();
    // Where logs are joined, the second one's title is read as a bad row. So an error is held back
    // for a few rows, and is dropped if the header comes again.
    let (mut failure, mut failures) = (None, 0);

    // One row is read ahead, because only the last may be cut short.
    let mut next = rows.next(&mut next_cells)?;
    while let Some(Place { line, header_above, is_unended }) = next {
        std::mem::swap(&mut cells, &mut next_cells);
        next = rows.next(&mut next_cells)?;
        count += 1;
        ensure!(count <= MAX_FRAMES, TOO_MANY_FRAMES);
        if header_above.is_some() {
            failure = None;
            failures = 0;
        }
        let last_cell = || String::from_utf8_lossy(&cells[cells.len() - 1]);
        let is_other_output = cells.len() == 1 && !is_number(&last_cell()) && !is_unended;
        if next.is_none() && !is_other_output {
            let later_lines = cells.as_slice().trim_ascii().iter().filter(|&&byte| byte == b'\n');
            ensure!(
                !cells.as_slice().contains(&b'\n'),
                "line {}: a quote in it is never closed; delete the quote",
                line.saturating_sub(later_lines.count() as u32)
            );
            if cells.len() < min_cells || (is_unended && last_digits.are_lost_from(&last_cell())) {
                left_out.cut_short_line = Some(line);
                break;
            }
        }

        let (numbers, last_digits) = (&mut numbers, &mut last_digits);
        let (cells, valid_text) = (&cells, str::from_utf8(cells.as_slice()).ok());
        let mut row = Row { line, header_above, numbers, cells, valid_text, header, last_digits };
        match if is_other_output { Ok(false) } else { add(&mut row) } {
            Ok(true) if failure.is_some() => break,
            Ok(true) => min_cells = min_cells.min(cells.len()),
            Ok(false) => {
                left_out.count += 1;
                let text = || cells.iter().collect::<Vec<_>>().join(&header.delimiter);
                left_out.first.get_or_insert_with(|| (line, excerpt(&text())));
            }
            Err(_) if is_unended && ends_mid_cell(cells) => left_out.cut_short_line = Some(line),
            Err(error) => {
                failure.get_or_insert(error);
                failures += 1;
            }
        }
        if failures >= header.lines_to_first_row.max(1) {
            break;
        }
    }
    failure.map_or(Ok(left_out), Err)
}

#[derive(Clone, Copy)]
struct Place {
    line: u32,
    header_above: Option<u32>,
    /// Whether the file ends in this row, with no line end.
    is_unended: bool,
}

struct Rows<'a, R> {
    csv: csv::Reader<LineLimit<R>>,
    header: &'a Header,
}

impl<R: Read> Rows<'_, R> {
    /// Reads on to the next row of data.
    fn next(&mut self, cells: &mut ByteRecord) -> Result<Option<Place>> {
        let (mut header_above, mut is_in_footer) = (None, false);
        while self.csv.read_byte_record(cells)? {
            let is_padding = |byte: &u8| byte.is_ascii_whitespace() || matches!(byte, 0 | b',');
            let is_blank = cells.as_slice().iter().all(is_padding);
            // `#N/A` and `#####` are a spreadsheet's broken cells, and not comments.
            let is_comment = matches!(cells[0], [b'#', b' ' | b'a'..=b'z', ..] | [b'/', b'/', ..]);
            let is_unended = self.csv.get_ref().has_ended_mid_line();
            let lines_read = self.csv.position().line() as u32 - u32::from(!is_unended);
            let line = self.header.lines_to_first_row + lines_read;
            if self.repeats_header(cells) {
                header_above = Some(line);
                is_in_footer = false;
            } else if FOOTER_MARKS.iter().any(|mark| cells[0].starts_with(mark.as_bytes())) {
                is_in_footer = true;
            } else if !(is_in_footer || is_blank || is_comment) {
                return Ok(Some(Place { line, header_above, is_unended }));
            }
        }
        Ok(None)
    }

    /// Whether the row is the header again. Most of its cells must match, since one may hold its
    /// own column's name by chance.
    fn repeats_header(&self, cells: &ByteRecord) -> bool {
        let Header { names, keys, .. } = self.header;
        let last = names.iter().rposition(|name| !name.is_empty()).unwrap_or(0);
        let ends_alike = (cells.get(last))
            .is_some_and(|cell| cell.trim_ascii().eq_ignore_ascii_case(names[last].as_bytes()));
        let is_same = |(cell, key): &(&[u8], &String)| {
            !key.is_empty() && key_of(&excerpt(cell.trim_ascii())) == **key
        };
        let matches = || cells.iter().zip(keys).filter(is_same).count();
        ends_alike && is_majority(matches(), self.header.filled_columns())
    }
}

/// Whether the file seems to have been cut off inside this row's last cell: it ends in half of
/// `NA`, half of an exponent, or the zero bytes that a crash leaves.
fn ends_mid_cell(cells: &ByteRecord) -> bool {
    matches!(cells.as_slice(), [.., b'N' | b'-' | b'+' | 0] | [.., b'0'..=b'9', b'e' | b'E'])
}
