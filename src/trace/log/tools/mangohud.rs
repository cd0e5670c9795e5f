//! MangoHud's CSV, whose unit changed between versions and whose rows may be samples.

use crate::trace::{
    Frame,
    log::{Unit, series::Series, table::Header},
};

pub const NAME: &str = "MangoHud";
/// The name of its column of nanoseconds since the capture began.
pub const CLOCK: &str = "elapsed";
/// Rows that cover this much more time than their frames add up to have skipped frames.
const SAMPLED_RATIO: f64 = 1.25;

pub fn is_its_header(header: &Header) -> bool {
    header.find("frametime").and(header.find("fps")).is_some()
}

/// The frame time is in whichever unit agrees with the frame rate.
pub fn state_units(all: &mut [Series]) {
    let fps = all.iter().find(|series| series.label.name == "fps").map_or(0.0, Series::typical);
    if let Some(times) = all.iter_mut().find(|series| series.label.name == "frametime") {
        let agreeing = Unit::nearest(times.typical(), 1.0 / fps);
        times.label.unit = Some(if fps > 0.0 { agreeing } else { Unit::Ms });
    }
}

pub fn skips_frames(all: &[Series], frames: &[Frame]) -> bool {
    let Some(clock) = all.iter().find(|series| series.label.name == CLOCK) else { return false };
    let (mut covered_s, mut logged_s) = (0.0, 0.0);
    for (pair, frame) in clock.values.windows(2).zip(frames.iter().skip(1)) {
        if !pair[1].starts_a_log {
            covered_s += (pair[1].number - pair[0].number).max(0.0) / 1e9;
            logged_s += frame.length_s;
        }
    }
    covered_s > SAMPLED_RATIO * logged_s
}
