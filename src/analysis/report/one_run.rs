//! What a report says of one trace, in the order in which a reader needs it.

use super::document::Block;
use crate::{
    analysis::{JudgedRun, advice::Caveat, findings::sampled, measure::MethodScore},
    frames::Trace,
    output::{Table, counted, figure, rounded},
};

pub const ERROR_MEANS: &str =
    "how far a frame's movement is, on average, from the time that passed";

/// "run.txt: 600 frames in 7.1 s, 85 FPS."
pub fn title(run @ JudgedRun { trace, summary, .. }: &JudgedRun, conditions: &str) -> String {
    let Trace { name, tool, program, .. } = trace;
    let source = match program {
        _ if !run.is_log() => format!("Simulated {name}"),
        Some(program) => format!("{name} ({program}, from {tool})"),
        None => name.clone(),
    };
    if trace.is_sampled {
        return format!("{source} holds only samples.");
    }
    let dropped = match summary.dropped_frames {
        0 => String::new(),
        count => format!(" ({count} never shown)"),
    };
    let (frames, fps) = (counted(summary.frames, "frame"), rounded(summary.fps(), 1));
    format!("{source}: {frames}{dropped} in {:.1} s, {fps} FPS{conditions}.", summary.seconds)
}

/// "It has 2 faults."
pub fn tally(JudgedRun { verdict, .. }: &JudgedRun) -> String {
    match verdict.faults() {
        _ if !verdict.is_judged() => "It cannot be judged.".to_owned(),
        0 if verdict.why_unjudged().is_some() => "It cannot be judged.".to_owned(),
        0 if !verdict.findings.is_empty() => "It has only a slight fault.".to_owned(),
        0 => "No fault was found.".to_owned(),
        count => format!("It has {}.", counted(count, "fault")),
    }
}

/// The findings, with any doubt before them and any remarks after them.
pub fn findings(JudgedRun { verdict, .. }: &JudgedRun) -> Vec<Block> {
    let findings = verdict.findings.iter().map(|it| Block::Finding {
        kind: it.kind,
        seen: it.seen.clone(),
        remedy: it.remedy.clone(),
    });
    let remarks = (!verdict.remarks.is_empty()).then(|| Block::Words(verdict.remarks.join(" ")));
    verdict.doubt.clone().map(Block::Words).into_iter().chain(findings).chain(remarks).collect()
}

/// The error and the frame times. A log with no finding has its error in its remarks.
pub fn figures(JudgedRun { verdict, summary, .. }: &JudgedRun) -> Vec<String> {
    let error = format!("The error is {:.2} ms: {ERROR_MEANS}.", verdict.errors.error_ms);
    let times = format!(
        "The median frame took {:.2} ms, and the 99th percentile is {:.2} ms.",
        summary.median_ms, summary.p99_ms
    );
    let error = (verdict.is_judged() && !verdict.findings.is_empty()).then_some(error);
    error.into_iter().chain((!verdict.has(sampled::KIND)).then_some(times)).collect()
}

/// How the log was read, and what it cannot show.
pub fn small_print(JudgedRun { trace, verdict, .. }: &JudgedRun) -> Vec<String> {
    let is_said_elsewhere = |caveat: &&Caveat| match caveat {
        Caveat::NoDisplay => verdict.caveats.contains(&Caveat::MaybeVsync),
        Caveat::IdenticalTimes => verdict.findings.is_empty() && verdict.doubt.is_some(),
        _ => false,
    };
    let caveats = verdict.caveats.iter().filter(|caveat| !is_said_elsewhere(caveat));
    let reading = trace.first_reading.iter().chain(&trace.notes).cloned();
    reading.chain(caveats.map(|caveat| caveat.text().to_owned())).collect()
}

/// A row for each method, and one for the game's own steps.
pub fn scores(run: &JudgedRun) -> [Block; 2] {
    let header = ["method", "walk-by s", "error ms", "worst error ms", "drift ms", "jump px"];
    let mut table = Table::new(header, 1);
    for (name, [walk_by_s, error_ms, worst_ms, drift_ms, jump_px]) in score_rows(run) {
        let drift = format!("{:+.1}", rounded(drift_ms.unwrap_or(0.0), 1));
        table.rows.push(vec![
            name.to_owned(),
            figure(walk_by_s, 3),
            figure(error_ms, 3),
            figure(worst_ms, 3),
            drift,
            figure(jump_px, 1),
        ]);
    }
    let key = format!(
        "The error is {ERROR_MEANS}. Drift is game time minus true time at the end. A true lap is \
         6.500 s, and a true jump 150 px."
    );
    [Block::Table(table), Block::Words(key)]
}

/// Each row's name, and its walk-by time, error, worst error, drift and jump.
pub fn score_rows(run: &JudgedRun) -> impl Iterator<Item = (&str, [Option<f64>; 5])> {
    let method = |it: &MethodScore| {
        (
            it.method.name(),
            [it.walk_by_s, it.error_ms, it.worst_error_ms, Some(it.drift_ms), it.jump_px],
        )
    };
    let own = run.own_errors().map(|it| {
        ("your game", [None, Some(it.error_ms), Some(it.worst_ms), Some(it.drift_ms), None])
    });
    run.scores.iter().map(method).chain(own)
}
