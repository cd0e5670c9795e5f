//! No text overlaps or is cut, on any screen and at any setting. Every button answers the mouse.

use super::user::User;
use crate::{
    demo::{
        draw::{Area, HEIGHT, Shape, WIDTH},
        lessons::{LESSONS, Start},
        play::{Action, Request},
        screens::style::{GROUND, HINT},
    },
    timing::Method,
};

fn overlap(a: Area, b: Area) -> bool {
    // Text starts on a whole pixel, which may move it by half of one.
    const SLACK: f64 = 1.0;
    a.left + SLACK < b.right && b.left + SLACK < a.right && a.top < b.bottom && b.top < a.bottom
}

#[track_caller]
fn assert_is_legible(user: &mut User, setting: &str) {
    let user = user.look();
    let texts = user.texts();
    for (index, &(words, area)) in texts.iter().enumerate() {
        let is_inside = area.left >= 0.0 && area.right <= WIDTH && area.top >= 0.0;
        assert!(is_inside && area.bottom <= HEIGHT, "{setting}: \"{words}\" is cut");
        for &(other_words, other) in &texts[..index] {
            assert!(!overlap(area, other), "{setting}: \"{words}\" overlaps \"{other_words}\"");
        }
        let crosses = |y: f64| area.top < y && y < area.bottom;
        let leaves_the_hint = !user.game.view.is_lesson() && crosses(HINT.top);
        assert!(!leaves_the_hint && !crosses(HINT.bottom), "{setting}: \"{words}\" overflows");
    }
    for shape in user.shapes() {
        if let Shape::Text(_, text) = shape {
            assert!(text.font.size >= 9.0, "{setting}: \"{}\" is too small", text.words);
        }
    }
}

#[test]
fn the_walker_and_the_race_are_legible_from_5_fps_to_50_000_with_any_keys() {
    let settings = ["", "T", "V S", "Down Down Down F", "C Up Up Up Up Up", "G M M", "K"];
    for screen in ["", "Tab", "Tab Tab"] {
        for fps in [5.0, 59.94, 999.96, 50_000.0] {
            for keys in settings.into_iter().chain(["V S F L J N O X M P", "V S F O", "Space", "H"])
            {
                let mut user = User::new(Request { stays_uncapped: true, ..Request::default() });
                user.work_s = 1.0 / fps;
                user.press(&format!("{screen} {keys}"));
                let waits_s: &[f64] = if fps > 1e4 { &[0.0, 1.2] } else { &[0.0, 1.2, 7.0, 30.0] };
                for &seconds in waits_s {
                    user.wait(seconds);
                    assert_is_legible(&mut user, &format!("{screen} {keys} at {fps} FPS"));
                }
            }
        }
    }
}

#[test]
fn a_full_table_and_a_long_file_name_are_legible() {
    let mut user = User::new(Request::default());
    for keys in ["", "V S C F", "L J N O", "M M", "T", "K"] {
        user.press(keys);
        user.wait(45.0);
        assert_is_legible(&mut user, keys);
    }
    for race in [false, true] {
        let playing = Some("W".repeat(200));
        let mut user = User::new(Request { race, playing, ..Request::default() });
        user.wait(7.0);
        assert_is_legible(&mut user, "a log");
    }
    for &method in Method::ALL {
        let mut user = User::new(Request { methods: vec![method], ..Request::default() });
        user.wait(7.0);
        assert_is_legible(&mut user, method.name());
    }
}

fn in_lesson(index: usize, is_cured: bool) -> User {
    let lesson = Some(Start { index, is_cured, ..Start::default() });
    User::new(Request { lesson, ..Request::default() })
}

#[test]
fn every_lesson_is_legible_at_either_end_of_its_dial_and_no_sprite_covers_a_word() {
    for (index, is_cured) in (0..=LESSONS.len()).flat_map(|index| [(index, false), (index, true)]) {
        for notches in [-99, 0, 99] {
            let mut user = in_lesson(index, is_cured);
            let setting = format!("lesson {index}, cured {is_cured}, dial {notches}");
            user.act(Action::TurnDial(notches));
            for _ in 0..40 {
                user.wait(0.23);
                assert_is_legible(&mut user, &setting);
                for sprite in user.shapes().filter(|shape| matches!(shape, Shape::Sprite { .. })) {
                    let rect = sprite.bounds();
                    let (width, height) = (rect.width().into(), rect.height().into());
                    let inked = Area::new(rect.left.into(), rect.top.into(), width, height);
                    let covered = user.texts().into_iter().find(|text| overlap(text.1, inked));
                    assert_eq!(covered, None, "{setting}");
                }
            }
            user.press("H");
            assert_is_legible(&mut user, &setting);
        }
    }
}

#[test]
fn the_ground_of_the_jump_stays_where_it_is_when_the_cure_is_shown() {
    let grounds = [false, true].map(|is_cured| {
        let mut user = in_lesson(3, is_cured);
        let grounds = user.look().shapes().filter(|shape| matches!(shape, Shape::Fill(_, GROUND)));
        grounds.map(Shape::bounds).collect::<Vec<_>>()
    });
    assert!(grounds[0].len() == 3 && grounds[0] == grounds[1]);
}

#[test]
fn every_control_shows_when_the_mouse_is_over_it() {
    for keys in ["", "F L G", "Tab", "H", "1", "8 PgDn PgDn"] {
        let mut user = User::after_pressing(keys);
        user.wait(7.0);
        let plain = user.look().picture.canvas.clone();
        let controls: Vec<_> = user.controls().collect();
        assert!(controls.len() >= 6, "{keys}");
        for (rect, action) in controls {
            let middle = ((rect.left + rect.right) / 2, (rect.top + rect.bottom) / 2);
            assert!(user.picture.point_at(Some(middle)), "{keys}: {action:?} is under another");
            assert!(user.look().picture.canvas != plain, "{keys}: {action:?} does not show");
        }
    }
}

#[test]
fn a_click_on_a_buttons_words_does_what_its_key_does() {
    let mut user = User::new(Request::default());
    for (words, action) in [
        ("Cap", Some(Action::Cap)),
        ("30 FPS", Some(Action::Cap)),
        ("FPS", None),
        ("Race", Some(Action::OpenRace)),
        ("Jitter", Some(Action::Jitter)),
        ("All keys", Some(Action::Help)),
        ("Lessons", Some(Action::OpenLesson(0))),
        ("Cure", Some(Action::SwitchSides)),
        ("Walker", Some(Action::OpenWalker)),
    ] {
        assert_eq!(user.click(words), action, "{words}");
    }
}
