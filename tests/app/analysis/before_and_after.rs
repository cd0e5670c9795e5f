//! Before and after, and its gate. The truth is the build that each run was made from.

use serde_json::Value;
use walkby::{
    analysis::{AnalysedRun, AnalysisOptions, Outcome, Report},
    frames::RandomFaults,
    log::{self, LogFlags},
};

use crate::harness::*;

#[derive(Clone, Copy)]
struct Build {
    fps: f64,
    jitter_ms: f64,
    /// How far the jitter differs from run to run, as a share. The frame time differs by a tenth of
    /// it.
    run_spread: f64,
    strays_per_s: f64,
    spike_every_s: f64,
    spike_ms: f64,
    is_smoothed: bool,
}

const EVEN: Build = Build {
    fps: 85.0,
    jitter_ms: 0.1,
    run_spread: 0.1,
    strays_per_s: 0.0,
    spike_every_s: f64::INFINITY,
    spike_ms: 40.0,
    is_smoothed: false,
};
const ROUGH: Build = Build { jitter_ms: 2.0, ..EVEN };
const SPIKY: Build = Build { spike_every_s: 1.0, ..EVEN };
const BUSY: Build = Build { run_spread: 0.6, strays_per_s: 0.2, ..ROUGH };

impl Build {
    /// Ten seconds of it. The spikes are in the part `gc`.
    fn log(self, seed: u64) -> String {
        let mut rng = RandomFaults::new(seed);
        let usual_ms = 1e3 / self.fps * (1.0 + self.run_spread / 10.0 * rng.next_signed());
        let jitter_ms = self.jitter_ms * (1.0 + self.run_spread * rng.next_signed());
        let (period, mut owed_ms) = ((self.spike_every_s * self.fps) as usize, 0.0);
        let line = |frame: usize| {
            let is_stray = rng.next_signed().abs() < self.strays_per_s / self.fps;
            let gc_ms = if frame % period == period / 2 { self.spike_ms } else { 0.0 };
            let dt = usual_ms + jitter_ms * rng.next_signed() + gc_ms + 40.0 * f64::from(is_stray);
            let step = if self.is_smoothed { usual_ms + 0.02 * owed_ms } else { dt };
            owed_ms += dt - step;
            format!(
                "dt={dt:.3} step={step:.3} draw={:.2} gc={gc_ms:.2}\n",
                0.3 * usual_ms + 0.2 * rng.next_signed()
            )
        };
        (0..(10.0 * self.fps) as usize).map(line).collect()
    }
}

fn outcome_of(before: &[String], after: &[String]) -> Outcome {
    let judged = |text: &String| {
        let log = log::read(text.as_bytes(), &LogFlags::default()).unwrap();
        AnalysedRun::of(&log.trace, log.origin, &AnalysisOptions::default())
    };
    let runs = before.iter().chain(after).map(judged).collect();
    Report::new(runs, before.len(), Vec::new(), false).change.unwrap().outcome
}

/// In how many of 40 trials the outcome is one that `is_right`, with so many runs on each side.
fn right_of_40(builds: [Build; 2], runs: usize, is_right: fn(Outcome) -> bool) -> usize {
    let trial = |trial: &usize| {
        let log = |place: usize| builds[place / runs].log((100 * trial + place) as u64);
        let logs: Vec<_> = (0..2 * runs).map(log).collect();
        is_right(outcome_of(&logs[..runs], &logs[runs..]))
    };
    (0..40).filter(trial).count()
}

/// The milliseconds that a rung of a ladder adds to a frame, from the rung, the frame's number and
/// the usual frame time. Each rung adds all that the one below it does, and more.
type Harm = fn(usize, usize, f64) -> f64;

const HARMS: [Harm; 6] = [
    |rung, _, usual_ms| usual_ms * [0.12, 0.3, 0.5, 0.9, 2.0][rung],
    |rung, frame, usual_ms| 1.3 * usual_ms * f64::from(frame % [64, 16, 8, 4, 2][rung] == 1),
    |rung, frame, _| [30.0, 60.0, 200.0, 800.0, 2000.0][rung] * f64::from(frame % 75 == 40),
    |rung, frame, usual_ms| 0.8 * usual_ms * f64::from(frame > [540, 420, 300, 180, 30][rung]),
    |rung, frame, usual_ms| {
        let share = RandomFaults::new(frame as u64).next_signed().abs();
        usual_ms * share * [0.05, 0.15, 0.4, 0.8, 1.6][rung]
    },
    |rung, frame, usual_ms| usual_ms * (f64::from(frame % 40 == 7) + 0.3 * rung as f64),
];

#[test]
fn on_a_ladder_of_ever_worse_builds_none_is_better_and_none_passes_above_one_that_failed() {
    for (seed, harm) in (0..180).zip(HARMS.iter().cycle()) {
        let mut random = RandomFaults::new(seed);
        let mut pick =
            |choices: &[f64]| choices[(1e6 * random.next_signed().abs()) as usize % choices.len()];
        let (usual_ms, jitter_ms) = (1e3 / pick(&[60.0, 75.0, 90.0, 144.0]), pick(&[0.1, 1.0]));
        let spike_ms = pick(&[0.0, 0.6 * usual_ms + 4.0, 1.2 * usual_ms]);
        let (later_ms, runs) = (pick(&[0.0, 0.0, 0.2 * usual_ms]), pick(&[1.0, 3.0, 5.0]) as u64);
        let log = |run: u64, rung: Option<usize>| -> String {
            let mut random = RandomFaults::new(100 * seed + run);
            let level_ms = usual_ms * (1.0 + 0.008 * random.next_signed());
            let line = |frame: usize| {
                let old_ms = level_ms
                    + jitter_ms * random.next_signed()
                    + spike_ms * f64::from(frame % 50 == 25)
                    + later_ms * f64::from(frame > 300);
                format!(
                    "dt={:.3} ms\n",
                    old_ms + rung.map_or(0.0, |rung| harm(rung, frame, usual_ms))
                )
            };
            (0..600).map(line).collect()
        };
        let old: Vec<_> = (0..runs).map(|run| log(run, None)).collect();
        let outcomes = [0, 1, 2, 3, 4].map(|rung| {
            outcome_of(&old, &Vec::from_iter((0..runs).map(|run| log(50 + run, Some(rung)))))
        });
        let fails = outcomes.map(|outcome| matches!(outcome, Outcome::Worse | Outcome::Mixed));
        let is_praised = outcomes.contains(&Outcome::Better) || outcomes.contains(&Outcome::Fixed);
        assert!(fails.is_sorted() && fails[4] && !is_praised, "seed {seed}: {outcomes:?}");
    }
}

#[test]
fn runs_of_one_build_are_rarely_a_change() {
    let is_no_change = |outcome| matches!(outcome, Outcome::Same | Outcome::Unknown);
    let stray = Build { strays_per_s: 0.15, ..EVEN };
    for (build, runs, least) in
        [(ROUGH, 1, 39), (stray, 1, 37), (stray, 2, 37), (BUSY, 3, 34), (BUSY, 5, 37)]
    {
        let right = right_of_40([build; 2], runs, is_no_change);
        assert!(right >= least, "{right} of 40, with {runs} runs");
    }
}

#[test]
fn a_planted_change_is_seen() {
    type IsRight = fn(Outcome) -> bool;
    let [worse, better, fixed]: [IsRight; 3] =
        [|it| it == Outcome::Worse, |it| it == Outcome::Better, |it| it == Outcome::Fixed];
    for (place, (builds, runs, is_right)) in [
        ([ROUGH, Build { is_smoothed: true, ..ROUGH }], 1, better),
        ([SPIKY, EVEN], 1, fixed),
        ([Build { spike_ms: 150.0, ..SPIKY }, Build { spike_ms: 15.0, ..SPIKY }], 1, better),
        ([ROUGH, Build { jitter_ms: 4.0, ..ROUGH }], 1, worse),
        ([Build { fps: 60.0, ..EVEN }, Build { fps: 31.0, ..EVEN }], 1, worse),
        ([BUSY, Build { spike_every_s: 1.0, ..BUSY }], 5, worse),
        ([BUSY, Build { spike_every_s: 1.0, ..BUSY }], 3, worse),
        ([BUSY, Build { fps: 68.0, ..BUSY }], 5, worse),
    ]
    .into_iter()
    .enumerate()
    {
        let right = right_of_40(builds, runs, is_right);
        assert!(right >= 34, "row {place}: {right} of 40");
    }
}

#[test]
fn a_lower_rate_is_worse_or_mixed_whatever_it_bought() {
    let at = |fps, build: Build| Build { fps, ..build }.log(1);
    let slows_down = at(100.0, EVEN) + &at(100.0, EVEN) + &at(60.0, EVEN);
    for (before, after, flags, expected) in [
        (at(60.0, SPIKY), at(30.0, EVEN), "", "mixed"),
        (at(60.0, SPIKY), at(25.0, EVEN), "", "mixed"),
        (at(60.0, SPIKY), at(31.0, SPIKY), "", "worse"),
        (at(60.0, Build { jitter_ms: 0.8, ..EVEN }), at(31.0, EVEN), "", "mixed"),
        (at(25.0, EVEN), at(60.0, SPIKY), "", "mixed"),
        (at(25.0, EVEN), at(60.0, EVEN), "", "better"),
        (at(250.0, Build { jitter_ms: 1.0, ..EVEN }), at(60.0, EVEN), "", "mixed"),
        (at(85.0, EVEN), at(60.0, Build { run_spread: 0.0, ..EVEN }), "--refresh 60", "mixed"),
        (at(85.0, EVEN), at(60.0, EVEN), "", "worse"),
        (slows_down, at(60.0, EVEN), "", "worse"),
        (at(60.0, SPIKY), at(60.0, SPIKY), "", "same"),
    ] {
        assert_eq!(outcome(&before, &after, flags), expected, "{}", &after[..40]);
    }
}

#[test]
fn one_spike_that_does_not_come_is_no_fix_and_the_report_says_what_would_settle_it() {
    let folder = runs_of(&[Build { spike_every_s: 10.0, ..EVEN }], &[EVEN]);
    let report = unwrapped(&folder.run("compare --log old0 new0 --fail-on worse").0);
    assert!(report.starts_with("Unknown.") && report.contains("--baseline"), "{report}");
}

#[test]
fn a_cap_that_cures_the_stutter_fails_the_gate_and_is_told_that_the_fault_is_gone() {
    let folder = runs_of(&[Build { fps: 60.0, ..SPIKY }], &[Build { fps: 30.0, ..EVEN }]);
    let output = folder.command("compare --log old0 new0 --fail-on worse").output().unwrap();
    let report = unwrapped(&String::from_utf8_lossy(&output.stdout));
    assert_eq!(output.status.code(), Some(3));
    assert!(report.starts_with("Mixed.") && report.contains("The fault is gone. If you capped"));
}

#[test]
fn spikes_that_slower_frames_hide_are_not_said_to_be_gone() {
    let spiky = Build { fps: 60.0, spike_ms: 13.0, ..SPIKY };
    let folder = runs_of(&[spiky], &[Build { fps: 31.0, spike_every_s: 2.0, ..spiky }]);
    let report = unwrapped(&folder.run("compare --log old0 new0").0);
    assert!(report.starts_with("Worse.") && !report.contains("gone"), "{report}");
}

#[test]
fn a_few_stalls_keep_a_quicker_build_from_being_better() {
    let before = Build { fps: 60.0, ..EVEN }.log(1);
    let stalls = Build { fps: 91.0, spike_every_s: 2.5, spike_ms: 1500.0, ..EVEN }.log(2);
    let after = stalls + &Build { fps: 91.0, ..EVEN }.log(2).repeat(9);
    assert_eq!(outcome_of(&[before], &[after]), Outcome::Unknown);
}

#[test]
fn new_runs_that_are_far_worse_than_any_old_one_are_named() {
    let bad = Build { fps: 20.0, spike_every_s: 0.35, spike_ms: 400.0, ..EVEN };
    let folder = runs_of(&[EVEN; 5], &[EVEN, bad, EVEN, EVEN, bad]);
    let report = unwrapped(&folder.run(FIVE_RUNS).0);
    assert!(report.starts_with("Unknown.") && report.contains("new1 and new4 are far"), "{report}");
}

#[test]
fn a_logs_error_is_the_one_that_its_own_report_gives_and_a_mended_speed_is_to_be_kept() {
    let moves_by_dt = Build { jitter_ms: 3.0, spike_every_s: 5.0, ..EVEN }.log(1);
    let times = moves_by_dt.lines().map(|line| line.split(' ').next().unwrap());
    let folder = Folder::with("new", &moves_by_dt);
    let ignores_dt: String = times.map(|time| format!("{time} step=12.5\n")).collect();
    std::fs::write(folder.path("old"), ignores_dt).unwrap();
    let json: Value =
        serde_json::from_str(&folder.run("compare --log old new --export-json -").0).unwrap();
    for (index, side) in [(0, "before"), (1, "after")] {
        let error_ms = &json["change"]["figures"]["error_ms"][side]["median"];
        assert_eq!(error_ms, &json["runs"][index]["own"]["error_ms"]);
    }
    assert!(json["change"]["text"].to_string().contains("Keep the change"), "{}", json["change"]);
}

/// A folder with the files `old0`, `old1`, ... and `new0`, `new1`, ...
fn runs_of(old: &[Build], new: &[Build]) -> Folder {
    let folder = Folder::new();
    for (first_seed, side, builds) in [(0, "old", old), (50, "new", new)] {
        for (place, build) in (0..).zip(builds) {
            std::fs::write(folder.path(&format!("{side}{place}")), build.log(first_seed + place))
                .unwrap();
        }
    }
    folder
}

const FIVE_RUNS: &str =
    "compare --baseline old0 old1 old2 old3 old4 --log new0 new1 new2 new3 new4";

fn exit_code(folder: &Folder, flags: &str) -> (Option<i32>, String) {
    let output = folder.command(&format!("{FIVE_RUNS} {flags}")).output().unwrap();
    (output.status.code(), String::from_utf8(output.stderr).unwrap())
}

#[test]
fn the_table_and_the_json_have_the_same_medians_and_ranges_and_name_the_part() {
    let folder = runs_of(&[EVEN; 5], &[SPIKY; 5]);
    let (report, _) = folder.run(&format!("{FIVE_RUNS} --export-json a.json"));
    let json: Value = serde_json::from_str(&folder.text("a.json")).unwrap();
    let change = &json["change"];
    for key in ["error_ms", "lost_ms_per_s", "frame_ms"] {
        for side in ["before", "after"] {
            let [median, least, most] =
                ["median", "least", "most"].map(|it| number(&change["figures"][key][side][it]));
            assert!(report.contains(&format!("{median:.2} ({least:.2}-{most:.2})")), "{report}");
        }
    }
    // Ten spikes of 40 ms came in 10.4 s.
    assert_near(number(&change["figures"]["lost_ms_per_s"]["after"]["median"]), 38.5, 0.5);
    assert!(change["outcome"] == "worse" && change["part"]["name"] == "gc", "{change:#}");
    assert!(report.lines().count() <= 14 && json["runs"][4]["baseline"] == true, "{report}");
    assert_eq!(exit_code(&folder, "--fail-on worse").0, Some(3));
}

#[test]
fn the_other_gates_go_by_most_of_the_new_runs() {
    for (spiky_runs, code) in [(2, 0), (3, 3)] {
        let new: Vec<_> =
            (0..5).map(|run| if run >= 5 - spiky_runs { SPIKY } else { EVEN }).collect();
        let folder = runs_of(&[SPIKY; 5], &new);
        for gate in ["--fail-on any", "--fail-on spikes,worse", "--max-error 0.5"] {
            assert_eq!(exit_code(&folder, gate).0, Some(code), "{gate}");
        }
    }
}

#[test]
fn a_run_that_is_bad_or_lacks_something_is_named_and_fails_the_gate() {
    let no_steps = EVEN.log(9).replace("step=", "x=");
    for (file, text, code) in [
        ("old3", "dt=16.1\ndt=16.9\n", 3),
        ("new2", "dt=16.1\ndt=16.9\n", 3),
        ("new1", &no_steps, 3),
        ("old1", "", 1),
    ] {
        let folder = runs_of(&[EVEN; 5], &[EVEN; 5]);
        assert_eq!(exit_code(&folder, "--fail-on worse").0, Some(0));
        std::fs::write(folder.path(file), text).unwrap();
        let (exited, complaint) = exit_code(&folder, "--fail-on worse");
        assert!(exited == Some(code) && complaint.contains(file), "{file}: {complaint}");
    }
}

#[test]
fn flags_that_cannot_work_are_refused_in_one_line() {
    let folder = runs_of(&[EVEN], &[EVEN]);
    for (flags, words) in [
        ("--log new0 --fail-on worse", "nothing to compare"),
        ("--fps 30,60 --fail-on worse", "nothing to compare"),
        ("--baseline old0", "--log"),
        ("--baseline old0 old0 --log new0", "twice"),
        ("--baseline old0 --log new0 --export-csv old0", "old0"),
        ("--log new0 --uses fixed,steady", "one for each log"),
    ] {
        folder.refuses(&format!("compare {flags}"), &[words]);
    }
}

#[test]
fn small_spikes_that_vary_from_run_to_run_do_not_hide_new_stalls() {
    // A busy machine makes frames 8 ms late, from 5 to 55 times in a run.
    let log = |late_frames: usize, stall_ms: f64| -> String {
        let line = |frame: usize| {
            let is_late = frame % 10 == 3 && frame / 10 < late_frames;
            let is_a_stall = frame % 200 == 108;
            let ms = 12.0 + 0.01 * (frame % 7) as f64 + 8.0 * f64::from(is_late);
            format!("dt={:.3} ms\n", ms + stall_ms * f64::from(is_a_stall))
        };
        (0..600).map(line).collect()
    };
    let old = [5, 15, 25, 45, 55].map(|late_frames| log(late_frames, 0.0));
    let new = |stall_ms| [6, 12, 26, 40, 50].map(|late_frames| log(late_frames, stall_ms));
    assert_eq!(outcome_of(&old, &new(60.0)), Outcome::Worse);
    assert_ne!(outcome_of(&old, &new(0.0)), Outcome::Worse);
}
