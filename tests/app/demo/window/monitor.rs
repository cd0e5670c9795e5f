//! The real window under the simulated monitor, whose log is the truth. A busy machine misses
//! refreshes, so each figure is held to the log of its own run.

use std::{fs, thread::sleep, time::Duration};

use serde_json::Value;

use crate::harness::{monitor::*, window_pixels::*, x_server::*, *};

const LANES: [&str; 4] = ["locked", "variable", "fixed", "steady"];
/// The window presents at most this many pictures to fill the driver's queue.
const MAX_FILLING_PICTURES: usize = 16;

/// What `compare` makes of the run's frames, given the monitor's own display times.
fn true_scores(walkby: &Walkby) -> Value {
    let frames_s = frames_s(walkby);
    let row = |&(start_s, shown_s): &(f64, f64)| {
        format!("1,{0},{1},{0}\n", 1e3 * start_s, 1e3 * (shown_s - frames_s[0].1) + 50.0)
    };
    let rows: String = frames_s.iter().map(row).collect();
    let log = format!("walkby_format,start_ms,shown_ms,clock_ms\n{rows}");
    fs::write(walkby.folder.path("truth.csv"), log).unwrap();
    let scores = walkby.folder.compare("--log truth.csv --skip 0");

    // `variable` steps by the last frame's time, so its error needs nothing of walkby's.
    let error_s = |pair: &[(f64, f64)]| (pair[1].0 - pair[0].0 - (pair[1].1 - pair[0].1)).abs();
    let mean_s = frames_s.windows(2).map(error_s).sum::<f64>() / (frames_s.len() - 1) as f64;
    assert_near(score(&scores, "variable", "error_ms"), 1e3 * mean_s, 0.01);
    scores
}

#[test]
#[ignore = "needs Xvfb and the simulated monitor"]
fn each_lanes_error_in_the_export_and_the_recording_is_what_the_monitor_showed() {
    let forced = Monitor { forces_vsync: true, ..Monitor::at(60.0) };
    let mut wrong = Vec::new();
    for (monitor, flags) in [
        (Monitor::at(60.0), "--vsync on"),
        (Monitor::at(59.94), "--vsync on"),
        (Monitor::at(144.0), "--vsync on"),
        (Monitor::at(60.0), "--vsync on --cap 50"),
        (Monitor::at(144.0), "--vsync on --cap 60"),
        (Monitor::at(60.0), "--vsync on --load 20"),
        (Monitor::at(60.0), "--vsync on --jitter 8"),
        (forced, "--cap off"),
        (forced, "--cap 50"),
    ] {
        let server = XServer::start();
        let mut walkby = monitor.walkby(&server, &format!("--race --seconds 8 {flags}"));
        let lanes = walkby.finish()["lanes"].take();
        let (truth, recorded) =
            (true_scores(&walkby), walkby.folder.compare("--log frames.csv --skip 0"));
        for (index, method) in LANES.into_iter().enumerate() {
            assert_eq!(lanes[index]["method"], method);
            let true_ms = score(&truth, method, "error_ms");
            let figures_ms =
                [number(&lanes[index]["error_ms"]), score(&recorded, method, "error_ms")];
            let line = format!(
                "{} Hz, {flags}, {method}: the monitor showed {true_ms:.2} ms, and the export and \
                 the recording say {figures_ms:.2?}",
                monitor.hz
            );
            println!("{line}");
            if figures_ms.iter().any(|ms| (ms - true_ms).abs() > 0.15 + 0.2 * true_ms) {
                wrong.push(line);
            }
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
#[ignore = "needs Xvfb and the simulated monitor"]
fn a_driver_that_wakes_late_makes_variable_red_and_leaves_steady_green() {
    for (method, is_red) in [("steady", false), ("variable", true)] {
        let server = XServer::start();
        let flags = format!("--race --method {method} --vsync on");
        let mut walkby = Monitor::at(60.0).walkby(&server, &flags).focused();
        // A busy machine truly makes `steady` stutter for a while, so this waits for a quiet spell.
        let has = |picture: &image::RgbImage, colour| picture.pixels().any(|it| it.0 == colour);
        sleep(Duration::from_secs(3));
        eventually("the lane has its colour", || {
            sleep(Duration::from_millis(500));
            walkby.picture().filter(|picture| has(picture, GREEN) && has(picture, RED) == is_red)
        });
        walkby.quit();
    }
}

#[test]
#[ignore = "needs Xvfb and the simulated monitor"]
fn under_vsync_a_key_or_the_wheel_costs_no_refresh() {
    let server = XServer::start();
    let mut walkby = Monitor::at(60.0).walkby(&server, "--vsync on --cap 1000").focused();
    walkby.xdotool("mousemove --window ID 5 5 click --repeat 30 --delay 30 4");
    walkby.xdotool("key --delay 60 g x p p x g h h Tab Tab Tab t");
    sleep(Duration::from_millis(500));
    let run = walkby.quit();
    assert_eq!(run["lanes"][0]["method"], "locked", "the last key arrived");
    let (frames, pictures) = (number(&run["frames"]) as usize, pictures(&walkby).len());
    assert!(pictures <= frames + MAX_FILLING_PICTURES, "{pictures} pictures for {frames} frames");
}

#[test]
#[ignore = "needs Xvfb and the simulated monitor"]
fn locked_crosses_in_390_refreshes_from_the_start_and_after_v_or_a_pause() {
    let monitor = Monitor { wake_ms: 0.5, ..Monitor::at(60.0) };
    for (flags, keys) in [
        ("--vsync on", ""),
        ("--vsync on", "v sleep 0.2 key v r"),
        ("--vsync on", "space sleep 0.5 key space"),
    ] {
        // A busy machine spoils a lap now and then. Without a full queue, a lap that misses no
        // refresh is short by up to two refreshes, less the time that its first frames took.
        eventually("a lap that misses no refresh takes 6.500 s", || {
            let server = XServer::start();
            let mut walkby = monitor.walkby(&server, &format!("--method locked --laps 1 {flags}"));
            if !keys.is_empty() {
                walkby = walkby.focused();
                walkby.xdotool(&format!("sleep 0.5 key --delay 0 {keys}"));
            }
            let seconds = number(&walkby.finish()["laps"][0]["seconds"]);
            let pictures = pictures(&walkby);
            let gaps_s = pictures.windows(2).map(|pair| pair[1].shown_s - pair[0].shown_s);
            // The pause is no miss.
            let is_a_miss = |gap_s: &f64| (1.5 / 60.0..0.4).contains(gap_s);
            let misses = gaps_s.rev().take(389).filter(is_a_miss).count();
            println!("{flags}, keys {keys:?}: {seconds:.4} s, with {misses} misses");
            (misses == 0 && (seconds - 6.5).abs() < 0.003).then_some(())
        });
    }
}

#[test]
#[ignore = "needs Xvfb and the simulated monitor"]
fn laps_take_six_and_a_half_seconds_on_every_monitor_and_at_4k_every_pixel_is_drawn() {
    let runs = [(59.94, "", false), (144.0, "--sleep 10", false), (60.0, "--cap 30", true)];
    let servers = runs.map(|_| XServer::start());
    let start = |(server, (hz, flags, is_4k))| {
        let walkby = Monitor::at(hz).walkby(server, &format!("--vsync on --laps 1 {flags}"));
        let walkby = walkby.focused();
        if is_4k {
            walkby.xdotool("windowsize ID 3840 2160");
        }
        (walkby, is_4k)
    };
    for (mut walkby, is_4k) in servers.iter().zip(runs).map(start).collect::<Vec<_>>() {
        assert_near(number(&walkby.finish()["laps"][0]["seconds"]), 6.5, 0.002);
        let last = pictures(&walkby).pop().unwrap();
        assert_eq!(last.uploaded_px, last.width * last.height);
        assert_eq!((last.width, last.height) == (3840, 2160), is_4k);
        assert!(walkby.folder.text("stdout").contains(" through Vulkan."), "it names the GPU");
    }
}
