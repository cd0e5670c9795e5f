//! `missed-refresh`: under vsync, some frames stay on the screen for more refreshes than the rest.

use super::{
    Fault, Finding, Remedy, Words,
    long_frames::{Worst, lost_time},
    marks,
    rate_change::MIN_CAP_FPS,
    where_it_went,
};
use crate::{
    analysis::measure::{Causes, Class, Measurements, missed_refreshes::Misses},
    frames::{PartRole, statistics::share_of},
    output::{counted, rounded},
};

/// A frame limiter makes a frame miss one refresh, and not several. So it is suspected only if the
/// late frames miss at most this many each, on average.
const MAX_LIMITER_MISSES: f64 = 1.1;
/// A lower frame rate is advised only if the late frames miss at most this many refreshes each, on
/// average. Later frames would miss the lower rate too.
const MAX_MISSES_FOR_A_LOWER_RATE: f64 = 2.0;

#[derive(Clone, Debug, serde::Serialize)]
pub struct MissedRefresh {
    count: usize,
    share: f64,
    refresh_hz: f64,
    #[serde(rename = "usual_refreshes")]
    on_time_refreshes: usize,
    frames: usize,
    worst_ms: f64,
    worst_at_s: f64,
    #[serde(skip)]
    worst: Worst,
    #[serde(skip)]
    lost_s: Option<f64>,
}

pub fn find(measured @ Measurements { classified, .. }: &Measurements) -> Option<Finding> {
    let misses @ Misses { frames, .. } = measured.misses.as_ref()?;
    let worst = Worst::of(frames, measured)?;
    let fault = Fault::MissedRefresh(MissedRefresh {
        count: misses.missed_refreshes(classified),
        share: share_of(frames.len(), classified.frames.len()),
        refresh_hz: misses.refresh_hz,
        on_time_refreshes: misses.on_time_refreshes as usize,
        frames: frames.len(),
        worst_ms: worst.frame.ms,
        worst_at_s: worst.frame.at_s,
        worst,
        lost_s: measured.seconds_dropped_from(Class::Missed),
    });
    Some(Finding {
        marks: marks(classified, frames.iter().copied()),
        causes: Causes::of_long(measured.trace, classified, frames),
        ..Finding::new(fault, measured.squared_error_of(Class::Missed))
    })
}

impl MissedRefresh {
    pub fn words(&self, causes: &Causes) -> Words {
        let seen = format!(
            "{:.0}% of the frames were too late for the {} Hz monitor, which missed {}.",
            100.0 * self.share,
            rounded(self.refresh_hz, 2),
            counted(self.count, "refresh")
        );
        let misses_per_frame = share_of(self.count, self.frames);
        let budget_ms = 1e3 * self.on_time_refreshes as f64 / self.refresh_hz;
        let lower_fps = self.refresh_hz / (self.on_time_refreshes + 1) as f64;
        let action = if misses_per_frame > MAX_MISSES_FOR_A_LOWER_RATE || lower_fps < MIN_CAP_FPS {
            format!("find the work in those frames, and cut it to under {budget_ms:.1} ms")
        } else {
            let fps = rounded(lower_fps, 1);
            format!(
                "cut the work in each frame to under {budget_ms:.1} ms, or hold the game at an \
                 even {fps} FPS"
            )
        };
        let for_work =
            |names: &str| format!("cut the work in {names}, so that every frame makes its refresh");
        let may_be_a_limiter = self.on_time_refreshes == 1
            && misses_per_frame <= MAX_LIMITER_MISSES
            && causes.parts.iter().all(|part| part.role == PartRole::Wait);
        let limiter = "If a limiter is set at the refresh rate, remove it first: it skips each \
                       refresh that comes a little early.";
        let remedy = where_it_went::remedy(causes, for_work).unwrap_or(Remedy::to(action));
        Words::new(seen, remedy.and(may_be_a_limiter.then_some(limiter)))
            .and_seen([self.worst.sentence()])
            .and_seen(self.lost_s.map(lost_time))
            .and_seen(where_it_went::sentences(causes, "them"))
    }
}
