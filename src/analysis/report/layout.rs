//! How the result of `walkby compare` reads, in a terminal or in Markdown.

use super::{
    Report, changes,
    document::{self, Block},
    one_run,
};
use crate::{
    analysis::AnalysedRun,
    output::{Table, figure},
};

/// At most this many frame rates go in one table, so that it fits in 80 columns.
const RATES_PER_TABLE: usize = 7;

impl Report {
    pub fn text(&self) -> String {
        document::text(&self.blocks(), 79)
    }

    pub fn markdown(&self) -> String {
        document::markdown(&self.blocks())
    }

    fn blocks(&self) -> Vec<Block> {
        let Some(last) = self.runs.last().filter(|_| !self.is_sweep()) else { return self.sweep() };
        let mut blocks = changes::blocks(self);
        if self.baseline_runs > 0 {
            return blocks;
        }
        let title = one_run::title(last, &self.with_conditions());
        blocks.push(Block::Title(format!("{title} {}", one_run::tally(last))));
        let shows_scores = !last.is_sampled() && (self.has_chosen_methods || !last.is_log());
        if shows_scores {
            blocks.extend(one_run::scores(last));
        }
        if !shows_scores && self.runs.len() == 1 {
            blocks.extend(one_run::error(last).map(Block::Words));
        }
        blocks.extend(one_run::findings(last));
        blocks.extend(one_run::closing_notes(last));
        blocks
    }

    fn sweep(&self) -> Vec<Block> {
        let title =
            format!("Walk-by time in seconds{}. A true lap is 6.500.", self.with_conditions());
        let table = |runs: &[AnalysedRun]| {
            let rates = runs.iter().map(|run| &*run.origin.name);
            let mut table = Table::new(std::iter::once("method").chain(rates), 1);
            for (index, score) in runs[0].scores.iter().enumerate() {
                let times = runs.iter().map(|run| figure(run.scores[index].score.walk_by_s, 3));
                table.rows.push(std::iter::once(score.method.to_string()).chain(times).collect());
            }
            table
        };
        let is_narrow = |runs| table(runs).text().lines().all(|line| line.len() <= 80);
        let fits = |count: &usize| self.runs.chunks(*count).all(is_narrow);
        let rates_per_table = (1..=RATES_PER_TABLE).rev().find(fits).unwrap_or(1);

        let mut blocks = vec![Block::Words(title)];
        blocks.extend(self.runs.chunks(rates_per_table).map(table).map(Block::Table));
        let has_a_dash =
            self.runs.iter().flat_map(|run| &run.scores).any(|it| it.score.walk_by_s.is_none());
        let dash = "A dash means that no lap ended without a stall; raise --seconds.";
        let more = "For stutter, drift and jumps too, give one --fps, a --scenario or a --log.";
        blocks.extend(
            has_a_dash.then_some(dash).into_iter().chain([more]).map(|it| Block::Words(it.into())),
        );
        blocks
    }
}
