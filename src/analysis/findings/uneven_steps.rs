//! `uneven-steps`: the game's steps add error to its frames' own, and are not whole ticks.

use serde_json::json;

use super::{Finding, Kind, wrong_speed::remedy_or_relog};
use crate::{
    analysis::measure::{Measurements, StepFault, Steps, is_clearly_less},
    output::counted,
};

pub const KIND: Kind = "uneven-steps";

pub fn find(measured: &Measurements) -> Option<Finding> {
    let steps @ Steps { now, plain, .. } =
        (measured.blame().steps == Some(StepFault::Uneven)).then_some(&measured.steps)?;
    let (error_ms, error_without_ms, backward) = (now.error_ms, plain.error_ms, steps.backward());
    let at_s = measured.trace.frames[now.worst_frame].start_s;
    let mut seen = format!("The worst step is {:.1} ms off, at {at_s:.1} s.", now.worst_ms);
    if is_clearly_less(error_without_ms, error_ms) {
        seen = format!(
            "The steps are more uneven than the frames: their error is {error_ms:.2} ms, where \
             plain dt would give {error_without_ms:.2} ms. {seen}"
        );
    }
    if backward > 0 {
        seen += &format!(" {} went backward.", counted(backward, "step"));
    }
    let remedy = remedy_or_relog(
        measured,
        "Look at the game's own update and interpolation. It may also round the position, or step \
         by a noisier clock than the one it logs.",
    );
    let figures =
        json!({"error_ms": error_ms, "error_without_ms": error_without_ms, "backward": backward});

    Some(Finding {
        kind: KIND,
        seen,
        remedy,
        figures,
        squared_error_ms2: steps.added_squared_error_ms2(),
        is_unevenness: true,
        ..Finding::default()
    })
}
