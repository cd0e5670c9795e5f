//! A comparison for other programs to read: JSON and CSV.

use anyhow::Result;
use serde_json::{Value, json};

use super::{Report, change_words::outcome_name, changes, one_run::score_rows};
use crate::{
    analysis::{
        JudgedRun,
        advice::Caveat,
        change::{Change, FigureChange, Spread},
        findings::Finding,
        measure::GrownPart,
    },
    output::figure,
};

fn finding_json(found: &Finding) -> Value {
    let part = |it: &GrownPart| json!({"name": it.name, "frames": it.frames.len(), "usual_ms": it.usual_ms, "slow_ms": it.slow_ms});
    // The JSON gives the line without the quotation marks that a sentence puts round it.
    let output = found.causes.output.as_ref().map(|it| &it.quote[1..it.quote.len() - 1]);
    let common = [
        ("kind", json!(found.kind)),
        ("text", json!(found.text())),
        ("slight", json!(found.is_slight)),
        ("parts", found.causes.parts.iter().map(part).collect()),
        ("output", json!(output)),
    ];
    let figures = found.figures.as_object().into_iter().flatten();
    common.into_iter().chain(figures.map(|(key, value)| (&**key, value.clone()))).collect()
}

fn run_json(
    run @ JudgedRun { trace, summary, verdict, .. }: &JudgedRun,
    is_baseline: bool,
) -> Value {
    let caveat = |caveat: &Caveat| json!({"kind": caveat.name(), "text": caveat.text()});
    json!({
        "source": trace.name, "tool": run.is_log().then_some(trace.tool), "program": trace.program,
        "read_as": trace.read_as, "notes": trace.notes,
        "frames": summary.frames, "mean_frame_ms": summary.mean_frame_ms(), "fps": summary.fps(),
        "median_frame_ms": summary.median_ms, "p95_frame_ms": summary.p95_ms,
        "p99_frame_ms": summary.p99_ms, "longest_frame_ms": summary.longest_ms,
        "hitches": summary.hitches,
        "verdict": verdict.paragraph(),
        "findings": Vec::from_iter(verdict.findings.iter().map(finding_json)),
        "caveats": Vec::from_iter(verdict.caveats.iter().map(caveat)),
        "recommended": verdict.recommended.map(|method| method.name()),
        "throttled": verdict.throttled, "own": run.own_errors(), "results": run.scores,
        "baseline": is_baseline,
    })
}

impl Report {
    pub fn json(&self) -> Result<String> {
        let change = self.change.as_ref().map(|change| self.change_json(change));
        let runs = self
            .runs
            .iter()
            .enumerate()
            .map(|(place, run)| run_json(run, place < self.baseline_runs));
        let runs = Vec::from_iter(runs);
        let json = json!({"conditions": self.conditions, "change": change, "runs": runs});
        Ok(serde_json::to_string_pretty(&json)? + "\n")
    }

    fn change_json(&self, change: &Change) -> Value {
        let spread = |it: Spread| json!({"median": it.median, "least": it.min, "most": it.max});
        let figure = |it: &FigureChange| {
            let (before, after, change) =
                (spread(it.before), spread(it.after), changes::shift_name(it.shift));
            (
                changes::json_key(it.figure),
                json!({"before": before, "after": after, "change": change}),
            )
        };
        let part = change.part.as_ref().map(
            |it| json!({"name": it.name, "before": spread(it.before), "after": spread(it.after)}),
        );
        json!({
            "outcome": outcome_name(change.outcome), "text": self.reasons(change),
            "figures": Value::from_iter(change.figures.iter().map(figure)), "part": part,
            "faults": {"before": change.faults_before, "after": change.faults_after},
        })
    }

    pub fn csv(&self) -> Result<String> {
        let mut writer = csv::Writer::from_writer(Vec::new());
        let header = "source,frames,mean_frame_ms,fps,method,walk_by_s,\
                      error_ms,worst_error_ms,drift_ms,jump_px";
        writer.write_record(header.split(','))?;
        let cell = |value: Option<f64>| value.map(|value| figure(value, 6)).unwrap_or_default();
        for run @ JudgedRun { trace, summary, .. } in &self.runs {
            for row in score_rows(run) {
                writer.write_record([
                    escape_formula(&trace.name),
                    summary.frames.to_string(),
                    figure(summary.mean_frame_ms(), 6),
                    figure(summary.fps(), 6),
                    row.name.to_owned(),
                    cell(row.walk_by_s),
                    cell(row.error_ms),
                    cell(row.worst_error_ms),
                    cell(Some(row.drift_ms)),
                    cell(row.jump_px),
                ])?;
            }
        }
        Ok(String::from_utf8(writer.into_inner()?)?)
    }
}

/// A spreadsheet runs a cell as a formula if it starts with `=`, `+`, `-` or `@`, unless an
/// apostrophe comes first.
fn escape_formula(text: &str) -> String {
    if text.trim_start().starts_with(['=', '+', '-', '@']) {
        format!("'{text}")
    } else {
        text.to_owned()
    }
}
