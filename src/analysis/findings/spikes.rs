//! `spikes`: some frames are far longer than those around them.

use serde_json::json;

use super::{Finding, Kind, long_frames, marks};
use crate::{
    analysis::measure::{
        Class, Measurements, SortedFrames,
        period::{Period, period_of},
    },
    output::counted,
};

pub const KIND: Kind = "spikes";
pub fn find(
    measured @ Measurements { sorted, short_freezes, .. }: &Measurements,
) -> Option<Finding> {
    let all: Vec<_> = sorted.indices_of(Class::Spike).collect();
    let (worst, period) = (sorted.longest_of(&all)?, period_of(sorted, &all));
    let own = long_frames::the_games_own(sorted, Class::Spike, short_freezes);
    let (seen, remedy) = long_frames::joined([
        describe(measured, &own),
        long_frames::frozen_screen(sorted, short_freezes),
    ]);
    let figures = json!({
        "count": all.len(), "period_s": period.map(|period| period.seconds),
        "usual_ms": sorted.usual_ms(),
        "worst_ms": sorted.lengths_ms[worst], "worst_at_s": sorted.frames[worst].start_s,
    });
    let (marks, cost_ms2) = (marks(sorted, all), measured.cost_of(Class::Spike));
    Some(Finding { kind: KIND, seen, remedy, figures, marks, cost_ms2, ..Finding::default() })
}

fn describe(
    measured @ Measurements { sorted, .. }: &Measurements,
    frames: &[usize],
) -> Option<(String, String)> {
    let (worst, period) = (long_frames::worst(sorted, frames)?, period_of(sorted, frames));
    let how_often = match period {
        Some(Period { seconds, among_strays: None }) => format!(", every {seconds:.2} s"),
        Some(Period { seconds, among_strays: Some(count) }) => {
            format!(". {count} of them come every {seconds:.2} s")
        }
        None => String::new(),
    };
    let count = counted(frames.len(), "frame");
    let mut seen = vec![
        format!("{count} took far longer than the usual {:.1} ms{how_often}.", sorted.usual_ms()),
        worst,
    ];
    seen.extend(long_frames::lost_time(measured, Class::Spike));
    let work = match period {
        Some(_) => "Find the work that comes so regularly: a timer, garbage collection, a save.",
        None => "Find the work in those frames: loading, compiling shaders, garbage collection.",
    };
    let aside = match may_be_waits(sorted, frames) {
        true => "The delay may also be in vsync, the frame limiter or the driver's queue.",
        false => "Smoothing cannot hide it.",
    };
    Some((seen.join("\n"), format!("{work} {aside}")))
}

/// Whether most are two frames long, or are followed by very short frames.
fn may_be_waits(sorted: &SortedFrames, frames: &[usize]) -> bool {
    let looks_like_a_wait = |&&index: &&usize| {
        let is_doubled = (sorted.lengths_ms[index] / sorted.usual_ms() - 2.0).abs() < 0.1;
        is_doubled || sorted.classes().get(index + 1) == Some(&Class::CatchingUp)
    };
    2 * frames.iter().filter(looks_like_a_wait).count() >= frames.len()
}
