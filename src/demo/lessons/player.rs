//! A lesson in progress.

use super::{
    LESSONS, LessonLane,
    lesson::{Lesson, Side},
};
use crate::timing::TOLERANCE_S;

/// How a lesson opens.
#[derive(Clone, Copy, Debug, Default)]
pub struct Start {
    /// Its place in `LESSONS`. The place after the last is the summary's.
    pub index: usize,
    pub is_cured: bool,
    /// One of the dial's values, in place of its usual one.
    pub dial_value: Option<f64>,
    /// It switches sides by itself after this long.
    pub switch_after_s: Option<f64>,
}

pub struct Player {
    pub index: usize,
    pub is_cured: bool,
    pub lanes: Vec<LessonLane>,
    /// The time since this round began.
    pub elapsed_s: f64,
    dial_value: f64,
    switch_after_s: Option<f64>,
}

impl Player {
    pub fn new(Start { index, is_cured, dial_value, switch_after_s }: Start) -> Self {
        let dial_value = dial_value.unwrap_or(LESSONS[index].dial.usual);
        let lanes = (LESSONS[index].side(is_cured).lanes)(dial_value);
        let mut player =
            Self { index, is_cured, lanes, elapsed_s: 0.0, dial_value, switch_after_s };
        // A lesson that is to switch sides after 0 s does so at once.
        player.advance(0.0);
        player
    }

    pub fn lesson(&self) -> &'static Lesson {
        &LESSONS[self.index]
    }

    pub fn side(&self) -> &'static Side {
        self.lesson().side(self.is_cured)
    }

    pub fn restart(&mut self) {
        self.lanes = (self.side().lanes)(self.dial_value);
        self.elapsed_s = 0.0;
    }

    pub fn switch_sides(&mut self) {
        self.is_cured = !self.is_cured;
        self.switch_after_s = None;
        self.restart();
    }

    /// Goes on or back by so many screens: a fault, its cure, the next fault. It stops at the ends.
    pub fn turn_page(&mut self, screens: isize) {
        let screen = 2 * self.index + usize::from(self.is_cured);
        let screen = screen.saturating_add_signed(screens).min(2 * LESSONS.len() - 1);
        let (index, is_cured) = (screen / 2, screen % 2 == 1);
        if index != self.index {
            *self = Self::new(Start { index, is_cured, ..Start::default() });
        } else if is_cured != self.is_cured {
            self.switch_sides();
        }
    }

    /// Turns the dial up or down by so many values, and measures afresh.
    pub fn turn_dial(&mut self, notches: isize) {
        let values = self.lesson().dial.values;
        let place = values.partition_point(|&value| value < self.dial_value);
        self.dial_value = values[place.saturating_add_signed(notches).min(values.len() - 1)];
        self.restart();
    }

    pub fn advance(&mut self, mut seconds: f64) {
        if let Some(left_s) = self.switch_after_s {
            self.switch_after_s = Some(left_s - seconds);
            if seconds >= left_s - TOLERANCE_S {
                self.switch_sides();
                seconds = (seconds - left_s).max(0.0);
            }
        }
        self.elapsed_s += seconds;
        if self.elapsed_s > self.lesson().round_s + TOLERANCE_S {
            self.start_next_round();
        }
        for lane in &mut self.lanes {
            lane.run_until(self.elapsed_s);
        }
    }

    /// The last round's figures stay on the screen until the new round has its own.
    fn start_next_round(&mut self) {
        let mut lanes = (self.side().lanes)(self.dial_value);
        for (new, old) in lanes.iter_mut().zip(&mut self.lanes) {
            new.scene.figure = old.scene.figure.take();
        }
        self.lanes = lanes;
        self.elapsed_s %= self.lesson().round_s;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn places(player: &Player) -> Vec<f64> {
        player.lanes.iter().map(|lane| (lane.scene.x * 1e6).round()).collect()
    }

    #[test]
    fn a_lesson_is_the_same_at_any_frame_rate_of_the_window() {
        for (index, lesson) in LESSONS.iter().enumerate() {
            let after_9_5_s_at = |fps: u32| {
                let mut player =
                    Player::new(Start { index, switch_after_s: Some(0.75), ..Start::default() });
                (0..fps * 19 / 2).for_each(|_| player.advance(1.0 / f64::from(fps)));
                (player.is_cured, places(&player))
            };
            assert!(after_9_5_s_at(2).0);
            assert_eq!(after_9_5_s_at(2), after_9_5_s_at(144), "{}", lesson.name);
        }
    }

    #[test]
    fn the_code_that_is_shown_is_the_body_of_the_update() {
        let code = |index, is_cured, lane: usize| {
            let player = Player::new(Start { index, is_cured, ..Start::default() });
            player.lanes[lane].code.lines.clone()
        };
        assert_eq!(code(0, true, 0), ["x += SPEED * dt;"]);
        assert_eq!(code(1, true, 0), ["x += SPEED * dt;", "drawn_x = round(x);"]);
        assert_eq!(
            code(2, true, 1),
            [
                "accumulator += dt;",
                "while accumulator >= TICK {",
                "  x += speed * TICK;",
                "  if in_wall(x) {",
                "    speed = 0.0;",
                "  }",
                "  accumulator -= TICK;",
                "}",
            ]
        );
    }

    #[test]
    fn the_dial_stops_at_its_ends_and_keeps_its_value_for_the_cure() {
        let mut player = Player::new(Start::default());
        let mut label_after = |act: fn(&mut Player)| {
            act(&mut player);
            player.lanes.iter().find(|lane| lane.is_on_the_dial).unwrap().label.clone()
        };
        assert_eq!(label_after(|player| player.turn_dial(1)), "144 FPS");
        assert_eq!(label_after(|player| player.turn_page(1)), "144 FPS");
        assert_eq!(label_after(|player| player.turn_dial(99)), "240 FPS");
        assert_eq!(label_after(|player| player.turn_dial(-99)), "5 FPS");
        assert!(LESSONS.iter().all(|lesson| lesson.dial.values.contains(&lesson.dial.usual)));
    }
}
