//! The real window, under Xvfb: keys go in, and the screen's pixels come out.

use std::{thread::sleep, time::Duration};

use image::RgbImage;

use crate::harness::{window_pixels::*, x_server::*, *};

#[test]
#[ignore = "needs Xvfb"]
fn he_walks_right_through_all_six_frames_in_order_and_esc_exits() {
    for presenter in PRESENTERS {
        let server = XServer::start();
        let mut walkby = server.walkby(&format!("--presenter {presenter} --cap 60")).focused();
        let mut run: Vec<(u32, u32)> = Vec::new();
        walkby.wait_for("six frames follow each other", |picture| {
            match (run.last(), find_walker(picture)) {
                (Some(&(_, last)), Some((_, pose))) if pose == last => {}
                (Some(&(last_x, last)), Some((x, pose)))
                    if pose == (last + 1) % 6 && x > last_x =>
                {
                    run.push((x, pose))
                }
                (_, Some(seen)) => run = vec![seen],
                (_, None) => {}
            }
            run.len() == 7
        });
        assert_eq!(walkby.quit()["presenter"], presenter);
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn laps_take_six_and_a_half_seconds_under_every_throttle_with_the_pan_on_and_off() {
    for presenter in ["software", "pixels", "software --pan", "pixels --pan"] {
        let throttles =
            ["", "--sleep 10", "--vsync on", "--cap 5", "--cap 15", "--cap 60", "--cap 144"];
        // A server each: a window that another covers would wait.
        let servers = throttles.map(|_| XServer::start());
        let start = |index: usize| {
            servers[index].walkby(&format!("--presenter {presenter} --laps 2 {}", throttles[index]))
        };
        let runs: Vec<_> = (0..throttles.len()).map(start).collect();
        for (mut walkby, flags) in runs.into_iter().zip(throttles) {
            let laps = walkby.finish()["laps"].take();
            assert_eq!(laps.as_array().unwrap().len(), 2, "{presenter} {flags}");
            (0..2).for_each(|lap| assert_near(number(&laps[lap]["seconds"]), 6.5, 0.002));
            assert!(
                laps[1]["cap_fps"].as_f64().is_none_or(|cap| number(&laps[1]["fps"]) < cap * 1.03),
                "{laps}"
            );
        }
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn locked_and_the_factor_cap_tie_a_lap_to_a_number_of_frames() {
    let server = XServer::start();
    let cases =
        [("--method locked --cap 120", 390.0, 3.25), ("--cap 10 --max-factor 4", 97.5, 9.75)];
    for (flags, frames, min_s) in cases {
        let lap = server.walkby(&format!("--laps 1 {flags}")).finish()["laps"][0].take();
        assert_near(number(&lap["seconds"]) * number(&lap["fps"]), frames, 0.9);
        assert!(number(&lap["seconds"]) > min_s - 0.01, "{lap}");
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn each_key_changes_the_overlay_and_the_next_lap_has_its_settings() {
    for presenter in PRESENTERS {
        let server = XServer::start();
        let mut walkby = server.walkby(&format!("--presenter {presenter}")).focused();
        assert_walks(&walkby);
        for key in ["x", "l", "j", "o", "n", "f"] {
            for should_be_on in [true, false] {
                walkby.xdotool(&format!("key {key}"));
                walkby.wait_for(key, |picture| has_extra(picture) == should_be_on);
            }
        }
        for (key, button) in [("s", SLEEP), ("c", CAP), ("v", VSYNC)] {
            walkby.xdotool(&format!("key {key}"));
            walkby.wait_for(key, |picture| is_on(picture, button));
        }
        walkby.xdotool("key f Up m r");
        walkby.wait_for("the table has a row", |picture| {
            has_colour(picture, GREEN, [760, 60, 90, 20])
        });

        let laps = walkby.quit()["laps"].take();
        let lap = laps.as_array().unwrap().last().unwrap();
        let settings = ["method", "vsync", "sleep_ms", "cap_fps", "max_factor", "mixed"]
            .map(|key| lap[key].to_string());
        assert_eq!(settings, ["\"blended\"", "true", "10.0", "60.0", "4.0", "false"]);
        assert!(
            walkby
                .folder
                .text("stdout")
                .contains("blended  vsync, sleep 10 ms, cap 60, factor cap 4")
        );
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn a_pause_stops_him_and_is_in_no_lap_and_no_recording() {
    let server = XServer::start();
    let mut walkby = server.walkby("--cap 60 --laps 1 --record frames.csv").focused();
    assert_walks(&walkby);
    walkby.xdotool("key space");
    walkby.wait_for("it pauses", is_paused);
    sleep(Duration::from_millis(200));
    let paused = walkby.picture();
    sleep(Duration::from_millis(1500));
    assert!(walkby.picture() == paused);
    walkby.xdotool("key space");

    let run = walkby.finish();
    assert_near(number(&run["laps"][0]["seconds"]), 6.5, 0.002);
    assert!(run["laps"][0]["stalled"] == false && number(&run["seconds"]) > 8.0, "{run}");
    assert!(number(&walkby.folder.compare("--log frames.csv")["longest_frame_ms"]) < 1500.0);
}

#[test]
#[ignore = "needs Xvfb"]
fn a_recorded_race_replays_to_the_same_walk_by_times_in_compare_and_in_the_window() {
    let server = XServer::start();
    let mut walkby = server.walkby(
        "--race --cap 90 --jitter 6 --clock-noise 3 --hitch 80 --hitch-every 2 \
             --laps 1 --record frames.csv",
    );
    let live = walkby.finish();
    let scored = walkby.folder.compare("--log frames.csv");
    let replayed = server
        .walkby(&format!("--race --log {}", walkby.folder.path("frames.csv").display()))
        .finish();

    assert_eq!((&scored["frames"], &replayed["frames"]), (&live["frames"], &live["frames"]));
    assert!(number(&replayed["seconds"]) > 6.4, "it plays at its recorded pace");
    for method in ["locked", "variable", "fixed", "steady"] {
        for run in [&live, &replayed] {
            let laps = run["laps"].as_array().unwrap().iter().filter(|lap| lap["method"] == method);
            let times: Vec<_> = laps.map(|lap| number(&lap["seconds"])).collect();
            assert_near(
                times.iter().sum::<f64>() / times.len() as f64,
                score(&scored, method, "walk_by_s"),
                1e-6,
            );
        }
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn tab_opens_four_lanes_then_eight_then_the_one_walker() {
    let server = XServer::start();
    let mut walkby = server.walkby("").focused();
    let rules = |picture: &RgbImage| {
        (46..416).filter(|&y| picture.get_pixel(0, y).0 == [0xc8, 0xcc, 0xd4]).count()
    };
    for lanes in [4, 8, 0] {
        walkby.xdotool("key Tab");
        walkby.wait_for("the lanes change", |picture| rules(picture) == lanes);
    }
    assert_walks(&walkby);
    assert_eq!(walkby.quit()["presenter"], "software", "auto passes over a CPU adapter");
}

#[test]
#[ignore = "needs Xvfb"]
fn every_way_of_ending_prints_the_laps_and_finishes_the_files() {
    for presenter in PRESENTERS {
        for ending in ["INT", "TERM", "close", "destroy"] {
            let server = XServer::start();
            let _manager = (ending == "close").then(|| server.start_window_manager());
            let mut walkby = server
                .walkby(&format!("--presenter {presenter} --sleep 10 --record frames.csv"))
                .focused();
            assert_walks(&walkby);
            match ending {
                "close" => server.tool("wmctrl", &format!("-i -c {}", walkby.id)),
                "destroy" => walkby.xdotool("windowclose ID"),
                signal => walkby.process.signal(signal),
            }
            println!("{presenter} {ending}");
            let frames = walkby.finish()["frames"].take();
            assert_eq!(walkby.folder.compare("--log frames.csv")["frames"], frames);
            assert!(walkby.folder.text("stdout").contains(" frames in "));
        }
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn a_stopped_process_carries_on_and_flags_the_lap() {
    let server = XServer::start();
    let mut walkby = server.walkby("--cap 60 --laps 1").focused();
    assert_walks(&walkby);
    walkby.process.signal("STOP");
    sleep(Duration::from_millis(1500));
    walkby.process.signal("CONT");
    let lap = walkby.finish()["laps"][0].take();
    assert_near(number(&lap["seconds"]), 6.5, 0.002);
    assert_eq!(lap["stalled"], true);
}

#[test]
#[ignore = "needs Xvfb"]
fn the_picture_fills_a_resized_or_full_screen_window_between_dark_margins() {
    for presenter in PRESENTERS {
        let server = XServer::start();
        let _manager = server.start_window_manager();
        let mut walkby = server.walkby(&format!("--presenter {presenter} --cap 60")).focused();
        for (command, size, [left, top, width, height]) in [
            ("windowsize ID 1054 480", (1054, 480), [100, 0, 854, 480]),
            ("windowsize ID 960 700", (960, 700), [0, 80, 960, 540]),
            ("windowsize ID 320 400", (320, 400), [0, 110, 320, 180]),
            ("key F11", (1280, 1024), [0, 152, 1280, 720]),
            ("key alt+Return", (320, 400), [0, 110, 320, 180]),
        ] {
            walkby.xdotool(command);
            let picture = walkby.wait_for(command, |picture| {
                // The footer's band runs along the whole of the picture's bottom edge.
                let is_footer = |x, y| {
                    picture
                        .get_pixel_checked(x, y)
                        .is_some_and(|pixel| pixel.0 == [0xf0, 0xf2, 0xf6])
                };
                let bottom = top + height - 1;
                picture.dimensions() == size
                    && (is_footer(left, bottom) && is_footer(left + width - 1, bottom))
                    && [(0, 0), (size.0 - 1, size.1 - 1)]
                        .iter()
                        .all(|&(x, y)| picture.get_pixel(x, y).0 == [0x30, 0x33, 0x40])
            });
            if width == 1280 {
                assert!(
                    has_colour(&picture, GREEN, [486, 152 + 135, 219, 39]),
                    "the cap's button is drawn at 1.5 times its size"
                );
            }
        }
        walkby.xdotool("windowsize ID 854 480");
        walkby.wait_for("it is back", |picture| picture.dimensions() == (854, 480));
        assert_walks(&walkby);
        walkby.quit();
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn a_storm_of_resizes_hangs_neither_presenter() {
    for presenter in PRESENTERS {
        let server = XServer::start();
        let mut walkby = server.walkby(&format!("--presenter {presenter}")).focused();
        for step in 0..60 {
            walkby.xdotool(&format!(
                "windowsize ID {} {}",
                1 + step * 173 % 900,
                1 + step * 311 % 700
            ));
            sleep(Duration::from_millis(step * 37 % 120));
        }
        walkby.xdotool("windowsize ID 854 480");
        walkby.wait_for("it is back", |picture| picture.dimensions() == (854, 480));
        assert_walks(&walkby);
        assert_eq!(walkby.quit()["presenter"], presenter);
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn a_key_that_is_down_as_focus_arrives_does_nothing() {
    let server = XServer::start();
    // With no window manager, keys go to the window under the pointer.
    server.tool("xdotool", "mousemove 1200 1000 keydown s");
    let mut walkby = server.walkby("--cap 60").focused();
    sleep(Duration::from_millis(1200));
    walkby.xdotool("keyup s key f");
    assert!(!is_on(&walkby.wait_for("F acts", has_extra), SLEEP));
    walkby.quit();
}

#[test]
#[ignore = "needs Xvfb"]
fn memory_stays_flat_through_hundreds_of_thousands_of_frames() {
    let server = XServer::start();
    let walkby = server.walkby("--presenter software").focused();
    // Each frame waits for the X server once, and Linux counts the waits.
    let status = |field: &str| -> u64 {
        let status =
            std::fs::read_to_string(format!("/proc/{}/status", walkby.process.0.id())).unwrap();
        status.split(field).nth(1).unwrap().split_whitespace().next().unwrap().parse().unwrap()
    };
    let mut frames = 0;
    let memory_kb = [(); 7].map(|()| {
        frames += 100_000;
        let switches =
            || status("\nvoluntary_ctxt_switches:") + status("nonvoluntary_ctxt_switches:");
        eventually("frames pass", || (switches() >= frames).then(|| status("RssAnon:")))
    });
    assert!(memory_kb[6] < memory_kb[1] + 2500, "{memory_kb:?}");
}

#[test]
#[ignore = "needs Xvfb"]
fn the_gpu_presenter_quits_cleanly_at_any_moment() {
    let server = XServer::start();
    for ms in (50..150).step_by(5) {
        server.walkby(&format!("--presenter pixels --seconds {}", f64::from(ms) / 1e3)).finish();
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn a_minimised_unmapped_or_covered_window_counts_no_frames() {
    for (hide, show) in [
        ("windowminimize", "windowactivate"),
        ("windowunmap", "windowmap"),
        ("cover", "windowraise"),
    ] {
        let server = XServer::start();
        let _manager = (hide == "windowminimize").then(|| server.start_window_manager());
        let walkby = server.walkby("--cap 100").focused();
        if hide == "cover" {
            server.cover_everything();
        } else {
            walkby.xdotool(&format!("{hide} ID"));
        }
        sleep(Duration::from_secs(2));
        walkby.xdotool(&format!("{show} ID"));
        assert_walks(&walkby);
        let run = walkby.focused().quit();
        let walked_s = number(&run["frames"]) / number(&run["fps"]);
        assert!(number(&run["seconds"]) - walked_s > 1.0, "{hide}: {run}");
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn a_key_toggles_once_when_held_and_works_under_caps_lock_and_in_russian() {
    let server = XServer::start();
    let mut walkby = server.walkby("--cap 60").focused();
    // X's key codes for S and F.
    let (s, f) = (39, 41);
    // A key that goes down before walkby has seen the focus arrive counts as held since before.
    for is_in_use in [true, false] {
        walkby.xdotool("key x");
        walkby.wait_for("it takes keys", |picture| has_extra(picture) == is_in_use);
    }
    let mut states = vec![false];
    walkby.xdotool(&format!("keydown {s}"));
    for _ in 0..60 {
        sleep(Duration::from_millis(25));
        states.extend(walkby.picture().map(|picture| is_on(&picture, SLEEP)));
    }
    states.dedup();
    assert_eq!(states, [false, true]);

    walkby.xdotool(&format!("keyup {s} key Caps_Lock {f} Caps_Lock"));
    walkby.wait_for("F acts under Caps Lock", has_extra);
    server.tool("setxkbmap", "ru");
    walkby.xdotool(&format!("key {f}"));
    walkby.wait_for("F acts in Russian", |picture| !has_extra(picture));
    walkby.quit();
}

#[test]
#[ignore = "needs Xvfb"]
fn a_missing_adapter_or_library_is_named_in_one_line() {
    let (server, libraries) = (XServer::start(), Folder::with("libxkbcommon-x11.so.0", ""));
    std::fs::write(libraries.path("libxkbcommon-x11.so"), "").unwrap();
    let folder = libraries.path("").display().to_string();
    for (variable, value, words) in [
        ("WGPU_BACKEND", "dx12", "--presenter software"),
        ("LD_LIBRARY_PATH", &folder, "libxkbcommon-x11"),
    ] {
        let mut command = server.command(WALKBY, "--presenter pixels");
        command.env(variable, value);
        let mut walkby = server.spawn(command);
        let (code, line) = (walkby.exit_code(), walkby.folder.text("stderr"));
        assert!(code == Some(1) && line.lines().count() == 1 && line.contains(words), "{line}");
    }
}
