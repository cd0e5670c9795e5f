//! `sampled`: the log's rows were taken now and then, and are not every frame.

use super::{Fault, Finding, Remedy, Words};
use crate::{frames::Trace, output::counted};

#[derive(Clone, Debug, serde::Serialize)]
pub struct Sampled {
    rows: usize,
}

pub fn find(trace: &Trace) -> Option<Finding> {
    let fault = Fault::Sampled(Sampled { rows: trace.frames.len() });
    trace.is_sampled.then(|| Finding::new(fault, 0.0))
}

impl Sampled {
    pub fn words(&self) -> Words {
        let seen = format!(
            "Its {} are samples, which cover only a part of the time that passed, so they cannot \
             show stutter.",
            counted(self.rows, "row")
        );
        let action = "log every frame, with the raw time from its start to the next one's";
        Words::new(seen, Remedy::to(action).and(["MangoHud needs log_interval=0."]))
    }
}
