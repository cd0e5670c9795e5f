//! The mouse, Esc and the window's size, in the real window.

use image::{RgbImage, imageops};

use crate::harness::{window_pixels::*, x_server::*, *};

#[test]
#[ignore = "needs Xvfb"]
fn a_click_toggles_the_setting_under_it_at_any_size_in_both_presenters() {
    for presenter in PRESENTERS {
        let server = XServer::start();
        let mut walkby = server.walkby(&format!("--presenter {presenter}")).focused();
        // The window's size, where the picture starts in it, its scale, and the button.
        for (size, (left, top), scale, place) in [
            ((1068, 540), (53.0, 0.0), 1.125, SLEEP),
            ((640, 700), (0.0, 170.0), 0.75, CAP),
            ((1280, 720), (0.0, 0.0), 1.5, VSYNC),
        ] {
            walkby.xdotool(&format!("windowsize ID {} {}", size.0, size.1));
            let footer = (left as u32 + 1, (top + 478.0 * scale) as u32);
            walkby.wait_for("it has the new size", |picture| {
                picture.dimensions() == size && picture[footer].0 == [0xf0, 0xf2, 0xf6]
            });
            let (x, y) = (left + f64::from(button(place)[0] + 50) * scale, top + 103.0 * scale);
            walkby.xdotool(&format!(
                "mousemove --window ID {x:.0} {y:.0} click 1 windowsize ID 854 480"
            ));
            walkby.wait_for("it is on", |picture| picture.width() == 854 && is_on(picture, place));
        }
        walkby.quit();
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn the_arrows_and_the_wheel_turn_a_dial_by_one_value() {
    let server = XServer::start();
    let mut walkby = server.walkby("--lesson rates").focused();
    let label = |picture: &RgbImage| imageops::crop_imm(picture, 0, 347, 56, 22).to_image();
    for (command, fps) in [
        ("mousemove --window ID 80 353 click 1", 144),
        ("click 5", 120),
        ("mousemove --window ID 80 364 click 1", 90),
        ("mousemove --window ID 400 200 click 4", 120),
    ] {
        let expected = label(&Folder::new().render(&format!("--lesson rates --dial {fps}")));
        assert!(label(&walkby.picture().unwrap()) != expected, "the label shows the dial");
        walkby.xdotool(command);
        walkby.wait_for(command, |picture| label(picture) == expected);
    }
    walkby.quit();
}

#[test]
#[ignore = "needs Xvfb"]
fn a_lessons_time_bar_can_be_dragged() {
    let server = XServer::start();
    let mut walkby = server.walkby("--lesson rates").focused();

    // The bar runs from x = 300 to 776, and stands for 8 s.
    for (command, at_s) in
        [("mousemove --window ID 419 445 mousedown 1", 2), ("mousemove --window ID 538 300", 4)]
    {
        let expected = lesson_lanes(&Folder::new().render(&format!("--lesson rates --at {at_s}")));
        walkby.xdotool(command);
        walkby.wait_for(command, |picture| lesson_lanes(picture) == expected);
    }
    walkby.xdotool("mouseup 1");
    walkby.quit();
}

#[test]
#[ignore = "needs Xvfb"]
fn moving_the_mouse_adds_no_frames() {
    let server = XServer::start();
    let mut walkby = server.walkby("--sleep 50").focused();
    let moves =
        (0..400).map(|step| format!("mousemove --window ID 60 {} sleep 0.005 ", step % 150));
    walkby.xdotool(&moves.collect::<String>());
    // The last move ends on the vsync button, whose new colour proves that the moves arrived.
    walkby.wait_for("the button shows the mouse", |picture| {
        has_colour(picture, [0xcf, 0xde, 0xfa], button(VSYNC))
    });
    assert!(number(&walkby.quit()["fps"]) <= 20.5);
}

#[test]
#[ignore = "needs Xvfb and openbox"]
fn esc_closes_the_help_and_leaves_full_screen_before_it_quits() {
    let server = XServer::start();
    let _manager = server.start_window_manager();
    let mut walkby = server.walkby("--cap 60").focused();
    walkby.xdotool("key F11 h");
    walkby.wait_for("it fills the screen", |picture| picture.width() == 1280);
    walkby.xdotool("key Escape Escape");
    walkby.wait_for("it is a window again", |picture| picture.width() == 854);
    assert_walks(&walkby);
    walkby.quit();
}

#[test]
#[ignore = "needs Xvfb"]
fn the_window_suits_the_monitor_and_scale_counts_real_pixels() {
    for (density, flags, size) in
        [("1", "", (1152, 648)), ("1.25", "", (1148, 645)), ("1.5", "--scale 1", (854, 480))]
    {
        let server = XServer::start();
        let mut command = server.command(WALKBY, &format!("--cap 30 {flags}"));
        command.env("WINIT_X11_SCALE_FACTOR", density);
        let mut walkby = server.spawn(command).focused();
        assert_eq!(walkby.picture().unwrap().dimensions(), size);
        walkby.quit();
    }
}
