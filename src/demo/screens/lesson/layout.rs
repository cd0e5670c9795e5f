//! Where a lesson's parts stand: the lanes above the timeline, and the code beside both.

use crate::demo::{
    draw::{Area, HEIGHT, Painter, WIDTH},
    lessons::{Player, Stage},
    screens::style::FOOTER,
};

pub const SENTENCE: Area = Area::band(35.0, 77.0);
pub const TIME_BAR: Area = Area::band(FOOTER.top - 24.0, FOOTER.top);
const CODE_LEFT: f64 = 546.0;
/// A lane's figures are left of its track.
pub const TRACK_LEFT: f64 = 156.0;
pub const TRACK_RIGHT: f64 = CODE_LEFT - 10.0;

pub struct Layout {
    pub code: Area,
    /// It has no height in a lesson that has no timeline.
    pub timeline: Area,
    lanes: Area,
}

impl Layout {
    pub fn of(painter: &Painter, player: &Player) -> Self {
        let bottom = if painter.is_slide { HEIGHT } else { TIME_BAR.top };
        let body = Area { left: 0.0, top: SENTENCE.bottom, right: CODE_LEFT, bottom };
        let lanes_bottom =
            if player.lesson().timeline.is_some() { body.middle_y() } else { bottom };
        Self {
            code: Area { left: CODE_LEFT, right: WIDTH, ..body },
            timeline: Area { top: lanes_bottom, ..body },
            lanes: Area { bottom: lanes_bottom, ..body },
        }
    }

    /// Jumps stand side by side. Other lanes lie one under another.
    pub fn lane(&self, player: &Player, index: usize) -> Area {
        let (index, count, all) = (index as f64, player.lanes.len() as f64, self.lanes);
        let (width, height) = (all.width() / count, all.height() / count);
        match player.lesson().stage {
            Stage::Arcs { .. } => Area::new(index * width, all.top, width, all.height()),
            _ => Area::new(0.0, all.top + index * height, all.width(), height),
        }
    }
}
