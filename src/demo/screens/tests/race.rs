//! What the race says of each method under each trouble.

use super::user::User;
use crate::{
    demo::{
        draw::{Area, Shape},
        play::{Request, Screen},
    },
    frames::RandomFaults,
    output::colours::{GOOD, INK},
};

/// What the lanes of locked, variable, fixed and steady say of their speed.
fn speeds(user: &User) -> Vec<&str> {
    let words = user.texts().into_iter().map(|(words, _)| words);
    words
        .filter(|words| {
            words.ends_with(" speed") || ["keeps time", "on time by luck"].contains(words)
        })
        .collect()
}

fn stutters_ms(user: &User) -> Vec<f64> {
    let texts = user.texts();
    let pairs = texts.windows(2).filter(|pair| pair[1].0 == "stutter");
    pairs.map(|pair| pair[0].0.trim_end_matches(" ms").parse().unwrap()).collect()
}

#[test]
fn on_even_frames_only_locked_is_too_slow_and_no_lane_stutters() {
    let mut user = User::after_pressing("Tab");
    user.wait(3.0);
    assert_eq!(
        speeds(user.look()),
        ["too slow: 50% speed", "keeps time", "keeps time", "keeps time"]
    );
    assert_eq!(stutters_ms(&user), [0.0; 4]);
    assert!(user.hint().starts_with("variable, fixed and steady tie"), "{}", user.hint());
}

#[test]
fn at_the_base_rate_locked_is_only_lucky_and_does_not_win() {
    let mut user = User::after_pressing("Tab Up N");
    user.wait(6.0);
    assert_eq!(speeds(user.look())[0], "on time by luck");
    assert!(user.hint().contains("locked is only lucky"), "{}", user.hint());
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
        for key in user.look().advised_keys() {
            user.press(&key);
            pressed += &key;
        }
    }
    assert_eq!(pressed, "NNJJLLK1");
    assert!(matches!(user.game.screen, Screen::Lessons(_)));
}

/// One lane, as someone who looks at the screen finds it.
#[derive(Debug)]
struct SeenLane<'a> {
    name: &'a str,
    speed: &'a str,
    is_smooth: bool,
    /// How far his middle is drawn ahead of the black line, in seconds of walking.
    lead_s: f64,
    label: Option<&'a str>,
}

/// There is nothing to see while the lanes are being measured.
fn seen_lanes(user: &User) -> Option<Vec<SeenLane<'_>>> {
    // The black line crosses 302 units in 6.5 s.
    const UNITS_PER_S: f64 = 302.0 / 6.5;
    let line_x = user.shapes().find_map(|shape| match shape {
        Shape::Fill(rect, INK) if rect.height() > 100 => {
            Some(f64::from(rect.left + rect.right) / 2.0)
        }
        _ => None,
    })?;
    let walkers = user.shapes().filter_map(|shape| match shape {
        Shape::Sprite { bounds, corner, .. } => {
            let (top, bottom) = (f64::from(corner.1), f64::from(bounds.bottom));
            Some(Area::new(corner.0.into(), top, (bottom - top) * 101.0 / 156.0, bottom - top))
        }
        _ => None,
    });
    let are_smooth = user.shapes().filter_map(|shape| match shape {
        Shape::Text(rect, it) if it.words.ends_with(" ms") && rect.top > 90 && rect.left > 150 => {
            Some(it.colour == GOOD)
        }
        _ => None,
    });
    let texts = user.texts();
    let labels = || texts.iter().filter(|(_, area)| area.left > 330.0);
    let lanes = user.game.race.track.world.lanes().iter().zip(speeds(user));
    let lanes = lanes.zip(walkers.zip(are_smooth)).map(|((lane, speed), (walker, is_smooth))| {
        let label = labels().find(|(_, it)| (walker.top..walker.bottom).contains(&it.middle_y()));
        let lead_s = (walker.middle_x() - line_x) / UNITS_PER_S;
        SeenLane { name: lane.name(), speed, is_smooth, lead_s, label: label.map(|it| it.0) }
    });
    Some(lanes.collect::<Vec<_>>()).filter(|lanes| !lanes.is_empty())
}

fn assert_lane_agrees_with_the_picture(lane: &SeenLane, keys: &str) {
    // A position is rounded to a pixel, and a label to a tenth of a second.
    const SLACK_S: f64 = 0.09;
    let said_s = |label: &str| label.split(' ').next().unwrap().parse::<f64>().unwrap();
    let (is_fast, is_slow) =
        (lane.speed.starts_with("too fast"), lane.speed.starts_with("too slow"));
    let agrees = match lane.label {
        Some("finished") => is_fast && lane.lead_s > -SLACK_S,
        Some(it) if it.ends_with("ahead") => is_fast && (lane.lead_s - said_s(it)).abs() < SLACK_S,
        Some(it) => is_slow && (lane.lead_s + said_s(it)).abs() < SLACK_S,
        None => lane.lead_s.abs() < 0.2,
    };
    assert!(agrees, "after {keys}: {lane:?}");
}

/// Returns the kind of verdict, once it has been checked against the lanes.
fn checked_verdict(hint: &str, lanes: &[SeenLane]) -> usize {
    let is_good = |lane: &&SeenLane| lane.speed == "keeps time" && lane.is_smooth;
    let good: Vec<_> = lanes.iter().filter(is_good).map(|lane| lane.name).collect();
    for claim in ["too fast", "too slow", "luck"] {
        assert!(!hint.contains(claim) || lanes[0].speed.contains(claim), "{hint} {lanes:?}");
    }
    if hint.starts_with("No lane wins") {
        assert!(good.is_empty(), "{hint} {lanes:?}");
        return 0;
    }
    let (verdict, _) = hint.split_once(':').expect(hint);
    let (subject, verb) = verdict.rsplit_once(' ').unwrap();
    let named: Vec<_> = subject.split([' ', ',']).filter(|it| !["", "and"].contains(it)).collect();
    assert!(named == good || subject == format!("{} lanes", good.len()), "{hint} {lanes:?}");
    assert_eq!(verb == "tie", good.len() == lanes.len() - 1, "{hint} {lanes:?}");
    if verb == "tie" { 1 } else { 2 }
}

#[test]
fn after_any_keys_the_words_agree_with_the_picture_on_who_leads_and_who_wins() {
    let keys: Vec<_> = "C Up Up Down V S F L J K N O R M G P Tab".split(' ').collect();
    let (mut verdicts, mut labels) = ([0; 3], 0);
    for seed in 1..=30 {
        let (mut user, mut pressed) = (User::new(Request::default()), "Tab".to_owned());
        let mut random = RandomFaults::new(seed);
        user.press("Tab");
        for _ in 0..25 {
            let key = keys[(random.next_signed().abs() * 1e6) as usize % keys.len()];
            pressed += &format!(" {key}");
            user.press(key);
            if !matches!(user.game.screen, Screen::Race) {
                user.press("Tab");
            }
            for _ in 0..4 {
                user.wait(2.5 * random.next_signed().abs());
                user.look();
                let Some(lanes) = seen_lanes(&user) else { continue };
                lanes.iter().for_each(|lane| assert_lane_agrees_with_the_picture(lane, &pressed));
                labels += lanes.iter().filter(|lane| lane.label.is_some()).count();
                verdicts[checked_verdict(&user.hint(), &lanes)] += 1;
            }
        }
    }
    assert!(labels > 1000 && verdicts.iter().all(|&count| count > 50), "{labels} {verdicts:?}");
}

#[test]
fn a_change_of_settings_lines_the_lanes_up_and_clears_how_far_each_is_behind() {
    let mut user = User::after_pressing("Tab");
    user.wait(5.0);
    assert_eq!(seen_lanes(user.look()).unwrap()[0].label, Some("2.5 s behind"));
    user.press("Up");
    user.wait(3.0);
    let lanes = seen_lanes(user.look()).unwrap();
    assert!(lanes.iter().all(|lane| lane.label.is_none() && lane.lead_s.abs() < 0.05), "{lanes:?}");
}
