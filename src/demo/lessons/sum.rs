//! The figures in the sum that a lane shows for each frame.

use super::vocabulary::SPEED;
use crate::output::rounded;

/// A time in seconds, with enough digits for the sum to come out right: `0.100` or `0.01667`.
pub fn seconds(time_s: f64) -> String {
    let digits = format!("{time_s:.5}");
    digits[..digits.trim_end_matches('0').len().max(digits.len() - 2)].to_owned()
}

pub fn px(distance_px: f64) -> f64 {
    rounded(distance_px, 2)
}

pub fn speed_times_dt(speed: f64, dt: f64) -> String {
    format!("{} px/s * {} s = {} px", rounded(speed, 1), seconds(dt), px(speed * dt))
}

/// How many ticks took `spent_s` out of the accumulator.
pub fn ticks_in(spent_s: f64, tick_s: f64) -> f64 {
    rounded(spent_s / tick_s, 0)
}

pub fn runs_ticks(dt: f64, ticks: f64) -> String {
    format!("{} s runs {ticks} tick{}", seconds(dt), if ticks == 1.0 { "" } else { "s" })
}

/// The distance that he walks in so many ticks.
pub fn ticks_times_move(ticks: f64, tick_s: f64) -> String {
    format!("{ticks} * {} px = {} px", px(SPEED * tick_s), px(ticks * SPEED * tick_s))
}

#[cfg(test)]
mod tests {
    use regex::Regex;

    use crate::{demo::lessons::LESSONS, walk::LAP_PX};

    /// Works out the arithmetic that the screen shows, as a student would.
    fn value_of(sum: &str) -> f64 {
        let number = Regex::new(r"-?[0-9]+(\.[0-9]+)?").unwrap();
        let numbers: Vec<f64> =
            number.find_iter(sum).map(|n| n.as_str().parse().unwrap()).collect();
        match numbers[..] {
            [a, b, share] if sum.contains("lerp") => a + (b - a) * share,
            [one, base, dt, rate, gap] if sum.contains("pow") => (one - base.powf(dt * rate)) * gap,
            [speed, dt, limit] if sum.contains("min") => speed * dt.min(limit),
            [speed, dt, mean, two] if sum.contains('+') => speed * (dt + mean) / two,
            [x, by] if sum.contains('+') => x + by,
            _ => numbers.iter().product(),
        }
    }

    #[test]
    fn each_lanes_sum_is_right_and_is_the_one_that_moved_it_in_that_frame() {
        let sum = Regex::new(r"^(?:.*:\s)?(.*)\s= (\S+) px(?:, floored to (\S+))?").unwrap();
        for lesson in &LESSONS {
            let screens = [&lesson.fault, &lesson.cure]
                .into_iter()
                .flat_map(|side| lesson.dial.values.iter().map(|&value| (side.lanes)(value)));
            for mut lane in screens.flatten() {
                let (mut now_s, mut checked) = (0.0, 0);
                while now_s < lesson.round_s.min(3.9) {
                    let (x, height_px, dt) = (lane.scene.x, lane.scene.height_px, lane.next_dt());
                    let last_sum = lane.scene.sum.clone();
                    now_s += dt;
                    lane.run_until(now_s);
                    let (scene, text) = (&lane.scene, &lane.scene.sum);
                    let is_at_rest = (scene.x, scene.height_px) == (x, height_px);
                    let has_just_ended = scene.x == LAP_PX
                        || scene.x == 360.0
                        || (height_px > 0.0 && scene.height_px == 0.0);
                    if *text == last_sum && (is_at_rest || has_just_ended) {
                        assert!(text.contains(" px"), "a lane that has ended keeps a sum: {text}");
                        continue;
                    }
                    let shows_dt = text.contains(&super::seconds(dt));
                    assert!(shows_dt || lesson.name == "smoothing", "{text}");
                    let Some(parts) = sum.captures(text) else {
                        assert!(text.ends_with("again."), "{text}");
                        assert!(checked > 0 && (x == scene.x || now_s > 0.9), "{text}");
                        continue;
                    };
                    let result: f64 = parts[2].parse().unwrap();
                    assert!((value_of(&parts[1]) - result).abs() < 0.03, "{text}");
                    let said_px = parts.get(3).map_or(result, |px| px.as_str().parse().unwrap());
                    let (moved_px, slack_px) = match lesson.name {
                        "jump" => (scene.height_px - height_px, 0.006),
                        // Its bars are the moves. The pirate's own shake is drawn larger.
                        "smoothing" => (scene.trail.last().unwrap().height_px / 1.5, 0.006),
                        "whole-pixels" if parts.get(3).is_none() => (scene.x - x, 1.0),
                        _ if text.contains("lerp") || text.contains("px +") => (scene.x, 0.006),
                        _ => (scene.x - x, 0.006),
                    };
                    assert!((said_px - moved_px).abs() < slack_px, "{text}, but {moved_px}");
                    checked += 1;
                }
            }
        }
    }
}
