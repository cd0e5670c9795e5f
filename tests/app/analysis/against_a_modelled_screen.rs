//! The verdict against what a modelled screen really showed. walkby gets only what the game
//! printed, with several faults mixed.

use proptest::{prelude::*, sample::select, test_runner::Config};
use serde_json::Value;
use walkby::timing::Method;

use crate::harness::{
    modelled_game::{Machine, Run, Stepping},
    *,
};

fn steppings() -> impl Strategy<Value = Stepping> {
    let methods = &[Method::Locked, Method::Steady, Method::Snapped, Method::Average][..];
    prop_oneof![
        5 => Just(Stepping::Method(Method::Variable)),
        3 => select(methods).prop_map(Stepping::Method),
        2 => (select(&[30.0, 50.0, 60.0, 64.0][..]), any::<bool>())
            .prop_map(|(hz, interpolates)| Stepping::Ticks { hz, interpolates }),
        1 => select(&[0.5, 0.9, 2.0][..]).prop_map(Stepping::Scaled),
        1 => (1.3..2.9).prop_map(Stepping::WholePixels),
        1 => Just(Stepping::Leaping),
    ]
}

prop_compose! {
    fn machines()(
        refresh_hz in select(&[60.0, 60.0, 75.0, 120.0, 144.0, 240.0][..]),
        rate_ratio in select(&[1.0, 0.999, 1.001, 0.9965, 1.004][..]),
        has_vsync in prop::bool::weighted(0.8),
        queue in 0..=3usize,
        work in prop_oneof![6 => 0.2..0.7, 1 => 1.1..1.5],
        work_spread in select(&[0.0, 0.02, 0.15][..]),
        heavy_share in select(&[0.0, 0.0, 0.0, 0.01, 0.1, 0.4][..]),
        late_wake in select(&[0.0, 0.005, 0.1, 0.2][..]),
        clock_tick_ms in select(&[None, None, None, Some(1.0)][..]),
        stepping in steppings(),
        seed: u64,
    ) -> Machine {
        Machine {
            refresh_hz,
            rate_ratio,
            has_vsync,
            queue,
            work,
            work_spread,
            heavy_share,
            late_wake,
            cap_fps: None,
            drops: 0,
            clock_tick_ms,
            stepping,
            seed,
        }
    }
}

fn flags(machine: &Machine) -> String {
    let vsync = machine.has_vsync.then(|| format!("--vsync-at {}", machine.refresh_hz));
    format!("--log game.txt {}", vsync.unwrap_or_default())
}

fn judged(machine: &Machine) -> (Run, Value) {
    let run = machine.run();
    let verdict = Folder::with("game.txt", &run.printed).compare(&flags(machine));
    (run, verdict)
}

proptest! {
    #![proptest_config(Config { max_global_rejects: 2500, ..seeded(250) })]

    #[test]
    fn the_error_and_the_missed_refreshes_are_the_screens(machine in machines()) {
        prop_assume!(machine.has_vsync);
        let (truth, verdict) = judged(&machine);
        // At either end of the log, the queue may hold a miss back or let one through.
        // A game that never waits for vsync also hides a monitor that is off its stated rate.
        let is_always_busy = machine.work + 0.75 * machine.heavy_share > 0.9;
        let hidden = if is_always_busy { (machine.rate_ratio - 1.0).abs() } else { 0.0 };
        let refreshes = (truth.frames + truth.missed_refreshes) as f64;
        let unsure = machine.queue as f64 + 1.0 + (refreshes * hidden.max(1e-3)).floor();
        let slack_ms =
            0.1 * truth.error_ms + 0.05 + 2e3 * unsure / machine.refresh_hz / truth.frames as f64;
        // Such a game's log cannot say which frames missed, and whole steps make that matter.
        let has_whole_steps = matches!(
            machine.stepping,
            Stepping::Method(Method::Snapped) | Stepping::Ticks { interpolates: false, .. }
        );
        if !(has_whole_steps && hidden > 0.002) {
            assert_near(number(&verdict["own"]["error_ms"]), truth.error_ms, slack_ms);
        }

        let late_share = truth.late_frames as f64 / truth.frames as f64;
        match finding(&verdict, "missed-refresh") {
            // Every frame is late, so the game runs at half the rate, and that is no miss.
            None if late_share > 0.97 => {
                prop_assert!(number(&verdict["fps"]) < 0.52 * machine.refresh_hz)
            }
            Some(found) => {
                // The model counts every refresh after a picture's first, even at half the rate.
                let held = (number(&found["usual_refreshes"]) - 1.0) * number(&verdict["frames"]);
                assert_near(number(&found["count"]) + held, truth.missed_refreshes as f64, unsure)
            }
            // Work that never varies cannot be told from a cap.
            None if finding(&verdict, "off-refresh").is_some() => {
                prop_assert!(machine.work > 1.0 && machine.work_spread < 0.1)
            }
            None => prop_assert!(late_share < 0.03, "{late_share}"),
        }
    }

    #[test]
    fn only_a_smooth_screen_gets_no_finding(machine in machines()) {
        let (truth, verdict) = judged(&machine);
        let spike_ms = f64::max(4.0, 0.6 * number(&verdict["mean_frame_ms"]));
        if kinds(&verdict).is_empty() {
            prop_assert!(truth.error_ms < 0.25 && truth.worst_error_ms < spike_ms, "{verdict:#}");
        } else if machine.has_vsync {
            let is_flawless = truth.worst_error_ms < 0.2 && truth.missed_refreshes == 0;
            prop_assert!(!is_flawless || (truth.speed - 1.0).abs() > 0.02, "{verdict:#}");
        }
    }

    #[test]
    fn a_wrong_speed_is_found_and_measured(machine in machines()) {
        let (truth, verdict) = judged(&machine);
        match finding(&verdict, "wrong-speed") {
            Some(found) => {
                assert_near(number(&found["speed"]), truth.speed, 0.05 * truth.speed.max(1.0))
            }
            None => assert_near(truth.speed, 1.0, 0.04),
        }
    }

    #[test]
    fn the_advised_method_lowers_the_true_error(machine in machines()) {
        let (truth, verdict) = judged(&machine);
        let advised = verdict["recommended"].as_str().map(|name| name.parse::<Method>().unwrap());
        let stepping = match (advised, machine.stepping) {
            // proptest counts only the cases that get past this, and fails if there are too few.
            (None, _) => return Err(TestCaseError::reject("nothing is advised")),
            (Some(Method::Fixed), Stepping::Ticks { hz, .. }) => {
                Stepping::Ticks { hz, interpolates: true }
            }
            (Some(method), _) => Stepping::Method(method),
        };
        let cured = Machine { stepping, ..machine }.run();
        prop_assert!(cured.error_ms < truth.error_ms, "{} {verdict:#}", cured.error_ms);
    }

    #[test]
    fn swapping_two_logs_never_gives_the_same_change_both_ways(a in machines(), b in machines()) {
        let b = Machine { refresh_hz: a.refresh_hz, has_vsync: a.has_vsync, ..b };
        let folder = Folder::with("game.txt", a.run().printed);
        std::fs::write(folder.path("other.txt"), b.run().printed).unwrap();
        let orders = [format!("{} --log other.txt", flags(&a)), format!("--log other.txt {}", flags(&a))];
        let outcomes = orders.map(|order| {
            let (json, _) = folder.run(&format!("compare {order} --export-json -"));
            let change = serde_json::from_str::<Value>(&json).unwrap()["change"].take();
            let [outcome, text] = ["outcome", "text"].map(|key| change[key].as_str().unwrap());
            let reason = text.split(". ").next().unwrap();
            let says = |words: [&str; 2]| words.iter().any(|word| reason.contains(word));
            let [up, down] = if reason.contains("FPS") { [" fell ", " rose "] } else { [" rose ", " fell "] };
            match outcome {
                "worse" => assert!(says([up, "no longer"]), "{text}"),
                "better" | "fixed" => assert!(says([down, "now divides"]), "{text}"),
                _ => {}
            }
            outcome.replace("fixed", "better")
        });
        prop_assume!(outcomes.iter().any(|outcome| outcome == "better" || outcome == "worse"));
        prop_assert_ne!(&outcomes[0], &outcomes[1]);
    }

    #[test]
    fn a_capture_has_a_spike_or_a_stall_exactly_where_its_screen_froze(
        refresh_hz in select(&[60.0, 75.0, 144.0][..]),
        drops in prop_oneof![Just(0), 1..60usize],
        queue in 0..=3usize,
        seed: u64,
    ) {
        let truth = Machine { refresh_hz, drops, queue, seed, ..SMOOTH }.run();
        let verdict = Folder::with("log", &truth.captured).compare("--log log");
        let kind = if truth.longest_picture_ms > 250.0 { "stall" } else { "spikes" };
        prop_assert_eq!(kinds(&verdict), Vec::from_iter((drops > 0).then_some(kind)));
        if let Some(found) = finding(&verdict, kind) {
            assert_near(number(&found["worst_ms"]), truth.longest_picture_ms, 0.01);
            let words = found["text"].as_str().unwrap();
            prop_assert!(found["count"] == 5 && verdict["recommended"].is_null());
            prop_assert!(words.contains(&format!("{} frames were dropped", 5 * drops)), "{words}");
        }
    }

    #[test]
    fn a_report_with_one_finding_fits_a_terminal(machine in machines(), logs_steps: bool) {
        let mut printed = machine.run().printed;
        if !logs_steps {
            printed = printed.lines().flat_map(|line| [line.split(' ').next().unwrap(), "\n"]).collect();
        }
        let (report, _) =
            Folder::with("game.txt", printed).run(&format!("compare {} --unit ms", flags(&machine)));
        prop_assert!(report.lines().all(|line| line.len() <= 80), "{report}");
        prop_assert!(
            report.matches("To do:").count() > 1 || report.lines().count() <= 24,
            "{report}"
        );
    }
}

const SMOOTH: Machine = Machine {
    refresh_hz: 60.0,
    rate_ratio: 0.999,
    has_vsync: true,
    queue: 1,
    work: 0.4,
    work_spread: 0.1,
    heavy_share: 0.0,
    late_wake: 0.002,
    cap_fps: None,
    drops: 0,
    clock_tick_ms: None,
    stepping: Stepping::Method(Method::Variable),
    seed: 1,
};

#[test]
fn each_planted_fault_is_named_and_its_cure_is_confirmed() {
    let noisy = Machine { late_wake: 0.2, ..SMOOTH };
    let with = |stepping| Machine { stepping, ..SMOOTH };
    let ticks = |interpolates| with(Stepping::Ticks { hz: 50.0, interpolates });
    for (faulty, kind, cured) in [
        (noisy, "uneven-frames", Machine { stepping: Stepping::Method(Method::Steady), ..noisy }),
        (Machine { heavy_share: 0.4, queue: 0, ..SMOOTH }, "missed-refresh", SMOOTH),
        (
            Machine { work: 1.2, ..SMOOTH },
            "missed-refresh",
            Machine { work: 1.2, queue: 0, ..SMOOTH },
        ),
        (Machine { clock_tick_ms: Some(1.0), ..SMOOTH }, "coarse-clock", SMOOTH),
        (with(Stepping::Scaled(2.0)), "wrong-speed", SMOOTH),
        (with(Stepping::WholePixels(1.7)), "wrong-speed", SMOOTH),
        (with(Stepping::Leaping), "uneven-steps", SMOOTH),
        (ticks(false), "tick-beat", ticks(true)),
    ] {
        assert_eq!(kinds(&judged(&faulty).1), [kind], "{faulty:?}");
        let outcome_of =
            |after: Machine| outcome(&faulty.run().printed, &after.run().printed, "--vsync-at 60");
        // A game that is too slow for the monitor is cured by holding half the rate.
        let expected = if faulty.work > 1.0 { "mixed" } else { "fixed" };
        assert_eq!(outcome_of(cured), expected, "{faulty:?}");
        assert_eq!(outcome_of(faulty), "same", "{faulty:?}");
    }
}

#[test]
fn missed_refreshes_need_no_flag_where_the_times_show_them() {
    for refresh_hz in [60.0, 75.0, 144.0] {
        let truth = Machine { refresh_hz, heavy_share: 0.4, queue: 0, ..SMOOTH }.run();
        let verdict = Folder::with("log", &truth.printed).compare("--log log");
        assert!(kinds(&verdict) == ["missed-refresh"] && verdict["recommended"].is_null());
        assert_near(number(&verdict["findings"][0]["count"]), truth.missed_refreshes as f64, 2.0);
    }
}

#[test]
fn a_monitor_that_is_off_its_stated_rate_is_no_fault_but_a_cap_under_it_is() {
    for (true_hz, stated_hz, cap_fps, expected) in [
        (59.79, 60, None, &[][..]),
        (59.94, 59, None, &[]),
        (143.98, 143, None, &[]),
        (60.0, 60, Some(59.0), &["off-refresh"]),
        (60.0, 60, Some(50.0), &["off-refresh"]),
        (144.0, 144, Some(141.0), &["off-refresh"]),
    ] {
        let truth = Machine { refresh_hz: true_hz, rate_ratio: 1.0, cap_fps, ..SMOOTH };
        let truth = Machine { work_spread: 0.0, late_wake: 0.0, ..truth }.run();
        let verdict = Folder::with("log", &truth.printed)
            .compare(&format!("--log log --vsync-at {stated_hz}"));
        assert_eq!(kinds(&verdict), expected, "{true_hz} {cap_fps:?}");
        assert_near(
            number(&verdict["own"]["error_ms"]),
            truth.error_ms,
            0.05 + 0.1 * truth.error_ms,
        );
    }
}

#[test]
fn vsync_at_gives_a_recording_the_error_that_its_screen_had() {
    let capped = Machine { cap_fps: Some(50.0), work_spread: 0.0, ..SMOOTH };
    for machine in [Machine { late_wake: 0.2, ..SMOOTH }, capped] {
        let truth = machine.run();
        let folder = Folder::with("log", &truth.recorded);
        let error_ms = |flags| score(&folder.compare(flags), "variable", "error_ms");
        let slack_ms = 0.05 * truth.error_ms;
        assert_near(error_ms("--log log --vsync-at 60"), truth.error_ms, slack_ms);
        assert!((error_ms("--log log") - truth.error_ms).abs() > 5.0 * slack_ms, "{machine:?}");
    }
}
