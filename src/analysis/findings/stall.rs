//! `stall`: a spike of over 250 ms.

use super::{Finding, Kind, long_frame_words, where_it_went::spread_the_work};
use crate::{
    analysis::measure::{Causes, Class, Measurements, Stepping},
    output::counted,
};

pub const KIND: Kind = "stall";
/// A step that is under this share of its frame's time shows that the game limits `dt`.
const LIMITED_STEP_SHARE: f64 = 0.9;

pub fn find(measured @ Measurements { classified, freezes, .. }: &Measurements) -> Option<Finding> {
    let frames =
        long_frame_words::without_screen_freezes(classified, Class::Stall, &freezes.stalls);
    let own = Finding { kind: KIND, ..describe(measured, &frames).unwrap_or_default() };
    long_frame_words::complete(own, measured, Class::Stall, &freezes.stalls)
}

fn describe(
    measured @ Measurements { classified, .. }: &Measurements,
    frames: &[usize],
) -> Option<Finding> {
    let longest_step_s =
        frames.iter().map(|&index| measured.steps.steps_s[index]).fold(0.0, f64::max);
    let dt_is_limited = 1e3 * longest_step_s
        < LIMITED_STEP_SHARE * classified.lengths_ms[classified.longest_of(frames)?];
    let limit = match measured.stepping {
        _ if dt_is_limited => "The game's limit on dt held, so nothing leapt.",
        Stepping::OwnSteps => "Limit dt to 0.25 s, so that nothing leaps after such a frame.",
        Stepping::Method(_) => "Limit dt to 0.25 s, if you do not yet, so that nothing leaps.",
    };
    let count = counted(frames.len(), "very long frame");
    let seen = format!("The game froze for {count}.");
    let remedy = "Find what froze the game: loading, a save, or a dragged window.".to_owned();
    let causes = Causes::of_long(measured.trace, classified, frames);
    let mut finding = Finding { seen, remedy, ..Finding::default() }.with_causes(
        causes,
        classified,
        "them",
        spread_the_work,
    );
    finding.seen += &format!("\n{}", long_frame_words::worst(measured, frames)?);
    finding.remedy += &format!(" {limit}");
    Some(finding)
}
