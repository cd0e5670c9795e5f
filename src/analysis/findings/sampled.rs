//! `sampled`: the log's rows were taken now and then, and are not every frame.

use serde_json::json;

use super::{Finding, Kind};
use crate::output::counted;

pub const KIND: Kind = "sampled";

pub fn of(rows: usize) -> Finding {
    let seen = format!(
        "Its {} are samples, which cover only a part of the time that passed, so they cannot show \
         stutter.",
        counted(rows, "row")
    );
    let remedy = "Log every frame, with the raw time from its start to the next one's. MangoHud \
                  needs log_interval=0.";
    let figures = json!({"rows": rows});
    Finding { kind: KIND, seen, remedy: remedy.into(), figures, ..Finding::default() }
}
