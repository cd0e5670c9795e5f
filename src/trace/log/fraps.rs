//! FRAPS's CSV, whose times are cumulative.

use anyhow::{Result, ensure};

use super::{
    Hints, Log, Unit,
    header::Header,
    list::{differences, frames_of},
    rows::{Format, Row},
};

pub struct Fraps {
    column: usize,
    times_ms: Vec<f64>,
}

impl Fraps {
    pub fn recognise(header: &Header) -> Option<Box<dyn Format>> {
        Some(Box::new(Self { column: header.find("timems")?, times_ms: Vec::new() }))
    }
}

impl Format for Fraps {
    fn add(&mut self, row: &mut Row, _: &Hints) -> Result<bool> {
        let Some(time_ms) = row.time(Some(self.column))? else { return Ok(false) };
        ensure!(
            self.times_ms.last().is_none_or(|&last_ms| last_ms <= time_ms),
            "the time goes back to {time_ms}, which makes a negative frame time; restore the order \
             of the rows, or if these are frame times, name the column \"frametime\""
        );
        self.times_ms.push(time_ms);
        Ok(true)
    }

    fn finish(self: Box<Self>, _: &Hints) -> Result<Log> {
        Ok(Log {
            tool: "FRAPS",
            frames: frames_of(&differences(&self.times_ms), Unit::Ms),
            ..Log::default()
        })
    }
}
