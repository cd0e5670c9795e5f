//! Reads a log that may never end, such as a running game's output, until it has enough frames.

use std::io::{self, BufRead, Cursor, Read};

use anyhow::Result;

use super::{
    Log, LogFlags, Question,
    contents::NoFrames,
    decode::{self, MAX_LINE_BYTES, MAX_TEXT_BYTES},
    reader::read_text,
};
use crate::frames::{MIN_FRAMES, statistics::share_of};

/// With no `--seconds`, only this much of the start is parsed while the pipe is still open. That is
/// enough to learn how many lines make a frame, for the running count.
const LEARNING_BYTES: usize = 1 << 20;
/// Until the first frames come, only this much of the newest output is searched for them.
const NEWEST_BYTES: usize = 4096;
const MAX_LINES_BETWEEN_SEARCHES: usize = 4096;
/// What a game prints as it starts may look like a bad log, so walkby gives up only after this many
/// lines.
const LINES_BEFORE_REFUSING: usize = 100_000;

/// Reads until `source` ends, or has given `--seconds` of frames. As lines come, `show` is told how
/// many frames there are so far.
pub fn read_pipe(source: impl Read, flags: &LogFlags, show: impl FnMut(usize)) -> Result<Log> {
    let enough_s = flags.skip_s.unwrap_or(0.0) + flags.seconds.unwrap_or(f64::INFINITY);
    let text = decode::text(source);
    let mut pipe = Counter { text, lines: 0, frames: 0.0, frames_per_line: 0.0, show };
    let (mut kept, mut next_try, mut awaits_frames) = (Vec::new(), MIN_FRAMES, false);
    let may_stop = flags.seconds.is_some();
    while (may_stop || awaits_frames || kept.len() < LEARNING_BYTES) && pipe.read_line(&mut kept)? {
        let lines = pipe.lines;
        if lines < next_try {
            continue;
        }
        let has_no_frames =
            |text| read_text(text, flags).is_err_and(|error| error.is::<NoFrames>());
        if awaits_frames && has_no_frames(newest_lines(&kept)) {
            next_try += (lines / 16).min(MAX_LINES_BETWEEN_SEARCHES);
            continue;
        }
        // Each try parses all that has come, so the tries are made at ever longer intervals.
        match read_text(&kept[..], flags) {
            Ok(log) => {
                let (frames, last) = (log.trace.frames.len(), log.trace.frames.last());
                if log.kept_frames(flags).end < frames && frames >= MIN_FRAMES {
                    return Ok(log);
                }
                let growth = (enough_s / last.map_or(0.0, |frame| frame.start_s) - 1.0).min(1.0);
                next_try += ((frames as f64 * growth) as usize).max(frames / 32).max(1);
                awaits_frames = false;
                pipe.correct_by(&log);
            }
            Err(error) => {
                awaits_frames = error.is::<NoFrames>();
                let is_settled = error.downcast_ref().is_some_and(|it: &Question| it.has_frames);
                if may_stop && (is_settled || (!awaits_frames && lines > LINES_BEFORE_REFUSING)) {
                    return Err(error);
                }
                next_try += if may_stop || awaits_frames { lines / 8 } else { lines };
            }
        }
    }
    read_text(Cursor::new(kept).chain(pipe), flags)
}

/// Passes text on, and keeps a running count of the frames in it. Parsing is too slow to do for
/// each line, so between parses the count goes by the lines.
struct Counter<R, F> {
    text: R,
    lines: usize,
    frames: f64,
    frames_per_line: f64,
    show: F,
}

impl<R: BufRead, F: FnMut(usize)> Counter<R, F> {
    /// Adds a line to `kept`. Returns false at the end of the text, or if the line or `kept` is too
    /// long, which the caller's last parse will report.
    fn read_line(&mut self, kept: &mut Vec<u8>) -> io::Result<bool> {
        let count = self.text.by_ref().take(MAX_LINE_BYTES as u64).read_until(b'\n', kept)?;
        let is_whole = count > 0 && kept.ends_with(b"\n");
        self.add_lines(usize::from(is_whole));
        Ok(is_whole && (kept.len() as u64) < MAX_TEXT_BYTES)
    }

    fn add_lines(&mut self, count: usize) {
        self.lines += count;
        self.frames += self.frames_per_line * count as f64;
        (self.show)(self.frames as usize);
    }

    fn correct_by(&mut self, Log { trace, .. }: &Log) {
        let lines_above = trace.lines.first().map_or(0, |&line| line as usize - 1);
        self.frames = trace.frames.len() as f64;
        self.frames_per_line = share_of(trace.frames.len(), self.lines - lines_above);
        self.add_lines(0);
    }
}

impl<R: BufRead, F: FnMut(usize)> Read for Counter<R, F> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.text.read(buffer)?;
        self.add_lines(buffer[..count].iter().filter(|&&byte| byte == b'\n').count());
        Ok(count)
    }
}

fn newest_lines(text: &[u8]) -> &[u8] {
    let older = &text[..text.len().saturating_sub(NEWEST_BYTES)];
    &text[older.iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1)..]
}
