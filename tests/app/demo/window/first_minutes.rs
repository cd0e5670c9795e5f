//! A new user's first minutes in the real window: comparing throttles, and the lessons.

use std::time::{Duration, Instant};

use image::{RgbImage, imageops};

use crate::harness::{window_pixels::*, x_server::*, *};

#[test]
#[ignore = "needs Xvfb"]
fn three_changes_seven_seconds_apart_give_three_true_laps_and_he_never_jumps_back() {
    let server = XServer::start();
    let mut walkby = server.walkby("").focused();
    let (mut last_x, mut lost_since) = (0, None);
    for keys in ["c", "c s", "s v"] {
        walkby.xdotool(&format!("key {keys}"));
        let pressed = Instant::now();
        while pressed.elapsed() < Duration::from_secs(7) {
            match walkby.picture().as_ref().and_then(find_walker) {
                Some((x, _)) => {
                    // From the right edge round to the left one takes him 2 s.
                    let went_round = lost_since
                        .take()
                        .is_some_and(|then: Instant| then.elapsed().as_secs() >= 1);
                    assert!(x >= last_x || went_round, "he jumped back from {last_x} to {x}");
                    last_x = x;
                }
                None => _ = lost_since.get_or_insert_with(Instant::now),
            }
            std::thread::sleep(Duration::from_millis(50));
        }
    }
    walkby.quit();

    let table = walkby.folder.text("stdout");
    for settings in ["cap 30", "sleep 10 ms", "vsync"] {
        let row = table.lines().find_map(|line| line.split_once(&format!("  {settings}  ")));
        let cells = row.unwrap_or_else(|| panic!("no {settings} in {table}")).1.split_whitespace();
        let figures: Vec<f64> =
            cells.filter_map(|cell| cell.trim_end_matches('%').parse().ok()).collect();
        let [_, fps, walk_by_s, _, unscaled_s, cpu_percent] = figures[..] else {
            panic!("{table}")
        };
        assert_near(walk_by_s, 6.5, 0.002);
        assert_near(unscaled_s * fps, 390.0, 1.0);
        assert!(cpu_percent > 0.0, "{table}");
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn while_paused_the_full_stop_takes_one_frame() {
    let server = XServer::start();
    let mut walkby = server.walkby("--cap 30").focused();
    walkby.wait_for("he is early in view", |picture| {
        find_walker(picture).is_some_and(|(x, _)| x < 200)
    });
    walkby.xdotool("key space");
    let (mut x, _) = find_walker(
        &walkby
            .wait_for("it pauses", |picture| is_paused(picture) && find_walker(picture).is_some()),
    )
    .unwrap();
    let steps_px = [(); 4].map(|()| {
        walkby.xdotool("key period");
        let moved =
            eventually("he moves", || find_walker(&walkby.picture()?).filter(|now| now.0 != x));
        moved.0 - std::mem::replace(&mut x, moved.0)
    });
    // The first also holds whatever the frame before the pause was late by.
    assert!(steps_px[1..].iter().all(|px| (3..=5).contains(px)), "{steps_px:?}");
    walkby.quit();
}

fn heading(picture: &RgbImage) -> RgbImage {
    imageops::crop_imm(picture, 0, 0, 854, 77).to_image()
}

#[test]
#[ignore = "needs Xvfb"]
fn the_number_keys_open_each_lesson_on_azerty_and_enter_cures_it() {
    let server = XServer::start();
    let mut walkby = server.walkby("").focused();
    server.tool("setxkbmap", "fr");
    // X's key codes for the top row run from 10, for 1, to 19, for 0.
    for (code, name) in (10..).zip(LESSONS) {
        for (key, flag) in [(code.to_string(), ""), ("Return".to_owned(), "--cure")] {
            let expected = heading(&Folder::new().render(&format!("--lesson {name} {flag}")));
            walkby.xdotool(&format!("key {key}"));
            let first = walkby.wait_for(name, |picture| heading(picture) == expected);
            walkby.wait_for("it moves", |picture| *picture != first);
        }
    }
    walkby.xdotool("key 19");
    assert_walks(&walkby);
    walkby.quit();
}

#[test]
#[ignore = "needs Xvfb"]
fn pause_restart_and_the_steps_back_and_forth_work_in_a_lesson() {
    let server = XServer::start();
    let mut walkby = server.walkby("--lesson rates").focused();

    walkby.xdotool("key space r");
    for (keys, at_s) in [("", "0"), ("key period period period", "0.3"), ("key comma", "0.2")] {
        let expected = lesson_lanes(&Folder::new().render(&format!("--lesson rates --at {at_s}")));
        if !keys.is_empty() {
            walkby.xdotool(keys);
        }
        walkby.wait_for(at_s, |picture| lesson_lanes(picture) == expected);
    }
    walkby.quit();
}

#[test]
#[ignore = "needs Xvfb"]
fn a_click_on_the_timeline_goes_to_its_frame_and_z_plays_on_at_a_tenth_of_the_speed() {
    let server = XServer::start();
    let mut walkby = server.walkby("--lesson ticks").focused();
    let at = |frame: u32| {
        // `render` samples a lesson in hundredths of a second.
        let at_s = f64::from((frame * 100).div_ceil(60)) / 100.0;
        lesson_lanes(&Folder::new().render(&format!("--lesson ticks --at {at_s}")))
    };
    // The first page has 30 frames, over 412 px from x = 124.
    let click =
        "key space r sleep 0.3 mousemove --window ID 336 350 click 1 mousemove --window ID 9 50";
    for (command, frame) in [(click, 15), ("key period", 16), ("key comma comma", 14)] {
        let expected = at(frame);
        walkby.xdotool(command);
        walkby.wait_for(command, |picture| lesson_lanes(picture) == expected);
    }
    // In 2 s at full speed he would go on by 120 frames.
    walkby.xdotool("key z sleep 2 key space");
    let slowly: Vec<_> = (20..34).map(at).collect();
    walkby.wait_for("it went slowly", |it| is_paused(it) && slowly.contains(&lesson_lanes(it)));
    walkby.quit();
}

#[test]
#[ignore = "needs Xvfb"]
fn page_down_alone_takes_a_class_through_all_eighteen_pages_and_the_summary() {
    let server = XServer::start();
    let mut walkby = server.walkby("").focused();
    let expect = |key: &str, flags: &str| {
        walkby.xdotool(&format!("key {key}"));
        let expected = heading(&Folder::new().render(&format!("--lesson {flags}")));
        walkby.wait_for(flags, |picture| heading(picture) == expected);
    };
    for name in LESSONS {
        expect("Page_Down", name);
        expect("Page_Down", &format!("{name} --cure"));
    }
    expect("Page_Down", "summary");
    expect("Page_Up", "refresh --cure");
    expect("Page_Up", "refresh");
    expect("Left", "smoothing --cure");
    expect("Right", "refresh");
    walkby.quit();
}
