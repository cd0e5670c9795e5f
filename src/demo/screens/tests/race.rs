//! What the race says of each method under each trouble.

use super::user::User;
use crate::demo::draw::Shape;

/// What the lanes of locked, variable, fixed and steady say of their speed.
fn speeds(user: &User) -> Vec<&str> {
    let words = user.texts().into_iter().map(|(words, _)| words);
    words.filter(|words| words.ends_with(" speed") || *words == "keeps time").collect()
}

fn stutters_ms(user: &User) -> Vec<f64> {
    let texts = user.texts();
    let pairs = texts.windows(2).filter(|pair| pair[1].0 == "stutter");
    pairs.map(|pair| pair[0].0.trim_end_matches(" ms").parse().unwrap()).collect()
}

#[test]
fn on_even_frames_only_locked_loses_and_no_lane_stutters() {
    let mut user = User::after_pressing("Tab");
    user.wait(3.0);
    assert_eq!(speeds(user.look()), ["50% speed", "keeps time", "keeps time", "keeps time"]);
    assert_eq!(stutters_ms(&user), [0.0; 4]);
    assert!(user.hint().starts_with("Only locked loses"), "{}", user.hint());
}

#[test]
fn a_noisy_clock_shakes_variable_by_two_thirds_of_its_noise_and_steady_wins() {
    let mut user = User::after_pressing("Tab N");
    user.wait(20.0);
    // Two readings that are each up to 5 ms off differ by 10/3 ms on average.
    let stutters_ms = stutters_ms(user.look());
    assert!((2.6..4.1).contains(&stutters_ms[1]) && stutters_ms[3] < 0.5, "{stutters_ms:?}");
    assert!(user.hint().starts_with("steady "), "{}", user.hint());
}

#[test]
fn the_hints_go_through_the_four_troubles_one_at_a_time() {
    let (mut user, mut pressed) = (User::after_pressing("Tab"), String::new());
    for _ in 0..5 {
        user.wait(8.0);
        for action in user.look().keys_in_the_hint() {
            user.act(action);
            pressed += action.key_name();
        }
    }
    assert_eq!(pressed, "NNJJLLK");
    assert!(user.game.view.is_lesson());
}

#[test]
fn a_lapped_lane_says_so_and_is_never_drawn_ahead() {
    let mut user = User::after_pressing("Tab");
    while user.now_s < 30.0 {
        user.wait(0.2);
        let sprites = user.look().shapes().filter_map(|shape| match shape {
            Shape::Sprite { corner, .. } => Some(corner.0),
            _ => None,
        });
        let lefts_px: Vec<_> = sprites.collect();
        assert!(lefts_px[0] <= lefts_px[1], "at {} s", user.now_s);
        let says_lapped = user.texts().iter().any(|(words, _)| words.starts_with("lapped"));
        // At half speed he is a lap behind after two laps.
        assert!(says_lapped == (user.now_s > 13.0) || (user.now_s - 13.0).abs() < 0.3);
    }
}
