//! The figures in the sum that a lane shows for each frame.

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

#[cfg(test)]
mod tests {
    use regex::Regex;

    use crate::{
        demo::lessons::{LESSONS, LessonFrame},
        walk::LAP_PX,
    };

    /// Works out the arithmetic that the screen shows, as a student would.
    fn value_of(sum: &str) -> f64 {
        let number = Regex::new(r"-?[0-9.]+").unwrap();
        let numbers = number.find_iter(sum).map(|it| it.as_str().parse::<f64>().unwrap());
        match () {
            _ if sum.contains('%') => numbers.product::<f64>() / 100.0,
            _ if sum.contains('*') => numbers.product(),
            _ => numbers.sum(),
        }
    }

    #[test]
    fn each_lanes_sum_is_right_and_is_the_one_that_moved_it_in_that_frame() {
        let sum = Regex::new(r"^(?:.*:\s)?(?:(.*)\s=\s)?(\S+)\spx(?:, floored to (\S+))?").unwrap();
        let check = |name: &str, last: &LessonFrame, frame: &LessonFrame| {
            let text = &frame.sum;
            let parts = sum.captures(text).expect(text);
            let result: f64 = parts[2].parse().unwrap();
            let worked_out = parts.get(1).map(|terms| value_of(terms.as_str()));
            assert!(worked_out.is_none_or(|value| (value - result).abs() < 0.03), "{text}");
            let said_px = parts.get(3).map_or(result, |px| px.as_str().parse().unwrap());
            let (moved_px, slack_px) = match name {
                "jump" => (frame.height_px - last.height_px, 0.006),
                "whole-pixels" if parts.get(3).is_none() => (frame.x - last.x, 1.0),
                _ if text.contains("px +") => (frame.x, 0.006),
                _ => (frame.x - last.x, 0.006),
            };
            assert!((said_px - moved_px).abs() < slack_px, "{text}, but {moved_px}");
        };
        for lesson in [0, 1, 3, 4].map(|index| &LESSONS[index]) {
            let screens = [&lesson.fault, &lesson.cure]
                .into_iter()
                .flat_map(|side| lesson.dial.values.iter().map(|&value| (side.lanes)(value)));
            for lane in screens.flatten() {
                for pair in lane.frames_until(3.9).windows(2) {
                    let (last, frame) = (&pair[0], &pair[1]);
                    let is_at_rest = (frame.x, frame.height_px) == (last.x, last.height_px);
                    let has_just_ended =
                        frame.x == LAP_PX || (last.height_px > 0.0 && frame.height_px == 0.0);
                    if frame.sum == last.sum && (is_at_rest || has_just_ended) {
                        assert!(frame.sum.ends_with("px"), "a lane that has ended keeps a sum");
                    } else {
                        check(lesson.name, last, frame);
                    }
                }
            }
        }
    }
}
