//! The figures and sentences that `spikes`, `stall` and `missed-refresh` have in common.

use serde::Serialize;

use super::{Fault, Finding, Remedy, Words, marks};
use crate::{
    analysis::measure::{Causes, Class, Measurements, ScreenFreezes},
    output::counted,
};

const MAX_LISTED_FRAMES: usize = 10;

#[derive(Clone, Copy, Debug, Serialize)]
pub struct LongFrame {
    line: Option<u32>,
    pub at_s: f64,
    pub ms: f64,
}

impl LongFrame {
    fn at(index: usize, Measurements { classified, trace, .. }: &Measurements) -> Self {
        let (at_s, ms) = (classified.frames[index].start_s, classified.lengths_ms[index]);
        Self { line: trace.lines.get(index).copied(), at_s, ms }
    }
}

/// The longest frame of a group, and how many frames the group has.
#[derive(Clone, Copy, Debug)]
pub struct Worst {
    pub frame: LongFrame,
    pub among: usize,
}

impl Worst {
    pub fn of(frames: &[usize], measured: &Measurements) -> Option<Self> {
        let frame = LongFrame::at(measured.classified.longest_of(frames)?, measured);
        Some(Self { frame, among: frames.len() })
    }

    pub fn sentence(self) -> String {
        let LongFrame { line, at_s, ms } = self.frame;
        let subject = if self.among == 1 { "It" } else { "The worst" };
        let line = line.map(|line| format!(" (line {line})")).unwrap_or_default();
        format!("{subject} took {ms:.0} ms, at {at_s:.1} s{line}.")
    }
}

/// All of a log's spikes, or all of its stalls, whether the game was late or only the screen froze.
#[derive(Clone, Debug, Serialize)]
pub struct LongFrames {
    count: usize,
    worst_ms: f64,
    worst_at_s: f64,
    worst: Vec<LongFrame>,
    /// The longest time that only the screen froze, and how many frames it dropped in all.
    #[serde(skip)]
    freezes: Option<(Worst, usize)>,
}

/// Builds the finding about the frames of `class`. `fault` is given the figures of them all, and
/// the indices of those in which the game itself was late.
pub fn find(
    measured @ Measurements { classified, trace, .. }: &Measurements,
    class: Class,
    freezes: &ScreenFreezes,
    fault: impl FnOnce(LongFrames, &[usize], &Causes) -> Fault,
) -> Option<Finding> {
    let mut indices: Vec<_> = classified.indices_of(class).collect();
    let marks = marks(classified, indices.iter().copied());
    let mut late = indices.clone();
    late.retain(|index| freezes.frames.binary_search(index).is_err());
    indices.sort_by(|&a, &b| classified.lengths_ms[b].total_cmp(&classified.lengths_ms[a]));
    let listed = indices.iter().take(MAX_LISTED_FRAMES);
    let worst: Vec<_> = listed.map(|&index| LongFrame::at(index, measured)).collect();
    let LongFrame { ms: worst_ms, at_s: worst_at_s, .. } = *worst.first()?;
    let freezes = Worst::of(&freezes.frames, measured).map(|it| (it, freezes.dropped_frames));
    let all = LongFrames { count: indices.len(), worst_ms, worst_at_s, worst, freezes };
    let causes = Causes::of_long(trace, classified, &late);
    let finding = Finding::new(fault(all, &late, &causes), measured.squared_error_of(class));
    Some(Finding { marks, causes, ..finding })
}

impl LongFrames {
    /// The words on the game's own `late` frames, and then on the times that only the screen froze.
    pub fn words(&self, late: Option<Words>) -> Words {
        let both = |late: Words, screen: Words| {
            let remedy = late.remedy.and(screen.remedy.sentences());
            Words { seen: [late.seen, screen.seen].concat(), remedy }
        };
        let screen = self.freezes.map(frozen_screen);
        late.into_iter().chain(screen).reduce(both).expect("a long frame is late or frozen")
    }
}

fn frozen_screen((Worst { frame, among }, dropped_frames): (Worst, usize)) -> Words {
    let (times, subject) = match among {
        1 => ("once".to_owned(), "That"),
        _ => (counted(among, "time"), "The longest freeze"),
    };
    let cause = match dropped_frames {
        0 => "a picture reached it late".to_owned(),
        1 => "1 frame was dropped".to_owned(),
        frames => format!("{} were dropped", counted(frames, "frame")),
    };
    let seen = format!(
        "The screen froze {times} while the game's frames were even, because {cause}. {subject} \
         lasted {:.0} ms, at {:.1} s.",
        frame.ms, frame.at_s
    );
    let action = "find what keeps the frames from the screen: a slow GPU, an overlay, a recorder, \
                  the compositor or the driver";
    Words::new(seen, Remedy::to(action).and(["Try full screen."]))
}

pub fn lost_time(lost_s: f64) -> String {
    format!("A limit on dt, or a fixed step, cuts them short, so the game loses {lost_s:.2} s.")
}
