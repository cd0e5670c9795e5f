//! Tells JSON from a table from printed output, and checks what any of them gives.

use std::io::{BufRead, BufReader, Cursor, Read};

use anyhow::{Result, ensure};

use super::{
    Hints, Log, capframex,
    decode::{self, LineLimit},
    printed, table,
};
use crate::{text::counted, trace::Frame};

/// Titles, comments and system facts take a few dozen lines at most, and Android's a few hundred.
const HEAD_BYTES: u64 = 256 * 1024;

pub fn read(source: impl Read, hints: &Hints) -> Result<Log> {
    let mut text = decode::text(source)?;
    let mut head = Vec::new();
    text.by_ref().take(HEAD_BYTES).read_to_end(&mut head)?;
    ensure!(!head.trim_ascii().is_empty(), "it is empty; give a log with one frame a line");
    let first_line =
        head.trim_ascii_start().split(|&byte| byte == b'\n').next().unwrap_or_default();
    ensure!(!first_line.contains(&0), "it is not text; unpack it, or save it as CSV");

    let mut log = if is_one_json_object(&head) {
        capframex::read(BufReader::new(Cursor::new(head).chain(text)))?
    } else if let Some(start) = table::find(&head, hints)? {
        let mut rows = Cursor::new(head);
        rows.consume(start.bytes_above);
        table::read(LineLimit::new(rows.chain(text)), start)?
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

/// Not a game that prints an object a frame, or a list in braces.
fn is_one_json_object(head: &[u8]) -> bool {
    let opens = head
        .trim_ascii_start()
        .strip_prefix(b"{")
        .is_some_and(|rest| rest.trim_ascii_start().starts_with(b"\""));
    opens && !head.windows(3).any(|bytes| bytes == b"}\n{")
}

fn show_each_as_the_next_starts(frames: &mut [Frame]) {
    for index in 0..frames.len() {
        let end_s = frames[index].start_s + frames[index].length_s;
        frames[index].shown_s = frames.get(index + 1).map_or(end_s, |next| next.start_s);
    }
}
