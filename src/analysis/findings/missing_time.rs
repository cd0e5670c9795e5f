//! `missing-time`: a clock, a frame counter or an FPS figure in the log shows that more time passed
//! than the log's frame times add up to.

use super::{Fault, Finding, Remedy, Words};
use crate::frames::{Measure, MissingTime, Trace};

pub fn find(trace: &Trace) -> Option<Finding> {
    // An infinite error lists this finding first, since no other figure can be trusted beside it.
    Some(Finding::new(Fault::MissingTime(trace.missing_time?), f64::INFINITY))
}

pub fn words(MissingTime { frames_s, other_s, line, measure }: &MissingTime) -> Words {
    let measure = match measure {
        Measure::Clock => "clock",
        Measure::FrameRate => "frame rate",
        Measure::FrameCounter => "frame counter",
    };
    let seen = format!(
        "The frames add up to {frames_s:.2} s, but by the log's {measure} {other_s:.2} s passed, \
         so they may hide stutter. The largest gap is at line {line}."
    );
    let action = "print the raw time from one frame's start to the next, for every frame, before \
                  any limit or smoothing";
    Words::new(seen, Remedy::to(action))
}
