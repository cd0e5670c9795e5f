//! The lessons' timeline, against the values that stand under the code. And the keys that move it.

use super::user::{User, area_of};
use crate::{
    demo::{
        draw::{Area, Shape},
        lessons::{LESSONS, LessonAction},
        screens::lesson::timeline::{CURSOR, LEFT_OVER, SPENT},
    },
    output::colours::{BAD, Colour, GOOD},
};

/// The number that stands beside a variable's name.
fn value(user: &User, name: &str) -> f64 {
    let texts = user.texts();
    let under_the_code = texts.iter().skip_while(|(words, _)| !words.starts_with("Its values"));
    let (words, _) = under_the_code.skip_while(|(words, _)| *words != name).nth(1).expect(name);
    words.split(' ').next().unwrap().parse().unwrap()
}

/// The timeline's column that has the cursor, in the last lane that it shows.
fn cursor(user: &User) -> Area {
    let cursor = user.shapes().find(|shape| matches!(shape, Shape::Fill(_, CURSOR))).unwrap();
    area_of(cursor.bounds())
}

/// The shapes under the cursor that `pick` picks.
fn under_cursor(user: &User, pick: impl Fn(&Shape) -> bool) -> Vec<Area> {
    let cursor = cursor(user);
    let is_under = |area: &Area| {
        (cursor.left..cursor.right).contains(&area.middle_x()) && area.top >= cursor.top
    };
    user.shapes().filter(|it| pick(it)).map(|it| area_of(it.bounds())).filter(is_under).collect()
}

fn bar_height(user: &User, colours: &[Colour]) -> f64 {
    let is_a_bar = |shape: &Shape| matches!(shape, Shape::Fill(_, it) if colours.contains(it));
    under_cursor(user, is_a_bar).last().map_or(0.0, |bar| bar.height())
}

/// Steps through the lesson's round at each setting of its dial, from its second frame. `check`
/// also gets how far the variable `name` has risen since the frame before.
fn step_through(index: usize, name: &str, check: impl Fn(&User, f64)) {
    for is_cured in [false, true] {
        let mut user = User::in_lesson(index, is_cured);
        user.act(LessonAction::TurnDial(-99));
        for _ in LESSONS[index].dial.values {
            user.press(".");
            let mut last = value(user.look(), name);
            for _ in 2..user.player().stops_s.len().min(70) {
                user.press(".");
                let now = value(user.look(), name);
                check(&user, now - std::mem::replace(&mut last, now));
            }
            user.act(LessonAction::TurnDial(1));
        }
    }
}

#[test]
fn the_dots_are_the_ticks_that_moved_x_and_the_bar_is_the_accumulator() {
    for index in [5, 6] {
        step_through(index, "x", |user, moved_px| {
            let (tick_ms, left_over_ms) = (value(user, "TICK"), value(user, "accumulator"));
            let dots = under_cursor(user, |shape| matches!(shape, Shape::Icon(.., SPENT))).len();
            assert_eq!(dots as f64, (moved_px / (0.12 * tick_ms)).round());

            // The whole bar is what the ticks used and what they left, so it gives the scale.
            let (spent, left_over) = (bar_height(user, &[SPENT]), bar_height(user, &[LEFT_OVER]));
            let tick_line = user.texts().into_iter().rfind(|text| text.0 == "TICK").unwrap().1;
            let bar = under_cursor(user, |shape| matches!(shape, Shape::Fill(_, LEFT_OVER)))[0];
            let tick_height = match dots {
                0 => bar.bottom - tick_line.middle_y(),
                _ => spent / dots as f64,
            };
            assert!((left_over - tick_height * left_over_ms / tick_ms).abs() < 2.0);
            assert!((tick_height - (bar.bottom - tick_line.middle_y())).abs() < 2.0);
        });
    }
}

#[test]
fn a_frame_that_did_not_move_him_is_a_gap_and_any_other_has_a_bar_with_its_move() {
    step_through(5, "drawn_x", |user, moved_px| {
        assert_eq!(bar_height(user, &[GOOD, BAD]) == 0.0, moved_px == 0.0, "{moved_px}");
    });
    step_through(7, "x", |user, moved_px| {
        let cursor = cursor(user);
        let texts = user.texts();
        let labels = texts.iter().filter(|(_, area)| {
            (cursor.left..cursor.right).contains(&area.middle_x()) && area.top > cursor.top
        });
        let labels: Vec<f64> = labels.filter_map(|(words, _)| words.parse().ok()).collect();
        // Only the fault's timeline has the room to write its bars' values.
        if let [_, dt_ms, bar_px] = labels[..] {
            assert!((dt_ms - value(user, "dt")).abs() < 0.6 && (bar_px - moved_px).abs() < 0.07);
        } else {
            assert!(texts.iter().any(|(words, _)| *words == "cure"), "{labels:?}");
        }
    });
}

#[test]
fn a_refresh_is_marked_as_torn_exactly_when_the_picture_is_drawn_in_two_parts() {
    for (is_cured, expected) in [(false, 50), (true, 0)] {
        let (mut user, mut torn) = (User::in_lesson(8, is_cured), 0);
        for _ in 0..60 {
            let is_marked = bar_height(user.look(), &[BAD]) > 0.0;
            let pictures = user
                .shapes()
                .filter(|shape| matches!(shape, Shape::Rail { bounds, .. } if !bounds.is_empty()));
            assert_eq!(pictures.count(), if is_cured || is_marked { 2 } else { 1 });
            torn += u32::from(is_marked);
            user.press(".");
        }
        assert_eq!(torn, expected);
    }
}

#[test]
fn a_click_on_the_timeline_goes_to_that_frame_and_the_keys_step_from_there() {
    let mut user = User::in_lesson(5, false);
    user.wait(0.6);
    // The page runs from 0.5 s to 1 s, over 412 units from 124. This is in its 16th frame of 30.
    user.look();
    user.picture.point_at(Some((124 + 212, 350)));
    user.act(user.picture.pointed_at().unwrap());
    assert!(user.game.is_paused);
    let frames = ["", ".", ".", ","].map(|key| {
        user.press(key);
        (60.0 * user.player().elapsed_s).round()
    });
    assert_eq!(frames, [45.0, 46.0, 47.0, 46.0]);
}

#[test]
fn z_plays_at_a_tenth_of_the_speed_until_it_is_pressed_again() {
    let mut user = User::in_lesson(5, false);
    user.wait(0.1);
    let played_s = ["Z", "Z"].map(|key| {
        let from_s = user.player().elapsed_s;
        user.press(key);
        user.wait(1.0);
        (10.0 * (user.player().elapsed_s - from_s)).round() / 10.0
    });
    assert_eq!(played_s, [0.1, 1.0]);
}
