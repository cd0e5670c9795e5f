//! `bad-clock`: the game logged a frame time that cannot be, so it measures time wrongly.

use super::{Fault, Finding, Remedy, Words};
use crate::{
    frames::{ImpossibleTime, Trace},
    output::{counted, rounded},
};

#[derive(Clone, Debug, serde::Serialize)]
pub struct BadClock {
    count: usize,
    #[serde(flatten)]
    first: ImpossibleTime,
}

pub fn find(Trace { impossible_times, .. }: &Trace) -> Option<Finding> {
    let fault = BadClock { count: impossible_times.len(), first: *impossible_times.first()? };
    Some(Finding::new(Fault::BadClock(fault), 0.0))
}

impl BadClock {
    pub fn words(&self) -> Words {
        let ImpossibleTime { line, ms } = self.first;
        let cause = match ms < 0.0 {
            true => "so the game's clock went back, or only a part of it was read",
            false => "which is how a small negative time reads in an unsigned integer",
        };
        let seen = format!(
            "The log has {} that cannot be. Line {line} gives {} ms, {cause}.",
            counted(self.count, "frame time"),
            rounded(ms, 3)
        );
        let action = "read the whole of a monotonic clock, such as CLOCK_MONOTONIC or \
                      QueryPerformanceCounter, and keep the difference in a signed 64-bit number";
        Words::new(seen, Remedy::to(action).and(["Then log the game again."]))
    }
}
