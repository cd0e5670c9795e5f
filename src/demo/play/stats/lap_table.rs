//! Lap times, totalled for each combination of method and settings that was tried.

use crate::{
    demo::play::{Request, Settings},
    output::rounded,
    timing::Method,
    walk::{Lap, TRUE_LAP_S, is_a_true_lap},
};

/// What a lap was walked under. Laps share a row if all of this is the same.
#[derive(Clone, Copy, PartialEq)]
pub struct Conditions {
    pub method: Method,
    pub settings: Settings,
    /// The lap began with a hitch that the K key forced.
    pub has_hitch: bool,
    /// The method's mean still held frames from before a change of settings.
    pub is_lagging: bool,
}

impl Conditions {
    /// Whether the row is for these settings. A forced hitch or a lag makes no difference here.
    pub fn is_for(&self, method: Method, settings: &Settings) -> bool {
        self.method == method && self.settings == *settings
    }
}

/// The process's time on a core, and the time in which it used that.
#[derive(Clone, Copy, Default)]
pub struct CpuUse {
    pub cpu_s: f64,
    pub elapsed_s: f64,
}

impl CpuUse {
    pub fn since(self, start: Self) -> Self {
        Self { cpu_s: self.cpu_s - start.cpu_s, elapsed_s: self.elapsed_s - start.elapsed_s }
    }
}

pub struct LapRow {
    pub conditions: Conditions,
    /// A few words for each setting.
    pub words: Vec<String>,
    pub laps: usize,
    total: Lap,
    cpu: CpuUse,
    base_fps: f64,
}

impl LapRow {
    fn new(conditions: Conditions, request: &Request) -> Self {
        let mut words: Vec<_> = conditions.settings.descriptions().collect();
        if words.is_empty() {
            words.push(request.playing.as_deref().unwrap_or("no throttle").to_owned());
        }
        words.extend(conditions.has_hitch.then(|| "one hitch".to_owned()));
        words.extend(conditions.is_lagging.then(|| "lagging".to_owned()));
        Self {
            conditions,
            words,
            laps: 0,
            total: Lap::default(),
            cpu: CpuUse::default(),
            base_fps: request.rules.options.base_fps,
        }
    }

    pub fn fps(&self) -> f64 {
        self.total.fps()
    }

    pub fn walk_by_s(&self) -> f64 {
        self.total.seconds / self.laps as f64
    }

    pub fn is_on_time(&self) -> bool {
        is_a_true_lap(self.walk_by_s())
    }

    /// How much longer the row's laps took than a true lap.
    pub fn difference_s(&self) -> f64 {
        rounded(self.walk_by_s() - TRUE_LAP_S, 3)
    }

    /// What a lap would take at this row's frame rate, without dt.
    pub fn unscaled_s(&self) -> f64 {
        TRUE_LAP_S * self.base_fps / self.fps()
    }

    /// The share of one core that its laps used. It is not measured in `render`.
    pub fn cpu_percent(&self) -> Option<f64> {
        (self.cpu.elapsed_s > 0.0).then(|| 100.0 * self.cpu.cpu_s / self.cpu.elapsed_s)
    }
}

#[derive(Default)]
pub struct LapTable {
    pub rows: Vec<LapRow>,
    pub mixed_laps: usize,
    pub stalled_laps: usize,
    /// Laps of lanes that were only visited with Tab.
    pub visited_laps: usize,
    /// Reads the process's time on a core, in seconds.
    pub cpu_clock: Option<fn() -> f64>,
    /// The row that last gained a lap.
    newest: usize,
}

impl LapTable {
    /// The process's time on a core so far, if there is a clock for it.
    pub fn cpu_use(&self, elapsed_s: f64) -> CpuUse {
        self.cpu_clock.map_or(CpuUse::default(), |read_s| CpuUse { cpu_s: read_s(), elapsed_s })
    }

    pub fn add(&mut self, lap: &Lap, conditions: Conditions, cpu: CpuUse, request: &Request) {
        if lap.mixed {
            self.mixed_laps += 1;
            return;
        }
        if lap.stalled {
            self.stalled_laps += 1;
            return;
        }
        self.newest = self
            .rows
            .iter()
            .rposition(|row| row.conditions == conditions)
            .unwrap_or(self.rows.len());
        if self.newest == self.rows.len() {
            self.rows.push(LapRow::new(conditions, request));
        }
        let row = &mut self.rows[self.newest];
        row.laps += 1;
        row.total.seconds += lap.seconds;
        row.total.true_seconds += lap.true_seconds;
        row.total.frames += lap.frames;
        row.cpu.cpu_s += cpu.cpu_s;
        row.cpu.elapsed_s += cpu.elapsed_s;
    }

    pub fn row_for(&self, method: Method, settings: &Settings) -> Option<&LapRow> {
        self.rows.iter().rfind(|row| row.conditions.is_for(method, settings))
    }

    /// As many rows as there is `room` for, in their order. The newest lap always shows. Wrong laps
    /// are the last to go, and then the first row, which the others are compared with.
    pub fn rows_on_screen(&self, room: usize) -> impl Iterator<Item = &LapRow> {
        let mut kept: Vec<_> = (0..self.rows.len()).collect();
        kept.sort_by_key(|&it| (it == self.newest, !self.rows[it].is_on_time(), it == 0, it));
        let mut kept = kept.split_off(kept.len().saturating_sub(room));
        kept.sort_unstable();
        kept.into_iter().map(|index| &self.rows[index])
    }
}
