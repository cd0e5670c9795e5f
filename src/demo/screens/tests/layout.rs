//! No text overlaps or is cut, on any screen and at any setting. Every button answers the mouse.

use super::user::{HINT, User, area_of};
use crate::{
    demo::{
        draw::{Area, HEIGHT, Shape, WIDTH},
        lessons::{LESSONS, LessonAction},
        play::{Action, GameAction, Request, Screen, SettingAction},
        screens::style::GROUND,
    },
    output::colours::INK,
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
    let (texts, is_a_lesson) = (user.texts(), matches!(user.game.screen, Screen::Lessons(_)));
    for (index, &(words, area)) in texts.iter().enumerate() {
        let is_inside = area.left >= 0.0 && area.right <= WIDTH && area.top >= 0.0;
        assert!(is_inside && area.bottom <= HEIGHT, "{setting}: \"{words}\" is cut");
        for &(other_words, other) in &texts[..index] {
            assert!(!overlap(area, other), "{setting}: \"{words}\" overlaps \"{other_words}\"");
        }
        let crosses = |y: f64| area.top < y && y < area.bottom;
        let leaves_the_hint = !is_a_lesson && crosses(HINT.top);
        assert!(!leaves_the_hint && !crosses(HINT.bottom), "{setting}: \"{words}\" overflows");
    }
    for shape in user.shapes() {
        if let Shape::Text(_, text) = shape {
            assert!(
                text.font.size >= if is_a_lesson { 12.0 } else { 9.0 },
                "{setting}: \"{}\" is too small",
                text.words
            );
        }
    }
}

#[test]
fn the_walker_and_the_race_are_legible_from_5_fps_to_50_000_with_any_keys() {
    let settings = ["", "T", "V S", "Down Down Down F", "C Up Up Up Up Up", "G M M", "K"];
    for screen in ["", "Tab", "Tab Tab"] {
        for fps in [5.0, 59.94, 999.96, 50_000.0] {
            for keys in settings.into_iter().chain([
                "V S F L J N O X M P",
                "V S F O",
                "V S F O X G",
                "Space",
                "H",
            ]) {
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

/// Nothing may stand across the edge of the code's panel, or run out at its bottom.
fn assert_keeps_to_its_panel(user: &User, setting: &str) {
    let is_the_panel =
        |shape: &&Shape| matches!(shape, Shape::Fill(rect, INK) if rect.width() > 200);
    let panels = user.shapes().filter(is_the_panel).map(|shape| area_of(shape.bounds()));
    let panel = panels.max_by(|a, b| a.height().total_cmp(&b.height())).unwrap();
    for (words, area) in user.texts().into_iter().filter(|(_, area)| overlap(*area, panel)) {
        let is_inside = area.left >= panel.left && area.top >= panel.top;
        assert!(is_inside && area.bottom <= panel.bottom, "{setting}: \"{words}\" sticks out");
    }
}

#[test]
fn nothing_in_a_lesson_overlaps_at_any_setting_of_its_dial_or_any_moment() {
    for (index, is_cured) in (0..LESSONS.len()).flat_map(|index| [(index, false), (index, true)]) {
        let (mut user, lesson) = (User::in_lesson(index, is_cured), &LESSONS[index]);
        user.act(LessonAction::TurnDial(-99));
        for value in lesson.dial.values {
            // These include the moments between two frames of the slowest lane.
            let stops_s = user.player().stops_s.clone();
            let even_s = (0..=50).map(|step| lesson.round_s * f64::from(step) / 50.0);
            for at_s in stops_s.into_iter().chain(even_s) {
                let setting = format!("{} {value}, cured {is_cured}, at {at_s} s", lesson.name);
                user.act(LessonAction::GoTo(at_s));
                assert_is_legible(&mut user, &setting);
                assert_keeps_to_its_panel(&user, &setting);
                assert_no_sprite_covers_a_word(&user, &setting);
            }
            user.act(LessonAction::TurnDial(1));
        }
        user.press("H");
        assert_is_legible(&mut user, lesson.name);
    }
    assert_is_legible(&mut User::after_pressing("9 PgDn PgDn"), "the summary");
}

fn assert_no_sprite_covers_a_word(user: &User, setting: &str) {
    for sprite in user.sprites() {
        let covered = user.texts().into_iter().find(|text| overlap(text.1, sprite));
        assert_eq!(covered, None, "{setting}");
    }
}

#[test]
fn a_slide_of_any_screen_is_legible_and_has_no_key_or_button() {
    for keys in ["G", "X M", "Tab", "Tab Tab G", "1", "6 Enter", "9 Enter", "9 PgDn PgDn"] {
        let mut user = User::new(Request { is_slide: true, ..Request::default() });
        user.press(keys);
        user.wait(2.0);
        let texts = user.look().texts();
        let controls = ["PgUp", "Tab", "Space", "Z", "C", "T", "G", "Pause", "step a frame"];
        assert!(texts.iter().all(|(words, _)| !controls.contains(words)), "{keys}");
        for (index, (words, area)) in texts.iter().enumerate() {
            assert!(!texts[..index].iter().any(|other| overlap(*area, other.1)), "{keys}: {words}");
        }
    }
}

#[test]
fn the_ground_of_the_jump_stays_where_it_is_when_the_cure_is_shown() {
    let grounds = [false, true].map(|is_cured| {
        let mut user = User::in_lesson(3, is_cured);
        let grounds = user.look().shapes().filter(|shape| matches!(shape, Shape::Fill(_, GROUND)));
        grounds.map(Shape::bounds).collect::<Vec<_>>()
    });
    assert!(grounds[0].len() == 3 && grounds[0] == grounds[1]);
}

#[test]
fn every_control_shows_when_the_mouse_is_over_it() {
    for keys in ["", "F L G", "Tab", "H", "1", "6", "9 PgDn PgDn"] {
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
        ("Cap", Some(Action::from(SettingAction::Cap))),
        ("30 FPS", Some(Action::from(SettingAction::Cap))),
        ("FPS", None),
        ("Race", Some(Action::from(GameAction::OpenRace))),
        ("Jitter", Some(Action::from(SettingAction::Jitter))),
        ("All keys", Some(Action::from(GameAction::Help))),
        ("Lessons", Some(Action::from(GameAction::OpenLesson(0)))),
        ("Cure", Some(Action::from(LessonAction::SwitchSides))),
        ("Walker", Some(Action::from(GameAction::OpenWalker))),
    ] {
        assert_eq!(user.click(words), action, "{words}");
    }
}
