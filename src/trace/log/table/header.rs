//! Finds a table's header among the lines above its rows.

use anyhow::{Result, ensure};

use crate::{
    text::excerpt,
    trace::log::{
        ColumnChoice, Hints,
        decode::without_colours,
        label::{Label, Meaning, key_of, words},
        number::{is_comment, is_number, split_unit},
    },
};

const MOST_LINES_ABOVE: usize = 500;
/// How many lines are looked at to tell a header from a banner that has commas in it.
const ROWS_LOOKED_AT: usize = 9;

#[derive(Clone, Default)]
pub struct Header {
    pub names: Vec<String>,
    pub keys: Vec<String>,
    pub delimiter: u8,
    pub lines_to_first_row: u32,
    pub bytes_to_first_row: usize,
    /// CapFrameX writes lines such as `//Cpu=...` above PresentMon's header.
    pub follows_capframex_comments: bool,
}

/// `None` if the log that starts with `head` is no table. `is_a_tools` knows the capture tools.
pub fn find_header(
    head: &[u8],
    hints: &Hints,
    is_a_tools: impl Fn(&Header) -> bool,
) -> Result<Option<Header>> {
    let raw_lines: Vec<_> = head.split_inclusive(|&byte| byte == b'\n').collect();
    let plain = |line: &&[u8]| {
        without_colours(&String::from_utf8_lossy(line)).trim_end_matches('\n').to_owned()
    };
    let lines: Vec<_> = raw_lines.iter().take(2 * MOST_LINES_ABOVE).map(plain).collect();
    let starting_at = |first_row: usize, header: Header| Header {
        lines_to_first_row: first_row as u32,
        bytes_to_first_row: raw_lines[..first_row].iter().map(|line| line.len()).sum(),
        follows_capframex_comments: (lines[..first_row].iter())
            .any(|line| line.starts_with("//") && line.contains('=')),
        ..header
    };
    // A header that names no frame time may only head some facts about the machine.
    let mut unnamed: Option<(usize, Header)> = None;
    for (index, line) in lines.iter().enumerate().take(MOST_LINES_ABOVE) {
        if hints.column.is_none() && is_number(line) {
            break;
        }
        let (header, below) = (Header::of(line), &lines[index + 1..]);
        // Unreal's FPS chart starts with a table of percentiles.
        if header.filled_columns() < 2 || line.starts_with("//") || header.keys[0] == "percentile" {
            continue;
        }
        ensure!(
            header.find("logname").and(header.find("avgfps")).is_none(),
            "it is FrameView's summary, which holds no frames; give the _Log.csv beside it"
        );
        if is_a_tools(&header) || header.heads_frame_times(below, hints) {
            return Ok(Some(starting_at(index + 1, header)));
        }
        if let Some(ColumnChoice::At(column)) = hints.column
            && header.is_first_row(below, column)
        {
            let names = (1..=header.names.len()).map(|number| format!("column {number}")).collect();
            let above = unnamed.map(|(_, above)| above).filter(|above| above.names.len() > column);
            return Ok(Some(starting_at(index, above.unwrap_or(Header { names, ..header }))));
        }
        let is_above_a_row = header.rows(below).next().is_some_and(|row| row.has_a_number());
        if is_above_a_row
            && header.is_all_words()
            && header.heads_rows(below)
            && !header.is_like_a_row(below)
        {
            unnamed = Some((index + 1, header));
        }
    }
    // A small table among printed lines is only other output.
    let is_the_log = |(first_row, header): &(usize, Header)| {
        let rows = header.rows(&lines[*first_row..]).filter(|row| header.fits(row)).count();
        let numbered = lines.iter().filter(|line| line.contains(|c: char| c.is_ascii_digit()));
        2 * rows >= numbered.count()
    };
    Ok(unnamed.filter(is_the_log).map(|(first_row, header)| starting_at(first_row, header)))
}

impl Header {
    fn split(line: &str, delimiter: u8) -> Self {
        let mut reader =
            csv::ReaderBuilder::new().delimiter(delimiter).from_reader(line.as_bytes());
        let cells = reader.byte_headers().into_iter().flatten();
        let names: Vec<_> = cells.map(|cell| excerpt(cell.trim_ascii())).collect();
        let keys = names.iter().map(|name| key_of(name)).collect();
        Self { keys, names, delimiter, ..Self::default() }
    }

    /// Splits at whichever delimiter gives the most cells. In a row of numbers, a comma is the last
    /// resort, since it may be a decimal mark.
    fn of(line: &str) -> Self {
        let delimiters = b"\t;,".iter().filter(|delimiter| line.as_bytes().contains(delimiter));
        let mut splits: Vec<_> =
            delimiters.map(|&delimiter| Self::split(line, delimiter)).collect();
        if splits.first().is_some_and(Self::has_a_number) {
            splits.truncate(1);
        }
        splits.into_iter().max_by_key(|split| split.keys.len()).unwrap_or_default()
    }

    pub fn find(&self, key: &str) -> Option<usize> {
        self.keys.iter().position(|candidate| candidate == key)
    }

    pub fn filled_columns(&self) -> usize {
        self.keys.iter().filter(|key| !key.is_empty()).count()
    }

    /// The column that `--column` names, or else the one whose name is most like a frame time's.
    pub fn time_column(&self, hints: &Hints) -> Option<usize> {
        let meaning = |column: &usize| Label::of(&self.names[*column]).meaning;
        match &hints.column {
            Some(ColumnChoice::Named(name)) => self.find(&key_of(name)),
            Some(ColumnChoice::At(column)) => Some(*column).filter(|&at| at < self.names.len()),
            None => (0..self.names.len())
                .rev()
                .max_by_key(meaning)
                .filter(|column| meaning(column) >= Meaning::Delta)
                .or_else(|| self.find("timems"))
                .or_else(|| self.find("ms")),
        }
    }

    fn heads_frame_times(&self, below: &[String], hints: &Hints) -> bool {
        let starts_with_a_full_row = (self.rows(below).next())
            .is_some_and(|row| self.fits(&row) && row.names.len() >= self.filled_columns());
        // `target 16.7, dt=15.2` is a printed line, though its second half has a time's label.
        let is_a_name = |column: usize| {
            let holds_a_value = self.names[column].contains(|c: char| c.is_ascii_digit());
            !holds_a_value || hints.column.is_some()
        };
        !matches!(hints.column, Some(ColumnChoice::At(_)))
            && !self.has_a_number()
            && self.time_column(hints).is_some_and(is_a_name)
            && (starts_with_a_full_row || self.heads_rows(below))
    }

    fn has_number_at(&self, column: usize) -> bool {
        self.names.get(column).is_some_and(|name| is_number(split_unit(name).0))
    }

    fn has_a_number(&self) -> bool {
        (0..self.names.len()).any(|column| self.has_number_at(column))
    }

    /// A banner or a printed line holds values, versions or dates, and a header does not.
    fn is_all_words(&self) -> bool {
        let is_in_a_value =
            |bytes: &[u8]| matches!(bytes, [b'0'..=b'9', b'.' | b':' | b'-', b'0'..=b'9']);
        let holds_a_value = |name: &String| name.as_bytes().windows(3).any(is_in_a_value);
        !self.has_a_number() && !self.names.iter().any(holds_a_value)
    }

    /// Whether a cell has the same words around a number as one below it, as printed lines have.
    fn is_like_a_row(&self, below: &[String]) -> bool {
        let is_like = |(name, other): (&String, &String)| {
            let mut pieces = name.split_whitespace();
            pieces.any(is_number) && words(name).next().is_some() && words(name).eq(words(other))
        };
        self.rows(below)
            .take(ROWS_LOOKED_AT)
            .any(|row| self.names.iter().zip(&row.names).any(is_like))
    }

    /// A row whose cell is broken counts too, so that it is refused and not taken for a title.
    fn is_first_row(&self, below: &[String], column: usize) -> bool {
        let is_like = |next: Self| {
            next.has_number_at(column)
                && (self.has_number_at(column) || next.names.len() == self.names.len())
        };
        self.has_a_number() && column < self.names.len() && self.rows(below).take(1).all(is_like)
    }

    fn rows(&self, below: &[String]) -> impl Iterator<Item = Self> {
        let lines = below.iter().filter(|line| !is_comment(line));
        lines.map(|line| Self::split(line, self.delimiter)).filter(|row| row.filled_columns() > 0)
    }

    /// Whether `row` could be one of its rows. Under a banner, `16,7` is one number.
    fn fits(&self, row: &Self) -> bool {
        let is_decimal_comma =
            self.filled_columns() > 2 && row.names.len() == 2 && is_number(&row.names.join(","));
        row.names.len() > 1 && row.has_a_number() && !is_decimal_comma
    }

    /// Whether at least half of the next few lines could be its rows.
    fn heads_rows(&self, below: &[String]) -> bool {
        let rows: Vec<_> = self.rows(below).take(ROWS_LOOKED_AT).collect();
        !rows.is_empty() && 2 * rows.iter().filter(|row| self.fits(row)).count() >= rows.len()
    }

    /// The names, each with the number that `--column` takes.
    pub fn listed(&self) -> String {
        const MOST_LISTED: usize = 40;
        let named = (1..).zip(&self.names).filter(|(_, name)| !name.is_empty());
        let names: Vec<_> =
            named.take(MOST_LISTED).map(|(number, name)| format!("{number} \"{name}\"")).collect();
        names.join(", ") + if self.filled_columns() > MOST_LISTED { ", ..." } else { "" }
    }
}
