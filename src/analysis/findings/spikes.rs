//! `spikes`: some frames are far longer than those around them.

use serde_json::json;

use super::{Finding, Kind, long_frames, where_it_went::spread_the_work};
use crate::{
    analysis::measure::{
        Causes, Class, Measurements, SortedFrames,
        period::{Period, period_of},
    },
    output::counted,
};

pub const KIND: Kind = "spikes";
pub fn find(
    measured @ Measurements { sorted, short_freezes, .. }: &Measurements,
) -> Option<Finding> {
    let frames = long_frames::the_games_own(sorted, Class::Spike, short_freezes);
    let period = period_of(sorted, &Vec::from_iter(sorted.indices_of(Class::Spike)));
    let figures = json!({"period_s": period.map(|it| it.seconds), "usual_ms": sorted.usual_ms()});
    let own = Finding { kind: KIND, figures, ..describe(measured, &frames).unwrap_or_default() };
    long_frames::complete(own, measured, Class::Spike, short_freezes)
}

fn describe(
    measured @ Measurements { trace, sorted, .. }: &Measurements,
    frames: &[usize],
) -> Option<Finding> {
    let worst = long_frames::worst(measured, frames)?;
    let causes = Causes::of_long(trace, sorted, frames);
    // Several causes each have a period of their own.
    let period = period_of(sorted, frames).filter(|_| causes.parts.len() < 2);
    let how_often = match period {
        Some(Period { seconds, among_strays: None }) => format!(", every {seconds:.2} s"),
        Some(Period { seconds, among_strays: Some(count) }) => {
            format!(". {count} of them come every {seconds:.2} s")
        }
        None => String::new(),
    };
    // Where the rate changes, no one frame time is the usual one.
    let usual = match measured.rate_change {
        Some(_) => "the frames nearby".to_owned(),
        None => format!("the usual {:.1} ms", sorted.usual_ms()),
    };
    let seen =
        format!("{} took far longer than {usual}{how_often}.", counted(frames.len(), "frame"));
    let mut remedy = match period {
        Some(_) => "Find the work that comes so regularly: a timer, garbage collection, a save.",
        None => "Find the work in those frames: loading, compiling shaders, garbage collection.",
    }
    .to_owned();
    if may_be_waits(sorted, frames) {
        remedy += " The delay may also be in vsync, the frame limiter or the driver's queue.";
    }
    if causes.timed.is_empty() && !trace.is_simulated() {
        remedy += " To have walkby name it, print the time of each part beside dt, as in \
                   update=2.9 draw=4.1.";
    }
    let mut finding = Finding { seen, remedy, ..Finding::default() }.with_causes(
        causes,
        sorted,
        "them",
        spread_the_work,
    );
    for sentence in [Some(worst), long_frames::lost_time(measured, Class::Spike)].iter().flatten() {
        finding.seen += &format!("\n{sentence}");
    }
    Some(finding)
}

/// Whether most are two frames long, or are followed by very short frames.
fn may_be_waits(sorted: &SortedFrames, frames: &[usize]) -> bool {
    let looks_like_a_wait = |&&index: &&usize| {
        let is_doubled = (sorted.lengths_ms[index] / sorted.usual_ms() - 2.0).abs() < 0.1;
        is_doubled || sorted.classes().get(index + 1) == Some(&Class::CatchingUp)
    };
    2 * frames.iter().filter(looks_like_a_wait).count() >= frames.len()
}
