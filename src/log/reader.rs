//! Works out whether a log is a capture tool's, a table or printed output, and calls its reader.

use std::io::{BufReader, Cursor, Read};

use anyhow::{Result, ensure};

use super::{
    Log, LogFlags, chosen,
    contents::{PLAIN_LIST, PRINTED_OUTPUT},
    decode, printed,
    table::{self, Header},
    tools::{self, Sampling, TableTool, capframex, presentmon, recording},
};
use crate::{
    frames::{DisplayTimes, Frame},
    output::counted,
};

/// How much of a file's start is searched for a table's header. Titles and system facts may stand
/// above it, for a few hundred lines at most.
const HEAD_BYTES: u64 = 256 * 1024;
const HEAD_LINES: usize = 1000;

pub fn read(source: impl Read, flags: &LogFlags) -> Result<Log> {
    read_text(decode::text(source), flags)
}

/// As `read`, for text that is already UTF-8 with line feeds.
pub fn read_text(mut rest: impl Read, flags: &LogFlags) -> Result<Log> {
    let mut head = Vec::new();
    rest.by_ref().take(HEAD_BYTES).read_to_end(&mut head)?;
    ensure!(!head.trim_ascii().is_empty(), "it is empty; give a log with one frame a line");
    let first_line = head.trim_ascii_start().split(|&byte| byte == b'\n').next().unwrap_or(&[]);
    ensure!(!first_line.contains(&0), "it is not text; unpack it, or save it as UTF-8");

    let mut log = read_by_kind(&head, Cursor::new(&head).chain(rest), flags)?;
    let frames = log.trace.frames.len();
    ensure!(frames >= 2, "it holds {}; capture for longer", counted(frames, "frame"));
    ensure!(log.trace.has_times(), "every frame time in it is 0; log the times with more decimals");
    if log.trace.frames.iter().filter_map(Frame::shown_s).nth(1).is_none() {
        log.warn("it has no display times, so each frame counts as shown when the next one starts");
        show_each_as_the_next_starts(&mut log.trace.frames);
        log.trace.display_times = DisplayTimes::Unknown;
    }
    if flags.process.is_some() && log.origin.program.is_none() {
        log.warn("--process has no effect, because it names no programs");
    }
    let given = [
        ("--unit", flags.unit.is_some()),
        ("--timestamps", flags.timestamps),
        ("--column", flags.column.is_some()),
    ];
    let ignored = given.iter().find(|(_, is_given)| *is_given && log.origin.read_as.is_none());
    if let Some(((flag, _), tool)) = ignored.zip(log.origin.tool) {
        log.warn(format!(
            "{flag} has no effect, because {tool} writes milliseconds in known columns"
        ));
    }
    Ok(log)
}

/// `whole` is the whole log, and `head` is the start of it.
fn read_by_kind(head: &[u8], whole: impl Read, flags: &LogFlags) -> Result<Log> {
    if capframex::is_its_json(head) {
        return capframex::read(BufReader::new(whole));
    }
    let head = decode::plain(head.to_vec());
    let lines: Vec<_> = head.lines().take(HEAD_LINES).collect();
    for header in Header::each_in(&lines) {
        tools::refuse_a_summary(&header)?;
        if let Some(tool) = TableTool::recognise(&header) {
            return read_series(whole, Some(header), Some(tool), flags);
        } else if flags.column.is_some() {
            continue;
        } else if recording::is_its_header(&header) {
            return recording::read(whole, &header);
        } else if let Some(columns) = presentmon::Columns::recognise(&header) {
            return presentmon::read(whole, &header, columns, &lines, flags);
        }
    }
    read_series(whole, Header::find_in(&lines, flags), None, flags)
}

/// Reads a table or, with no header, printed output.
fn read_series(
    whole: impl Read,
    header: Option<Header>,
    tool: Option<TableTool>,
    flags: &LogFlags,
) -> Result<Log> {
    let text = decode::whole_text(whole)?;
    let mut flags = flags.clone();
    if let Some(tool) = tool.filter(|_| flags.column.is_none()) {
        flags.column = tool.column.parse().ok();
        flags.unit = flags.unit.or(tool.unit);
        flags.timestamps |= tool.has_timestamps;
    }
    let mut series = match &header {
        Some(header) => table::series_of(&text, header, tool, &flags)?,
        None => {
            let first_lines: Vec<_> = text.lines().take(HEAD_LINES).collect();
            let numbers = printed::without_word_columns(&text, &first_lines);
            printed::series_of((1..).zip(numbers.split_inclusive('\n')))?
        }
    };
    let lines = text.as_bytes().split(|&byte| byte == b'\n');
    series.line_count = lines.filter(|line| !line.trim_ascii().is_empty()).count();
    let kind =
        if header.is_none() && series.headings.is_empty() { PRINTED_OUTPUT } else { PLAIN_LIST };
    let mut log = chosen::read(kind, tool, &series, &text, &flags)?;
    tool.and_then(|tool| tool.sampling).unwrap_or(Sampling::OF_ANY_LOG).mark(&mut log);
    if header.is_some_and(|header| header.find("swapchainaddress").is_some()) {
        log.warn("--column takes the rows of every program in it; leave it out to score one");
    }
    Ok(log)
}

fn show_each_as_the_next_starts(frames: &mut [Frame]) {
    for index in 0..frames.len() {
        let end_s = frames[index].start_s + frames[index].length_s;
        let next_s = frames.get(index + 1).map_or(end_s, |next| next.start_s);
        frames[index] = frames[index].shown_at(Some(next_s));
    }
}
