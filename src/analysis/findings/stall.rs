//! `stall`: a frame takes over 250 ms, and far longer than those around it.

use super::{
    Fault, Finding, Remedy, Words,
    long_frames::{self, LongFrames, Worst},
    where_it_went::{self, spread_the_work},
};
use crate::{
    analysis::measure::{Causes, Class, Measurements, Stepping},
    output::counted,
};

/// If the game advances by under this share of a stall's length, it must have a limit on `dt`.
const LIMITED_STEP_SHARE: f64 = 0.9;

#[derive(Clone, Debug, serde::Serialize)]
pub struct Stall {
    #[serde(flatten)]
    all: LongFrames,
    #[serde(skip)]
    late: Option<(Worst, DtLimit)>,
}

/// Whether the game clamps `dt`, so that objects do not leap forward after a very long frame.
#[derive(Clone, Copy, Debug)]
enum DtLimit {
    Held,
    Missing,
    Unknown,
}

pub fn find(measured @ Measurements { steps, .. }: &Measurements) -> Option<Finding> {
    long_frames::find(measured, Class::Stall, &measured.freezes.stalls, |all, late, _| {
        let step_ms = 1e3 * late.iter().map(|&index| steps.steps_s[index]).fold(0.0, f64::max);
        let limit = |worst: Worst| match measured.stepping {
            _ if step_ms < LIMITED_STEP_SHARE * worst.frame.ms => DtLimit::Held,
            Stepping::OwnSteps => DtLimit::Missing,
            Stepping::Method(_) => DtLimit::Unknown,
        };
        Fault::Stall(Stall { all, late: Worst::of(late, measured).map(|it| (it, limit(it))) })
    })
}

impl Stall {
    pub fn words(&self, causes: &Causes) -> Words {
        self.all.words(self.late.map(|(worst, limit)| {
            let seen = format!("The game froze for {}.", counted(worst.among, "very long frame"));
            let limit = match limit {
                DtLimit::Held => "The game's limit on dt held, so nothing leapt.",
                DtLimit::Missing => "Limit dt to 0.25 s, so that nothing leaps after such a frame.",
                DtLimit::Unknown => "Limit dt to 0.25 s, if you do not yet, so that nothing leaps.",
            };
            let general =
                Remedy::to("find what froze the game: loading, a save, or a dragged window");
            let remedy = where_it_went::remedy(causes, spread_the_work).unwrap_or(general);
            Words::new(seen, remedy.and([limit]))
                .and_seen(where_it_went::sentences(causes, "them"))
                .and_seen([worst.sentence()])
        }))
    }
}
