//! `walkby compare` on simulated machines, and its exports.

use std::process::{Command, Stdio};

use crate::harness::*;

const SCENARIOS: [&str; 9] = [
    "clock-noise",
    "cadence",
    "ntsc",
    "whole-ms-cap",
    "coarse-sleep",
    "coarse-timer",
    "hitch",
    "slowdown",
    "suspend",
];

#[test]
fn with_no_arguments_only_locked_depends_on_the_frame_rate() {
    let (text, warnings) = Folder::new().run("compare");
    let rows: Vec<Vec<_>> =
        text.lines().skip(3).take(8).map(|line| line.split_whitespace().collect()).collect();
    assert_eq!(
        rows[0],
        ["locked", "78.000", "26.000", "13.000", "6.500", "2.708", "1.114", "0.375"]
    );
    assert!(rows[1..].iter().all(|row| row[1..] == ["6.500"; 7]), "{text}");
    assert_eq!(warnings, "");
}

#[test]
fn every_report_fits_80_columns() {
    for arguments in [
        "",
        "--scenario suspend",
        "--fps 1,2,3,1000.125,2000.125,3000.125,4000.125,8,9 --seconds 9",
    ] {
        let (text, _) = Folder::new().run(&format!("compare {arguments}"));
        assert!(text.lines().all(|line| line.chars().count() <= 80), "{text}");
    }
}

#[test]
fn the_help_lists_every_scenario() {
    let (help, _) = Folder::new().run("compare --help");
    assert!(SCENARIOS.iter().all(|name| help.contains(name)), "{help}");
}

#[test]
fn the_same_seed_gives_the_same_bytes_and_another_seed_others() {
    let run = |seed| {
        Folder::new()
            .run(&format!("compare --fps 60 --jitter 4 --clock-noise 1 --seed {seed} --plot -"))
    };
    assert!(run(7) == run(7) && run(7) != run(8));
}

#[test]
fn each_scenario_shows_its_fault() {
    for (scenario, method, key, expected, tolerance) in [
        ("clock-noise", "variable", "error_ms", 2.0 / 3.0, 0.02),
        ("clock-noise", "snapped", "error_ms", 0.0, 1e-6),
        ("cadence", "variable", "error_ms", 1.99, 0.005),
        ("cadence", "average", "error_ms", 1.215, 0.005),
        ("ntsc --seconds 16.6", "fixed-raw", "worst_error_ms", 0.0167, 0.001),
        ("ntsc --seconds 16.8", "fixed-raw", "worst_error_ms", 16.65, 0.001),
        ("whole-ms-cap", "locked", "walk_by_s", 6.24, 1e-6),
        ("coarse-sleep", "locked", "walk_by_s", 12.1875, 1e-6),
        ("coarse-timer --classic", "variable", "walk_by_s", 6.538, 0.0005),
        ("hitch", "variable", "worst_error_ms", 83.333, 0.001),
        ("hitch --max-factor 4", "variable", "drift_ms", -23.0 * 100.0 / 3.0, 0.01),
        ("slowdown", "average", "drift_ms", -983.3, 0.1),
        ("slowdown", "blended", "drift_ms", -491.7, 0.1),
        ("slowdown", "steady", "drift_ms", 0.0, 0.1),
        ("suspend", "steady", "walk_by_s", 6.5, 1e-6),
        ("suspend", "fixed", "drift_ms", -59_766.7, 0.1),
    ] {
        println!("{scenario}: {method}'s {key}");
        assert_near(
            score(&compare(&format!("--scenario {scenario}")), method, key),
            expected,
            tolerance,
        );
    }
}

#[test]
fn steady_is_about_as_smooth_as_the_best_on_every_scenario_and_level_at_the_end() {
    for scenario in SCENARIOS {
        let run = compare(&format!("--scenario {scenario}"));
        assert_steady_keeps_its_promise(&run);
        let tick_ms = if scenario == "coarse-timer" { 54.945 } else { 0.0 };
        assert_near(score(&run, "steady", "drift_ms"), 0.0, 1e3 / 60.0 + tick_ms);
    }
}

#[test]
fn the_tutorials_table_comes_out() {
    for (arguments, reported_s, tolerance) in [
        ("--fps 1040 --jitter 0.5", 6.512, 1.0 / 60.0),
        ("--fps 60 --jitter 1", 6.509, 1.0 / 60.0),
        ("--fps 350 --timer-resolution 54.945", 6.539, 0.001),
        ("--fps 60 --timer-resolution 54.945", 6.539, 0.001),
    ] {
        assert_near(
            score(&compare(&format!("--classic {arguments}")), "variable", "walk_by_s"),
            reported_s,
            tolerance,
        );
    }
}

#[test]
fn eulers_peak_changes_with_the_frame_rate_unless_the_step_is_fixed() {
    for (fps, peak_px) in [(30, 160.0), (60, 155.0), (120, 152.5)] {
        let run = compare(&format!("--fps {fps} --seconds 2"));
        assert_near(score(&run, "variable", "jump_px"), peak_px, 1e-6);
        assert_near(score(&run, "fixed", "jump_px"), 155.0, 1e-6);
        assert!(run["results"][1]["walk_by_s"].is_null(), "no lap ends in 2 s");
    }
}

#[test]
fn a_high_tick_rate_keeps_the_clocks_time() {
    assert_near(
        score(&compare("--fps 60 --tick-rate 1000 --seconds 10"), "fixed", "drift_ms"),
        0.0,
        1.01,
    );
}

#[test]
fn the_exports_agree_with_each_other() {
    let folder = Folder::new();
    folder.run(
        "compare --fps 120 --method locked --export-json a.json --export-csv a.csv \
             --export-markdown a.md --plot a.svg",
    );
    let json: serde_json::Value = serde_json::from_str(&folder.text("a.json")).unwrap();
    assert_near(score(&json["runs"][0], "locked", "walk_by_s"), 3.25, 1e-6);
    assert!(
        folder
            .text("a.csv")
            .contains("\n120 FPS,14400,8.333333,120.000000,locked,3.250000,8.333333,")
    );
    assert!(
        folder.text("a.md").contains("|--------|----------:|")
            && folder.text("a.md").contains("| locked |     3.250 |")
    );
    assert!(folder.text("a.svg").contains("locked: animation error, ms (mean size 8.33)"));
    assert_eq!(folder.files(), 4);
}

#[test]
fn text_from_a_log_stays_text() {
    let row = "<b>&\u{1b}[2J*x*,1,0x1,16\n";
    let folder = Folder::with(
        "=1+1",
        format!("Application,ProcessID,SwapChainAddress,MsBetweenPresents\n{}", row.repeat(9)),
    );
    let (text, warnings) =
        folder.run("compare --log =1+1 --export-csv a.csv --export-markdown a.md --plot a.svg");
    assert!(text.contains(r"<b>&\u{1b}[2J*x*") && !(text + &warnings).contains('\u{1b}'));
    assert!(folder.text("a.csv").contains("\n'=1+1,9,"));
    assert!(folder.text("a.md").contains(r"&lt;b&gt;&amp;\\u{1b}\[2J\*x\*"));
    assert!(folder.text("a.svg").contains(r"&lt;b&gt;&amp;\u{1b}[2J"));
}

#[test]
fn a_closed_pipe_is_no_error() {
    for arguments in ["compare", "compare --export-json -", "--help", "render --output -"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = Command::new(WALKBY)
            .args(arguments.split(' '))
            .stdout(writer)
            .stderr(Stdio::piped())
            .output()
            .unwrap();
        assert!(output.status.success(), "{arguments}: {output:?}");
    }
}

#[test]
fn the_sample_recording_opens_whole() {
    let sample = include_str!("../../../examples/jitter.csv");
    let run = Folder::with("log", sample).compare("--log log");
    assert_eq!(run["frames"], sample.lines().count() - 1);
    assert_near(score(&run, "variable", "walk_by_s"), 6.5, 1e-6);
    assert_steady_keeps_its_promise(&run);
}
