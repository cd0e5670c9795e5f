//! MangoHud's CSV, whose unit changed between versions and whose rows may be samples.

use anyhow::Result;

use super::{
    header::Header,
    row::{Format, Row},
};
use crate::trace::{
    frames_of,
    log::{Hints, Log, Unit},
};

/// Rows that cover this much more time than their frames add up to have skipped frames.
const SAMPLED_RATIO: f64 = 1.25;

#[derive(Default)]
pub struct MangoHud {
    /// `frametime`, `fps` and `elapsed`.
    columns: [Option<usize>; 3],
    times: Vec<f64>,
    /// How many rows' `fps` says that `frametime` is in seconds, milliseconds and microseconds.
    unit_votes: [usize; 3],
    given_unit: Option<Unit>,
    last_elapsed_ns: Option<f64>,
    /// From each row to the next: by `elapsed`, and by `frametime`.
    covered_ns: f64,
    logged: f64,
}

impl MangoHud {
    pub fn recognise(header: &Header, hints: &Hints) -> Option<Box<dyn Format>> {
        let columns = ["frametime", "fps", "elapsed"].map(|key| header.find(key));
        columns[0].and(columns[1]).filter(|_| !hints.timestamps && !header.has_a_number())?;
        Some(Box::new(Self { columns, given_unit: hints.unit, ..Self::default() }))
    }
}

impl Format for MangoHud {
    fn add(&mut self, row: &mut Row) -> Result<bool> {
        let [frametime, fps, elapsed] = self.columns;
        let fps = row.number(fps)?.unwrap_or(0.0);
        let Some(time) = row.time(frametime)? else { return Ok(false) };
        if time * fps > 0.0 {
            // The product is 1, a thousand or a million.
            self.unit_votes[usize::from(time * fps > 30.0) + usize::from(time * fps > 30_000.0)] +=
                1;
        }
        let elapsed_ns = row.number(elapsed)?;
        if let Some((elapsed_ns, last_ns)) = elapsed_ns.zip(self.last_elapsed_ns) {
            self.covered_ns += (elapsed_ns - last_ns).max(0.0);
            self.logged += time;
        }
        self.last_elapsed_ns = elapsed_ns;
        self.times.push(time);
        Ok(true)
    }

    fn join_another_log(&mut self) {
        self.last_elapsed_ns = None;
    }

    fn finish(self: Box<Self>) -> Result<Log> {
        let [s, ms, us] = self.unit_votes;
        let voted = if us > ms.max(s) {
            Unit::Us
        } else if s > ms {
            Unit::S
        } else {
            Unit::Ms
        };
        let unit = self.given_unit.unwrap_or(voted);
        let frames = frames_of(self.times.iter().map(|time| time * unit.seconds()));
        let read_as = Some(format!("\"frametime\", as {}", unit.long_name()));
        let mut log = Log { tool: "MangoHud", frames, read_as, ..Log::default() };
        if self.covered_ns / 1e9 > SAMPLED_RATIO * self.logged * unit.seconds() {
            log.mark_sampled("capture with log_interval=0");
        }
        Ok(log)
    }
}
