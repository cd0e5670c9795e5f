//! The logs in `tests/logs/`, each with its right result, and each a test of its own. To add one,
//! put the file there, and add a line to `cases.jsonl`, whose keys are the fields of `Expected`.

use std::{
    fs,
    path::PathBuf,
    process::{ExitCode, Output},
};

use assert_cmd::Command;
use libtest_mimic::{Arguments, Failed, Trial};
use serde::Deserialize;
use serde_json::Value;

#[path = "app/harness/json.rs"]
mod json;

use json::{finding, kinds, score};

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Expected {
    /// The arguments of `walkby compare`. The rest is about the last log.
    args: String,
    frames: Option<f64>,
    mean_frame_ms: Option<f64>,
    has_steps: Option<bool>,
    /// It has no finding.
    clear: bool,
    /// It has exactly these findings; all of these; one of these; and none of these.
    only_causes: Option<Vec<String>>,
    causes: Vec<String>,
    any_cause: Vec<String>,
    not_causes: Vec<String>,
    first_cause: Option<String>,
    caveats: Vec<String>,
    not_caveats: Vec<String>,
    /// Words that the verdict holds, and words that it does not.
    says: Vec<String>,
    never_says: Vec<String>,
    /// The names of the first finding's parts, the first of them, and words of its line of output,
    /// which are empty if it must have none.
    parts: Option<Vec<String>>,
    first_part: Option<String>,
    output: Option<String>,
    /// The error that the screen really had, which `own` must be within a tenth and 0.05 ms of.
    true_error_ms: Option<f64>,
    /// The exact error of the game's own steps, and of `variable`.
    own_error_ms: Option<f64>,
    error_ms: Option<f64>,
    /// The counts of `spikes` and `missed-refresh`, the spikes' period, and the wrong speed.
    spikes: Option<f64>,
    missed: Option<f64>,
    period_s: Option<f64>,
    speed: Option<f64>,
    /// The values that `recommended` and `change.outcome` may have.
    recommended_in: Vec<Value>,
    outcome: Vec<Value>,
    /// It gets a warning.
    warns: bool,
    /// Words that the report has on what it left out.
    notes: Option<String>,
    /// The exit code, and nothing else.
    exits: Option<i32>,
    /// It is refused or asked about, in a message that holds these words.
    refused_naming: Option<String>,
}

impl Expected {
    /// The names of the expectations that `output` does not meet.
    fn unmet_by(&self, output: &Output) -> Vec<String> {
        let complaints = String::from_utf8_lossy(&output.stderr);
        if self.exits.is_some() {
            return Vec::from_iter(
                (output.status.code() != self.exits).then(|| output.status.to_string()),
            );
        }
        if self.refused_naming.is_some() || !output.status.success() {
            let names = |words: &String| complaints.contains(words);
            let is_right =
                output.status.code() == Some(1) && self.refused_naming.as_ref().is_some_and(names);
            return Vec::from_iter((!is_right).then(|| format!("{}: {complaints}", output.status)));
        }
        let report: Value = serde_json::from_slice(&output.stdout).unwrap();
        let run = report["runs"].as_array().unwrap().last().unwrap();
        let has = |kind: &String| finding(run, kind).is_some();
        let has_caveat = |kind: &String| {
            run["caveats"].as_array().unwrap().iter().any(|caveat| caveat["kind"] == *kind)
        };
        let is_exactly = |all: &Vec<String>| all.iter().all(has) && all.len() == kinds(run).len();
        let is_first = |kind: &String| run["findings"][0]["kind"] == *kind;
        let is_among = |allowed: &[Value], value| allowed.is_empty() || allowed.contains(value);
        let verdict = run["verdict"].as_str().unwrap();
        let named = run["findings"][0]["parts"].as_array().into_iter().flatten();
        let parts: Vec<_> =
            named.map(|part| part["name"].as_str().unwrap().to_lowercase()).collect();
        let has_output = |words: &String| match run["findings"][0]["output"].as_str() {
            Some(line) => !words.is_empty() && line.contains(words),
            None => words.is_empty(),
        };
        let checks = [
            (
                "parts",
                self.parts.as_ref().is_none_or(|names| {
                    names.len() == parts.len() && names.iter().all(|name| parts.contains(name))
                }),
            ),
            ("first_part", self.first_part.is_none() || self.first_part.as_ref() == parts.first()),
            ("output", self.output.as_ref().is_none_or(has_output)),
            ("has_steps", self.has_steps.is_none_or(|has| has == run["own"].is_object())),
            ("clear", !self.clear || kinds(run).is_empty()),
            ("only_causes", self.only_causes.as_ref().is_none_or(is_exactly)),
            ("causes", self.causes.iter().all(has)),
            ("any_cause", self.any_cause.is_empty() || self.any_cause.iter().any(has)),
            ("not_causes", !self.not_causes.iter().any(has)),
            ("first_cause", self.first_cause.as_ref().is_none_or(is_first)),
            ("caveats", self.caveats.iter().all(has_caveat)),
            ("not_caveats", !self.not_caveats.iter().any(has_caveat)),
            ("says", self.says.iter().all(|words| verdict.contains(words))),
            ("never_says", !self.never_says.iter().any(|words| verdict.contains(words))),
            ("recommended_in", is_among(&self.recommended_in, &run["recommended"])),
            ("outcome", is_among(&self.outcome, &report["change"]["outcome"])),
            ("warns", !self.warns || complaints.contains("warning")),
            (
                "notes",
                self.notes.as_ref().is_none_or(|words| run["notes"].to_string().contains(words)),
            ),
        ];
        let unmet = checks.into_iter().filter(|(_, holds)| !holds);
        let unmet = unmet.map(|(name, _)| format!("{name} fails with {:?}", kinds(run)));
        unmet.chain(self.wrong_figures(run)).collect()
    }

    fn wrong_figures(&self, run: &Value) -> Vec<String> {
        let of = |kind, key: &str| finding(run, kind).and_then(|found| found[key].as_f64());
        let own_ms = run["own"]["error_ms"].as_f64();
        let true_slack_ms = 0.05 + 0.1 * self.true_error_ms.unwrap_or(0.0);
        let variable_ms = self.error_ms.map(|_| score(run, "variable", "error_ms"));
        let figures = [
            ("frames", self.frames, run["frames"].as_f64(), 0.0),
            ("mean_frame_ms", self.mean_frame_ms, run["mean_frame_ms"].as_f64(), 0.0006),
            ("true_error_ms", self.true_error_ms, own_ms, true_slack_ms),
            ("own_error_ms", self.own_error_ms, own_ms, 0.005),
            ("error_ms", self.error_ms, variable_ms, 0.0005),
            ("spikes", self.spikes, of("spikes", "count"), 0.0),
            ("missed", self.missed, of("missed-refresh", "count"), 2.0),
            ("period_s", self.period_s, of("spikes", "period_s"), 0.005),
            ("speed", self.speed, of("wrong-speed", "speed"), 0.03),
        ];
        let wrong = figures.into_iter().filter(|&(_, expected, got, slack)| {
            expected.is_some_and(|expected| got.is_none_or(|got| (got - expected).abs() > slack))
        });
        wrong.map(|(name, _, got, _)| format!("{name} is {got:?}")).collect()
    }
}

fn folder() -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("tests/logs")
}

fn gives_its_right_result(expected: &Expected) -> Result<(), Failed> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_walkby"));
    command.current_dir(folder()).arg("compare").args(expected.args.split_whitespace());
    let unmet = expected.unmet_by(&command.args(["--export-json", "-"]).output()?);
    if unmet.is_empty() { Ok(()) } else { Err(unmet.join("\n").into()) }
}

fn every_log_has_a_case(cases: &str) -> Result<(), Failed> {
    for file in fs::read_dir(folder())? {
        let name = file?.file_name().to_string_lossy().into_owned();
        if name != "cases.jsonl" && !cases.contains(&format!("--log {name}")) {
            return Err(format!("{name} has no line in cases.jsonl").into());
        }
    }
    Ok(())
}

fn main() -> ExitCode {
    let cases = fs::read_to_string(folder().join("cases.jsonl")).unwrap();
    let mut tests = Vec::new();
    for (number, line) in (1..).zip(cases.lines()) {
        let expected: Expected = serde_json::from_str(line).expect(line);
        let name = format!("line {number}: {}", expected.args);
        tests.push(Trial::test(name, move || gives_its_right_result(&expected)));
    }
    tests.push(Trial::test("every_log_has_a_case", move || every_log_has_a_case(&cases)));
    libtest_mimic::run(&Arguments::from_args(), tests).exit_code()
}
