//! Tells JSON from a table from printed output, and checks what any of them gives.

use std::io::{BufRead, BufReader, Cursor, Read};

use anyhow::{Result, ensure};

use super::{
    Hints, Log,
    columns::Columns,
    decode::{self, LineLimit},
    printed,
    table::{Header, find_header, read_rows},
    tools::{self, capframex, presentmon::PresentMon, recording::Recording},
};
use crate::{
    text::counted,
    trace::{DisplayTimes, Frame},
};

/// Titles, comments and system facts take a few dozen lines at most, and Android's a few hundred.
const HEAD_BYTES: u64 = 256 * 1024;

pub fn read(source: impl Read, hints: &Hints) -> Result<Log> {
    let mut text = decode::text(source)?;
    let mut head = Vec::new();
    text.by_ref().take(HEAD_BYTES).read_to_end(&mut head)?;
    ensure!(!head.trim_ascii().is_empty(), "it is empty; give a log with one frame a line");
    let first_line = head.trim_ascii_start().split(|&byte| byte == b'\n').next().unwrap_or(&[]);
    ensure!(!first_line.contains(&0), "it is not text; unpack it, or save it as CSV");

    let mut log = if is_capframex_json(&head) {
        capframex::read(BufReader::new(Cursor::new(head).chain(text)))?
    } else if let Some(header) = find_header(&head, hints, |header| is_a_tools(header, hints))? {
        let mut rows = Cursor::new(head);
        rows.consume(header.bytes_to_first_row);
        read_table(LineLimit::new(rows.chain(text)), &header, hints)?
    } else {
        printed::read(BufReader::new(LineLimit::new(Cursor::new(head).chain(text))), hints)?
    };

    let frames = log.frames.len();
    ensure!(frames >= 2, "it holds {}; capture for longer", counted(frames, "frame"));
    let has_times = log.frames.iter().any(|frame| frame.length_s >= 1e-9);
    ensure!(has_times, "every frame time in it is 0; log the times with more decimals");
    if log.frames.iter().filter_map(Frame::shown_s).nth(1).is_none() {
        log.warn("it has no display times, so each frame counts as shown when the next one starts");
        show_each_as_the_next_starts(&mut log.frames);
        log.display_times = DisplayTimes::Unknown;
    }
    if hints.process.is_some() && log.program.is_none() {
        log.warn("--process has no effect, because it names no programs");
    }
    let flags = [
        ("--unit", hints.unit.is_some()),
        ("--timestamps", hints.timestamps),
        ("--column", hints.column.is_some()),
    ];
    if log.read_as.is_none()
        && let Some((flag, _)) = flags.iter().find(|(_, is_given)| *is_given)
    {
        log.warn(format!(
            "{flag} has no effect, because {} writes milliseconds in known columns",
            log.tool
        ));
    }
    Ok(log)
}

fn is_a_tools(header: &Header, hints: &Hints) -> bool {
    let has_own_reader =
        Recording::recognise(header).is_some() || PresentMon::recognise(header, hints).is_some();
    tools::is_afterburner(header) || (hints.column.is_none() && has_own_reader)
}

/// `text` starts at the first row.
fn read_table(text: LineLimit<impl Read>, header: &Header, hints: &Hints) -> Result<Log> {
    if hints.column.is_none() {
        if let Some(recording) = Recording::recognise(header) {
            return read_rows(text, header, recording);
        }
        if let Some(presentmon) = PresentMon::recognise(header, hints) {
            return read_rows(text, header, presentmon);
        }
    }
    read_rows(text, header, Columns::new(header, hints))
}

/// Any other JSON is read as printed output, by its keys.
fn is_capframex_json(head: &[u8]) -> bool {
    let packed = || head.iter().filter(|byte| !byte.is_ascii_whitespace());
    let has_runs = || {
        let packed: Vec<_> = packed().map(u8::to_ascii_lowercase).collect();
        packed.windows(8).any(|bytes| bytes == b"\"runs\":[")
    };
    packed().take(2).eq(b"{\"") && has_runs()
}

fn show_each_as_the_next_starts(frames: &mut [Frame]) {
    for index in 0..frames.len() {
        let end_s = frames[index].start_s + frames[index].length_s;
        frames[index].shown_s = frames.get(index + 1).map_or(end_s, |next| next.start_s);
    }
}
