//! The last few seconds of frame times and steps, for the graph.

use std::collections::VecDeque;

use crate::{timing::Method, walk::Lane};

pub const HISTORY_COLUMNS: usize = 140;
/// Faster frames share a column, or a hitch would scroll off before anyone saw it.
const MIN_COLUMN_S: f64 = 0.012;

/// The shortest and the longest of some times, in milliseconds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Range {
    pub min_ms: f64,
    pub max_ms: f64,
}

impl Default for Range {
    fn default() -> Self {
        Self { min_ms: f64::INFINITY, max_ms: f64::NEG_INFINITY }
    }
}

impl Range {
    pub fn include(&mut self, seconds: f64) {
        self.min_ms = self.min_ms.min(seconds * 1e3);
        self.max_ms = self.max_ms.max(seconds * 1e3);
    }
}

#[derive(Clone, Copy, Default)]
pub struct GraphColumn {
    /// The frame times, as the game's clock read them.
    pub frame: Range,
    pub steps: [Range; Method::ALL.len()],
    /// Under the display's vsync, the time from the picture before to each of these frames' own.
    /// It is `None` without vsync, and in the newest columns, where it is not yet known.
    pub on_screen: Option<Range>,
    elapsed_s: f64,
}

pub struct History {
    /// The finished columns, oldest first.
    pub columns: VecDeque<GraphColumn>,
    open: GraphColumn,
    /// How many columns have ever been finished, which is the number of the open one.
    pub finished: usize,
}

impl Default for History {
    fn default() -> Self {
        Self {
            columns: VecDeque::with_capacity(HISTORY_COLUMNS),
            open: GraphColumn::default(),
            finished: 0,
        }
    }
}

impl History {
    pub fn add_frame(&mut self, true_s: f64, read_s: f64, lanes: &[Lane]) {
        if self.open.elapsed_s >= MIN_COLUMN_S {
            if self.columns.len() == HISTORY_COLUMNS {
                self.columns.pop_front();
            }
            self.columns.push_back(std::mem::take(&mut self.open));
            self.finished += 1;
        }
        self.open.elapsed_s += true_s;
        self.open.frame.include(read_s);
        for (steps, lane) in self.open.steps.iter_mut().zip(lanes) {
            steps.include(lane.stepped_s());
        }
    }

    /// Notes that a picture in the column of this number came `since_last_s` after the one before.
    pub fn note_shown(&mut self, column: usize, since_last_s: f64) {
        let mut newest_first = std::iter::once(&mut self.open).chain(self.columns.iter_mut().rev());
        if let Some(column) = newest_first.nth(self.finished - column) {
            column.on_screen.get_or_insert_default().include(since_last_s);
        }
    }
}
