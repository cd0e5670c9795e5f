//! `missed-refresh`: under vsync, some frames stay on the screen for more refreshes than the rest.

use serde_json::json;

use super::{Finding, Kind, long_frames, marks, rate_change::LOWEST_CAP_FPS};
use crate::{
    analysis::measure::{
        Causes, Class, Measurements,
        missed_refreshes::{Misses, refreshes},
    },
    frames::PartRole,
    output::{counted, rounded},
};

pub const KIND: Kind = "missed-refresh";
pub fn find(measured @ Measurements { sorted, .. }: &Measurements) -> Option<Finding> {
    let &Misses { refresh_hz, usual_refreshes, ref frames } = measured.misses.as_ref()?;
    let worst = sorted.longest_of(frames)?;
    let missed = |&index: &usize| refreshes(sorted, index, refresh_hz).round() - usual_refreshes;
    let count = frames.iter().map(missed).sum::<f64>() as usize;
    let share = frames.len() as f64 / sorted.frames.len() as f64;
    let opening = format!(
        "{:.0}% of the frames were too late for the {} Hz monitor, which missed {}.",
        100.0 * share,
        rounded(refresh_hz, 2),
        counted(count, "refresh")
    );
    let mut seen = vec![opening, long_frames::worst(measured, frames)?];
    seen.extend(long_frames::lost_time(measured, Class::Missed));
    let budget_ms = 1e3 * usual_refreshes / refresh_hz;
    let lower_fps = refresh_hz / (usual_refreshes + 1.0);
    // A lower rate would not hide frames that are far too long for it too.
    let remedy = if count > 2 * frames.len() || lower_fps < LOWEST_CAP_FPS {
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
        "worst_ms": sorted.lengths_ms[worst], "worst_at_s": sorted.frames[worst].start_s,
    });
    let cost_ms2 = measured.cost_of(Class::Missed);
    let (seen, marks) = (seen.join("\n"), marks(sorted, frames.iter().copied()));
    let finding =
        Finding { kind: KIND, seen, remedy, figures, marks, cost_ms2, ..Finding::default() };
    let causes = Causes::of_long(measured.trace, sorted, frames);
    let for_work =
        |names: &str| format!("cut the work in {names}, so that every frame makes its refresh");
    let mut finding = finding.with_causes(causes, sorted, "them", for_work);
    // A limiter that skips a refresh makes a frame miss only that one, and makes no work grow.
    let is_work = finding.causes.parts.iter().any(|part| part.role != PartRole::Wait);
    if usual_refreshes == 1.0 && 10 * count <= 11 * frames.len() && !is_work {
        finding.remedy += " If a limiter is set at the refresh rate, remove it first: it skips each \
                           refresh that comes a little early.";
    }
    Some(finding)
}
