//! Walks a table's rows, passes over what is not one, and hands the rest to its format.

use std::io::Read;

use anyhow::{Result, anyhow, ensure};
use csv::ByteRecord;

use super::{find::Start, header::Header, row::Row};
use crate::{
    text::{counted, excerpt},
    trace::{
        MAX_FRAMES,
        log::{
            Log,
            decode::LineLimit,
            number::{Digits, Numbers, cut_short, is_comment, is_number},
            unit::key_of,
        },
    },
};

/// Android ends its rows with the first, and Unreal with the second. What follows is no row.
const FOOTER_MARKS: [&[u8]; 2] = [b"---", b"[HasHeaderRowAtEnd]"];

pub fn read(
    text: LineLimit<impl Read>,
    Start { mut format, header, lines_above, .. }: Start,
) -> Result<Log> {
    let mut builder = csv::ReaderBuilder::new();
    builder
        .delimiter(header.delimiter)
        .has_headers(false)
        .flexible(true)
        .buffer_capacity(64 * 1024);
    let mut rows = Rows { reader: builder.from_reader(text), header: &header, lines_above };
    let (mut cells, mut next_cells) = (ByteRecord::new(), ByteRecord::new());
    let (mut numbers, mut last_digits) = (Numbers::default(), Digits::default());
    let (mut count, mut fewest_cells) = (0, header.names.len());
    let (mut timeless, mut first_timeless, mut cut_line) = (0, None, None);
    // Rows that failed are forgiven if the header follows, since they were the next log's titles.
    let mut failures: Vec<anyhow::Error> = Vec::new();

    // One row is read ahead, because only the last may be cut short.
    let mut next = rows.next(&mut next_cells)?;
    while let Some(Place { line, follows_header, is_unended }) = next {
        std::mem::swap(&mut cells, &mut next_cells);
        next = rows.next(&mut next_cells)?;
        if follows_header {
            failures.clear();
            format.join_another_log();
        }
        let is_last = next.is_none();
        ensure!(
            !is_last || !cells.as_slice().contains(&b'\n'),
            "line {line}: a quote in or above it is never closed; delete the quote"
        );
        let is_chatter = cells.len() == 1 && !is_number(&cells[0]) && !is_unended;
        let has_lost_digits = is_unended && last_digits.are_lost_from(&cells[cells.len() - 1]);
        if is_last && !is_chatter && (cells.len() < fewest_cells || has_lost_digits) {
            cut_line = Some(line);
            break;
        }
        count += 1;
        ensure!(
            count <= MAX_FRAMES,
            "it is over the limit of ten million frames; give a part of it"
        );

        let mut row = Row {
            line,
            cells: &cells,
            header: &header,
            numbers: &mut numbers,
            last_digits: &mut last_digits,
        };
        match if is_chatter { Ok(false) } else { format.add(&mut row) } {
            Ok(true) if failures.is_empty() => fewest_cells = fewest_cells.min(cells.len()),
            Ok(true) => break,
            Ok(false) => {
                timeless += 1;
                first_timeless.get_or_insert_with(|| {
                    (line, excerpt(&cells.iter().collect::<Vec<_>>().join(&header.delimiter)))
                });
            }
            Err(_) if is_unended && ends_mid_cell(&cells) => cut_line = Some(line),
            Err(error) => failures.push(anyhow!("line {line}: {error:#}")),
        }
        if failures.len() as u64 >= lines_above.max(1) {
            break;
        }
    }
    if let Some(failure) = failures.into_iter().next() {
        return Err(failure);
    }

    let mut log = format.finish()?;
    if let Some((line, text)) = first_timeless {
        log.warn(format!(
            "left out {} with no frame time, from line {line}: \"{text}\"",
            counted(timeless, "row")
        ));
    }
    log.warnings.extend(cut_line.map(cut_short));
    Ok(log)
}

#[derive(Clone, Copy)]
struct Place {
    line: u64,
    follows_header: bool,
    /// The file ends in it, with no line end.
    is_unended: bool,
}

struct Rows<'a, R> {
    reader: csv::Reader<LineLimit<R>>,
    header: &'a Header,
    lines_above: u64,
}

impl<R: Read> Rows<'_, R> {
    /// Reads on to the next row of data.
    fn next(&mut self, cells: &mut ByteRecord) -> Result<Option<Place>> {
        let (mut follows_header, mut is_in_footer) = (false, false);
        while self.reader.read_byte_record(cells)? {
            let all = cells.as_slice();
            let is_blank =
                all.iter().all(|byte| byte.is_ascii_whitespace() || matches!(byte, 0 | b','));
            if self.repeats_header(cells) {
                follows_header = true;
                is_in_footer = false;
            } else if FOOTER_MARKS.iter().any(|mark| cells[0].starts_with(mark))
                && cells[0].iter().any(u8::is_ascii_alphabetic)
            {
                is_in_footer = true;
            } else if !(is_in_footer || is_blank || is_comment(all)) {
                let is_unended = self.reader.get_ref().has_ended_mid_line();
                let line =
                    self.lines_above + self.reader.position().line() - u64::from(!is_unended);
                return Ok(Some(Place { line, follows_header, is_unended }));
            }
        }
        Ok(None)
    }

    /// One cell is not enough to tell, since a cell may hold its own column's name.
    fn repeats_header(&self, cells: &ByteRecord) -> bool {
        let Header { names, keys, .. } = self.header;
        let last_named = names.iter().rposition(|name| !name.is_empty()).unwrap_or(0);
        let is_same = |(cell, key): &(&[u8], &String)| {
            !key.is_empty() && key_of(&excerpt(cell.trim_ascii())) == **key
        };
        cells.get(last_named).is_some_and(|cell| {
            cell.trim_ascii().eq_ignore_ascii_case(names[last_named].as_bytes())
        }) && 2 * cells.iter().zip(keys).filter(is_same).count() > self.header.filled_columns()
    }
}

/// Whether the last cell is the start of `NA` or of an exponent, or runs into padding.
fn ends_mid_cell(cells: &ByteRecord) -> bool {
    matches!(cells.as_slice(), [.., b'N' | b'-' | b'+' | 0] | [.., b'0'..=b'9', b'e' | b'E'])
}
