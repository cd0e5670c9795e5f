//! `stall`: a spike of over 250 ms.

use super::{Finding, Kind, long_frames, where_it_went::spread_the_work};
use crate::{
    analysis::measure::{Causes, Class, Measurements, Stepping},
    output::counted,
};

pub const KIND: Kind = "stall";

pub fn find(
    measured @ Measurements { sorted, long_freezes, .. }: &Measurements,
) -> Option<Finding> {
    let frames = long_frames::the_games_own(sorted, Class::Stall, long_freezes);
    let own = Finding { kind: KIND, ..describe(measured, &frames).unwrap_or_default() };
    long_frames::complete(own, measured, Class::Stall, long_freezes)
}

fn describe(
    measured @ Measurements { sorted, .. }: &Measurements,
    frames: &[usize],
) -> Option<Finding> {
    let longest_step_s =
        frames.iter().map(|&index| measured.steps.steps_s[index]).fold(0.0, f64::max);
    let dt_is_limited =
        1e3 * longest_step_s < 0.9 * sorted.lengths_ms[sorted.longest_of(frames)?];
    let limit = match measured.stepping {
        _ if dt_is_limited => "The game's limit on dt held, so nothing leapt.",
        Stepping::OwnSteps => "Limit dt to 0.25 s, so that nothing leaps after such a frame.",
        Stepping::Method(_) => "Limit dt to 0.25 s, if you do not yet, so that nothing leaps.",
    };
    let count = counted(frames.len(), "very long frame");
    let seen = format!("The game froze for {count}.");
    let remedy = "Find what froze the game: loading, a save, or a dragged window.".to_owned();
    let causes = Causes::of_long(measured.trace, sorted, frames);
    let mut finding = Finding { seen, remedy, ..Finding::default() }.with_causes(
        causes,
        sorted,
        "them",
        spread_the_work,
    );
    finding.seen += &format!("\n{}", long_frames::worst(measured, frames)?);
    finding.remedy += &format!(" {limit}");
    Some(finding)
}
