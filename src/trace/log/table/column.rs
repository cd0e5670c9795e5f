//! Any table with a column of frame times or of timestamps, FRAPS's and Afterburner's among them.

use anyhow::Result;

use super::{
    header::Header,
    row::{Format, Row},
};
use crate::trace::log::{
    ColumnChoice, Hints, Log, Unit,
    number::is_number,
    times::Times,
    unit::{is_step_name, key_of, time_name},
};

const FRAPS: &str = "FRAPS";
const AFTERBURNER: &str = "MSI Afterburner";
/// Afterburner starts each line with a code.
const AFTERBURNER_HEADER: &str = "02";
const AFTERBURNER_ROW: &[u8] = b"80";

pub struct Column {
    tool: &'static str,
    index: usize,
    name: String,
    times: Times,
    /// The game's own steps, and where they are.
    steps: Option<(usize, Times)>,
    /// The table names a program on each row, which only its own format heeds.
    may_mix_programs: bool,
}

impl Column {
    fn new(index: usize, header: &Header, hints: &Hints) -> Self {
        let name = header.names[index].clone();
        let step = header
            .keys
            .iter()
            .position(|key| is_step_name(key))
            .filter(|&step| step != index && !hints.timestamps);
        let unit = Unit::ending(&name);
        Self {
            tool: "a plain list",
            index,
            times: Times::new(hints, unit),
            steps: step.map(|step| (step, Times::new(hints, unit))),
            may_mix_programs: header.find("swapchainaddress").is_some(),
            name,
        }
    }

    pub fn at(index: usize, header: &Header, hints: &Hints) -> Box<dyn Format> {
        Box::new(Self::new(index, header, hints))
    }

    pub fn recognise(header: &Header, hints: &Hints) -> Option<Box<dyn Format>> {
        if header.has_a_number() {
            return None;
        }
        let ranked = header
            .keys
            .iter()
            .enumerate()
            .filter_map(|(index, key)| Some((time_name(key)?.0, index)));
        if let Some((_, index)) = ranked.min() {
            return Some(Self::at(index, header, hints));
        }
        let mut fraps =
            Self { tool: FRAPS, steps: None, ..Self::new(header.find("timems")?, header, hints) };
        fraps.times.are_timestamps = true;
        Some(Box::new(fraps))
    }

    pub fn of_afterburner(header: &Header, hints: &Hints) -> Option<Box<dyn Format>> {
        // A spreadsheet drops the code's leading zero.
        let has_code =
            header.keys[0].trim_start_matches('0') == AFTERBURNER_HEADER.trim_start_matches('0');
        let frametime = header.find("frametime").filter(|_| has_code)?;
        let index = match &hints.column {
            Some(ColumnChoice::Named(name)) => header.find(&key_of(name))?,
            Some(ColumnChoice::At(index)) => {
                Some(*index).filter(|&index| index < header.names.len())?
            }
            None => frametime,
        };
        Some(Box::new(Self { tool: AFTERBURNER, ..Self::new(index, header, hints) }))
    }
}

impl Format for Column {
    fn add(&mut self, row: &mut Row) -> Result<bool> {
        if self.tool == AFTERBURNER && row.text(Some(0)) != AFTERBURNER_ROW {
            return Ok(true);
        }
        let Some(time) = row.number(Some(self.index))? else { return Ok(false) };
        // A column of that name may hold words.
        self.steps.take_if(|(index, _)| {
            self.times.values.is_empty() && !is_number(row.text(Some(*index)))
        });
        let step = row.number(self.steps.as_ref().map(|(index, _)| *index))?;
        self.times.push(time, None, row.line).map_err(|error| row.in_column(self.index, error))?;
        if let (Some(step), Some((index, steps))) = (step, &mut self.steps) {
            steps.push(step, None, row.line).map_err(|error| row.in_column(*index, error))?;
        }
        Ok(true)
    }

    fn join_another_log(&mut self) {
        self.times.join_another_log();
    }

    fn finish(self: Box<Self>) -> Result<Log> {
        let taken = format!("\"{}\"", self.name);
        let mut log = self.times.into_log(self.tool, &taken, self.steps.map(|(_, steps)| steps))?;
        if self.tool == AFTERBURNER {
            log.mark_sampled("capture with PresentMon or CapFrameX");
        }
        if self.may_mix_programs {
            log.warn("--column takes the rows of every program in it; leave it out to score one");
        }
        Ok(log)
    }
}
