//! The advice for each scenario and for a game's own steps, and the order of a report.

use walkby::frames::RandomFaults;

use crate::harness::*;

/// 600 frames around `mean_ms`, each up to 4 ms either way.
fn uneven_ms(mean_ms: f64) -> Vec<f64> {
    let mut rng = RandomFaults::new(3);
    let rolls: Vec<_> = (0..300).map(|_| 4.0 * rng.next_signed()).collect();
    // The second half mirrors the first, so that the mean is exact.
    rolls
        .iter()
        .map(|random| mean_ms + random)
        .chain(rolls.iter().map(|random| mean_ms - random))
        .collect()
}

fn list(times_ms: &[f64]) -> String {
    times_ms.iter().map(|ms| format!("{ms:.4}\n")).collect()
}

fn with_steps(times_ms: &[f64], step_ms: impl Fn(f64) -> f64) -> String {
    "dt,step\n".to_owned()
        + &times_ms.iter().map(|&ms| format!("{ms:.4},{:.4}\n", step_ms(ms))).collect::<String>()
}

#[test]
fn each_scenario_is_told_its_own_fault() {
    for (arguments, expected, recommended) in [
        ("--fps 60", &[][..], None),
        ("--scenario hitch", &["spikes"], None),
        ("--scenario suspend", &["stall"], None),
        ("--scenario clock-noise", &["uneven-frames"], Some("steady")),
        ("--scenario cadence", &["uneven-frames"], Some("steady")),
        ("--scenario slowdown", &["rate-change"], None),
        ("--scenario coarse-timer", &["coarse-clock"], Some("steady")),
        ("--scenario whole-ms-cap", &[], None),
        ("--scenario whole-ms-cap --refresh 60", &["off-refresh"], None),
        ("--fps 100 --uses fixed-raw", &["tick-beat"], Some("fixed")),
        ("--fps 100 --uses fixed", &[], None),
        ("--fps 100 --uses locked", &["wrong-speed"], Some("variable")),
        ("--fps 60 --jitter 4 --uses steady", &["uneven-frames"], None),
        ("--fps 60 --jitter 4 --uses fixed", &["uneven-frames"], None),
        ("--fps 10 --jitter 20 --max-factor 4", &["uneven-frames", "wrong-speed"], None),
        ("--fps 60 --seconds 0.9 --jitter 4", &["too-short"], None),
    ] {
        let run = compare(arguments);
        assert_eq!(
            (&kinds(&run)[..], run["recommended"].as_str()),
            (expected, recommended),
            "{arguments}"
        );
    }
}

#[test]
fn a_stall_a_first_zero_a_late_hitch_or_the_choice_of_table_does_not_flip_the_advice() {
    let times_ms = uneven_ms(17.3);
    for (before, after, flags) in [
        (&[0.0][..], &[][..], ""),
        (&[3000.0], &[], ""),
        (&[], &[200.0, 17.0], ""),
        (&[], &[], "--method variable"),
    ] {
        let run = Folder::with("log", list(&[before, &times_ms, after].concat()))
            .compare(&format!("--log log {flags}"));
        assert!(
            run["recommended"] == "steady" && kinds(&run).contains(&"uneven-frames"),
            "{run:#}"
        );
    }
}

#[test]
fn a_throttled_game_is_not_told_to_add_a_cap_or_vsync() {
    for (mean_ms, is_throttled) in [(1e3 / 60.0, true), (18.5, false)] {
        let run = Folder::with("log", list(&uneven_ms(mean_ms))).compare("--log log --uses steady");
        let verdict = run["findings"][0]["text"].as_str().unwrap();
        assert_eq!(run["throttled"], is_throttled);
        assert_eq!(
            verdict.contains("cap") || verdict.contains("vsync"),
            !is_throttled,
            "{verdict}"
        );
    }
}

#[test]
fn a_games_own_step_is_scored_and_a_game_that_took_the_advice_is_not_given_it_again() {
    let times_ms = uneven_ms(17.3);
    let unchanged = Folder::with("log", with_steps(&times_ms, |ms| ms)).compare("--log log");
    for key in ["error_ms", "worst_error_ms", "drift_ms"] {
        assert_near(number(&unchanged["own"][key]), score(&unchanged, "variable", key), 1e-6);
    }
    assert_eq!(unchanged["recommended"], "steady");

    let folder = Folder::with("log", with_steps(&times_ms, |_| 17.3));
    let smoothed = folder.compare("--log log");
    assert_near(number(&smoothed["own"]["error_ms"]), 2.0, 0.1);
    assert!(smoothed["recommended"].is_null() && compare("--fps 60")["own"].is_null());
    assert!(folder.run("compare --log log --method steady").0.contains("\nyour game "));
    assert!(folder.compare("--log log --seconds 2")["own"].is_object());
}

fn before_and_after() -> Folder {
    let mut spiky_ms = uneven_ms(17.3);
    spiky_ms[300] = 90.0;
    let folder = Folder::with("before", list(&spiky_ms));
    std::fs::write(folder.path("after"), with_steps(&uneven_ms(17.3), |_| 17.3)).unwrap();
    folder
}

#[test]
fn several_logs_get_the_outcome_first_then_a_row_each_and_then_the_last_ones_findings() {
    let folder = before_and_after();
    std::fs::copy(folder.path("after"), folder.path("between")).unwrap();
    let (report, _) = folder.run("compare --log before --log between --log after");
    assert!(report.lines().all(|line| line.chars().count() <= 80), "{report}");
    let report = unwrapped(&report);
    let in_order = [
        "Better. The error fell from",
        "Only the first log has spikes",
        "Both have uneven-frames",
        "log error, ms",
        "after: 600 frames",
        "uneven-frames: ",
    ];
    assert!(in_order.map(|words| report.find(words).expect(words)).is_sorted(), "{report}");
    assert!(!report.contains("walk-by") && !report.contains("spikes: "));
}

#[test]
fn the_gate_judges_the_last_log_and_exits_with_3_after_the_report_and_the_exports() {
    for (flags, reason) in [
        ("--log after --log before --fail-on stall,spikes", Some("it has spikes")),
        ("--log before --log after --fail-on stall,spikes", None),
        ("--log after --max-error 1.5", Some("over the 1.5")),
        ("--log after --max-error 2.3", None),
        ("--log before --max-error 2.3", Some("over the 2.3")),
        ("--log before --max-error 2.3 --uses average --method locked", None),
    ] {
        let folder = before_and_after();
        let output =
            folder.command(&format!("compare {flags} --export-csv a.csv")).output().unwrap();
        let complaint = String::from_utf8(output.stderr).unwrap();
        assert_eq!(
            output.status.code(),
            Some(if reason.is_some() { 3 } else { 0 }),
            "{flags}: {complaint}"
        );
        assert!(
            complaint.contains(reason.unwrap_or(""))
                && !output.stdout.is_empty()
                && folder.path("a.csv").exists()
        );
    }
}

#[test]
fn the_plot_is_one_screen_unless_methods_are_chosen() {
    let (svg, _) = before_and_after().run("compare --log before --plot -");
    let height: u32 =
        svg.split("height=\"").nth(1).unwrap().split('"').next().unwrap().parse().unwrap();
    assert!(height < 760 && svg.matches("<circle").count() == 1, "{height}");
    assert!(
        svg.contains("Error now, with variable")
            && svg.contains("Error with steady")
            && !svg.contains("drift, ms")
    );
    let (svg, _) = before_and_after().run("compare --log before --method fixed,average --plot -");
    assert_eq!(svg.matches("drift, ms").count(), 2);
}

#[test]
fn whole_ticks_that_line_up_with_the_refreshes_by_luck_win_nothing() {
    // 89 FPS on a composited 60 Hz desktop: each refresh shows the newest frame.
    let row = |frame: u32| {
        let refresh = |frame: u32| (f64::from(frame) / 89.0 * 60.0 + 1e-6).floor();
        let is_shown = frame == 0 || refresh(frame) > refresh(frame - 1);
        let latency_ms = (refresh(frame) + 2.0) * 1e3 / 60.0 - f64::from(frame) * 1e3 / 89.0;
        format!("{},{}\n", 1e3 / 89.0, if is_shown { latency_ms.to_string() } else { "NA".into() })
    };
    let log = "FrameTime,DisplayLatency\n".to_owned() + &(0..500).map(row).collect::<String>();
    let run = Folder::with("log", log).compare("--log log");
    assert_near(score(&run, "fixed-raw", "error_ms"), 0.0, 1e-6);
    let verdict = run["verdict"].as_str().unwrap();
    assert!(
        run["recommended"].is_null()
            && kinds(&run) == ["off-refresh", "uneven-display"]
            && verdict.contains("only by luck"),
        "{verdict}"
    );
}
