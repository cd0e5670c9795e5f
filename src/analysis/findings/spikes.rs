//! `spikes`: some frames are far longer than those around them.

use super::{
    Fault, Finding, Remedy, Words,
    long_frames::{self, LongFrames, Worst, lost_time},
    where_it_went::{self, spread_the_work},
};
use crate::{
    analysis::measure::{Causes, Class, ClassifiedFrames, Measurements, Period},
    frames::statistics::share_of,
    output::counted,
};

/// A frame cap just under the monitor's rate makes vsync hold one frame for two refreshes, in a
/// quick and regular beat. It is suspected if this share of the spikes last two frames, and come
/// this often.
const MIN_DOUBLED_SHARE: f64 = 0.9;
const MAX_BEAT_S: f64 = 0.4;

#[derive(Clone, Debug, serde::Serialize)]
pub struct Spikes {
    period_s: Option<f64>,
    #[serde(rename = "usual_ms")]
    mean_ms: f64,
    #[serde(flatten)]
    all: LongFrames,
    #[serde(skip)]
    late: Option<LateFrames>,
}

/// The spikes in which the game itself was late, as opposed to those where only the screen froze.
#[derive(Clone, Debug)]
struct LateFrames {
    worst: Worst,
    period: Option<Period>,
    lost_s: Option<f64>,
    rate_changes: bool,
    may_be_waits: bool,
    are_doubled: bool,
    could_time_parts: bool,
}

pub fn find(measured @ Measurements { classified, .. }: &Measurements) -> Option<Finding> {
    long_frames::find(measured, Class::Spike, &measured.freezes.spikes, |all, late, causes| {
        let late = Worst::of(late, measured).map(|worst| LateFrames {
            worst,
            // If several parts of the frame cause spikes, the report gives each part's own period.
            period: Period::of(classified, late).filter(|_| causes.parts.len() < 2),
            lost_s: measured.seconds_dropped_from(Class::Spike),
            rate_changes: measured.rate_change.is_some(),
            may_be_waits: may_be_waits(classified, late),
            are_doubled: share_of(
                late.iter().filter(|&&it| is_doubled(classified, it)).count(),
                late.len(),
            ) >= MIN_DOUBLED_SHARE,
            could_time_parts: causes.timed.is_empty() && !measured.options.is_simulated,
        });
        let period = Period::of(classified, &Vec::from_iter(classified.indices_of(Class::Spike)));
        let (period_s, mean_ms) = (period.map(|it| it.seconds), classified.mean_ms());
        Fault::Spikes(Spikes { period_s, mean_ms, all, late })
    })
}

/// Whether at least half of the spikes look like waits for vsync or a limiter, and not like work:
/// they last exactly two ordinary frames, or very short frames follow them.
fn may_be_waits(classified: &ClassifiedFrames, frames: &[usize]) -> bool {
    let looks_like_a_wait = |&&index: &&usize| {
        is_doubled(classified, index)
            || classified.classes().get(index + 1) == Some(&Class::CatchingUp)
    };
    share_of(frames.iter().filter(looks_like_a_wait).count(), frames.len()) >= 0.5
}

fn is_doubled(classified: &ClassifiedFrames, index: usize) -> bool {
    (classified.lengths_ms[index] / classified.mean_ms() - 2.0).abs() < 0.1
}

impl Spikes {
    pub fn words(&self, causes: &Causes) -> Words {
        self.all.words(self.late.as_ref().map(|late| late.words(self.mean_ms, causes)))
    }
}

impl LateFrames {
    fn words(&self, mean_ms: f64, causes: &Causes) -> Words {
        let how_often = match self.period {
            Some(Period { seconds, among_strays: None }) => format!(", every {seconds:.2} s"),
            Some(Period { seconds, among_strays: Some(count) }) => {
                format!(". {count} of them come every {seconds:.2} s")
            }
            None => String::new(),
        };
        let usual = match self.rate_changes {
            true => "the frames nearby".to_owned(),
            false => format!("the usual {mean_ms:.1} ms"),
        };
        let frames = counted(self.worst.among, "frame");
        let action = match self.period {
            Some(_) => "find the work that comes so regularly: a timer, garbage collection, a save",
            None => "find the work in those frames: loading, compiling shaders, garbage collection",
        };
        let waits = "The delay may also be in vsync, the frame limiter or the driver's queue.";
        let parts = "To have walkby name it, print the time of each part beside dt, as in \
                     update=2.9 draw=4.1.";
        let general = match self.period {
            Some(period) if self.are_doubled && period.seconds <= MAX_BEAT_S => Remedy::to(
                "look for a frame cap just under the monitor's rate, which makes vsync show a \
                 frame twice in a regular beat",
            )
            .and(["Remove that cap, or if there is none, find the work that comes so often."]),
            _ => Remedy::to(action).and(self.may_be_waits.then_some(waits)),
        };
        let general = general.and(self.could_time_parts.then_some(parts));
        let remedy = where_it_went::remedy(causes, spread_the_work).unwrap_or(general);
        Words::new(format!("{frames} took far longer than {usual}{how_often}."), remedy)
            .and_seen(where_it_went::sentences(causes, "them"))
            .and_seen([self.worst.sentence()])
            .and_seen(self.lost_s.map(lost_time))
    }
}
