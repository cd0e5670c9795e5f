//! The frames that findings are about, which a plot marks.

use super::{Kind, missed_refresh, rate_change, spikes, stall};
use crate::analysis::measure::{Class, SortedFrames};

/// One frame that a finding is about.
#[derive(Clone, Copy, Debug)]
pub struct Mark {
    pub kind: Kind,
    pub at_s: f64,
    pub frame_ms: f64,
}

pub fn mark(sorted: &SortedFrames, kind: Kind, index: usize) -> Mark {
    let frame = &sorted.frames[index];
    Mark { kind, at_s: frame.start_s, frame_ms: frame.length_s * 1e3 }
}

pub fn marks(sorted: &SortedFrames) -> Vec<Mark> {
    let mark = |(index, class): (usize, &Class)| {
        let kind = match class {
            Class::Spike => spikes::KIND,
            Class::Stall => stall::KIND,
            Class::Missed => missed_refresh::KIND,
            Class::NewRate => rate_change::KIND,
            Class::Ordinary | Class::Opening | Class::CatchingUp | Class::Paused => {
                return None;
            }
        };
        Some(self::mark(sorted, kind, index))
    };
    sorted.classes().iter().enumerate().filter_map(mark).collect()
}
