//! What the report says: the advice for each fault, the caveats, and the outcome of a change.

use walkby::frames::RandomFaults;

use crate::harness::*;

const FRAME_MS: f64 = 1e3 / 60.0;

/// 600 printed frames. `frame` gives each one's time, and its step if the game logs one.
fn log(frame: impl Fn(usize) -> (f64, Option<f64>)) -> String {
    let mut rng = RandomFaults::new(5);
    let line = |index| {
        let (time_ms, step_ms) = frame(index);
        // Whole milliseconds stay whole, as a coarse clock leaves them.
        let noise_ms = if time_ms.fract() == 0.0 { 0.0 } else { 0.03 * rng.next_signed() };
        let step = step_ms.map(|ms| format!(" step={ms:.3}")).unwrap_or_default();
        format!("dt={:.3}{step}\n", time_ms + noise_ms)
    };
    (0..600).map(line).collect()
}

fn times(time_ms: impl Fn(usize) -> f64) -> String {
    log(|index| (time_ms(index), None))
}

fn steps(step_ms: impl Fn(usize) -> f64) -> String {
    log(|index| (FRAME_MS, Some(step_ms(index))))
}

/// `usual`, but `odd` for the frames at `places`.
fn at(places: &[usize], odd: f64, usual: f64) -> impl Fn(usize) -> f64 {
    move |index| if places.contains(&index) { odd } else { usual }
}

#[test]
fn each_fault_is_given_its_own_advice() {
    let stalled = |step_ms| {
        log(|index| if index == 99 { (900.5, Some(step_ms)) } else { (FRAME_MS, Some(FRAME_MS)) })
    };
    let limited = |places: &[usize]| {
        log(|index| (at(places, 70.1, FRAME_MS)(index), Some(at(places, 33.333, FRAME_MS)(index))))
    };
    let limited_misses = log(|index| match (index * index * index / 7) % 23 {
        5 => (4.0 * FRAME_MS, Some(33.333)),
        _ => (FRAME_MS, Some(FRAME_MS)),
    });
    let catching_up = |index| [66.6, 0.2, 0.2, 0.2].get(index % 150).filter(|_| index > 9).copied();
    let pygame = at(&[9, 40, 77, 130, 200, 290, 350, 444, 500, 580], 17.0, 16.0);
    for (text, flags, kind, says, never_says) in [
        (stalled(250.0), "", "stall", "limit on dt held", "Limit dt"),
        (stalled(900.5), "", "stall", "Limit dt to 0.25 s", "held"),
        (times(at(&[99, 300], 33.4, FRAME_MS)), "", "spikes", "the driver's queue", "--skip"),
        (
            times(|index| catching_up(index).unwrap_or(FRAME_MS)),
            "",
            "spikes",
            "limiter",
            "Smooth dt",
        ),
        (times(at(&[10], 90.5, FRAME_MS)), "", "spikes", "Find the work", "loses"),
        (limited(&[100, 160, 220, 280, 340, 400, 460]), "", "spikes", "loses 0.26 s", "time scale"),
        (limited_misses, "", "missed-refresh", "the game loses", "ordinary frames"),
        (
            times(|index| FRAME_MS + [0.124, -0.124][index % 2]),
            "",
            "",
            "error is 0.24 ms",
            "is 0.25",
        ),
        (limited(&[100]), "", "spikes", "limit on dt", "speed"),
        (
            times(|index| if index < 300 { 20.1 } else { 12.1 }),
            "",
            "rate-change",
            "held the game back",
            "cap it",
        ),
        (
            times(|index| if index < 560 { FRAME_MS } else { 500.1 }),
            "",
            "rate-change",
            "slows the game",
            "cap it",
        ),
        (
            steps(|_| 15.0),
            "",
            "wrong-speed",
            "by dt or, if you already do, keep the position in a float",
            "cuts the error",
        ),
        (times(pygame), "", "coarse-clock", "62 FPS, not 60", "cap"),
        (times(|_| 1e3 / 141.0), "--refresh 144", "off-refresh", "variable-refresh", "Smooth"),
        (times(|index| 12.1 + index as f64 / 75.0), "", "rate-change", "piles up", "lower rate"),
        (
            times(|index| if index < 300 { 12.1 } else { 20.1 }),
            "",
            "rate-change",
            "lower rate",
            "piles",
        ),
        (times(|_| 1e3 / 59.0), "--vsync-at 60", "off-refresh", "exactly 60", "garbage"),
        (
            steps(|index| [11.111, 22.222][index % 2]),
            "",
            "tick-beat",
            "If 90 is the tick rate, interpolate between the last two ticks, and if it is the speed",
            "cuts the error",
        ),
        (steps(at(&[200], 40.0, FRAME_MS)), "", "uneven-steps", "ms off, at 3.4 s", "more uneven"),
        (steps(|_| 2.0 * FRAME_MS), "", "wrong-speed", "Multiply each speed by dt", "Smooth"),
        (steps(|index| [8.0, 8.0, 16.0][index % 3]), "", "wrong-speed", "in a float", "Smooth"),
        (steps(|_| 0.0), "", "wrong-speed", "log the camera", "pause"),
        (steps(at(&[200], -5.0, FRAME_MS)), "", "uneven-steps", "1 step went backward", "Smooth"),
    ] {
        let run = Folder::with("log", text).compare(&format!("--log log {flags}"));
        let words = run["verdict"].as_str().unwrap();
        assert_eq!(kinds(&run).join(" "), kind, "{words}");
        assert!(words.contains(says) && !words.contains(never_says), "{words}");
        assert!(!words.contains("factor"), "{words}");
    }
}

#[test]
fn smoothed_steps_in_whole_milliseconds_are_no_ticks() {
    let text = log(|index| {
        ([14.0, 19.0, 18.0, 15.0, 17.0][index % 5], Some([17.0, 16.0, 17.0, 16.0, 17.0][index % 5]))
    });
    let run = Folder::with("log", text).compare("--log log");
    assert!(!run["verdict"].as_str().unwrap().contains("tick"), "{run:#}");
    let advised_ms = run["recommended"].as_str().map(|method| score(&run, method, "error_ms"));
    assert!(advised_ms.is_none_or(|ms| ms < number(&run["own"]["error_ms"])));
}

#[test]
fn a_report_opens_with_its_worst_finding_and_says_each_remedy_once() {
    let uneven = |index: usize| FRAME_MS + [-2.0, 1.0, 1.5, -1.0, 0.5][index % 5];
    for (long_ms, first) in [(90.5, "spikes: "), (29.5, "uneven-frames: ")] {
        let text = times(|index| if index % 120 == 60 { long_ms } else { uneven(index) });
        let (report, _) = Folder::with("log", text).run("compare --log log");
        let paragraphs: Vec<_> = report.split("\n\n").collect();
        assert!(paragraphs[0].ends_with("It has 2 faults.") && paragraphs[2].starts_with(first));
        assert!(paragraphs[4].lines().count() <= 3, "the closing notes are short: {report}");
        let counts =
            ["Smooth dt", "Find the work"].map(|words| unwrapped(&report).matches(words).count());
        assert_eq!(counts, [1, 1], "{report}");
    }
}

#[test]
fn smoothing_waits_for_a_finding_that_is_named() {
    let uneven = |index: usize| FRAME_MS + [-2.0, 1.0, 1.5, -1.0, 0.5][index % 5];
    let text = log(|index| (at(&[99], 90.5, uneven(index))(index), Some(2.0 * uneven(index))));
    let run = Folder::with("log", text).compare("--log log");
    assert_eq!(kinds(&run).len(), 3);
    assert!(run["verdict"].to_string().contains("until you have cured wrong-speed."), "{run:#}");
}

#[test]
fn a_limiter_at_the_refresh_rate_is_suspected_only_where_frames_miss_one_refresh_each() {
    for (refreshes, is_suspected) in [(2.0, true), (3.0, false)] {
        let is_late = |index: usize| (index * index * index / 7) % 14 == 5;
        let text = times(|index| FRAME_MS * if is_late(index) { refreshes } else { 1.0 } + 1e-6);
        let run = Folder::with("log", text).compare("--log log --vsync-at 60");
        let words = finding(&run, "missed-refresh").unwrap()["text"].to_string();
        assert_eq!(words.contains("a limiter is set at the refresh rate"), is_suspected, "{words}");
    }
}

#[test]
fn long_frames_and_a_frozen_screen_each_have_their_own_count() {
    let row = |index: usize| {
        let latency = if [200, 201, 202, 300, 301, 302].contains(&index) { "NA" } else { "5" };
        format!("{},{latency}\n", at(&[99], 80.0, 10.0)(index))
    };
    let text = "FrameTime,DisplayLatency\n".to_owned() + &(0..600).map(row).collect::<String>();
    let run = Folder::with("log", text).compare("--log log");
    let words = finding(&run, "spikes").unwrap()["text"].as_str().unwrap();
    assert!(words.starts_with("1 frame took") && words.contains("screen froze 2 times"), "{words}");
}

#[test]
fn a_slight_finding_is_marked_and_comes_last() {
    let jitter_ms = |index: usize| [-0.4, 0.2, 0.3, -0.2, 0.1][index % 5];
    let text = times(|index| at(&[99], 26.5, FRAME_MS)(index) + jitter_ms(index));
    let run = Folder::with("log", text).compare("--log log --refresh 60");
    let findings = run["findings"].as_array().unwrap().iter();
    let marks: Vec<_> =
        findings.map(|found| format!("{} {}", found["kind"], found["slight"])).collect();
    assert_eq!(marks, ["\"spikes\" false", "\"uneven-frames\" true"]);
}

#[test]
fn a_log_is_judged_as_it_is_written_with_a_caveat_if_vsync_could_change_its_finding() {
    let late_ms = |index: usize| [0.0, 1.5, 0.2, 0.9, 1.8][index % 5];
    let noisy_clock = log(|index| (FRAME_MS + late_ms(index + 1) - late_ms(index), Some(FRAME_MS)));
    let folder = Folder::with("log", noisy_clock);
    for (flags, kind, has_caveat) in [
        ("", "uneven-frames", true),
        ("--refresh 60", "uneven-frames", false),
        ("--vsync-at 60", "", false),
    ] {
        let run = folder.compare(&format!("--log log {flags}"));
        assert_eq!(kinds(&run).concat(), kind, "{flags}");
        assert_eq!(run["caveats"].to_string().contains("maybe-vsync"), has_caveat, "{flags}");
    }
}

#[test]
fn short_frames_that_are_few_or_make_up_for_a_spike_name_no_monitor() {
    let caught_up = |index: usize| {
        let place = (index + index * index / 900) % 25;
        [25.01, 8.33].get(place.wrapping_sub(20)).copied().unwrap_or(FRAME_MS)
            + 0.1 * f64::from(place == 20)
    };
    let few_short = |index: usize| if (index * index) % 31 == 2 { 8.33 } else { FRAME_MS };
    for text in [times(caught_up), times(few_short)] {
        let run = Folder::with("log", text).compare("--log log");
        assert!(
            !kinds(&run).is_empty() && !run["verdict"].to_string().contains("Hz monitor"),
            "{run:#}"
        );
    }
}

#[test]
fn no_time_lost_is_no_negative_zero() {
    let folder =
        Folder::with("before", times(|index| FRAME_MS + [-2.0, 1.0, 1.5, -1.0, 0.5][index % 5]));
    let spiked = |index| at(&[99], 60.5, FRAME_MS)(index) + [-2.0, 1.0, 1.5, -1.0, 0.5][index % 5];
    std::fs::write(folder.path("after"), times(spiked)).unwrap();
    let (report, _) = folder.run("compare --log before --log after");
    assert!(report.replace('\n', " ").contains("rose from 0.0 to"), "{report}");
}

#[test]
fn the_logged_thing_is_suspected_before_the_game() {
    for (text, says) in [
        (steps(|index| if index < 400 { FRAME_MS } else { -FRAME_MS }), "turn round at 6.7 s"),
        (steps(at(&[300], -4000.0, FRAME_MS)), "wrap round at 5.0 s"),
        (steps(|index| FRAME_MS * (0.5 + index as f64 / 400.0)), "change its speed"),
    ] {
        let run = Folder::with("log", text).compare("--log log");
        let words = run["verdict"].as_str().unwrap();
        assert!(words.starts_with(&format!("The logged thing seems to {says}")), "{words}");
    }
    let leftward = Folder::with("log", steps(|_| -FRAME_MS)).compare("--log log");
    assert!(kinds(&leftward).is_empty() && leftward["read_as"].as_str().unwrap().contains("minus"));
}

#[test]
fn a_method_that_gains_almost_nothing_is_not_advised() {
    // Steps of 16.7 ms are 3% too long, and no more uneven than plain dt would be.
    let text = times(|index| 16.15 + [-0.2, 0.2][index % 2]);
    let run = Folder::with("log", text).compare("--log log --uses locked");
    let gain_ms = score(&run, "locked", "error_ms") - score(&run, "variable", "error_ms");
    assert!(kinds(&run).contains(&"wrong-speed") && (0.0..0.25).contains(&gain_ms), "{gain_ms}");
    assert!(run["recommended"].is_null());
}

#[test]
fn a_fix_says_what_else_to_check() {
    let folder = Folder::with("before", steps(|_| 2.0 * FRAME_MS));
    std::fs::write(folder.path("after"), log(|_| (33.3, Some(33.3)))).unwrap();
    let (report, _) = folder.run("compare --log before --log after");
    let report = report.replace('\n', " ");
    assert!(report.starts_with("Mixed. "), "{report}");
    assert!(report.contains("rate fell from 60 to 30 FPS"), "{report}");
    assert!(report.contains("Log once more at another frame rate"), "{report}");
}

#[test]
fn a_pause_is_no_fault_but_is_mentioned() {
    let paused = steps(|index| if (200..260).contains(&index) { 0.0 } else { FRAME_MS });
    let run = Folder::with("log", paused).compare("--log log");
    assert!(
        kinds(&run).is_empty() && run["verdict"].as_str().unwrap().contains("no steps for 1.0 s")
    );
    assert!(number(&run["own"]["worst_error_ms"]) < 0.1, "{run:#}");
}

#[test]
fn a_report_says_what_its_log_cannot_show() {
    let (even, constant) = (times(|_| FRAME_MS), times(|_| 20.0));
    for (text, flags, expected) in [
        (&even, "", &["no-steps", "no-display"][..]),
        (&even, "--uses variable", &["no-display"]),
        (&even, "--vsync-at 60", &["no-steps"]),
        (&steps(|_| FRAME_MS), "--vsync-at 60", &["identical-steps"]),
        (&constant, "", &["no-steps", "no-display", "identical-times"]),
    ] {
        let run = Folder::with("log", text).compare(&format!("--log log {flags}"));
        let caveats = run["caveats"].as_array().unwrap().iter();
        assert_eq!(
            caveats.map(|caveat| &caveat["kind"]).collect::<Vec<_>>(),
            Vec::from_iter(expected)
        );
        let (words, is_blind) = (run["verdict"].as_str().unwrap(), expected.len() == 3);
        assert_eq!(words.contains("show no stutter"), !is_blind);
        assert_eq!(words.starts_with("Every time in this log is the same"), is_blind);
        let (report, _) = Folder::with("log", text).run(&format!("compare --log log {flags}"));
        assert_eq!(unwrapped(&report).contains("No fault was found"), !is_blind, "{report}");
        assert_eq!(words.contains("log the camera"), run["own"].is_object());
    }
}

#[test]
fn a_flag_that_cannot_do_what_it_says_gets_a_warning() {
    for (text, flags, warning) in [
        (times(|_| 16.1), "--vsync-at 60", "vsync is not holding"),
        (times(|_| FRAME_MS), "--vsync on", "give --vsync-at"),
        (steps(|_| FRAME_MS), "--uses steady", "--uses has no effect"),
    ] {
        let (_, warnings) = Folder::with("log", text).run(&format!("compare --log log {flags}"));
        assert!(warnings.contains(warning), "{warnings}");
    }
}

#[test]
fn skip_leaves_out_the_start_and_keeps_the_logs_own_clock() {
    let folder = Folder::with("log", times(at(&[0, 300], 100.5, FRAME_MS)));
    let run = folder.compare("--log log --skip 1 --seconds 5");
    assert_eq!((&run["findings"][0]["count"], &run["frames"]), (&1.into(), &295.into()));
    assert_near(number(&run["findings"][0]["worst_at_s"]), 5.08, 0.01);
    folder.refuses("compare --log log --skip 11", &["--skip 11", "lower it"]);
}

#[test]
fn the_logs_of_one_plot_share_a_scale_and_a_peak_that_is_cut_shows_its_value() {
    let folder = Folder::with("before", times(at(&[99], 830.5, FRAME_MS)));
    std::fs::write(folder.path("after"), times(at(&[99], 45.5, FRAME_MS))).unwrap();
    let (svg, _) = folder.run("compare --log before --log after --plot -");
    let count = |label: &str| svg.lines().filter(|line| line.trim() == label).count();
    assert!(count("-40") == 2 && count("-814 ms") == 1, "{svg}");
}
