//! All that `walkby compare` found, ready to be worded, exported or plotted.

use crate::analysis::{AnalysedRun, change::Change};

pub struct Report {
    /// The runs of `--baseline` come first.
    pub runs: Vec<AnalysedRun>,
    pub baseline_runs: usize,
    /// The comparison of the old build with the new one, if there are several logs.
    pub change: Option<Change>,
    /// The options and disturbances that were on, in words.
    pub conditions: Vec<String>,
    /// Whether `--method` chose the methods, or they are simply all there are.
    pub has_chosen_methods: bool,
}

impl Report {
    pub fn new(
        runs: Vec<AnalysedRun>,
        baseline_runs: usize,
        conditions: Vec<String>,
        has_chosen_methods: bool,
    ) -> Self {
        let report = Self { runs, baseline_runs, change: None, conditions, has_chosen_methods };
        let before: Vec<_> = report.before().iter().map(|run| &run.verdict).collect();
        let after: Vec<_> = report.after().iter().map(|run| &run.verdict).collect();
        let change =
            (report.runs.len() > 1 && !report.is_sweep()).then(|| Change::of(&before, &after));
        Self { change, ..report }
    }

    /// The runs of the old build. With no baseline, that is the first log.
    pub fn before(&self) -> &[AnalysedRun] {
        &self.runs[..self.baseline_runs.max(1)]
    }

    /// The runs of the new build. With no baseline, that is the last log.
    pub fn after(&self) -> &[AnalysedRun] {
        match self.baseline_runs {
            0 => &self.runs[self.runs.len() - 1..],
            count => &self.runs[count..],
        }
    }

    /// Whether the runs are simulations at several frame rates.
    pub fn is_sweep(&self) -> bool {
        self.runs.len() > 1 && !self.runs[0].is_log()
    }

    /// The conditions as the end of a title, such as ", with jitter 2 ms". It is empty if there are
    /// none.
    pub fn with_conditions(&self) -> String {
        let list = self.conditions.join(", ");
        if list.is_empty() { list } else { format!(", with {list}") }
    }
}
