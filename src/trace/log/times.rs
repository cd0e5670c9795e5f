//! One column of a list or a table, on its way to being frames: its unit, and whether it is a clock.

use anyhow::{Result, bail, ensure};

use super::{
    Hints, Log, Unit,
    number::{LONGEST_TIME, check_time},
};
use crate::trace::frames_of;

/// Unless a unit is given, a typical time must be plausible in milliseconds: 1 to 3,333 FPS.
const PLAUSIBLE_MS: std::ops::RangeInclusive<f64> = 0.3..=1000.0;
/// So many frame times in a row never rise by chance.
const SURELY_TIMESTAMPS: usize = 60;
const PERHAPS_TIMESTAMPS: usize = 10;
/// Nanoseconds since 1970 fit.
const LATEST_TIMESTAMP: f64 = 1e19;

#[derive(Default)]
pub struct Times {
    pub values: Vec<f64>,
    /// By the column's name, or after its first number.
    pub stated_unit: Option<Unit>,
    pub are_timestamps: bool,
    given_unit: Option<Unit>,
    first_fall_line: Option<u64>,
    /// Where a second log was joined on, whose clock may start again.
    join: Option<usize>,
}

impl Times {
    pub fn new(hints: &Hints, stated_unit: Option<Unit>) -> Self {
        Self {
            stated_unit,
            are_timestamps: hints.timestamps,
            given_unit: hints.unit,
            ..Self::default()
        }
    }

    pub fn unit(&self) -> Option<Unit> {
        self.given_unit.or(self.stated_unit)
    }

    /// `unit` is one that was written after the number. Rust's `{:?}` changes it from line to line.
    pub fn push(&mut self, value: f64, unit: Option<Unit>, line: u64) -> Result<()> {
        if self.values.is_empty() {
            self.stated_unit = unit.or(self.stated_unit);
        }
        let lists_unit = self.stated_unit.or(self.given_unit).unwrap_or(Unit::Ms);
        let value = unit
            .filter(|&unit| unit != lists_unit)
            .map_or(value, |unit| value * unit.seconds() / lists_unit.seconds());
        let may_be_huge = self.are_timestamps || self.unit() == Some(Unit::Ns);
        check_time(value, if may_be_huge { LATEST_TIMESTAMP } else { LONGEST_TIME })?;
        if self.values.last().is_some_and(|&last| value < last)
            && self.join != Some(self.values.len())
        {
            self.first_fall_line.get_or_insert(line);
        }
        self.values.push(value);
        Ok(())
    }

    pub fn join_another_log(&mut self) {
        self.join = Some(self.values.len());
    }

    /// A coarse clock may read the same twice, so only most of them need rise.
    pub fn only_rise(&self) -> bool {
        let rises = self.values.windows(2).filter(|pair| pair[1] > pair[0]);
        self.first_fall_line.is_none()
            && self.values.len() > 2
            && 2 * rises.count() >= self.values.len()
    }

    pub fn is_counter(&self) -> bool {
        self.values.len() > 1
            && self.values.windows(2).all(|pair| pair[1] - pair[0] == 1.0 && pair[0].fract() == 0.0)
    }

    /// `taken` says which numbers these are. `steps` are the game's own, in the same unit.
    pub fn into_log(mut self, tool: &'static str, taken: &str, steps: Option<Self>) -> Result<Log> {
        let mut log = Log { tool, ..Log::default() };
        if self.are_timestamps {
            if let Some(line) = self.first_fall_line {
                bail!(
                    "line {line}: the time goes back, which makes a negative frame time; restore the order of the \
                     rows, or if these are frame times, name the column \"frametime\" and leave out --timestamps"
                );
            }
            self.values = self
                .values
                .windows(2)
                .map(|pair| pair[1] - pair[0])
                .filter(|&time| time >= 0.0)
                .collect();
        } else if self.only_rise() && self.values.len() >= PERHAPS_TIMESTAMPS {
            let doubt = "its values only ever rise; if they are timestamps, add --timestamps";
            let is_refused = self.values.len() >= SURELY_TIMESTAMPS && self.unit().is_none();
            ensure!(!is_refused, "{doubt}, and if they are frame times, give their --unit");
            log.warn(doubt);
        }
        let unit = self.unit().map_or_else(|| self.milliseconds_if_plausible(), Ok)?;
        if self.are_timestamps {
            self.values
                .iter()
                .try_for_each(|time| check_time(time * unit.seconds(), LONGEST_TIME).map(drop))?;
        }
        log.frames = frames_of(self.values.iter().map(|time| time * unit.seconds()));
        let what = if self.are_timestamps { "timestamps in " } else { "" };
        log.read_as = Some(format!("{taken}, as {what}{}", unit.long_name()));

        // A column of that name may only count the steps.
        if let Some(steps) = steps.filter(|steps| !steps.only_rise()) {
            let ratio = steps.values.iter().sum::<f64>() / self.values.iter().sum::<f64>();
            if steps.values.len() == self.values.len() && (0.01..100.0).contains(&ratio) {
                log.own_steps_s =
                    Some(steps.values.iter().map(|step| step * unit.seconds()).collect());
            } else {
                log.warn("left out its steps; log one beside every frame time, in the same unit");
            }
        }
        Ok(log)
    }

    fn milliseconds_if_plausible(&self) -> Result<Unit> {
        if self.values.iter().all(|time| PLAUSIBLE_MS.contains(time)) {
            return Ok(Unit::Ms);
        }
        let mut positive: Vec<_> = self.values.iter().copied().filter(|&time| time > 0.0).collect();
        let Some(last) = positive.len().checked_sub(1) else { return Ok(Unit::Ms) };
        let typical = *positive.select_nth_unstable_by(last / 2, f64::total_cmp).1;
        let (looks, flag) = match typical {
            ..1.0 => (Unit::S, "s"),
            ..1e6 => (Unit::Us, "us"),
            _ => (Unit::Ns, "ns"),
        };
        ensure!(
            PLAUSIBLE_MS.contains(&typical),
            "a typical time in it is {}, which looks like {}; add --unit {flag}, or --unit ms if they are milliseconds",
            typical as f32,
            looks.long_name()
        );
        Ok(Unit::Ms)
    }
}
