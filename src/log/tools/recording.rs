//! What `walkby --record` wrote. Every format version that was ever released must stay readable.

use std::io::Read;

use anyhow::{Result, bail, ensure};

use crate::{
    frames::{DisplayTimes, FORMAT_VERSION, Frame, RECORDING_COLUMNS, Trace},
    log::{
        Log,
        contents::RECORDING,
        table::{Header, key_of, read_rows},
    },
};

pub fn is_its_header(header: &Header) -> bool {
    header.find(&key_of(RECORDING_COLUMNS[0])).is_some()
}

pub fn read(whole: impl Read, header: &Header) -> Result<Log> {
    let [version, start, shown, clock] = RECORDING_COLUMNS.map(|name| header.find(&key_of(name)));
    let (mut frames, mut first_start_ms) = (Vec::<Frame>::new(), None);
    let mut lines = Vec::new();
    let left_out = read_rows(whole, header, |row| {
        let line = row.line;
        let Some(version) = row.number(version)? else {
            bail!("line {line}: walkby_format is empty; delete the row");
        };
        ensure!(
            version == f64::from(FORMAT_VERSION),
            "line {line}: format {version} is not one that this walkby knows; update walkby"
        );
        let Some(start_ms) = row.time(start)? else { return Ok(false) };
        let shown_ms = row.time(shown)?;
        // `--clock-noise` can make the first reading negative, so this is read as any number.
        let clock_ms = row.number(clock)?.unwrap_or(start_ms);
        ensure!(clock_ms.abs() < 1e12, "line {line}: {clock_ms:e} is too long; correct it");

        let first_start_ms = *first_start_ms.get_or_insert(start_ms);
        let seconds = |ms: f64| (ms - first_start_ms) / 1e3;
        let frame =
            Frame::read_as(seconds(clock_ms), seconds(start_ms)).shown_at(shown_ms.map(seconds));
        if let Some(last) = frames.last_mut() {
            ensure!(
                frame.start_s >= last.start_s && frame.clock_s >= last.clock_s,
                "line {line}: the time goes back, which makes a negative frame time; restore the \
                 order of the rows"
            );
            last.length_s = frame.start_s - last.start_s;
        }
        frames.push(frame);
        lines.push(line);
        Ok(true)
    })?;
    // A frame's length is the time until the next one starts. The last has none, so it gets the
    // mean.
    if let [earlier @ .., last] = &mut frames[..] {
        last.length_s = last.start_s / earlier.len().max(1) as f64;
    }
    let trace = Trace { frames, lines, display_times: DisplayTimes::Logged, ..Trace::default() };
    Ok(Log { warnings: left_out.warnings().collect(), ..Log::new(RECORDING, trace) })
}
