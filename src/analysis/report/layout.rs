//! How the result of `walkby compare` reads, in a terminal or in Markdown.

use super::{
    answer, changes,
    document::{self, Block},
};
use crate::{
    analysis::{
        JudgedRun, findings::sampled, measure::MethodScore, measure::OwnScore, report::Report,
    },
    output::{Table, counted, figure, rounded},
};

/// So many columns of walk-by times fit in 80 characters.
const RATES_PER_TABLE: usize = 7;
const KEY: &str = "Error is stutter: how far a frame's step is from its time on the screen. Drift \
                   is game time minus true time at the end.";
const POINTER: &str = "Cures by engine: docs/engines.md";

impl Report {
    pub fn text(&self) -> String {
        document::text(&self.blocks())
    }

    pub fn markdown(&self) -> String {
        document::markdown(&self.blocks())
    }

    fn blocks(&self) -> Vec<Block> {
        match &self.runs[..] {
            _ if self.is_sweep() => self.sweep(),
            [run] if !run.is_log() => self.simulation(run),
            logs => {
                let mut blocks = changes::blocks(self);
                blocks.extend(logs.iter().flat_map(|run| self.log(run)));
                if logs.iter().any(|run| !run.verdict.has(sampled::KIND)) {
                    blocks.push(Block::Words(format!("{KEY} {POINTER}")));
                }
                blocks
            }
        }
    }

    fn sweep(&self) -> Vec<Block> {
        let title =
            format!("Walk-by time in seconds{}. A true lap is 6.500.", self.with_conditions());
        let table = |runs: &[JudgedRun]| {
            let mut table = Table::new(
                std::iter::once("method").chain(runs.iter().map(|run| &*run.trace.name)),
                1,
            );
            for (index, score) in runs[0].scores.iter().enumerate() {
                let times = runs.iter().map(|run| figure(run.scores[index].walk_by_s, 3));
                table.rows.push(std::iter::once(score.method.to_string()).chain(times).collect());
            }
            table
        };
        let fits = |count: &usize| {
            self.runs
                .chunks(*count)
                .all(|runs| table(runs).text().lines().all(|line| line.len() <= 80))
        };
        let rates_per_table = (1..=RATES_PER_TABLE).rev().find(fits).unwrap_or(1);

        let mut blocks = vec![Block::Words(title)];
        blocks.extend(self.runs.chunks(rates_per_table).map(table).map(Block::Table));
        if self.runs.iter().flat_map(|run| &run.scores).any(|score| score.walk_by_s.is_none()) {
            blocks.push(Block::Words(
                "A dash means that no lap ended without a stall; raise --seconds.".to_owned(),
            ));
        }
        blocks.push(Block::Words(
            "For stutter, drift and jumps too, give one --fps, a --scenario or a --log.".to_owned(),
        ));
        blocks
    }

    fn simulation(&self, run: &JudgedRun) -> Vec<Block> {
        let mut table = Table::new(
            ["method", "walk-by s", "error ms", "worst error ms", "drift ms", "jump px"],
            1,
        );
        for score in &run.scores {
            let mut row = row(score.method.name(), &score.into());
            row.insert(1, figure(score.walk_by_s, 3));
            row.push(figure(score.jump_px, 1));
            table.rows.push(row);
        }
        let mut blocks = vec![
            Block::Words(format!("{}{}\n{}", run.title(), self.with_conditions(), facts(run))),
            Block::Table(table),
            Block::Words(format!("{KEY} A true lap is 6.500 s, a true jump 150 px.")),
        ];
        blocks.push(Block::Words(answer::answer(&run.verdict)));
        blocks.extend(findings(run));
        blocks
    }

    fn log(&self, run: &JudgedRun) -> Vec<Block> {
        let (title, answer) = (run.title(), answer::answer(&run.verdict));
        let mut blocks = vec![Block::Words(format!("{title}{}\n{answer}", self.with_conditions()))];
        blocks.extend(findings(run));
        let caveats: Vec<_> =
            run.verdict.caveats.iter().copied().map(answer::caveat_text).collect();
        blocks.extend((!caveats.is_empty()).then_some(Block::List(caveats)));
        let read_as = run.trace.first_reading.clone();
        let mut lines: Vec<_> =
            read_as.into_iter().chain(run.trace.notes.iter().cloned()).collect();
        // Figures made from samples would only mislead.
        if run.verdict.has(sampled::KIND) {
            blocks.push(Block::Words(lines.join("\n")));
            return blocks;
        }
        let mut table = Table::new(["method", "error ms", "worst error ms", "drift ms"], 1);
        table.rows.extend(run.own.map(|own| row("your game", &own)));
        let method_row = |score: &MethodScore| row(score.method.name(), &score.into());
        table.rows.extend(run.featured_scores.iter().map(method_row));
        lines.push(facts(run));
        blocks.push(Block::Figures { facts: lines.join("\n"), table });
        blocks
    }
}

fn findings(run: &JudgedRun) -> impl Iterator<Item = Block> {
    run.verdict.findings.iter().cloned().map(Block::Finding)
}

fn row(name: &str, score: &OwnScore) -> Vec<String> {
    let drift = format!("{:+.1}", rounded(score.drift_ms, 1));
    vec![name.to_owned(), figure(score.error_ms, 3), figure(score.worst_error_ms, 3), drift]
}

fn facts(JudgedRun { summary, .. }: &JudgedRun) -> String {
    let dropped = match summary.dropped_frames {
        0 => String::new(),
        count => format!(" ({count} never shown)"),
    };
    format!(
        "{}{dropped} in {:.1} s: {:.1} FPS, {:.2} ms a frame\n\
         Frame time in ms: median {:.2}, 95th percentile {:.2}, 99th {:.2}, worst {:.2}",
        counted(summary.frames, "frame"),
        summary.seconds,
        summary.fps(),
        summary.mean_frame_ms(),
        summary.median_ms,
        summary.p95_ms,
        summary.p99_ms,
        summary.longest_ms,
    )
}
