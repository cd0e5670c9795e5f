//! MangoHud's CSV, whose unit changed between versions and whose rows may be samples.

use anyhow::Result;

use super::{
    Hints, Log, Unit,
    header::Header,
    list::frames_of,
    rows::{Format, Row},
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
    first_and_last_elapsed_ns: Option<(f64, f64)>,
}

impl MangoHud {
    pub fn recognise(header: &Header) -> Option<Box<dyn Format>> {
        let columns = ["frametime", "fps", "elapsed"].map(|key| header.find(key));
        columns[0].and(columns[1])?;
        Some(Box::new(Self { columns, ..Self::default() }))
    }
}

impl Format for MangoHud {
    fn add(&mut self, row: &mut Row, _: &Hints) -> Result<bool> {
        let [frametime, fps, elapsed] = self.columns;
        let fps = row.number(fps)?.unwrap_or(0.0);
        let Some(time) = row.time(frametime)? else { return Ok(false) };
        if time * fps > 0.0 {
            // The product is 1, a thousand or a million.
            self.unit_votes[usize::from(time * fps > 30.0) + usize::from(time * fps > 30_000.0)] +=
                1;
        }
        if let Some(elapsed_ns) = row.number(elapsed)? {
            self.first_and_last_elapsed_ns.get_or_insert((elapsed_ns, elapsed_ns)).1 = elapsed_ns;
        }
        self.times.push(time);
        Ok(true)
    }

    fn finish(self: Box<Self>, hints: &Hints) -> Result<Log> {
        let [s, ms, us] = self.unit_votes;
        let voted = if us > ms.max(s) {
            Unit::Us
        } else if s > ms {
            Unit::S
        } else {
            Unit::Ms
        };
        let frames = frames_of(&self.times, hints.unit.unwrap_or(voted));
        let mut log = Log { tool: "MangoHud", frames, heeds_unit: true, ..Log::default() };
        if let Some((first_ns, last_ns)) = self.first_and_last_elapsed_ns {
            let logged_s: f64 = log.frames[1..].iter().map(|frame| frame.length_s).sum();
            log.is_sampled = (last_ns - first_ns) / 1e9 > SAMPLED_RATIO * logged_s;
        }
        if log.is_sampled {
            log.warn("its rows are samples, not frames, so stutter cannot be scored from them; capture with log_interval=0");
        }
        Ok(log)
    }
}
