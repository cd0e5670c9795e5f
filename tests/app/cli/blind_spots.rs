//! Builds that are worse where the error and the frame time do not show it, and builds that are
//! not.

use std::fs;

use serde_json::Value;
use walkby::frames::RandomFaults;

use crate::harness::*;

const FRAMES: usize = 1800;
/// Gives a frame's time and step, from the run's number, the frame's number and its smooth time.
/// `None` ends the run.
type Build = fn(usize, usize, f64) -> Option<(f64, f64)>;
const SMOOTH: Build = |_, _, ms| Some((ms, ms));

fn printed(build: Build, run: usize, seed: u64) -> String {
    let mut rng = RandomFaults::new(seed);
    let frames = (0..FRAMES).map_while(|at| build(run, at, 1e3 / 60.0 + 0.15 * rng.next_signed()));
    frames.map(|(dt, step)| format!("dt={dt:.3} step={step:.3}\n")).collect()
}

/// The exit code of `--fail-on worse` and the JSON's `change`, for these runs of two builds.
fn gated(old: &[String], new: &[String]) -> (i32, Value) {
    let folder = Folder::new();
    let saved = |side: &str, runs: &[String]| {
        let save = |(run, text)| {
            fs::write(folder.path(&format!("{side}{run}")), text).unwrap();
            format!(" {side}{run}")
        };
        runs.iter().enumerate().map(save).collect::<String>()
    };
    let logs = format!("--baseline{} --log{}", saved("old", old), saved("new", new));
    let output =
        folder.command(&format!("compare {logs} --fail-on worse --export-json -")).output();
    let output = output.unwrap();
    let mut json: Value = serde_json::from_slice(&output.stdout).unwrap();
    (output.status.code().unwrap(), json["change"].take())
}

fn runs(build: Build, count: usize, seed: u64) -> Vec<String> {
    (0..count).map(|run| printed(build, run, 10 * seed + run as u64)).collect()
}

const DIES: Build = |_, frame, ms| (frame < 120).then_some((ms, ms));
const DIPS: Build = |_, frame, ms| {
    Some(if (600..825).contains(&frame) { (ms / 0.75, ms / 0.75) } else { (ms, ms) })
};
const STOPS_OFTEN: Build = |_, frame, ms| Some((ms, ms * f64::from(frame % 120 < 90)));

#[test]
fn a_plainly_worse_build_fails_and_the_report_opens_with_the_reason() {
    let builds: [(Build, &str); 7] = [
        (STOPS_OFTEN, "The time in start-up, pauses and frames never shown rose from 0.0 to 7.5 s"),
        (|_, frame, ms| Some((ms, ms * f64::from(frame < 1080))), "The time in start-up"),
        (
            |_, frame, ms| Some(if frame == 7 { (5e3, 5e3) } else { (ms, ms) }),
            "The time in start-up",
        ),
        (DIES, "The new build ended early: its median run has 120 frames in 2.0 s"),
        (DIPS, "Every new run has rate-change, and no old run does."),
        (
            |_, frame, ms| {
                Some((ms, ms + 216.0 * (f64::from(frame == 901) - f64::from(frame == 900))))
            },
            "Every new run has uneven-steps",
        ),
        (
            |run, _, ms| Some(if run < 3 { (ms + 33.3, ms + 33.3) } else { (ms - 0.1, ms - 0.1) }),
            "Of the new runs, new0, new1 and new2 are far worse",
        ),
    ];
    for (seed, (build, reason)) in (1..).zip(builds) {
        let (code, change) = gated(&runs(SMOOTH, 5, 0), &runs(build, 5, seed));
        assert!(code == 3 && change["text"].as_str().unwrap().starts_with(reason), "{change:#}");
    }
}

#[test]
fn a_build_that_is_no_worse_passes() {
    let builds: [Build; 5] = [
        SMOOTH,
        |_, _, ms| Some((0.4 * ms, 0.4 * ms)),
        |run, frame, ms| Some(if run == 2 && frame % 200 == 99 { (47.0, 47.0) } else { (ms, ms) }),
        |_, frame, ms| Some(if frame == 0 { (40.0, 40.0) } else { (ms, ms) }),
        |run, _, ms| Some(if run < 2 { (ms + 33.3, ms + 33.3) } else { (ms, ms) }),
    ];
    for (seed, build) in (1..).zip(builds) {
        let (code, change) = gated(&runs(SMOOTH, 5, 0), &runs(build, 5, seed));
        assert_eq!(code, 0, "{change:#}");
    }
}

#[test]
fn a_new_fault_or_an_early_end_counts_only_with_enough_runs() {
    for (build, count, code) in [(DIPS, 4, 0), (DIPS, 5, 3), (DIES, 2, 0), (DIES, 3, 3)] {
        assert_eq!(gated(&runs(SMOOTH, count, 0), &runs(build, count, 1)).0, code, "{count} runs");
    }
}

#[test]
fn a_longer_run_with_as_many_pauses_a_minute_is_no_worse() {
    let short: Build = |run, frame, ms| STOPS_OFTEN(run, frame, ms).filter(|_| frame < 480);
    assert_eq!(gated(&runs(short, 5, 0), &runs(STOPS_OFTEN, 5, 1)).0, 0);
}

/// A capture of twenty seconds at `fps`, in which only the frames that `is_shown` picks were shown.
fn captured(fps: usize, is_shown: impl Fn(usize) -> bool) -> String {
    let row = |frame: usize| {
        let latency = if is_shown(frame) { "20.0" } else { "NA" };
        format!("{:.4},{latency}\n", 1e3 / fps as f64 + 0.001 * (frame % 3) as f64)
    };
    "FrameTime,DisplayLatency\n".to_owned() + &(0..20 * fps).map(row).collect::<String>()
}

#[test]
fn frames_that_are_never_shown_are_worse_unless_the_game_only_outruns_the_monitor() {
    let old = [captured(60, |_| true)];
    for (fps, every, shift) in [(60, 2, "worse"), (300, 5, "same")] {
        let (_, change) = gated(&old, &[captured(fps, |frame| frame % every == 0)]);
        assert_eq!(change["figures"]["set_aside_s"]["change"], shift, "{change:#}");
    }
}

#[test]
fn a_screen_that_is_frozen_at_either_end_of_a_capture_is_found_as_in_the_middle() {
    for frozen in [0..600, 300..900, 600..1200] {
        let run =
            Folder::with("log", captured(60, |it| !frozen.contains(&it))).compare("--log log");
        assert_eq!(kinds(&run), ["stall"], "{frozen:?}");
        assert_near(number(&run["findings"][0]["worst_ms"]), 10_000.0, 20.0);
    }
    let still_queued = Folder::with("log", captured(60, |frame| frame < 1198)).compare("--log log");
    assert!(kinds(&still_queued).is_empty());
}

#[test]
fn the_report_counts_the_times_that_the_game_stood_still() {
    let run = Folder::with("log", printed(STOPS_OFTEN, 0, 1)).compare("--log log");
    assert!(run["verdict"].to_string().contains("stood still 15 times, for 7.5 s"), "{run:#}");
}

#[test]
fn of_more_than_two_logs_any_one_fails_the_gate() {
    let folder = Folder::with("bad", printed(DIPS, 0, 1));
    for (name, seed) in [("a", 2), ("b", 3), ("c", 4)] {
        fs::write(folder.path(name), printed(SMOOTH, 0, seed)).unwrap();
    }
    for (logs, code) in [("bad a b", 3), ("a bad b", 3), ("a b bad", 3), ("a b c", 0), ("bad a", 0)]
    {
        let output =
            folder.command(&format!("compare --log {logs} --fail-on any")).output().unwrap();
        let names_it = String::from_utf8_lossy(&output.stderr).contains("bad fails the gate");
        assert_eq!((output.status.code(), names_it), (Some(code), code == 3), "{logs}");
    }
}

#[test]
fn one_file_is_never_two_runs_unless_it_is_tried_with_two_methods() {
    let folder = Folder::with("a", "dt=16.1\ndt=17.2\n".repeat(60));
    fs::copy(folder.path("a"), folder.path("b")).unwrap();
    for logs in ["--baseline a --log a", "--baseline a ./a --log b", "--log a ./a"] {
        folder.refuses(&format!("compare {logs}"), &["a is given twice"]);
    }
    folder.run("compare --log a a --uses variable,steady");
}

#[test]
fn a_fault_that_became_slight_is_not_said_to_be_gone_and_the_camera_is_remembered() {
    let jittery = |size: f64| {
        let mut rng = RandomFaults::new(1);
        let times_ms = (0..600).map(|_| 16.7 + size * rng.next_signed());
        times_ms.map(|ms| format!("dt={ms:.3} step={ms:.3}\n")).collect::<String>()
    };
    let folder = Folder::with("rough", jittery(4.0));
    fs::write(folder.path("slight"), jittery(0.7)).unwrap();
    let report = unwrapped(&folder.run("compare --log rough slight").0);
    assert!(report.contains("It is now only slight.") && !report.contains("Only the"), "{report}");
    assert!(report.contains("log the camera too"), "{report}");
    let report = unwrapped(&folder.run("compare --log slight rough").0);
    assert!(report.contains("It was only slight") && !report.contains("Only the"), "{report}");
}
