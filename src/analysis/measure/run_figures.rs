//! The figures of one run by which two builds are compared. The main ones count every frame, since
//! a slower build's spikes may no longer stand out from its other frames.

use std::collections::BTreeMap;

use super::{Class, Measurements, StepErrors, StepFault};
use crate::frames::{
    Frame, PartRole, SPIKE_MARGIN_MS, seconds_in,
    statistics::{mean, median},
};

/// A game that outruns its monitor drops frames harmlessly, for up to one refresh at a time. This
/// is longer than one refresh of any common monitor, and shorter than two at 60 Hz.
const MAX_HARMLESS_GAP_S: f64 = 0.025;

#[derive(Clone, Debug, Default)]
pub struct RunFigures {
    pub frames: usize,
    pub seconds: f64,
    pub paused_s: f64,
    /// The time that the other figures leave out: start-up, pauses, and frames that were never
    /// shown.
    pub set_aside_s: f64,
    pub median_ms: f64,
    /// The game's animation error, and the mean error that plain `speed * dt` has on the same
    /// frames.
    pub errors: StepErrors,
    pub plain_error_ms: f64,
    /// The frames that took at least 4 ms over the median. A comparison may use a wider margin.
    overruns: Vec<Overrun>,
    /// How far game time per real second is from 1. It is 0.5 for a game at half speed.
    pub speed_error: f64,
    /// For a game that logs the `dt` that it moves by: the most game time that one frame moved
    /// beyond what its frame time explains, or 0 if none did.
    pub leap_ms: f64,
    /// Whether the frame rate fails to divide the monitor's refresh rate, where that is known.
    pub is_off_refresh: Option<bool>,
    /// The mean time of each timed part of the frame. The wait in Present is left out, since it
    /// shrinks whenever the real work grows.
    pub parts_ms: BTreeMap<String, f64>,
}

/// How much longer than the run's median one frame took.
#[derive(Clone, Copy, Debug)]
struct Overrun {
    index: usize,
    ms: f64,
}

impl RunFigures {
    pub fn of(measured @ Measurements { trace, classified, steps, .. }: &Measurements) -> Self {
        let median_ms = median(classified.lengths_ms.iter().copied());
        let overrun =
            |(index, length_ms): (usize, &f64)| Overrun { index, ms: length_ms - median_ms };
        let overruns = classified.lengths_ms.iter().enumerate().map(overrun);
        let errors = StepErrors::of_all(classified, steps.steps_s.iter().copied());
        let plain_errors = match steps.are_plain {
            true => errors,
            false => StepErrors::of_all(classified, classified.plain_steps_s()),
        };
        let has_uneven_steps =
            measured.blame.steps == Some(StepFault::Uneven) && measured.odd_motion().is_none();
        let leap_ms = (steps.now.worst_ms - steps.plain.worst_ms).max(0.0);
        let paused_ms = classified.indices_of(Class::Paused).map(|it| classified.times_ms[it]);
        let paused_s = paused_ms.fold(0.0, |sum, ms| sum + ms) / 1e3;
        let is_off_refresh = measured.off_refresh.is_some();
        let work = trace.parts.iter().filter(|it| it.role != PartRole::Wait && !it.may_be_a_count);
        Self {
            frames: trace.frames.len(),
            seconds: seconds_in(&trace.frames),
            paused_s,
            set_aside_s: trace.start_up_s + paused_s + unshown_s(&trace.frames),
            median_ms,
            errors,
            plain_error_ms: plain_errors.error_ms,
            overruns: overruns.filter(|overrun| overrun.ms >= SPIKE_MARGIN_MS).collect(),
            speed_error: measured.wrong_speed.map_or(0.0, |wrong| (wrong.speed - 1.0).abs()),
            leap_ms: if has_uneven_steps { leap_ms } else { 0.0 },
            is_off_refresh: (is_off_refresh || measured.divides_refresh).then_some(is_off_refresh),
            parts_ms: work
                .map(|part| (part.name.clone(), mean(part.times_ms.iter().map(|&ms| ms.into()))))
                .collect(),
        }
    }

    /// The time lost in each frame that took `margin_ms` more than the median. Several in a row
    /// count as one loss, since one busy moment causes them all.
    pub fn lost_ms(&self, margin_ms: f64) -> Vec<f64> {
        let long: Vec<_> = self.overruns.iter().filter(|overrun| overrun.ms >= margin_ms).collect();
        let bursts = long.chunk_by(|last, next| last.index + 1 == next.index);
        bursts.map(|burst| burst.iter().map(|overrun| overrun.ms).sum()).collect()
    }
}

/// The total length of the frames that were never shown while the screen waited for a picture.
fn unshown_s(frames: &[Frame]) -> f64 {
    let one_picture_each = frames.chunk_by(|_, next| next.shown_s().is_none());
    let held = one_picture_each.filter(|it| it.len() > 1 && seconds_in(it) > MAX_HARMLESS_GAP_S);
    held.fold(0.0, |sum, frames| sum + seconds_in(&frames[1..]))
}
