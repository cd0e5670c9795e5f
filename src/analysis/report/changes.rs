//! Before and after, in words: the last log against the first.

use super::document::Block;
use crate::{
    analysis::{
        JudgedRun,
        advice::Verdict,
        change::Doubt,
        change::Outcome,
        change::Reason,
        change::kinds_only_in,
        findings::Finding,
        findings::Kind,
        findings::{missed_refresh, spikes, stall, wrong_speed},
        measure::{frame_rates::LEAST_CHANGE_RATIO, is_clearly_less},
        report::Report,
    },
    output::{Table, figure, listed},
};

/// The outcome, and a sentence that begins with the reason for it.
pub fn change(before: &JudgedRun, after: &JudgedRun) -> (Outcome, String) {
    let outcome = Outcome::of(&before.verdict, &after.verdict);
    if let Outcome::Unknown(doubt) = outcome {
        return (outcome, reason_for(doubt).to_owned());
    }
    let (from_fps, to_fps) = (before.summary.fps(), after.summary.fps());
    let rate = (from_fps.max(to_fps) > LEAST_CHANGE_RATIO * from_fps.min(to_fps)).then(|| {
        let way = if to_fps < from_fps { "fell" } else { "rose" };
        format!("the frame rate {way} from {from_fps:.0} to {to_fps:.0} FPS")
    });
    let (before, after) = (&before.verdict, &after.verdict);
    let error = Some(error_clause(before, after));
    let gone = kinds_clause(kinds_only_in(before, after), "gone");
    let kinds_that = |passes: &dyn Fn(&Finding) -> bool| {
        after.findings.iter().filter(|found| passes(found)).map(|finding| finding.kind).collect()
    };
    let new = kinds_clause(kinds_that(&|found| !found.is_slight && !before.has(found.kind)), "new");
    let clauses = match outcome {
        Outcome::Fixed if to_fps < from_fps => vec![rate, gone, error, new],
        Outcome::Better(Reason::FrameRate) | Outcome::Worse(Reason::FrameRate) => {
            vec![rate, gone, error, new]
        }
        Outcome::Fixed | Outcome::Better(Reason::GraveFindings | Reason::Findings) => {
            vec![gone, error, rate, new]
        }
        Outcome::Worse(Reason::GraveFindings | Reason::Findings) => vec![new, error, rate, gone],
        Outcome::Better(Reason::LostTime) | Outcome::Worse(Reason::LostTime) => {
            vec![Some(lost_time_clause(before, after)), error, rate, gone, new]
        }
        _ => vec![error, rate, gone, new],
    };
    let kept = [
        kinds_clause(
            kinds_that(&|found| !found.is_slight && before.has(found.kind)),
            "still there",
        ),
        kinds_clause(kinds_that(&|found| found.is_slight), "slight"),
    ];
    let clauses: Vec<_> = clauses.into_iter().chain(kept).flatten().collect();
    let mut words = capitalised(&clauses.join("; ")) + ".";
    if before.has(wrong_speed::KIND) && !after.has(wrong_speed::KIND) {
        words += " Log once more at another frame rate, since a retuned constant is right at one \
                  rate only.";
    }
    (outcome, words)
}

fn capitalised(words: &str) -> String {
    words[..1].to_uppercase() + &words[1..]
}

fn lost_time_clause(before: &Verdict, after: &Verdict) -> String {
    let [from_ms, to_ms] = [before, after].map(Verdict::lost_ms_per_s);
    let way = if to_ms < from_ms { "fell" } else { "rose" };
    format!("the time lost in long frames {way} from {from_ms:.1} to {to_ms:.1} ms a second")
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
        Doubt::StandsStill => {
            "The logged thing stands still for most of the last log, so log it again while it moves."
        }
        Doubt::FasterButRougher => {
            "The last log has over twice the frame rate, but it stutters more, so log both at one rate."
        }
        Doubt::IdenticalTimes => {
            "Every time in the last log is the same, so log the raw time, before any \
             limit or smoothing."
        }
    }
}

fn error_clause(before: &Verdict, after: &Verdict) -> String {
    let [from_ms, to_ms] = [before, after].map(|verdict| verdict.errors.error_ms);
    let change = if is_clearly_less(to_ms, from_ms) {
        format!("fell by {}%,", (100.0 * (1.0 - to_ms / from_ms)).floor())
    } else if is_clearly_less(from_ms, to_ms) {
        "rose".to_owned()
    } else {
        "went".to_owned()
    };
    format!("the error {change} from {from_ms:.2} to {to_ms:.2} ms")
}

fn kinds_clause(names: Vec<Kind>, state: &str) -> Option<String> {
    let (noun, verb) = if names.len() == 1 { ("finding", "is") } else { ("findings", "are") };
    (!names.is_empty()).then(|| format!("the {noun} {} {verb} {state}", listed(&names)))
}

/// The outcome and a row for each log, or nothing for a single log.
pub fn blocks(report: &Report) -> Vec<Block> {
    let Some((before, after)) = report.before_and_after() else { return Vec::new() };
    let (outcome, why) = change(before, after);
    let mut table = Table::new(["log", "FPS", "error ms", "long frames"], 1);
    for run in &report.runs {
        let count = |kind| run.verdict.finding(kind).map_or(0, |found| found.marks.len());
        let long: usize = [spikes::KIND, missed_refresh::KIND, stall::KIND].map(count).iter().sum();
        table.rows.push(vec![
            run.trace.name.clone(),
            figure(run.summary.fps(), 1),
            figure(run.verdict.errors.error_ms, 2),
            long.to_string(),
        ]);
    }
    vec![Block::Words(format!("{}. {why}", capitalised(outcome.name()))), Block::Table(table)]
}
