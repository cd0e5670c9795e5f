//! A comparison for other programs to read: JSON and CSV.

use anyhow::Result;
use serde::Serialize;
use serde_json::Value;

use super::{answer, changes};
use crate::{
    analysis::{
        JudgedRun, advice::Caveat, findings::Finding, findings::Kind, measure::MethodScore,
        measure::OwnScore, report::Report,
    },
    output::figure,
};

#[derive(Serialize)]
struct ReportJson<'a> {
    conditions: &'a [String],
    change: Option<ChangeJson>,
    runs: Vec<RunJson<'a>>,
}

#[derive(Serialize)]
struct ChangeJson {
    outcome: &'static str,
    text: String,
}

#[derive(Serialize)]
struct CaveatJson {
    kind: &'static str,
    text: &'static str,
}

#[derive(Serialize)]
struct RunJson<'a> {
    source: &'a str,
    tool: Option<&'a str>,
    program: Option<&'a str>,
    read_as: Option<&'a str>,
    notes: &'a [String],
    frames: usize,
    mean_frame_ms: f64,
    fps: f64,
    median_frame_ms: f64,
    p95_frame_ms: f64,
    p99_frame_ms: f64,
    longest_frame_ms: f64,
    hitches: usize,
    verdict: String,
    findings: Vec<FindingJson<'a>>,
    caveats: Vec<CaveatJson>,
    recommended: Option<&'static str>,
    throttled: bool,
    own: Option<OwnScore>,
    results: &'a [MethodScore],
}

#[derive(Serialize)]
struct FindingJson<'a> {
    kind: Kind,
    text: String,
    slight: bool,
    #[serde(flatten)]
    figures: &'a Value,
}

impl<'a> From<&'a JudgedRun> for RunJson<'a> {
    fn from(run: &'a JudgedRun) -> Self {
        let finding = |found: &'a Finding| FindingJson {
            kind: found.kind,
            text: found.text(),
            slight: found.is_slight,
            figures: &found.figures,
        };
        let caveat = |&caveat: &Caveat| CaveatJson {
            kind: caveat.name(),
            text: answer::caveat_text(caveat),
        };

        Self {
            source: &run.trace.name,
            tool: run.is_log().then_some(run.trace.tool),
            program: run.trace.program.as_deref(),
            read_as: run.trace.read_as.as_deref(),
            notes: &run.trace.notes,
            frames: run.summary.frames,
            mean_frame_ms: run.summary.mean_frame_ms(),
            fps: run.summary.fps(),
            median_frame_ms: run.summary.median_ms,
            p95_frame_ms: run.summary.p95_ms,
            p99_frame_ms: run.summary.p99_ms,
            longest_frame_ms: run.summary.longest_ms,
            hitches: run.summary.hitches,
            verdict: answer::paragraph(&run.verdict),
            findings: run.verdict.findings.iter().map(finding).collect(),
            caveats: run.verdict.caveats.iter().map(caveat).collect(),
            recommended: run.verdict.advice.recommended.map(|(method, _)| method.name()),
            throttled: run.verdict.throttled,
            own: run.own,
            results: &run.scores,
        }
    }
}

impl Report {
    pub fn json(&self) -> Result<String> {
        let runs = self.runs.iter().map(RunJson::from).collect();
        let change = self.before_and_after().map(|(before, after)| {
            let (outcome, text) = changes::change(before, after);
            ChangeJson { outcome: outcome.name(), text }
        });
        let json = ReportJson { conditions: &self.conditions, change, runs };
        Ok(serde_json::to_string_pretty(&json)? + "\n")
    }

    pub fn csv(&self) -> Result<String> {
        let mut writer = csv::Writer::from_writer(Vec::new());
        writer.write_record([
            "source",
            "frames",
            "mean_frame_ms",
            "fps",
            "method",
            "walk_by_s",
            "error_ms",
            "worst_error_ms",
            "drift_ms",
            "jump_px",
        ])?;
        let cell = |value: Option<f64>| value.map(|value| figure(value, 6)).unwrap_or_default();
        for JudgedRun { trace, summary, scores, own, .. } in &self.runs {
            let methods = scores
                .iter()
                .map(|score| (score.method.name(), score.into(), score.walk_by_s, score.jump_px));
            for (name, score, walk_by_s, jump_px) in
                methods.chain(own.map(|own| ("your game", own, None, None)))
            {
                writer.write_record([
                    never_a_formula(&trace.name),
                    summary.frames.to_string(),
                    figure(summary.mean_frame_ms(), 6),
                    figure(summary.fps(), 6),
                    name.to_owned(),
                    cell(walk_by_s),
                    cell(score.error_ms),
                    cell(score.worst_error_ms),
                    figure(score.drift_ms, 6),
                    cell(jump_px),
                ])?;
            }
        }
        Ok(String::from_utf8(writer.into_inner()?)?)
    }
}

/// A spreadsheet runs a cell that starts with one of these, unless an apostrophe comes first.
fn never_a_formula(text: &str) -> String {
    if text.trim_start().starts_with(['=', '+', '-', '@']) {
        format!("'{text}")
    } else {
        text.to_owned()
    }
}
