//! The result of `walkby compare`, and how it reads in a terminal or in Markdown.

use super::table::{Table, figure};
use crate::{
    score::{Score, Series, Summary},
    text::{counted, rounded, wrapped},
};

/// So many columns of walk-by times fit in 80 characters.
const RATES_PER_TABLE: usize = 7;

/// One trace, scored.
pub struct Scored {
    pub source: String,
    /// The tool that wrote a log, and the program that it watched.
    pub tool: Option<&'static str>,
    pub program: Option<String>,
    pub summary: Summary,
    pub scores: Vec<Score>,
    pub verdict: String,
    /// Kept only for a plot.
    pub series: Option<Series>,
}

pub struct Comparison {
    /// Several make a sweep of frame rates.
    pub runs: Vec<Scored>,
    /// The options and disturbances that were on, in words.
    pub conditions: Vec<String>,
}

enum Block {
    Words(String),
    Table(Table),
}

impl Comparison {
    pub fn text(&self) -> String {
        self.joined(|words| words.lines().map(|line| wrapped(line) + "\n").collect(), Table::text)
    }

    pub fn markdown(&self) -> String {
        self.joined(|words| markdown_escaped(words).replace('\n', "\n\n") + "\n", Table::markdown)
    }

    fn joined(&self, words: impl Fn(&str) -> String, table: impl Fn(&Table) -> String) -> String {
        let blocks = if let [run] = &self.runs[..] { self.one_run(run) } else { self.sweep() };
        let text = |block: &Block| match block {
            Block::Words(text) => words(text),
            Block::Table(figures) => table(figures),
        };
        blocks.iter().map(text).collect::<Vec<_>>().join("\n")
    }

    /// ", with jitter 2 ms", or nothing.
    pub fn with_conditions(&self) -> String {
        if self.conditions.is_empty() {
            String::new()
        } else {
            format!(", with {}", self.conditions.join(", "))
        }
    }

    fn sweep(&self) -> Vec<Block> {
        let title =
            format!("Walk-by time in seconds{}. A true lap is 6.500.", self.with_conditions());
        let table = |runs: &[Scored]| {
            let mut table =
                Table::new(std::iter::once("method").chain(runs.iter().map(|run| &*run.source)), 1);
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

    fn one_run(&self, run: &Scored) -> Vec<Block> {
        let summary = &run.summary;
        let dropped = match summary.dropped_frames {
            0 => String::new(),
            count => format!(" ({count} never shown)"),
        };
        let facts = format!(
            "{}{}\n{}{dropped} in {:.1} s: {:.1} FPS, {:.2} ms a frame\n\
             Frame time in ms: median {:.2}, 95th percentile {:.2}, 99th {:.2}, worst {:.2}",
            run.title(),
            self.with_conditions(),
            counted(summary.frames, "frame"),
            summary.seconds,
            summary.fps(),
            summary.mean_frame_ms(),
            summary.median_ms,
            summary.p95_ms,
            summary.p99_ms,
            summary.longest_ms,
        );

        let mut table = Table::new(
            ["method", "walk-by s", "error ms", "worst error ms", "drift ms", "jump px"],
            1,
        );
        for score in &run.scores {
            table.rows.push(vec![
                score.method.to_string(),
                figure(score.walk_by_s, 3),
                figure(score.error_ms, 3),
                figure(score.worst_error_ms, 3),
                format!("{:+.1}", rounded(score.drift_ms, 1)),
                figure(score.jump_px, 1),
            ]);
        }
        let key = "Error is stutter: game time gained minus screen time passed, frame by frame. \
                   Drift is game time minus true time at the end. A true lap is 6.500 s, a true jump 150 px.";
        vec![
            Block::Words(facts),
            Block::Table(table),
            Block::Words(key.to_owned()),
            Block::Words(run.verdict.clone()),
        ]
    }
}

impl Scored {
    pub fn title(&self) -> String {
        match (self.tool, &self.program) {
            (Some(tool), Some(program)) => format!("Log {}: {program}, from {tool}", self.source),
            (Some(tool), None) => format!("Log {}, from {tool}", self.source),
            (None, _) => format!("Simulated: {}", self.source),
        }
    }
}

/// No line starts with a user's text, so only the marks that act inside a line need escaping.
fn markdown_escaped(text: &str) -> String {
    let mut escaped = String::new();
    for character in text.chars() {
        match character {
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            '&' => escaped.push_str("&amp;"),
            '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '~' | '$' => {
                escaped.extend(['\\', character])
            }
            _ => escaped.push(character),
        }
    }
    escaped
}
