use super::*;
use crate::{
    demo::{
        draw::{HEIGHT, WIDTH},
        lessons::{LESSONS, Start},
        play::{Action, Live, Request, Source, action_of_key},
    },
    frames::{Frame, RandomFaults},
};

const ACTIONS: [Action; 17] = {
    use Action::*;
    [
        NextView,
        NextMethod,
        Jump,
        Pan,
        Magnify,
        Graph,
        Help,
        Pause,
        Cap,
        FactorCap,
        Jitter,
        Load,
        Restart,
        OpenLesson(2),
        OpenLesson(4),
        SwitchSides,
        OpenWalker,
    ]
};

#[test]
fn redrawing_only_what_changed_gives_the_same_picture_as_drawing_it_all() {
    let sheet = Sheet::pirate();
    let (mut game, mut picture) = (Game::new(Request::default()), Picture::new(sheet.clone()));
    let (mut dice, mut start_s) = (RandomFaults::new(1), 0.0);
    let mut screen = Canvas::default();
    for frame in 0..1500 {
        let length_s = if frame % 401 == 400 { 9.0 } else { 0.05 + 0.049 * dice.roll() };
        game.update(&[Frame::shown_at_its_end(start_s, length_s)]);
        start_s += length_s;
        if frame % 9 == 0 {
            game.apply(ACTIONS[((dice.roll() + 1.0) * 8.5) as usize % 17]);
        }
        picture.expire_words();
        for rect in picture.draw(&game).rects() {
            let columns = rect.left as usize..rect.right as usize;
            for y in rect.top..rect.bottom {
                screen.row_mut(y)[columns.clone()]
                    .copy_from_slice(&picture.canvas.row(y)[columns.clone()]);
            }
        }
        assert!(picture.words.shapes.len() <= MOST_SHAPES);
        if frame % 7 == 0 {
            let mut fresh = Picture::new(sheet.clone());
            fresh.draw(&game);
            assert!(screen == fresh.canvas, "frame {frame}");
        }
    }
}

#[test]
fn a_frame_allocates_nothing() {
    for race in [false, true] {
        let mut game = Game::new(Request { race, graph: race, pan: race, ..Request::default() });
        let mut picture = Picture::new(Sheet::pirate());
        let mut run = |frames: std::ops::Range<u32>| {
            for frame in frames {
                game.update(&[Frame::shown_at_its_end(f64::from(frame) / 90.0, 1.0 / 90.0)]);
                picture.draw(&game);
            }
        };
        // The first laps add the table's rows.
        run(0..600);
        assert_eq!(allocation_counter::measure(|| run(600..1300)).count_total, 0);
    }
}

#[test]
fn no_jump_takes_him_into_the_words_or_out_of_his_lane() {
    for (tabs, fps) in [(0, 5.0), (0, 60.0), (1, 5.0), (1, 60.0), (2, 10.0)] {
        let (mut game, mut picture) =
            (Game::new(Request::default()), Picture::new(Sheet::pirate()));
        (0..tabs).for_each(|_| _ = game.apply(Action::NextView));
        game.apply(Action::Jump);
        let mut tops = Vec::new();
        for frame in 0..fps as u32 {
            game.update(&[Frame::shown_at_its_end(f64::from(frame) / fps, 1.0 / fps)]);
            picture.draw(&game);
            let walkers =
                picture.walkers.shapes.iter().filter(|shape| matches!(shape, Shape::Sprite { .. }));
            for walker in walkers.map(Shape::area) {
                tops.push(walker.top);
                assert!(
                    picture.words.shapes.iter().all(|word| word.area().within(walker).is_empty()),
                    "{tabs} {fps}"
                );
            }
        }
        assert!(tops.iter().any(|&top| top < tops[0] - 3), "he leaves the ground");
    }
}

#[test]
fn no_word_of_any_lesson_is_cut_short_or_touches_a_sprite_at_either_end_of_its_dial() {
    for (screen, notches) in (0..2 * LESSONS.len()).flat_map(|at| [(at, -99), (at, 0), (at, 99)]) {
        let start = Start { index: screen / 2, is_cured: screen % 2 == 1, ..Start::default() };
        let mut game = Game::new(Request { lesson: Some(start), ..Request::default() });
        let mut picture = Picture::new(Sheet::pirate());
        game.apply(Action::TurnDial(notches));
        for frame in 0..110 {
            game.update(&[Frame::shown_at_its_end(f64::from(frame) / 10.0, 0.1)]);
            // A paused footer is the longest.
            game.controls.paused = true;
            picture.draw(&game);
            let is_sprite = |shape: &&Shape| matches!(shape, Shape::Sprite { .. });
            let sprites = picture.walkers.shapes.iter().filter(is_sprite).map(Shape::area);
            for word in &picture.words.shapes {
                let is_clear = sprites.clone().all(|sprite| sprite.within(word.area()).is_empty());
                assert!(
                    is_clear && !word.is_cut_short(),
                    "screen {screen}, dial {notches}: {}",
                    word.text()
                );
            }
        }
    }
}

#[test]
fn no_word_of_the_first_screen_or_its_help_is_cut_short_with_any_method() {
    let (mut game, mut picture) = (Game::new(Request::default()), Picture::new(Sheet::pirate()));
    game.apply(Action::Help);
    for _ in crate::timing::Method::ALL {
        game.apply(Action::NextMethod);
        picture.expire_words();
        picture.draw(&game);
        assert!(!picture.words.shapes.iter().any(Shape::is_cut_short), "{}", game.controls.method);
    }
}

#[test]
fn the_walkers_rows_hold_nothing_but_the_sheets_frame() {
    let sheet = Sheet::pirate();
    for actions in [&[][..], &[Action::Graph, Action::Pause, Action::Magnify], &[Action::Help]] {
        let (mut game, mut picture) = (Game::new(Request::default()), Picture::new(sheet.clone()));
        actions.iter().for_each(|&action| _ = game.apply(action));
        (0..=180).for_each(|frame| {
            game.update(&[Frame::read_as(f64::from(frame) / 60.0, f64::from(frame) / 60.0)])
        });
        picture.draw(&game);
        // After 3 s, x is 240 and guyframe is 5.2.
        for (x, y) in (0..WIDTH).flat_map(|x| (140..296.min(HEIGHT)).map(move |y| (x, y))) {
            let pixel = sheet.frames[4].get_pixel_checked((x - 240) as u32, y as u32 - 140);
            let expected =
                pixel.map_or(WHITE, |rgb| u32::from_be_bytes([0, rgb[0], rgb[1], rgb[2]]));
            assert_eq!(picture.canvas.row(y)[x as usize], expected, "at {x}, {y}");
        }
    }
}

/// The number that follows `label` on the screen.
fn reading(picture: &Picture, label: &str) -> Option<f64> {
    let mut texts = picture.words.shapes.iter().map(Shape::text);
    texts.find_map(|text| text.trim().strip_prefix(label)?.trim().parse().ok())
}

#[test]
fn the_factor_on_the_screen_is_60_over_the_fps_under_every_throttle_unless_its_cap_holds_it() {
    for keys in ["", "V", "S", "C", "V S", "Up", "Down Down Down", "Down Down Down F"] {
        let (mut game, mut picture) =
            (Game::new(Request::default()), Picture::new(Sheet::pirate()));
        keys.split_whitespace().for_each(|key| _ = game.apply(action_of_key(key).unwrap()));
        let (mut source, mut dice) = (Source::Live(Live::new(1)), RandomFaults::new(1));
        let (mut now_s, mut checks) = (0.0, 0);
        while now_s < 3.0 {
            game.update(source.frames_at(now_s, &game));
            // Drawing takes from 0.04 to 2 ms, and each wait ends up to 0.4 ms late.
            now_s += 4e-5 + 2e-3 * dice.roll().powi(20);
            source.note_drawn(now_s);
            now_s = source.due_s(&game).unwrap() + 4e-4 * dice.roll().powi(20);
            picture.draw(&game);
            if let Some(fps) = reading(&picture, "FPS:").filter(|&fps| fps > 0.0) {
                let expected = if keys.ends_with('F') { 4.0 } else { 60.0 / fps };
                let factor = reading(&picture, "time-based factor:").unwrap();
                assert!((factor - expected).abs() < 0.51e-4, "{keys}: {factor} at {fps}");
                checks += 1;
            }
        }
        assert!(checks > 10, "{keys}");
    }
}

#[test]
fn a_hitchs_own_factor_shows_at_once_and_for_two_seconds() {
    let (mut game, mut picture) = (Game::new(Request::default()), Picture::new(Sheet::pirate()));
    let hitch_at = |now_s: f64| {
        game.update(&[Frame::read_as(now_s, now_s)]);
        picture.expire_words();
        picture.draw(&game);
        reading(&picture, "hitch:")
    };
    let starts_s = (0..100).chain(119..400).map(|hundredths| f64::from(hundredths) / 100.0);
    let hitches: Vec<_> = starts_s.map(hitch_at).collect();
    assert_eq!([99, 100, 290, 310].map(|at| hitches[at]), [None, Some(12.0), Some(12.0), None]);
}

/// How far the posts move in each of these frames, going by the pixels of one row.
fn posts_moves_px(request: Request, row: i32, lengths_s: &[f64]) -> Vec<i32> {
    let (mut game, mut picture) = (Game::new(request), Picture::new(Sheet::pirate()));
    let (mut now_s, mut places) = (0.0, Vec::new());
    for length_s in [0.0].iter().chain(lengths_s) {
        now_s += length_s;
        game.update(&[Frame::read_as(now_s, now_s)]);
        picture.draw(&game);
        let starts_a_post = |pair: &[u32]| pair == [0xe2_f2_fc, 0x38_22_14];
        places.push(picture.canvas.row(row).windows(2).rposition(starts_a_post).unwrap() as i32);
    }
    places.windows(2).map(|pair| (pair[0] - pair[1]).rem_euclid(156)).collect()
}

#[test]
fn the_pan_scrolls_at_960_px_a_second_by_its_lanes_steps_even_as_he_wraps_round() {
    use crate::timing::Method::{FixedRaw, Variable};
    let moves_px = |method, lengths_s: &[f64]| {
        let request = Request { pan: true, methods: vec![method], ..Request::default() };
        // This row crosses the caps of the posts, above the rope.
        posts_moves_px(request, 171, lengths_s)
    };
    assert_eq!(moves_px(Variable, &[0.05, 0.025, 0.0125]), [48, 24, 12]);
    assert_eq!(moves_px(FixedRaw, &[1.0 / 120.0; 4]), [0, 16, 0, 16]);
    assert_eq!(moves_px(Variable, &[6.475, 0.05])[1], 48);
}

#[test]
fn a_click_on_a_word_does_what_its_key_does_unless_the_help_covers_it() {
    let (mut game, mut picture) = (Game::new(Request::default()), Picture::new(Sheet::pirate()));
    let mut click = |words: &str| {
        picture.expire_words();
        picture.draw(&game);
        let text = picture.words.shapes.iter().find(|shape| shape.text().trim() == words);
        let area = text.expect(words).area();
        let action = picture.control_at((area.right - 3, area.top + 6));
        action.inspect(|&action| _ = game.apply(action))
    };
    assert_eq!(click("frame cap"), Some(Action::Cap));
    assert_eq!(click("Down"), Some(Action::LowerCap));
    assert_eq!(click("15 FPS"), Some(Action::Cap));
    assert_eq!(click("walk-by time:"), None);
    assert_eq!(click("all keys"), Some(Action::Help));
    assert_ne!(click("lessons"), Some(Action::OpenLesson(0)), "the help covers the footer");
}

#[test]
fn no_word_of_the_summary_or_of_the_longest_footers_is_cut_short() {
    let summary = Start { index: LESSONS.len(), ..Start::default() };
    for request in [
        Request { lesson: Some(summary), ..Request::default() },
        Request { graph: true, ..Request::default() },
        Request { race: true, methods: crate::timing::Method::ALL.into(), ..Request::default() },
    ] {
        let (mut game, mut picture) = (Game::new(request), Picture::new(Sheet::pirate()));
        game.controls.is_full_screen = true;
        picture.draw(&game);
        let cut = picture.words.shapes.iter().find(|shape| shape.is_cut_short());
        assert_eq!(cut.map(Shape::text), None);
    }
}
