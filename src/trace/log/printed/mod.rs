//! What a game prints: frame times, bare or labelled, among any other output.

mod collection;
mod guesses;
mod join;
mod sorter;
mod tokens;

use std::{fmt, io::BufRead};

use anyhow::{Result, bail};

use self::{guesses::LineNotes, sorter::Sorter, tokens::Line};
use super::{
    Hints, Log, choose,
    contents::{PLAIN_LIST, PRINTED_OUTPUT},
    decode::without_colours,
    frames,
    series::Series,
};
use crate::trace::FEWEST_FRAMES;

/// A refusal that more of the same log could lift, since the frames may not have begun.
#[derive(Debug)]
pub struct NoFrames(String);

impl fmt::Display for NoFrames {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for NoFrames {}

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

    let mut collection = sorter.collection;
    if !hints.timestamps {
        collection.split_off_counters();
    }
    let all = join::join_same_labels(collection.all, hints);
    let is_a_log = |chosen: &&Series| hints.column.is_some() || !is_stray(chosen, &notes);
    let Some(chosen) = choose::frame_times(&all, hints)?.filter(is_a_log) else {
        let first = notes.first_quote().unwrap_or_default();
        bail!(NoFrames(match &hints.column {
            Some(column) => {
                format!(
                    "it has no column or label {column} in or below \"{first}\"; correct --column"
                )
            }
            None => format!(
                "it has no frame times in or below \"{first}\"; give a capture tool's log, or \
                 print one line for each frame, such as dt=16.7"
            ),
        }));
    };
    if hints.column.is_none() {
        guesses::check_for_slow_frames(chosen, &all)?;
    }
    let tool = if chosen.example.is_some() { PRINTED_OUTPUT } else { PLAIN_LIST };
    let mut log = frames::log_of(tool, chosen, [&all, &[collection.times_of_day]], hints)?;
    notes.warn_of_other_wordings(chosen, &mut log);
    notes.warn_of_left_out(chosen, &all, collection.cut_short_line, &mut log);
    Ok(log)
}

/// Whether it has no time's label or unit, and most lines are something else. Many numbers that
/// all have decimals are a log even so, since an engine may print a stack trace under each.
fn is_stray(series: &Series, notes: &LineNotes) -> bool {
    let with_decimals = series.values.iter().filter(|value| value.decimals > 0).count();
    let are_measured = series.len() >= FEWEST_FRAMES && 10 * with_decimals >= 8 * series.len();
    !(series.is_bare || series.is_a_time() || are_measured) && 2 * series.len() < notes.line_count()
}
