//! Finds a log's header among the lines above its data, and tells the format from it.

use std::io::BufRead;

use anyhow::{Result, bail, ensure};

use super::{
    fraps::Fraps,
    list::List,
    mangohud::MangoHud,
    presentmon::PresentMon,
    recording::Recording,
    rows::{Format, is_comment},
};
use crate::text::excerpt;

/// Titles, comments and system facts take a few dozen at most.
const MOST_LINES_ABOVE: u64 = 500;

/// A row of column names.
#[derive(Clone, Default)]
pub struct Header {
    pub names: Vec<String>,
    /// The names in lower case, with only their letters and digits.
    pub keys: Vec<String>,
    pub follows_capframex_comments: bool,
}

impl Header {
    fn split(line: &[u8], delimiter: u8) -> Self {
        let mut reader = csv::ReaderBuilder::new().delimiter(delimiter).from_reader(line);
        let cells = reader.byte_headers().into_iter().flatten();
        let names: Vec<_> = cells.map(|cell| excerpt(cell.trim_ascii())).collect();
        let key = |name: &String| name.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
        Self { keys: names.iter().map(key).collect(), names, ..Self::default() }
    }

    pub fn find(&self, key: &str) -> Option<usize> {
        self.keys.iter().position(|candidate| candidate == key)
    }

    pub fn filled_columns(&self) -> usize {
        self.keys.iter().filter(|key| !key.is_empty()).count()
    }

    fn format(&self) -> Option<Box<dyn Format>> {
        Recording::recognise(self)
            .or_else(|| PresentMon::recognise(self))
            .or_else(|| MangoHud::recognise(self))
            .or_else(|| List::recognise(self))
            .or_else(|| Fraps::recognise(self))
    }
}

/// Where a log's rows begin, and how to read them.
pub struct Start {
    pub format: Box<dyn Format>,
    pub header: Header,
    pub delimiter: u8,
    pub lines_above: u64,
    /// A list's first row, which had to be read to know that the list had begun.
    pub first_row: Vec<u8>,
}

pub fn find(text: &mut impl BufRead) -> Result<Start> {
    let (mut last_text, mut first_text) = (Header::default(), None);
    let mut follows_capframex_comments = false;
    for number in 1..=MOST_LINES_ABOVE {
        let mut line = Vec::new();
        if text.read_until(b'\n', &mut line)? == 0 {
            break;
        }
        ensure!(!line.contains(&0), "it is not text; unpack it, or save it as CSV");
        follows_capframex_comments |= line.starts_with(b"//") && line.contains(&b'=');

        let delimiters =
            [b'\t', b';', b','].into_iter().filter(|delimiter| line.contains(delimiter));
        let splits = delimiters.map(|delimiter| (Header::split(&line, delimiter), delimiter));
        let (mut header, delimiter) = splits
            .max_by_key(|(header, _)| header.keys.len())
            .unwrap_or_else(|| (Header::split(&line, b','), b','));
        header.follows_capframex_comments = follows_capframex_comments;
        if header.filled_columns() == 0 || line.starts_with(b"//") {
            continue;
        }

        if List::begins(&line, &header, &last_text) {
            ensure!(
                header.filled_columns() == 1
                    || header.filled_columns() != last_text.filled_columns(),
                "line {number}: \"{}\" could be two columns or a decimal comma; \
                 name the column of frame times \"frametime\"",
                excerpt(line.trim_ascii())
            );
            let format = List::under(&last_text)?;
            // A semicolon is in no number, whichever its decimal mark.
            let (header, delimiter) =
                (if last_text.names.len() == 1 { last_text } else { Header::default() }, b';');
            return Ok(Start {
                format,
                header,
                delimiter,
                lines_above: number - 1,
                first_row: line,
            });
        }
        // A lone name could be a title above the real header. If numbers follow, it heads a list.
        if header.filled_columns() > 1
            && let Some(format) = header.format()
        {
            return Ok(Start {
                format,
                header,
                delimiter,
                lines_above: number,
                first_row: Vec::new(),
            });
        }
        first_text.get_or_insert_with(|| (number, excerpt(line.trim_ascii())));
        if !is_comment(&line) {
            last_text = header;
        }
    }
    match first_text {
        None => bail!("it is empty; give a log with one frame a line"),
        Some((number, text)) => bail!(
            "line {number}: no frame times in or below \"{text}\"; give a PresentMon, CapFrameX, \
             MangoHud or FRAPS log, a column named \"frametime\", or one number a line"
        ),
    }
}
