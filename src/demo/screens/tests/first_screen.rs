//! What the first screen says, against where he is drawn and the test's own clock.

use super::user::User;
use crate::{
    demo::play::{Action, Request},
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
    for keys in ["", "C", "C T", "Down Down Down", "Down Down Down F", "C J"] {
        let mut user = User::after_pressing(keys);
        user.wait(2.0);
        let last_x = user.game.lane().drawn_walker().x;
        user.run_frame();
        let moved_px = user.game.lane().drawn_walker().x - last_x;
        let texts = user.look().texts();
        let (sum, _) = texts.iter().find(|(words, _)| words.contains(" px × ")).unwrap();
        let numbers: Vec<f64> = sum.split(' ').filter_map(|word| word.parse().ok()).collect();
        assert!((numbers[0] * numbers[1] - numbers[2]).abs() < 1e-9, "{sum}");
        assert!((numbers[2] - moved_px).abs() < 0.011, "{keys}: {sum}, but {moved_px}");
    }
}

#[test]
fn a_lower_cap_spreads_the_marks_out_unless_time_scaling_is_off() {
    let gaps_px = ["C", "Down", "Down T", ""].map(|keys| {
        let mut user = User::after_pressing(keys);
        user.wait(2.0);
        match &user.game.stats.trail.marks[..] {
            [.., last, next] => (next.first_x - last.last_x).round(),
            _ => 0.0,
        }
    });
    assert_eq!(gaps_px, [4.0, 8.0, 2.0, 0.0]);
}

#[test]
fn obeying_the_hints_tries_the_cap_time_scaling_vsync_and_sleep_and_wastes_no_lap() {
    let (mut user, mut pressed) = (User::new(Request::default()), String::new());
    while !user.game.view.has_lanes() {
        user.wait(1.0);
        assert!(user.now_s < 90.0, "the hints stop after {pressed}");
        for action in user.look().keys_in_the_hint() {
            user.act(action);
            pressed += &format!("{} ", action.key_name());
        }
    }
    assert_eq!(pressed, "C T T Down C V V S P Tab ");
    let table = &user.game.stats.table;
    assert_eq!((table.rows.len(), table.mixed_laps), (6, 0));
}

#[test]
fn no_hint_offers_a_cap_that_is_on_already() {
    for keys in ["C", "C P", "Down", "Up P"] {
        let mut user = User::after_pressing(keys);
        user.wait(7.0);
        assert!(!user.look().keys_in_the_hint().contains(&Action::Cap), "{}", user.hint());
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

        let (from_s, mut walked_px) = (user.game.world.elapsed_s, 0.0);
        while user.now_s < 5.0 {
            let last_x = user.game.lane().drawn_walker().x;
            user.run_frame();
            walked_px += (user.game.lane().drawn_walker().x - last_x).rem_euclid(LAP_PX);
        }
        let percent = 100.0 * walked_px / SPEED_PX_PER_S / (user.game.world.elapsed_s - from_s);
        let (hint, fps) = (user.look().hint(), user.game.stats.rates.fps());
        let texts = user.texts();
        let (headline, _) = texts.iter().find(|(_, area)| area.bottom < 35.0).unwrap();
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
fn the_table_keeps_its_first_row_and_has_a_method_column_only_if_its_rows_differ_in_that() {
    let mut user = User::new(Request::default());
    for keys in ["", "V", "S", "C", "V", "S", "Up", "Up"] {
        user.press(keys);
        user.wait(7.0);
    }
    let has = |user: &User, words: &str| user.texts().iter().any(|text| text.0 == words);
    assert!(["no throttle", "cap 60", "cap 120"].iter().all(|words| has(user.look(), words)));
    assert!(!has(&user, "method"));
    user.press("T");
    user.wait(7.0);
    assert!(has(user.look(), "method"));
}
