//! Lap times, totalled for each combination of method and settings that was tried.

use crate::{
    play::Settings,
    timing::Method,
    walk::{Lap, TRUE_LAP_S},
};

pub struct LapRow {
    pub method: Method,
    /// The settings in words.
    pub label: String,
    pub laps: usize,
    settings: Settings,
    total: Lap,
}

impl LapRow {
    pub fn fps(&self) -> f64 {
        self.total.fps()
    }

    pub fn walk_by_s(&self) -> f64 {
        self.total.seconds / self.laps as f64
    }

    /// How much longer than a true lap.
    pub fn difference_s(&self) -> f64 {
        crate::text::rounded(self.walk_by_s() - TRUE_LAP_S, 3)
    }

    pub fn is_for(&self, method: Method, settings: &Settings) -> bool {
        self.method == method && self.settings == *settings
    }
}

#[derive(Default)]
pub struct LapTable {
    pub rows: Vec<LapRow>,
    pub mixed_laps: usize,
    pub stalled_laps: usize,
}

impl LapTable {
    /// The window has room for this many. The row in use is always among the last so many.
    pub const ROWS_ON_SCREEN: usize = 8;

    /// `unthrottled` labels a row with no setting on.
    pub fn add(&mut self, lap: &Lap, method: Method, settings: &Settings, unthrottled: &str) {
        if lap.mixed {
            self.mixed_laps += 1;
            return;
        }
        if lap.stalled {
            self.stalled_laps += 1;
            return;
        }
        let index =
            self.rows.iter().rposition(|row| row.is_for(method, settings)).unwrap_or_else(|| {
                let words: Vec<_> = settings.descriptions().collect();
                let label =
                    if words.is_empty() { unthrottled.to_owned() } else { words.join(", ") };
                self.rows.push(LapRow {
                    method,
                    label,
                    laps: 0,
                    settings: *settings,
                    total: Lap::default(),
                });
                self.rows.len() - 1
            });
        let row = &mut self.rows[index];
        row.laps += 1;
        row.total.seconds += lap.seconds;
        row.total.true_seconds += lap.true_seconds;
        row.total.frames += lap.frames;
        if index + Self::ROWS_ON_SCREEN < self.rows.len() {
            self.rows[index..].rotate_left(1);
        }
    }

    pub fn rows_on_screen(&self) -> &[LapRow] {
        &self.rows[self.rows.len().saturating_sub(Self::ROWS_ON_SCREEN)..]
    }
}
