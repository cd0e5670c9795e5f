//! What the first screen says, against where he is drawn and the test's own clock.

use super::user::User;
use crate::{
    demo::play::{Request, Screen, Settings},
    frames::RandomFaults,
    timing::Method,
    walk::{LAP_PX, SPEED_PX_PER_S},
};

#[test]
fn the_factor_is_60_over_the_fps_under_every_throttle_unless_its_cap_holds_it() {
    for keys in ["", "V", "S", "C", "V S", "Up", "Down Down Down", "Down Down Down F"] {
        let (mut user, mut random) = (User::after_pressing(keys), RandomFaults::new(1));
        for _ in 0..12 {
            user.work_s = 0.002 + 0.001 * random.next_signed();
            user.wait(0.25);
            let fps = user.look().number("FPS").unwrap();
            let expected = if keys.ends_with('F') { 4.0 } else { 60.0 / fps };
            let factor = user.number("time-based factor").unwrap();
            assert!((factor - expected).abs() < 0.51e-3, "{keys}: {factor} at {fps}");
        }
    }
}

#[test]
fn a_hitchs_own_factor_shows_at_once_and_for_two_seconds() {
    let mut user = User::new(Request::default());
    user.wait(1.0);
    user.press("K");
    let factors = [0.0, 0.25, 1.8, 0.3].map(|seconds| {
        user.wait(seconds);
        user.look().number("hitch's factor")
    });
    assert_eq!(factors, [None, Some(12.0), Some(12.0), None]);
}

#[test]
fn the_sum_comes_out_right_and_is_how_far_he_moved() {
    for keys in ["", "C", "Down Down Down", "Down Down Down F", "C J", "C J M", "C M M M"] {
        let mut user = User::after_pressing(keys);
        user.wait(2.0);
        let last_x = user.game.walker.track.lane().drawn_walker().x;
        user.run_frame();
        let moved_px = user.game.walker.track.lane().drawn_walker().x - last_x;
        let texts = user.look().texts();
        let numbers = |words: &str| -> Vec<f64> {
            words.split(' ').filter_map(|word| word.parse().ok()).collect()
        };
        let terms = texts.iter().filter(|(words, _)| words.ends_with(['×', '=']));
        let product_px: f64 = terms.flat_map(|(words, _)| numbers(words)).product();
        let said_px = numbers(user.reading("his last move").unwrap())[0];
        let factors_px: f64 =
            numbers(user.reading("or, by that frame's factor").unwrap()).iter().product();
        assert!((product_px - said_px).abs() <= 0.005, "{keys}: {product_px}, but {said_px}");
        for px in [said_px, factors_px] {
            assert!((px - moved_px).abs() < 0.011, "{keys}: {px}, but {moved_px}");
        }
    }
    let mut user = User::after_pressing("C T");
    user.wait(1.0);
    let sum = user.look().reading("his last move, which leaves dt out");
    assert_eq!(sum, Some("2 px in every frame"));
}

#[test]
fn a_lower_cap_spreads_the_marks_out_unless_dt_is_left_out() {
    let gaps_px = ["C", "Down", "Down T", ""].map(|keys| {
        let mut user = User::after_pressing(keys);
        user.wait(2.0);
        match &user.game.walker.trail.marks[..] {
            [.., last, next] => (next.first_x - last.last_x).round(),
            _ => 0.0,
        }
    });
    assert_eq!(gaps_px, [4.0, 8.0, 2.0, 0.0]);
}

#[test]
fn obeying_the_hints_tries_the_cap_dt_vsync_sleep_and_stutter_and_wastes_no_lap() {
    let (mut user, mut pressed) = (User::new(Request::default()), String::new());
    while matches!(user.game.screen, Screen::Walker) {
        user.wait(1.0);
        assert!(user.now_s < 90.0, "the hints stop after {pressed}");
        if user.look().hint().contains("make it stutter") {
            assert!(user.game.walker.track.stutter.recent_ms(0).is_none_or(|ms| ms > 1.0));
        }
        for key in user.advised_keys() {
            user.press(&key);
            pressed += &format!("{key} ");
        }
    }
    assert_eq!(pressed, "C T T Down C V V S P J J Tab ");
    let table = &user.game.table;
    assert_eq!((table.rows.len(), table.mixed_laps), (7, 0));
}

#[test]
fn the_hint_on_vsync_leads_to_its_lesson() {
    for cap_fps in [None, Some(50.0)] {
        let first_settings = Settings { vsync: true, cap_fps, ..Settings::default() };
        let mut user = User::new(Request { first_settings, ..Request::default() });
        user.wait(2.0);
        user.click("9");
        assert_eq!(user.player().lesson().name, "refresh");
    }
}

#[test]
fn no_hint_offers_a_cap_that_is_on_already() {
    for keys in ["C", "C P", "Down", "Up P"] {
        let mut user = User::after_pressing(keys);
        user.wait(7.0);
        assert!(!user.look().advised_keys().contains(&"C".into()), "{}", user.hint());
    }
}

#[test]
fn the_headline_and_the_hint_are_true_under_every_combination_of_keys() {
    let mut claims = [0; 4];
    for (bits, method) in (0..64).flat_map(|bits| Method::ALL.iter().map(move |&it| (bits, it))) {
        let mut user = User::new(Request { methods: vec![method], ..Request::default() });
        user.press(if bits & 32 == 0 { "Down Down Down C" } else { "Up C" });
        for (bit, key) in ["V", "S", "C", "F", "T"].into_iter().enumerate() {
            user.press(if bits >> bit & 1 == 1 { key } else { "" });
        }
        user.run_frame();

        let (from_s, mut walked_px) = (user.game.walker.track.world.elapsed_s, 0.0);
        while user.now_s < 5.0 {
            let last_x = user.game.walker.track.lane().drawn_walker().x;
            user.run_frame();
            walked_px +=
                (user.game.walker.track.lane().drawn_walker().x - last_x).rem_euclid(LAP_PX);
        }
        let percent =
            100.0 * walked_px / SPEED_PX_PER_S / (user.game.walker.track.world.elapsed_s - from_s);
        let (hint, fps) = (user.look().hint(), user.game.walker.track.rates.fps());
        let texts = user.texts();
        let (headline, _) =
            texts.iter().find(|(_, area)| area.bottom < 35.0 && area.left < 20.0).unwrap();
        let setting = format!("{method} {bits:06b}, at {percent:.1}%: {headline} {hint}");
        if headline.starts_with("He crosses in 6.5 s") {
            claims[0] += 1;
            assert!((percent - 100.0).abs() < 1.0, "{setting}");
        }
        if headline.ends_with("slows him below 15 FPS.") {
            claims[1] += 1;
            assert_eq!(percent < 98.0, fps < 15.0, "{setting}");
        }
        if let Some((start, _)) = hint.split_once('%') {
            claims[2] += 1;
            let said: f64 = start.rsplit(' ').next().unwrap().parse().unwrap();
            assert!((percent - said).abs() < 2.0, "{setting}");
        }
        if hint.contains("fits inside") {
            claims[3] += 1;
            assert!((fps - 60.0).abs() < 0.1 && bits & 3 == 3, "{setting}");
        }
    }
    assert!(!claims.contains(&0), "{claims:?}");
}

#[test]
fn eight_laps_are_kept_and_a_wrong_one_is_the_last_to_go() {
    let has = |user: &User, words: &str| user.texts().iter().any(|text| text.0 == words);
    let mut user = User::new(Request::default());
    for keys in ["", "C T", "T", "V", "S", "C", "V", "S Up", "Up", "Up", "Up", "Up"] {
        user.press(keys);
        user.wait(14.0);
    }
    let laps = user
        .look()
        .texts()
        .into_iter()
        .filter(|(words, area)| area.left > 640.0 && ["6.500 s", "13.000 s"].contains(words));
    assert_eq!(laps.count(), 8);
    for words in ["Laps, 8 of 12", "no throttle", "without dt, cap 30", "13.000 s", "cap 1000"] {
        assert!(has(&user, words), "{words}");
    }
    user.press("M");
    assert!(has(user.look(), "locked, cap 30"), "a method is named only after M");
}
