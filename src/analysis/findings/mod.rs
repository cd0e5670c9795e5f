//! Step 2: the findings, each of which names one fault in a game's timing. A finding's file holds a
//! struct of figures, a `find` that builds it, and a `words` that describes it. `coarse_clock.rs`
//! is the shortest example. To add a finding, write such a file and add a variant to `Fault`.

mod alternating;
pub mod bad_clock;
mod coarse_clock;
mod coarse_sleep;
mod long_frames;
mod missed_refresh;
pub mod missing_time;
mod off_refresh;
mod rate_change;
pub mod sampled;
mod spikes;
mod stall;
mod tick_beat;
pub mod too_short;
mod uneven_display;
mod uneven_frames;
mod uneven_steps;
mod where_it_went;
mod words;
mod wrong_speed;

use serde::Serialize;
use strum::{Display, EnumDiscriminants, EnumIter, IntoEnumIterator, IntoStaticStr};
pub use words::{Remedy, Words};

use super::measure::{Causes, ClassifiedFrames, Measurements};
use crate::frames::MissingTime;

/// A fault and its figures, which are its keys in the JSON. The derived enum `Kind` has the same
/// variants with no figures, and prints each as `--fail-on` spells it.
#[derive(Clone, Debug, Serialize, EnumDiscriminants)]
#[serde(untagged)]
#[strum_discriminants(name(Kind), derive(Display, EnumIter, IntoStaticStr, Serialize))]
#[strum_discriminants(strum(serialize_all = "kebab-case"), serde(rename_all = "kebab-case"))]
pub enum Fault {
    WrongSpeed(wrong_speed::WrongSpeed),
    MissingTime(MissingTime),
    MissedRefresh(missed_refresh::MissedRefresh),
    Spikes(spikes::Spikes),
    Stall(stall::Stall),
    Alternating(alternating::Alternating),
    CoarseClock(coarse_clock::CoarseClock),
    CoarseSleep(coarse_sleep::CoarseSleep),
    UnevenFrames(uneven_frames::UnevenFrames),
    UnevenDisplay(uneven_display::UnevenDisplay),
    OffRefresh(off_refresh::OffRefresh),
    RateChange(rate_change::RateChange),
    TickBeat(tick_beat::TickBeat),
    UnevenSteps(uneven_steps::UnevenSteps),
    TooShort(too_short::TooShort),
    Sampled(sampled::Sampled),
    BadClock(bad_clock::BadClock),
}

impl Kind {
    fn find(self, measured: &Measurements) -> Option<Finding> {
        match self {
            Self::WrongSpeed => wrong_speed::find(measured),
            Self::MissingTime => missing_time::find(measured.trace),
            Self::MissedRefresh => missed_refresh::find(measured),
            Self::Spikes => spikes::find(measured),
            Self::Stall => stall::find(measured),
            Self::Alternating => alternating::find(measured),
            Self::CoarseClock => coarse_clock::find(measured),
            Self::CoarseSleep => coarse_sleep::find(measured),
            Self::UnevenFrames => uneven_frames::find(measured),
            Self::UnevenDisplay => uneven_display::find(measured),
            Self::OffRefresh => off_refresh::find(measured),
            Self::RateChange => rate_change::find(measured),
            Self::TickBeat => tick_beat::find(measured),
            Self::UnevenSteps => uneven_steps::find(measured),
            // These logs cannot be measured, so `Verdict::of` looks for them itself.
            Self::TooShort | Self::Sampled | Self::BadClock => None,
        }
    }

    /// Whether the fault is a shake in every frame's movement, as opposed to a few long frames.
    pub fn is_unevenness(self) -> bool {
        use Kind::*;
        matches!(self, Alternating | UnevenFrames | UnevenDisplay | TickBeat | UnevenSteps)
    }
}

#[derive(Clone, Debug)]
pub struct Finding {
    pub fault: Fault,
    /// How much of the log's squared animation error this fault causes. Findings are sorted by it,
    /// since the eye notices big jumps most.
    pub squared_error_ms2: f64,
    /// The frames that a plot marks with a dot.
    pub marks: Vec<Mark>,
    /// Which timed parts of the frame, such as `update` or the GPU, made the slow frames slow.
    pub causes: Causes,
    /// The error of the one frame in `marks`, where that frame is far worse than the mean shows.
    leap_ms: Option<f64>,
}

impl Finding {
    fn new(fault: Fault, squared_error_ms2: f64) -> Self {
        let (marks, causes) = Default::default();
        Self { fault, squared_error_ms2, marks, causes, leap_ms: None }
    }

    pub fn kind(&self) -> Kind {
        Kind::from(&self.fault)
    }

    /// Whether the finding is only the jitter that every real game has.
    pub fn is_slight(&self) -> bool {
        matches!(&self.fault, Fault::UnevenFrames(frames) if frames.is_slight)
    }

    pub fn words(&self) -> Words {
        let words = match &self.fault {
            Fault::WrongSpeed(fault) => fault.words(),
            Fault::MissingTime(fault) => missing_time::words(fault),
            Fault::MissedRefresh(fault) => fault.words(&self.causes),
            Fault::Spikes(fault) => fault.words(&self.causes),
            Fault::Stall(fault) => fault.words(&self.causes),
            Fault::Alternating(fault) => fault.words(&self.causes),
            Fault::CoarseClock(fault) => fault.words(),
            Fault::CoarseSleep(fault) => fault.words(),
            Fault::UnevenFrames(fault) => fault.words(&self.causes),
            Fault::UnevenDisplay(fault) => fault.words(),
            Fault::OffRefresh(fault) => fault.words(),
            Fault::RateChange(fault) => fault.words(&self.causes),
            Fault::TickBeat(fault) => fault.words(),
            Fault::UnevenSteps(fault) => fault.words(),
            Fault::TooShort(fault) => fault.words(),
            Fault::Sampled(fault) => fault.words(),
            Fault::BadClock(fault) => fault.words(),
        };
        let leap =
            |ms| format!("The worst frame is {ms:.0} ms off, at {:.1} s.", self.marks[0].at_s);
        words.and_seen(self.leap_ms.map(leap))
    }
}

/// Every finding of a log, with the one that causes the most error first.
pub fn find_all(measured: &Measurements) -> Vec<Finding> {
    let mut findings: Vec<_> = Kind::iter().filter_map(|kind| kind.find(measured)).collect();
    // One bad frame hardly moves the mean error, so one finding points that frame out. Faults in
    // the game's steps are its likeliest cause, and come last in the list, so search from the end.
    let blamed = findings.iter_mut().rfind(|it| it.kind().is_unevenness() && !it.is_slight());
    if let Some(finding) = blamed.filter(|_| measured.has_a_lone_leap()) {
        let errors = measured.steps.now;
        finding.marks = marks(&measured.classified, [errors.worst_frame]);
        finding.leap_ms = (finding.kind() != Kind::UnevenSteps).then_some(errors.worst_ms);
    }
    findings.sort_by(|a, b| b.squared_error_ms2.total_cmp(&a.squared_error_ms2));
    findings
}

/// One frame that a finding is about, for a plot.
#[derive(Clone, Debug)]
pub struct Mark {
    pub index: usize,
    pub at_s: f64,
    pub frame_ms: f64,
}

fn marks(classified: &ClassifiedFrames, indices: impl IntoIterator<Item = usize>) -> Vec<Mark> {
    let mark = |index: usize| {
        let frame = classified.frames[index];
        Mark { index, at_s: frame.start_s, frame_ms: 1e3 * frame.length_s }
    };
    indices.into_iter().map(mark).collect()
}
