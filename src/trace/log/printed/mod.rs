//! What a game prints: frame times, bare or labelled, among any other output.

mod collection;
mod join;
mod left_out;
mod sorter;
mod tokens;

use std::io::BufRead;

use anyhow::{Result, bail};

use self::{left_out::LineNotes, sorter::Sorter};
use super::{Hints, Log, PLAIN_LIST, choose, decode::without_colours, frames};

/// Stands where a capture tool's name would.
pub const PRINTED_OUTPUT: &str = "printed output";

#[derive(Clone, Copy)]
struct Line<'a> {
    text: &'a str,
    number: u32,
    /// The file ends in it, with no line end.
    is_unended: bool,
}

pub fn read(mut text: impl BufRead, hints: &Hints) -> Result<Log> {
    let (mut sorter, mut notes) = (Sorter::default(), LineNotes::default());
    let (mut bytes, mut number) = (Vec::new(), 0);
    while text.read_until(b'\n', &mut bytes)? > 0 {
        number += 1;
        let coloured = String::from_utf8_lossy(&bytes);
        let plain = without_colours(&coloured);
        let is_padding = |c: char| c.is_whitespace() || matches!(c, ',' | ';' | '"' | '\0');
        let text = plain.trim_matches(is_padding);
        let line = Line { text, number, is_unended: !bytes.ends_with(b"\n") };
        if !text.is_empty() {
            notes.add(line, sorter.add_line(line));
        }
        sorter.collection.check_size(number)?;
        bytes.clear();
    }

    let cut_short_line = sorter.collection.cut_short_line;
    let all = join::join_same_labels(sorter.collection.all, hints);
    let Some(chosen) = choose::frame_times(&all, hints)? else {
        let first = notes.first_quote().unwrap_or_default();
        if let Some(column) = &hints.column {
            bail!("it has no column or label {column} in or below \"{first}\"; correct --column");
        }
        bail!(
            "it has no frame times in or below \"{first}\"; give a capture tool's log, or print \
             one line for each frame, such as dt=16.7"
        );
    };
    let tool = if chosen.example.is_some() { PRINTED_OUTPUT } else { PLAIN_LIST };
    let mut log = frames::log_of(tool, chosen, &all, hints)?;
    notes.warn_of_left_out(chosen, &all, cut_short_line, &mut log);
    Ok(log)
}
