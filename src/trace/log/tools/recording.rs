//! What `walkby --record` wrote. Every format version that was ever released must stay readable.

use anyhow::{Result, bail, ensure};

use crate::trace::{
    DisplayTimes, Frame,
    log::{
        Log,
        table::{Header, Row, RowReader},
    },
    record::{COLUMNS, FORMAT_VERSION},
};

pub struct Recording {
    columns: [Option<usize>; 4],
    frames: Vec<Frame>,
    first_start_ms: Option<f64>,
}

impl Recording {
    pub fn recognise(header: &Header) -> Option<Self> {
        let columns = COLUMNS.map(|name| header.find(&name.replace('_', "")));
        columns[0]?;
        Some(Self { columns, frames: Vec::new(), first_start_ms: None })
    }
}

impl RowReader for Recording {
    fn add(&mut self, row: &mut Row) -> Result<bool> {
        let [version, start, shown, clock] = self.columns;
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
        // Noise can make the first reading negative.
        let clock_ms = row.number(clock)?.unwrap_or(start_ms);
        ensure!(clock_ms.abs() < 1e12, "line {line}: {clock_ms:e} is too long; correct it");

        let first_start_ms = *self.first_start_ms.get_or_insert(start_ms);
        let seconds = |ms: f64| (ms - first_start_ms) / 1e3;
        let frame =
            Frame::read_as(seconds(clock_ms), seconds(start_ms)).shown_at(shown_ms.map(seconds));
        if let Some(last) = self.frames.last_mut() {
            ensure!(
                frame.start_s >= last.start_s && frame.clock_s >= last.clock_s,
                "line {line}: the time goes back, which makes a negative frame time; restore the \
                 order of the rows"
            );
            last.length_s = frame.start_s - last.start_s;
        }
        self.frames.push(frame);
        Ok(true)
    }

    fn finish(mut self) -> Result<Log> {
        // No frame followed the last to time it, so it is given the mean.
        if let [earlier @ .., last] = &mut self.frames[..] {
            last.length_s = last.start_s / earlier.len().max(1) as f64;
        }
        Ok(Log {
            tool: "walkby",
            frames: self.frames,
            display_times: DisplayTimes::Logged,
            ..Log::default()
        })
    }
}
