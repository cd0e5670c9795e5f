//! Tells JSON from a table from printed output, and checks what any of them gives.

use std::io::{BufRead, BufReader, Cursor, Read};

use anyhow::{Result, ensure};

use super::{
    Hints, Log,
    decode::{self, LineLimit},
    printed, table,
    tools::capframex,
};
use crate::{
    text::counted,
    trace::{FEWEST_FRAMES, Frame, Screen},
};

/// Titles, comments and system facts take a few dozen lines at most, and Android's a few hundred.
const HEAD_BYTES: u64 = 256 * 1024;

/// The most of a running game's output that is kept, to be read again as it grows.
const MOST_KEPT_BYTES: usize = 32 << 20;

/// Reads a log that may never end, such as a running game's output, until it holds `seconds`.
pub fn read_first(seconds: f64, source: impl Read, hints: &Hints) -> Result<Log> {
    let mut text = BufReader::new(LineLimit::new(decode::text(source)?));
    let (mut kept, mut lines, mut next_try) = (Vec::new(), 0, FEWEST_FRAMES);
    while kept.len() < MOST_KEPT_BYTES && text.read_until(b'\n', &mut kept)? > 0 {
        lines += 1;
        if lines < next_try {
            continue;
        }
        // Trying at ever longer intervals keeps the time linear.
        next_try += lines / 16;
        // A refusal may only mean that the frames have not begun.
        let Ok(log) = read(&kept[..], hints) else { continue };
        let (frames, last_start_s) = (log.frames.len(), log.frames[log.frames.len() - 1].start_s);
        if last_start_s >= seconds && frames >= FEWEST_FRAMES {
            return Ok(log);
        }
        let frames_to_come = frames as f64 * (seconds / last_start_s - 1.0).min(1.0);
        next_try = lines + (frames_to_come as usize).max(frames / 32);
    }
    read(Cursor::new(kept).chain(text), hints)
}

pub fn read(source: impl Read, hints: &Hints) -> Result<Log> {
    let mut text = decode::text(source)?;
    let mut head = Vec::new();
    text.by_ref().take(HEAD_BYTES).read_to_end(&mut head)?;
    ensure!(!head.trim_ascii().is_empty(), "it is empty; give a log with one frame a line");
    let first_line = head.trim_ascii_start().split(|&byte| byte == b'\n').next().unwrap_or(&[]);
    ensure!(!first_line.contains(&0), "it is not text; unpack it, or save it as CSV");

    let mut log = if is_capframex_json(&head) {
        capframex::read(BufReader::new(Cursor::new(head).chain(text)))?
    } else if let Some(header) = table::find_header(&head, hints)? {
        let mut rows = Cursor::new(head);
        rows.consume(header.bytes_to_first_row);
        table::read(LineLimit::new(rows.chain(text)), &header, hints)?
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
        log.screen = Screen::Unknown;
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

/// Any other JSON is read as printed output, by its keys.
fn is_capframex_json(head: &[u8]) -> bool {
    let opens = head
        .trim_ascii_start()
        .strip_prefix(b"{")
        .is_some_and(|rest| rest.trim_ascii_start().starts_with(b"\""));
    let is_capture = head.windows(6).any(|bytes| bytes.eq_ignore_ascii_case(b"\"runs\""));
    opens && is_capture
}

fn show_each_as_the_next_starts(frames: &mut [Frame]) {
    for index in 0..frames.len() {
        let end_s = frames[index].start_s + frames[index].length_s;
        frames[index].shown_s = frames.get(index + 1).map_or(end_s, |next| next.start_s);
    }
}
