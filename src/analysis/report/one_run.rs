//! The parts of the report on one log or simulation: its title, findings, scores and notes.

use super::document::Block;
use crate::{
    analysis::{AnalysedRun, advice::Caveat, measure::Score},
    output::{Table, counted, figure, rounded},
};

pub const ERROR_MEANS: &str =
    "how far a frame's movement is, on average, from the time that passed";

/// A line such as "run.txt: 600 frames in 7.1 s, 85 FPS."
pub fn title(run @ AnalysedRun { origin, summary, .. }: &AnalysedRun, conditions: &str) -> String {
    let name = &origin.name;
    let source = match (origin.tool, &origin.program) {
        (None, _) => format!("Simulated {name}"),
        (Some(tool), Some(program)) => format!("{name} ({program}, from {tool})"),
        (Some(_), None) => name.clone(),
    };
    if run.is_sampled() {
        return format!("{source} holds only samples.");
    }
    let dropped = match summary.dropped_frames {
        0 => String::new(),
        count => format!(" ({count} never shown)"),
    };
    let (frames, fps) = (counted(summary.frames, "frame"), rounded(summary.fps(), 1));
    format!("{source}: {frames}{dropped} in {:.1} s, {fps} FPS{conditions}.", summary.seconds)
}

/// A sentence such as "It has 2 faults."
pub fn tally(AnalysedRun { verdict, .. }: &AnalysedRun) -> String {
    match verdict.findings.iter().filter(|finding| !finding.is_slight()).count() {
        _ if verdict.figures.is_err() => "It cannot be judged.".to_owned(),
        0 if !verdict.findings.is_empty() => "It has only a slight fault.".to_owned(),
        0 => "No fault was found.".to_owned(),
        count => format!("It has {}.", counted(count, "fault")),
    }
}

/// The findings, with any warning before them and any remarks after them.
pub fn findings(AnalysedRun { verdict, .. }: &AnalysedRun) -> Vec<Block> {
    let findings = verdict.findings.iter().map(|it| Block::Finding {
        kind: it.kind().into(),
        seen: it.words().seen,
        remedy: verdict.remedy_for(it),
    });
    let remarks = (!verdict.remarks.is_empty()).then(|| Block::Words(verdict.remarks.join(" ")));
    verdict.warning.clone().map(Block::Words).into_iter().chain(findings).chain(remarks).collect()
}

/// The sentence that gives the error. A log with no finding has none, since its all-clear gives it.
pub fn error(AnalysedRun { verdict, .. }: &AnalysedRun) -> Option<String> {
    (verdict.figures.is_ok() && !verdict.findings.is_empty())
        .then(|| format!("The error is {:.2} ms: {ERROR_MEANS}.", verdict.errors.error_ms))
}

/// How the log was read, what was left out, and what it cannot show, as one paragraph.
pub fn closing_notes(AnalysedRun { origin, verdict, .. }: &AnalysedRun) -> Option<Block> {
    let has = |caveat| verdict.caveats.contains(&caveat);
    let mut sentences: Vec<_> = origin.first_reading.iter().chain(&origin.notes).cloned().collect();
    let vsync = match has(Caveat::MaybeVsync) {
        true => "vsync (add --vsync-at HZ, which may change the findings)",
        false => "vsync (add --vsync-at HZ)",
    };
    let unseen = [(Caveat::NoSteps, "the game's steps (print step=)"), (Caveat::NoDisplay, vsync)];
    let unseen: Vec<_> = unseen.iter().filter(|it| has(it.0)).map(|(_, what)| *what).collect();
    if !unseen.is_empty() {
        sentences.push(format!("The log cannot show {}.", unseen.join(" or ")));
    }
    // If there is no finding, the report has already opened with a warning of identical times.
    if has(Caveat::IdenticalTimes) && !(verdict.findings.is_empty() && verdict.warning.is_some()) {
        sentences.push(Caveat::IdenticalTimes.text().to_owned());
    }
    sentences.extend(has(Caveat::IdenticalSteps).then(|| Caveat::IdenticalSteps.text().to_owned()));
    (!sentences.is_empty()).then(|| Block::Words(sentences.join(" ")))
}

/// A row for each method, and one for the game's own steps.
pub fn scores(run: &AnalysedRun) -> [Block; 2] {
    let header = ["method", "walk-by s", "error ms", "worst error ms", "drift ms", "jump px"];
    let mut table = Table::new(header, 1);
    for (name, row) in score_rows(run) {
        table.rows.push(vec![
            name.to_owned(),
            figure(row.walk_by_s, 3),
            figure(row.error_ms, 3),
            figure(row.worst_error_ms, 3),
            format!("{:+.1}", rounded(row.drift_ms, 1)),
            figure(row.jump_px, 1),
        ]);
    }
    let key = format!(
        "The error is {ERROR_MEANS}. Drift is game time minus true time at the end. A true lap is \
         6.500 s, and a true jump 150 px."
    );
    [Block::Table(table), Block::Words(key)]
}

/// The name and the score of each method, and then of the steps that the game itself logged.
pub fn score_rows(run: &AnalysedRun) -> impl Iterator<Item = (&'static str, Score)> {
    let own = run.own_errors().map(|errors| Score {
        error_ms: Some(errors.error_ms),
        worst_error_ms: Some(errors.worst_ms),
        drift_ms: errors.drift_ms,
        ..Score::default()
    });
    run.scores.iter().map(|it| (it.method.name(), it.score)).chain(own.map(|it| ("your game", it)))
}
