//! Where a lesson's parts stand.

use crate::demo::{
    draw::{Area, WIDTH},
    lessons::{Player, Stage},
    screens::style::FOOTER,
};

pub const SENTENCE: Area = Area::band(35.0, 77.0);
pub const TIME_BAR: Area = Area::band(FOOTER.top - 22.0, FOOTER.top);
pub const CODE_LINE_HEIGHT: f64 = 14.5;
pub const CODE_PADDING: f64 = 4.0;
/// A lane's figures are left of this, and its track is right of it.
pub const TRACK_LEFT: f64 = 172.0;
/// The top of each lane is kept clear for its sum.
pub const SUM_HEIGHT: f64 = 17.0;
const MAX_WALKER_HEIGHT: f64 = 104.0;

/// The box is as high for the fault as for the cure, so that only what the cure changes moves.
pub fn code_box(player: &Player) -> Area {
    let height = 2.0 * CODE_PADDING + CODE_LINE_HEIGHT * player.listing.max_lines as f64;
    Area::band(TIME_BAR.top - height, TIME_BAR.top)
}

/// One lane's place on the screen.
pub struct LaneBox {
    pub area: Area,
    pub ground: f64,
    pub walker_height: f64,
}

impl LaneBox {
    pub fn of(player: &Player, index: usize) -> Self {
        let (index, count) = (index as f64, player.lanes.len() as f64);
        let lanes = Area::band(SENTENCE.bottom + 2.0, code_box(player).top);
        let (width, height) = (WIDTH / count, lanes.height() / count);
        let row = Area::new(0.0, lanes.top + index * height, WIDTH, height);
        let below_ground = match player.lesson().stage {
            Stage::Arcs => {
                let area = Area::new(index * width, lanes.top, width, lanes.height());
                return Self { area, ground: area.bottom - 36.0, walker_height: 52.0 };
            }
            // The walker is kept small here, to leave room for the bars under him.
            Stage::Stretch | Stage::LapWithBars => (height - SUM_HEIGHT - 56.0).min(50.0),
            Stage::Wall { .. } => 24.0,
            Stage::Lap | Stage::Perch { .. } => 6.0,
        };
        let walker_height = (height - below_ground - SUM_HEIGHT).min(MAX_WALKER_HEIGHT);
        Self { area: row, ground: row.bottom - below_ground, walker_height }
    }
}
