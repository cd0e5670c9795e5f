//! The last few seconds of frame times, steps and errors, for the graph and the strips.

use std::collections::VecDeque;

use crate::{frames::walk::Lane, timing::Method};

pub const HISTORY_COLUMNS: usize = 140;
/// Faster frames share a column, or a hitch would scroll off before anyone saw it.
const SHORTEST_COLUMN_S: f64 = 0.012;

/// The least and the most of some times, in milliseconds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Range {
    pub least_ms: f64,
    pub most_ms: f64,
}

impl Default for Range {
    fn default() -> Self {
        Self { least_ms: f64::INFINITY, most_ms: f64::NEG_INFINITY }
    }
}

impl Range {
    pub fn include(&mut self, seconds: f64) {
        self.least_ms = self.least_ms.min(seconds * 1e3);
        self.most_ms = self.most_ms.max(seconds * 1e3);
    }

    pub fn is_empty(&self) -> bool {
        self.least_ms > self.most_ms
    }

    /// The furthest that it reaches from 0.
    pub fn reach_ms(&self) -> f64 {
        self.most_ms.max(-self.least_ms).max(0.0)
    }
}

#[derive(Clone, Copy, Default)]
pub struct GraphColumn {
    /// The frame times, as the game's clock read them.
    pub frame: Range,
    pub steps: [Range; Method::ALL.len()],
    pub errors: [Range; Method::ALL.len()],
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
        if self.open.elapsed_s >= SHORTEST_COLUMN_S {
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

    pub fn add_errors(&mut self, lanes: &[Lane]) {
        for (errors, lane) in self.open.errors.iter_mut().zip(lanes) {
            lane.error_s.into_iter().for_each(|error_s| errors.include(error_s));
        }
    }
}
