//! A comparison for other programs to read: JSON and CSV.

use anyhow::Result;
use serde::Serialize;
use serde_json::{Value, json};

use super::{Report, one_run::score_rows};
use crate::{
    analysis::{
        AnalysedRun,
        advice::{Caveat, Verdict},
        change::{Change, FigureChange, Spread},
        findings::{Fault, Finding, Kind},
        measure::GrownPart,
    },
    output::figure,
};

#[derive(Serialize)]
struct FindingJson<'a> {
    kind: Kind,
    text: String,
    slight: bool,
    parts: Vec<Value>,
    output: Option<&'a str>,
    #[serde(flatten)]
    fault: &'a Fault,
}

fn finding_json<'a>(found: &'a Finding, verdict: &Verdict) -> FindingJson<'a> {
    let part = |GrownPart { name, frames, median_ms, slow_ms, .. }: &GrownPart| {
        let frames = frames.len();
        json!({"name": name, "frames": frames, "usual_ms": median_ms, "slow_ms": slow_ms})
    };
    FindingJson {
        kind: found.kind(),
        text: verdict.text_of(found),
        slight: found.is_slight(),
        parts: found.causes.parts.iter().map(part).collect(),
        output: found.causes.output.as_ref().map(|line| &*line.text),
        fault: &found.fault,
    }
}

fn run_json(run: &AnalysedRun, is_baseline: bool) -> Value {
    let AnalysedRun { origin, summary, verdict, .. } = run;
    let caveat = |caveat: &Caveat| json!({"kind": caveat.to_string(), "text": caveat.text()});
    json!({
        "source": origin.name, "tool": origin.tool, "program": origin.program,
        "read_as": origin.read_as, "notes": origin.notes,
        "frames": summary.frames, "mean_frame_ms": summary.mean_frame_ms(), "fps": summary.fps(),
        "median_frame_ms": summary.median_ms, "p95_frame_ms": summary.p95_ms,
        "p99_frame_ms": summary.p99_ms, "longest_frame_ms": summary.longest_ms,
        "hitches": summary.hitches,
        "verdict": verdict.paragraph(),
        "findings": Vec::from_iter(verdict.findings.iter().map(|it| finding_json(it, verdict))),
        "caveats": Vec::from_iter(verdict.caveats.iter().map(caveat)),
        "recommended": verdict.recommended().map(|method| method.name()),
        "throttled": verdict.throttled, "own": run.own_errors(), "results": run.scores,
        "baseline": is_baseline,
    })
}

impl Report {
    pub fn json(&self) -> Result<String> {
        let change = self.change.as_ref().map(|change| self.change_json(change));
        let runs = self.runs.iter().enumerate();
        let runs = Vec::from_iter(runs.map(|(at, run)| run_json(run, at < self.baseline_runs)));
        let json = json!({"conditions": self.conditions, "change": change, "runs": runs});
        Ok(serde_json::to_string_pretty(&json)? + "\n")
    }

    fn change_json(&self, change: &Change) -> Value {
        let spread = |it: Spread| json!({"median": it.median, "least": it.min, "most": it.max});
        let figure = |it: &FigureChange| {
            let (before, after) = (spread(it.before), spread(it.after));
            let change = json!({"before": before, "after": after, "change": it.shift.to_string()});
            (it.figure.to_string(), change)
        };
        let part = change.part.as_ref().map(
            |it| json!({"name": it.name, "before": spread(it.before), "after": spread(it.after)}),
        );
        json!({
            "outcome": change.outcome.to_string(), "text": self.reasons(change),
            "figures": Value::from_iter(change.figures.iter().map(figure)), "part": part,
            "faults": {"before": change.faults_before, "after": change.faults_after},
        })
    }

    pub fn csv(&self) -> Result<String> {
        let mut writer = csv::Writer::from_writer(Vec::new());
        let header = "source,frames,mean_frame_ms,fps,method,walk_by_s,error_ms,worst_error_ms,\
                      drift_ms,jump_px";
        writer.write_record(header.split(','))?;
        let cell = |value: Option<f64>| value.map(|value| figure(value, 6)).unwrap_or_default();
        for run @ AnalysedRun { origin, summary, .. } in &self.runs {
            for (name, row) in score_rows(run) {
                writer.write_record([
                    escape_formula(&origin.name),
                    summary.frames.to_string(),
                    figure(summary.mean_frame_ms(), 6),
                    figure(summary.fps(), 6),
                    name.to_owned(),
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
