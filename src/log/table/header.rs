//! Finds a table's header among the lines above its rows.

use crate::{
    log::{
        LogFlags,
        name::{Name, has_words},
        number::{is_missing, is_number, split_unit, time_of_day_s},
    },
    output::excerpt,
};

const MAX_LINES_ABOVE: usize = 500;

#[derive(Clone, Default)]
pub struct Header {
    pub names: Vec<String>,
    pub keys: Vec<String>,
    pub delimiter: u8,
    pub lines_to_first_row: u32,
}

/// A column's name in lower case, with only its letters and digits.
pub fn key_of(name: &str) -> String {
    name.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "")
}

impl Header {
    /// Every candidate for the header: each line near the top of the file that has several cells.
    pub fn each_in(lines: &[&str]) -> impl Iterator<Item = Self> {
        let header =
            |(count, line): (u32, &&str)| Self { lines_to_first_row: count, ..Self::of(line) };
        let headers = (1..).zip(lines).take(MAX_LINES_ABOVE).map(header);
        headers.filter(|header| header.filled_columns() > 1)
    }

    /// The header of a table that no known tool wrote. It is `None` if `lines` begin no table.
    pub fn find_in(lines: &[&str], flags: &LogFlags) -> Option<Self> {
        let wanted = flags.column.as_ref().map(|column| key_of(&column.terms[0]));
        let names_frames = |header: &Self| match &wanted {
            Some(key) => header.find(key).is_some(),
            None => header.names.iter().any(|name| Name::of(name).is_a_frame_time()),
        };
        let heads_rows = |header: &Self| {
            let mut next = header.rows(lines).take(if names_frames(header) { 3 } else { 1 });
            !header.has_a_number() && !header.is_printed() && next.any(|row| header.fits(&row))
        };
        let found = match Self::each_in(lines).filter(names_frames).find(heads_rows) {
            Some(header) if wanted.is_some() => return Some(header),
            Some(header) => header,
            None => {
                match Self::each_in(lines).find(|line| line.is_bare_row() || heads_rows(line))? {
                    row if row.has_a_number() => row.without_names(lines, flags)?,
                    header => header,
                }
            }
        };
        // If most lines with numbers are not its rows, this is printed output with a small table in
        // it.
        let numbered =
            lines.iter().filter(|line| line.contains(|c: char| c.is_ascii_digit())).count();
        let rows = found.rows(lines).filter(|row| found.fits(row)).count();
        (rows >= numbered.div_ceil(2)).then_some(found)
    }

    /// A header of blank names, for a table that has none and whose first row is `self`. It is
    /// `None` if the lines are really one list of numbers, and not columns.
    fn without_names(self, lines: &[&str], flags: &LogFlags) -> Option<Self> {
        let (count, above) = (self.names.len(), self.lines_to_first_row - 1);
        let may_be_decimal =
            self.delimiter == b',' && count == 2 && is_number(&self.names.join(","));
        let blank = vec![String::new(); count];
        let header = Self { names: blank.clone(), keys: blank, lines_to_first_row: above, ..self };
        // `0,17` looks like one number with a decimal comma, until `1,16` and `2,17` follow it.
        let firsts = header.rows(lines).map_while(|row| row.names[0].parse::<u64>().ok());
        let firsts: Vec<_> = firsts.take(10).collect();
        let counts = firsts.len() > 2 && firsts.windows(2).all(|pair| pair[0] + 1 == pair[1]);
        let has_second = flags.column.as_ref().is_some_and(|column| column.terms == ["2"]);
        let is_a_list = header.rows(lines).nth(1).is_none()
            || count >= crate::frames::MIN_FRAMES
            || lines[..=above as usize].iter().any(|line| line.rfind('[') > line.rfind(']'));
        (!is_a_list && (!may_be_decimal || has_second || (counts && !flags.timestamps)))
            .then_some(header)
    }

    fn split(line: &str, delimiter: u8) -> Self {
        let mut builder = csv::ReaderBuilder::new();
        let mut reader =
            builder.delimiter(delimiter).buffer_capacity(1024).from_reader(line.as_bytes());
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

    fn has_a_number(&self) -> bool {
        self.names.iter().any(|cell| is_number(split_unit(cell).0))
    }

    /// Whether a cell holds a value with its name, as in `target 16.7, dt=15`.
    fn is_printed(&self) -> bool {
        let is_in_a_value = |bytes: &[u8]| {
            matches!(bytes, [b'=', _, _] | [_, b'=', _] | [b'0'..=b'9', b'.', b'0'..=b'9'])
        };
        self.names.iter().any(|cell| cell.as_bytes().windows(3).any(is_in_a_value))
    }

    /// Whether each cell is a number, a time of day or empty, and one is a number. A row that has
    /// words too is printed output, such as Lua's `print("dt", dt)` gives.
    fn is_bare_row(&self) -> bool {
        let is_bare = |cell: &String| {
            let is_a_stamp =
                time_of_day_s(cell).is_some() && !has_words(&cell.replace(['T', 'Z'], ""));
            is_number(split_unit(cell).0) || is_a_stamp || is_missing(cell)
        };
        self.has_a_number() && self.names.iter().all(is_bare)
    }

    fn rows(&self, lines: &[&str]) -> impl Iterator<Item = Self> {
        let below =
            lines[self.lines_to_first_row as usize..].iter().filter(|line| !line.starts_with("# "));
        below.map(|line| Self::split(line, self.delimiter)).filter(|row| row.filled_columns() > 0)
    }

    /// Whether `row` could be a row under this header. It needs as many cells as the header, or at
    /// least three, so that `16,7` under a title with two commas is not split in two.
    fn fits(&self, row: &Self) -> bool {
        let is_wide_enough = row.names.len() >= self.filled_columns().clamp(2, 3);
        let names_its_time =
            || row.names.iter().any(|cell| has_words(cell) && Name::of(cell).is_a_frame_time());
        is_wide_enough
            && row.has_a_number()
            && !row.names[0].contains(['=', '['])
            && !names_its_time()
    }
}
