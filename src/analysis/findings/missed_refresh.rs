//! `missed-refresh`: under vsync, some frames stay on the screen for more refreshes than the rest.

use serde_json::json;

use super::{Finding, Kind, long_frame_words, marks, rate_change::MIN_CAP_FPS};
use crate::{
    analysis::measure::{
        Causes, Class, Measurements,
        missed_refreshes::{Misses, refreshes},
    },
    frames::{PartRole, statistics::share_of},
    output::{counted, rounded},
};

pub const KIND: Kind = "missed-refresh";
/// A limiter may be the cause if the late frames miss at most this many refreshes each, on average.
const MAX_LIMITER_MISSES: f64 = 1.1;
/// A lower frame rate is advised only if the late frames miss at most this many refreshes each.
const MAX_MISSES_FOR_A_LOWER_RATE: f64 = 2.0;
pub fn find(measured @ Measurements { classified, .. }: &Measurements) -> Option<Finding> {
    let &Misses { refresh_hz, usual_refreshes, ref frames } = measured.misses.as_ref()?;
    let worst = classified.longest_of(frames)?;
    let missed =
        |&index: &usize| refreshes(classified, index, refresh_hz).round() - usual_refreshes;
    let count = frames.iter().map(missed).sum::<f64>() as usize;
    let share = share_of(frames.len(), classified.frames.len());
    let opening = format!(
        "{:.0}% of the frames were too late for the {} Hz monitor, which missed {}.",
        100.0 * share,
        rounded(refresh_hz, 2),
        counted(count, "refresh")
    );
    let mut seen = vec![opening, long_frame_words::worst(measured, frames)?];
    seen.extend(long_frame_words::lost_time(measured, Class::Missed));
    let misses_per_frame = share_of(count, frames.len());
    let budget_ms = 1e3 * usual_refreshes / refresh_hz;
    let lower_fps = refresh_hz / (usual_refreshes + 1.0);
    // A lower rate is no cure if the late frames would miss that rate too.
    let remedy = if misses_per_frame > MAX_MISSES_FOR_A_LOWER_RATE || lower_fps < MIN_CAP_FPS {
        format!("Find the work in those frames, and cut it to under {budget_ms:.1} ms.")
    } else {
        format!(
            "Cut the work in each frame to under {budget_ms:.1} ms, or hold the game at an even {} \
             FPS.",
            rounded(lower_fps, 1)
        )
    };
    let figures = json!({
        "count": count, "share": share, "refresh_hz": refresh_hz,
        "usual_refreshes": usual_refreshes as usize, "frames": frames.len(),
        "worst_ms": classified.lengths_ms[worst], "worst_at_s": classified.frames[worst].start_s,
    });
    let squared_error_ms2 = measured.squared_error_of(Class::Missed);
    let (seen, marks) = (seen.join("\n"), marks(classified, frames.iter().copied()));
    let finding = Finding {
        kind: KIND,
        seen,
        remedy,
        figures,
        marks,
        squared_error_ms2,
        ..Finding::default()
    };
    let causes = Causes::of_long(measured.trace, classified, frames);
    let for_work =
        |names: &str| format!("cut the work in {names}, so that every frame makes its refresh");
    let mut finding = finding.with_causes(causes, classified, "them", for_work);
    // A frame limiter can make a frame miss one refresh, but not several, and no timed work grows
    // when it does.
    let is_work = finding.causes.parts.iter().any(|part| part.role != PartRole::Wait);
    if usual_refreshes == 1.0 && misses_per_frame <= MAX_LIMITER_MISSES && !is_work {
        finding.remedy += " If a limiter is set at the refresh rate, remove it first: it skips each \
                           refresh that comes a little early.";
    }
    Some(finding)
}
