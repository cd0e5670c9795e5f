//! `spikes`: some frames are far longer than those around them.

use serde_json::json;

use super::{Finding, Kind, long_frame_words, where_it_went::spread_the_work};
use crate::{
    analysis::measure::{
        Causes, Class, ClassifiedFrames, Measurements,
        period::{Period, period_of},
    },
    frames::statistics::share_of,
    output::counted,
};

pub const KIND: Kind = "spikes";
pub fn find(measured @ Measurements { classified, freezes, .. }: &Measurements) -> Option<Finding> {
    let frames =
        long_frame_words::without_screen_freezes(classified, Class::Spike, &freezes.spikes);
    let period = period_of(classified, &Vec::from_iter(classified.indices_of(Class::Spike)));
    let figures =
        json!({"period_s": period.map(|it| it.seconds), "usual_ms": classified.usual_ms()});
    let own = Finding { kind: KIND, figures, ..describe(measured, &frames).unwrap_or_default() };
    long_frame_words::complete(own, measured, Class::Spike, &freezes.spikes)
}

fn describe(
    measured @ Measurements { trace, classified, .. }: &Measurements,
    frames: &[usize],
) -> Option<Finding> {
    let worst = long_frame_words::worst(measured, frames)?;
    let causes = Causes::of_long(trace, classified, frames);
    // Several causes each have a period of their own.
    let period = period_of(classified, frames).filter(|_| causes.parts.len() < 2);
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
        None => format!("the usual {:.1} ms", classified.usual_ms()),
    };
    let seen =
        format!("{} took far longer than {usual}{how_often}.", counted(frames.len(), "frame"));
    let mut remedy = match period {
        Some(_) => "Find the work that comes so regularly: a timer, garbage collection, a save.",
        None => "Find the work in those frames: loading, compiling shaders, garbage collection.",
    }
    .to_owned();
    if may_be_waits(classified, frames) {
        remedy += " The delay may also be in vsync, the frame limiter or the driver's queue.";
    }
    if causes.timed.is_empty() && !trace.is_simulated() {
        remedy += " To have walkby name it, print the time of each part beside dt, as in \
                   update=2.9 draw=4.1.";
    }
    let mut finding = Finding { seen, remedy, ..Finding::default() }.with_causes(
        causes,
        classified,
        "them",
        spread_the_work,
    );
    for sentence in
        [Some(worst), long_frame_words::lost_time(measured, Class::Spike)].iter().flatten()
    {
        finding.seen += &format!("\n{sentence}");
    }
    Some(finding)
}

/// Whether at least half of the spikes look like waits: they last two usual frames, or very short
/// frames follow them.
fn may_be_waits(classified: &ClassifiedFrames, frames: &[usize]) -> bool {
    let looks_like_a_wait = |&&index: &&usize| {
        let is_doubled = (classified.lengths_ms[index] / classified.usual_ms() - 2.0).abs() < 0.1;
        is_doubled || classified.classes().get(index + 1) == Some(&Class::CatchingUp)
    };
    share_of(frames.iter().filter(looks_like_a_wait).count(), frames.len()) >= 0.5
}
