//! Before and after: what changed from each log to the next.

use super::{
    Scored,
    document::Block,
    table::{Table, figure},
};
use crate::score::{Finding, Kind, gains};

/// A log's name is the user's text, so the table goes by numbers, and no line starts with one.
pub fn blocks(runs: &[Scored]) -> Vec<Block> {
    let mut table =
        Table::new(["log", "FPS", "error ms", "without long frames", "spikes", "stalls"], 1);
    let mut names = "What changed".to_owned();
    for (number, run) in (1..).zip(runs) {
        names += &format!("\nLog {number} is {}", run.source);
        let count =
            |kind| run.verdict.marks.iter().filter(|mark| mark.kind == kind).count().to_string();
        table.rows.push(vec![
            number.to_string(),
            figure(run.summary.fps(), 1),
            figure(run.now.error_ms, 3),
            figure(run.verdict.error_ms, 3),
            count(Kind::Spikes),
            count(Kind::Stall),
        ]);
    }
    let change = |(number, pair): (usize, &[Scored])| {
        Block::Words(format!(
            "From log {number} to log {}, {}",
            number + 1,
            change(&pair[0], &pair[1])
        ))
    };
    [Block::Words(names), Block::Table(table)]
        .into_iter()
        .chain((1..).zip(runs.windows(2)).map(change))
        .collect()
}

fn change(before: &Scored, after: &Scored) -> String {
    let Some((from_ms, to_ms)) = before.verdict.error_ms.zip(after.verdict.error_ms) else {
        return "nothing can be said, since one of them is too short or holds only samples."
            .to_owned();
    };
    let mut words = if gains(from_ms, to_ms) {
        format!(
            "the error fell by {:.0}%, from {from_ms:.2} to {to_ms:.2} ms.",
            100.0 * (1.0 - to_ms / from_ms)
        )
    } else if gains(to_ms, from_ms) {
        format!("the error rose, from {from_ms:.2} to {to_ms:.2} ms.")
    } else {
        format!("the error hardly changed: {from_ms:.2} ms, then {to_ms:.2} ms.")
    };
    for (heading, listed, other, is_in_both) in [
        ("Gone", before, after, false),
        ("New", after, before, false),
        ("Still there", after, before, true),
    ] {
        let kinds = listed.verdict.findings.iter().map(Finding::kind);
        let names: Vec<_> =
            kinds.filter(|&kind| other.verdict.has(kind) == is_in_both).map(Kind::name).collect();
        if !names.is_empty() {
            words += &format!(" {heading}: {}.", names.join(", "));
        }
    }
    if before.verdict.recommended.is_some() && after.verdict.recommended.is_none() {
        words += " No change of method is advised any more.";
    }
    words
}
