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
/// After a stall, a game is racing if it gains this much on the clock, at this speed or more. A
/// smaller gain may be one extra tick, and a slower one is hard to see.
const MIN_CAUGHT_UP_S: f64 = 0.1;
const MIN_RACING_SPEED: f64 = 1.25;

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
    /// The game did not leap, but then ran at this many times its speed to make up the time.
    Races(f64),
    Missing,
    Unknown,
}

pub fn find(measured @ Measurements { steps, .. }: &Measurements) -> Option<Finding> {
    long_frames::find(measured, Class::Stall, &measured.freezes.stalls, |all, late, _| {
        let step_ms = 1e3 * late.iter().map(|&index| steps.steps_s[index]).fold(0.0, f64::max);
        let limit = |worst: Worst| match measured.stepping {
            _ if step_ms < LIMITED_STEP_SHARE * worst.frame.ms => {
                catch_up_speed(measured, late).map_or(DtLimit::Held, DtLimit::Races)
            }
            Stepping::OwnSteps => DtLimit::Missing,
            Stepping::Method(_) => DtLimit::Unknown,
        };
        Fault::Stall(Stall { all, late: Worst::of(late, measured).map(|it| (it, limit(it))) })
    })
}

/// How fast the game ran after the longest of `stalls`, if it soon made up half of the time that it
/// had dropped there.
fn catch_up_speed(measured: &Measurements, stalls: &[usize]) -> Option<f64> {
    let Measurements { classified, steps, .. } = measured;
    let stall = classified.longest_of(stalls).filter(|_| measured.wrong_speed.is_none())?;
    let mut frames = steps.steps_s.iter().zip(classified.plain_steps_s()).skip(stall);
    let dropped_s = frames.next().map(|(step_s, time_s)| time_s - step_s)?;
    let (mut stepped_s, mut passed_s) = (0.0, 0.0);
    for (step_s, time_s) in frames {
        (stepped_s, passed_s) = (stepped_s + step_s, passed_s + time_s);
        if stepped_s - passed_s >= MIN_CAUGHT_UP_S.max(dropped_s / 2.0) {
            return Some(stepped_s / passed_s.max(1e-3)).filter(|&speed| speed >= MIN_RACING_SPEED);
        }
    }
    None
}

impl Stall {
    pub fn words(&self, causes: &Causes) -> Words {
        self.all.words(self.late.map(|(worst, limit)| {
            let seen = format!("The game froze for {}.", counted(worst.among, "very long frame"));
            let limit = match limit {
                DtLimit::Held => "The game's limit on dt held, so nothing leapt.",
                DtLimit::Races(speed) => &format!(
"The game then ran at {speed:.1} times its speed to catch up. Limit the catching up: \
                     let it owe the clock 0.25 s at most, and drop the rest."),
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
