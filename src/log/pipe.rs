//! Reads a log that may never end, such as a running game's output, until it has enough frames.

use std::io::{BufRead, BufReader, Cursor, Read};

use anyhow::Result;

use super::{
    Log, LogFlags, Question,
    contents::NoFrames,
    decode::{self, LineLimit},
    reader::read,
};
use crate::frames::MIN_FRAMES;

/// The most of a running game's output that is kept, to be read again as it grows.
const MAX_KEPT_BYTES: usize = 32 << 20;
/// While the frames have not begun, this much of the newest output is searched for them.
const NEWEST_BYTES: usize = 4096;
const MAX_LINES_BETWEEN_SEARCHES: usize = 4096;
/// What a game prints as it starts may look like a bad log, so walkby gives up only after this many
/// lines.
const LINES_BEFORE_REFUSING: usize = 100_000;

pub fn read_pipe(source: impl Read, flags: &LogFlags) -> Result<Log> {
    let Some(enough_s) = flags.seconds.map(|seconds| flags.skip_s.unwrap_or(0.0) + seconds) else {
        return read(source, flags);
    };
    let mut text = BufReader::new(LineLimit::new(decode::text(source)));
    let (mut kept, mut lines, mut next_try) = (Vec::new(), 0, MIN_FRAMES);
    let mut awaits_frames = false;
    while kept.len() < MAX_KEPT_BYTES && text.read_until(b'\n', &mut kept)? > 0 {
        lines += 1;
        if lines < next_try {
            continue;
        }
        if awaits_frames && read(newest_lines(&kept), flags).is_err_and(|e| e.is::<NoFrames>()) {
            next_try += (lines / 16).min(MAX_LINES_BETWEEN_SEARCHES);
            continue;
        }
        // Each try reads all that is kept, so the tries come at ever longer intervals.
        match read(&kept[..], flags) {
            Ok(log) => {
                let (frames, last_s) =
                    (log.trace.frames.len(), log.trace.frames[log.trace.frames.len() - 1].start_s);
                if log.kept_frames(flags).end < frames && frames >= MIN_FRAMES {
                    return Ok(log);
                }
                let frames_to_come = frames as f64 * (enough_s / last_s - 1.0).min(1.0);
                next_try += (frames_to_come as usize).max(frames / 32).max(1);
                awaits_frames = false;
            }
            Err(error) => {
                awaits_frames = error.is::<NoFrames>();
                let is_settled =
                    error.downcast_ref().is_some_and(|asked: &Question| asked.has_frames);
                if is_settled || (!awaits_frames && lines > LINES_BEFORE_REFUSING) {
                    return Err(error);
                }
                next_try += lines / 8;
            }
        }
    }
    read(Cursor::new(kept).chain(text), flags)
}

fn newest_lines(text: &[u8]) -> &[u8] {
    let older = &text[..text.len().saturating_sub(NEWEST_BYTES)];
    &text[older.iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1)..]
}
