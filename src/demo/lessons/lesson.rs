//! What a lesson is made of.

use super::LessonLane;

pub struct Lesson {
    /// The name that `--lesson` takes.
    pub name: &'static str,
    /// The title says only what is seen, so that it gives no reason away.
    pub title: &'static str,
    /// The cure, as the summary lists it.
    pub cure_in_brief: &'static str,
    pub stage: Stage,
    pub timeline: Option<Timeline>,
    /// The lanes start again after this much of their own time, so that a class can watch twice.
    pub round_s: f64,
    /// The moment of a round that shows the lesson's point best, which `render` draws by default.
    pub slide_s: f64,
    /// A second of the lanes' time takes this many real seconds to play.
    pub slowdown: f64,
    pub pan: Pan,
    pub dial: Dial,
    pub fault: Side,
    pub cure: Side,
}

impl Lesson {
    pub fn side(&self, is_cured: bool) -> &Side {
        if is_cured { &self.cure } else { &self.fault }
    }
}

/// Whether scenery scrolls behind a lesson's lanes as it opens. P turns it on and off.
#[derive(Clone, Copy, PartialEq)]
pub enum Pan {
    Never,
    Off,
    On,
}

/// The one thing that Up and Down change.
pub struct Dial {
    pub name: &'static str,
    /// The values that the dial steps through, from the lowest.
    pub values: &'static [f64],
    pub usual: f64,
}

impl Dial {
    pub const fn frame_rate(values: &'static [f64], usual: f64) -> Self {
        Self { name: "frame rate", values, usual }
    }
}

/// The fault, or the cure.
pub struct Side {
    /// The sentence under the title. A fault's sentence says only what is seen, so that a class can
    /// be asked why.
    pub sentence: &'static str,
    /// Builds the lanes for a value of the dial.
    pub lanes: fn(f64) -> Vec<LessonLane>,
}

/// What the lanes are drawn on.
#[derive(Clone, Copy, PartialEq)]
pub enum Stage {
    /// A whole lap, shrunk to fit, with a post at the finish.
    Lap,
    /// A short walk, at about its real size.
    Stretch { length_px: f64 },
    /// A close view of a wall.
    Wall { from_x: f64, to_x: f64 },
    /// The lanes stand side by side, with a line at the height that a jump should reach.
    Arcs { meant_px: f64 },
    /// He stands, and the parrot starts this far behind him.
    Perch { gap_px: f64 },
    /// What a monitor shows in each refresh. He runs this far, and then starts again.
    Monitor { length_px: f64 },
}

/// The chart under the lanes, with time running to the right.
pub struct Timeline {
    pub rows: &'static [Row],
    pub page: Page,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Row {
    Frames,
    /// The `dt` that each frame was given.
    Dt,
    Accumulator,
    Ticks,
    /// How far each frame moved him.
    Moves,
    /// Which frames the monitor read in each refresh.
    Refreshes,
    /// How long each picture stayed on the monitor, or that it was torn.
    Pictures,
}

/// How much of a round the timeline shows at once.
#[derive(Clone, Copy)]
pub enum Page {
    Seconds(f64),
    /// This suits frames whose lengths differ a hundredfold within a round.
    Frames(usize),
}
