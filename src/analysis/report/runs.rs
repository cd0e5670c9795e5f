//! All that `walkby compare` found, ready to be worded, exported or plotted.

use crate::analysis::JudgedRun;

pub struct Report {
    pub runs: Vec<JudgedRun>,
    /// The options and disturbances that were on, in words.
    pub conditions: Vec<String>,
    /// Whether `--method` chose them, or they are simply all there are.
    pub has_chosen_methods: bool,
}

impl Report {
    /// The first log and the last, if there are several.
    pub fn before_and_after(&self) -> Option<(&JudgedRun, &JudgedRun)> {
        match &self.runs[..] {
            [first, .., last] if first.is_log() => Some((first, last)),
            _ => None,
        }
    }

    /// Several simulated frame rates.
    pub fn is_sweep(&self) -> bool {
        self.runs.len() > 1 && !self.runs[0].is_log()
    }

    /// ", with jitter 2 ms", or nothing.
    pub fn with_conditions(&self) -> String {
        let list = self.conditions.join(", ");
        if list.is_empty() { list } else { format!(", with {list}") }
    }
}
