//! `missed-refresh`: under vsync, some frames stay on the screen for more refreshes than the rest.

use serde_json::json;

use super::{Finding, Kind, long_frames::loss_in, rate_change::LOWEST_CAP_FPS};
use crate::{
    analysis::measure::{
        Class, Measurements, Tally,
        missed_refreshes::{Misses, refreshes},
    },
    output::{counted, rounded},
};

pub const KIND: Kind = "missed-refresh";
pub fn find(measured @ Measurements { sorted, .. }: &Measurements) -> Option<Finding> {
    let &Misses { refresh_hz, usual_refreshes, ref frames } = measured.misses.as_ref()?;
    let Tally { worst_ms, worst_at_s, .. } = Tally::of(sorted, Class::Missed)?;
    let missed = |&index: &usize| refreshes(sorted, index, refresh_hz).round() - usual_refreshes;
    let count = frames.iter().map(missed).sum::<f64>() as usize;
    let share = frames.len() as f64 / sorted.frames.len() as f64;
    let mut seen = format!(
        "{:.0}% of the frames were too late for the {} Hz monitor, which missed {}. The worst took \
         {worst_ms:.0} ms, at {worst_at_s:.1} s.",
        100.0 * share,
        rounded(refresh_hz, 2),
        counted(count, "refresh"),
    );
    seen.extend(loss_in(measured, Class::Missed).filter(|_| measured.wrong_speed.is_none()));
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
        "worst_ms": worst_ms, "worst_at_s": worst_at_s,
    });
    let cost_ms2 = measured.cost_of(Class::Missed);
    Some(Finding { kind: KIND, seen, remedy, figures, cost_ms2, ..Finding::default() })
}
