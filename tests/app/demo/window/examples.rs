//! The examples, in their real windows under Xvfb.

use crate::harness::{x_server::*, *};

#[test]
#[ignore = "needs Xvfb"]
fn the_walk_example_takes_six_and_a_half_seconds_a_lap_under_its_throttles() {
    let server = XServer::start();
    let mut walk = server.example("walk", 1.0).focused();
    walk.wait_for("he is in view at y = 140", |picture| find_walker(picture).is_some());
    walk.xdotool("key v s c");
    let laps = eventually("two laps end", || {
        Some(walk.folder.text("stdout")).filter(|laps| laps.matches('\n').count() >= 2)
    });
    walk.xdotool("key Escape");
    assert_eq!(walk.exit_code(), Some(0));
    assert!(laps.lines().all(|lap| lap.starts_with("6.500 s at ")), "{laps}");
    let capped_fps: f64 = laps.split_whitespace().nth_back(1).unwrap().parse().unwrap();
    assert!(capped_fps < 30.5, "{laps}");
}

#[test]
#[ignore = "needs Xvfb"]
fn the_two_threads_example_marks_its_ticks_and_its_frames() {
    let server = XServer::start();
    let mut example = server.example("two_threads", 1.0).focused();
    example.wait_for("both rows have marks", |picture| {
        [[0x0a, 0x82, 0x3c], [0xc8, 0x28, 0x28]]
            .iter()
            .all(|mark| picture.pixels().any(|pixel| pixel.0 == *mark))
    });
    example.xdotool("key Escape");
    assert_eq!(example.exit_code(), Some(0));
}

#[test]
#[ignore = "needs Xvfb and openbox"]
fn the_walk_example_fills_a_dense_window_and_outlives_quick_resizing() {
    let server = XServer::start();
    let _manager = server.start_window_manager();
    let mut walk = server.example("walk", 1.5).focused();
    // At its own size in the middle of this window, the text would start 160 px in.
    let has_text_at_the_edge = |picture: &image::RgbImage| {
        (0..40).any(|x| (0..40).any(|y| picture.get_pixel(x, y)[0] < 99))
    };
    assert_eq!(walk.wait_for("the text is drawn", has_text_at_the_edge).dimensions(), (960, 720));

    let sizes = (0..100).map(|step| format!("windowsize ID {} {} ", 700 + 5 * step, 500 + step));
    walk.xdotool(&sizes.collect::<String>());
    let before = walk.wait_for("it has a picture", |_| true);
    walk.wait_for("it goes on drawing", |picture| *picture != before);
    walk.xdotool("key Escape");
    assert_eq!(walk.exit_code(), Some(0));
}
