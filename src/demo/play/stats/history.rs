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
    elapsed_s: f64,
}

pub struct History {
    /// The finished columns, oldest first.
    pub columns: VecDeque<GraphColumn>,
    open: GraphColumn,
}

impl Default for History {
    fn default() -> Self {
        Self { columns: VecDeque::with_capacity(HISTORY_COLUMNS), open: GraphColumn::default() }
    }
}

impl History {
    pub fn add_frame(&mut self, true_s: f64, read_s: f64, lanes: &[Lane]) {
        if self.open.elapsed_s >= MIN_COLUMN_S {
            if self.columns.len() == HISTORY_COLUMNS {
                self.columns.pop_front();
            }
            self.columns.push_back(std::mem::take(&mut self.open));
        }
        self.open.elapsed_s += true_s;
        self.open.frame.include(read_s);
        for (steps, lane) in self.open.steps.iter_mut().zip(lanes) {
            steps.include(lane.stepped_s());
        }
    }
}
