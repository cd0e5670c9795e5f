//! Before and after, in words: the last log against the first.

use super::{
    Scored,
    answer::percent_cut,
    document::Block,
    table::{Table, figure},
};
use crate::{
    score::{Doubt, Finding, Kind, Outcome, Verdict, is_clearly_less, kinds_only_in},
    text::listed,
};

/// Frame rates that differ by more than this are worth a mention.
const NOTABLE_RATE_RATIO: f64 = 1.12;

/// The outcome, and one sentence that says why.
pub fn change(before: &Scored, after: &Scored) -> (Outcome, String) {
    let outcome = Outcome::of(&before.verdict, &after.verdict);
    if let Outcome::Unknown(doubt) = outcome {
        return (outcome, reason_for(doubt).to_owned());
    }
    let (from_fps, to_fps) = (before.summary.fps(), after.summary.fps());
    let rates = (from_fps.max(to_fps) > NOTABLE_RATE_RATIO * from_fps.min(to_fps))
        .then(|| format!("the frame rate went from {from_fps:.0} to {to_fps:.0} FPS"));
    let (before, after) = (&before.verdict, &after.verdict);
    let kept = after.findings.iter().map(Finding::kind).filter(|&kind| before.has(kind)).collect();
    let clauses = [
        Some(error_clause(before, after)),
        rates,
        kinds_clause(kinds_only_in(before, after), "gone"),
        kinds_clause(kinds_only_in(after, before), "new"),
        kinds_clause(kept, "still there"),
    ];
    (outcome, clauses.into_iter().flatten().collect::<Vec<_>>().join("; ") + ".")
}

fn reason_for(doubt: Doubt) -> &'static str {
    match doubt {
        Doubt::Unjudged => {
            "One log is too short or holds only samples, so log every frame for longer."
        }
        Doubt::LostSteps => {
            "The first log has steps and the last has none, so log the step in both."
        }
        Doubt::LostDisplayTimes => {
            "Only the first log has display times, so capture both with the same tool."
        }
        Doubt::MissingTime => {
            "Time is missing from the last log's frames, so log the raw time, from one frame's \
             start to the next."
        }
        Doubt::IdenticalTimes => {
            "Every time in the last log is the same, so log the raw time, before any \
             limit or smoothing."
        }
    }
}

fn error_clause(before: &Verdict, after: &Verdict) -> String {
    let [from_ms, to_ms] = [before, after].map(|verdict| verdict.whole_error_ms.unwrap_or(0.0));
    let change = if is_clearly_less(to_ms, from_ms) {
        format!("fell by {}%,", percent_cut(from_ms, to_ms))
    } else if is_clearly_less(from_ms, to_ms) {
        "rose".to_owned()
    } else {
        "went".to_owned()
    };
    format!("The error {change} from {from_ms:.2} to {to_ms:.2} ms")
}

fn kinds_clause(kinds: Vec<Kind>, state: &str) -> Option<String> {
    let names: Vec<_> = kinds.into_iter().map(Kind::name).collect();
    let (noun, verb) = if names.len() == 1 { ("finding", "is") } else { ("findings", "are") };
    (!names.is_empty()).then(|| format!("the {noun} {} {verb} {state}", listed(&names)))
}

/// A log's name is the user's text, so the table goes by numbers, and no line starts with one.
pub fn blocks(runs: &[Scored]) -> Vec<Block> {
    let (outcome, why) = change(&runs[0], &runs[runs.len() - 1]);
    let (initial, rest) = outcome.name().split_at(1);
    let mut words = format!("{}{rest}. {why}", initial.to_uppercase());
    let header = ["log", "FPS", "error ms", "without long frames", "spikes", "missed", "stalls"];
    let mut table = Table::new(header, 1);
    for (number, run) in (1..).zip(runs) {
        words += &format!("\nLog {number} is {}", run.source);
        let count = |kind| run.verdict.marks.iter().filter(|mark| mark.kind == kind).count();
        let figures = [
            number.to_string(),
            figure(run.summary.fps(), 1),
            figure(run.verdict.whole_error_ms, 3),
            figure(run.verdict.error_ms, 3),
        ];
        let counts = [Kind::Spikes, Kind::MissedRefresh, Kind::Stall].map(count);
        table.rows.push(figures.into_iter().chain(counts.map(|count| count.to_string())).collect());
    }
    vec![Block::Words(words), Block::Table(table)]
}
