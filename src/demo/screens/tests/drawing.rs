//! The pixels: what is redrawn, and where things fall at each size of window.

use std::rc::Rc;

use super::user::{PIRATE, User};
use crate::{
    demo::{
        draw::{Canvas, Shape},
        lessons::{LessonStart, Start},
        play::{Game, Request},
        screens::Picture,
    },
    frames::{Frame, RandomFaults},
    timing::Method,
};

fn blank(size: (u32, u32)) -> Picture {
    Picture::new(PIRATE.with(Rc::clone), size)
}

fn run_frame_at(game: &mut Game, start_s: f64) {
    game.update(&[Frame::read_as(start_s, start_s)]);
}

#[test]
fn redrawing_only_what_changed_gives_the_same_picture_as_drawing_it_all() {
    let keys: Vec<_> =
        "Tab M P X G H Space C Down F J L R 1 3 5 7 9 Enter 0 0 T".split(' ').collect();
    for (seed, size) in (1..).zip([(854, 480), (800, 600), (1001, 613), (333, 500)]) {
        let (mut user, mut random) = (User::new(Request::default()), RandomFaults::new(seed));
        user.picture.resize(size);
        let mut window = Canvas::new(size.0, size.1, 0);
        for frame in 0..500 {
            user.work_s =
                if frame % 201 == 200 { 9.0 } else { 0.05 + 0.049 * random.next_signed() };
            user.run_frame();
            if frame % 9 == 0 {
                user.press(keys[(random.next_signed().abs() * 1e6) as usize % keys.len()]);
            }
            user.picture.expire_overlay();
            for rect in user.picture.draw(&user.game).clipped(window.bounds()) {
                for y in rect.top..rect.bottom {
                    window.row_mut(rect, y).copy_from_slice(user.picture.canvas.row(rect, y));
                }
            }
            if frame % 13 == 0 {
                let mut fresh = blank(size);
                fresh.draw(&user.game);
                assert!(window == fresh.canvas, "frame {frame} at {size:?}");
            }
        }
    }
}

#[test]
fn a_frame_that_changes_no_word_allocates_nothing() {
    for race in [false, true] {
        let mut game = Game::new(Request { race, pan: race, ..Request::default() });
        let mut picture = blank((854, 480));
        let mut frames_that_allocate = |frames: std::ops::Range<u32>| {
            let allocates = |frame: &u32| {
                let counts = allocation_counter::measure(|| {
                    run_frame_at(&mut game, f64::from(*frame) / 1000.0);
                    picture.draw(&game);
                });
                counts.count_total > 0
            };
            frames.filter(allocates).count()
        };
        // The first seconds rasterise the sprites. The words change 8 times in each second.
        frames_that_allocate(0..2000);
        assert!(frames_that_allocate(2000..3000) <= 9);
    }
}

#[test]
fn at_scale_3_and_360_fps_he_moves_by_one_real_pixel_in_every_frame() {
    let (mut game, mut picture) = (Game::new(Request::default()), blank((2562, 1440)));
    let left_px = |frame: u32| {
        run_frame_at(&mut game, f64::from(frame) / 360.0);
        picture.draw(&game);
        picture.scene.shapes.iter().find_map(|shape| match shape {
            Shape::Sprite { corner, .. } => Some(corner.0),
            _ => None,
        })
    };
    let lefts_px: Vec<_> = (0..1000).filter_map(left_px).collect();
    assert_eq!(lefts_px, Vec::from_iter(-360..640));
}

#[test]
fn every_screen_is_drawn_in_a_window_of_any_size() {
    for size in [(1, 1), (2, 900), (900, 2), (17, 13), (161, 119), (7680, 4320)] {
        let mut user = User::new(Request { pan: true, ..Request::default() });
        user.picture.resize(size);
        for keys in ["G", "Tab", "Tab", "1", "3", "4", "5", "6", "7", "8", "9", "PgDn PgDn", "H"] {
            user.press(keys);
            user.wait(1.3);
            assert_eq!(user.look().picture.canvas.size(), size);
        }
    }
}

/// How far the pan's posts move in each of these frames, going by the pixels of one row.
fn moves_of_the_posts_px(request: Request, row: i32, lengths_s: &[f64]) -> Vec<i32> {
    const POST_SPACING_PX: i32 = 260;
    let (mut game, mut picture) = (Game::new(request), blank((854, 480)));
    let (mut now_s, mut places) = (0.0, Vec::new());
    for length_s in [0.0].iter().chain(lengths_s) {
        now_s += length_s;
        run_frame_at(&mut game, now_s);
        picture.draw(&game);
        let starts_a_post = |pair: &[u32]| pair == [0xe2_f2_fc, 0x38_22_14];
        let pixels = picture.canvas.row(picture.canvas.bounds(), row);
        places.push(pixels.windows(2).rposition(starts_a_post).unwrap() as i32);
    }
    places.windows(2).map(|pair| (pair[0] - pair[1]).rem_euclid(POST_SPACING_PX)).collect()
}

#[test]
fn the_pan_scrolls_at_960_px_a_second_by_its_lanes_steps_even_as_he_wraps_round() {
    let moves_px = |method, lengths_s: &[f64]| {
        let request = Request { pan: true, methods: vec![method], ..Request::default() };
        // This row crosses the caps of the posts, above the rope.
        moves_of_the_posts_px(request, 173, lengths_s)
    };
    assert_eq!(moves_px(Method::Variable, &[0.05, 0.025, 0.0125]), [48, 24, 12]);
    assert_eq!(moves_px(Method::FixedRaw, &[1.0 / 120.0; 4]), [0, 16, 0, 16]);
    assert_eq!(moves_px(Method::Variable, &[6.475, 0.05])[1], 48);
}

#[test]
fn each_lane_of_the_first_lessons_cure_pans_at_its_own_frame_rate() {
    let lesson =
        Some(Start::Lesson(LessonStart { is_cured: true, has_pan: true, ..<_>::default() }));
    let mut game = Game::new(Request { lesson, ..Request::default() });
    let mut picture = blank((854, 480));
    let scrolls_px = |frame: u32| {
        run_frame_at(&mut game, f64::from(frame) / 120.0);
        picture.draw(&game);
        let scroll_px = |shape: &Shape| match shape {
            Shape::Rail { scrolled_px, .. } => Some(*scrolled_px),
            _ => None,
        };
        picture.scene.shapes.iter().filter_map(scroll_px).collect::<Vec<_>>()
    };
    let pictures: Vec<_> = (0..=120).map(scrolls_px).collect();
    let changes = |lane: usize| pictures.windows(2).filter(|it| it[0][lane] != it[1][lane]).count();
    assert_eq!([0, 1, 2, 3].map(changes), [10, 30, 60, 120]);
}
