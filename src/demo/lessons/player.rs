//! A lesson in progress.

use super::{
    LESSONS, LessonLane,
    lesson::{Lesson, Side},
    listing::Listing,
};
use crate::timing::TOLERANCE_S;

/// How a lesson opens.
#[derive(Clone, Copy, Debug, Default)]
pub struct Start {
    /// The lesson's place in `LESSONS`. The place after the last is the summary's.
    pub index: usize,
    pub is_cured: bool,
    /// One of the dial's values, in place of its usual one.
    pub dial_value: Option<f64>,
    /// The lesson switches between its fault and its cure by itself, after this long.
    pub switch_after_s: Option<f64>,
}

pub struct Player {
    pub index: usize,
    pub is_cured: bool,
    pub lanes: Vec<LessonLane>,
    pub listing: Listing,
    /// The time since this round began.
    pub elapsed_s: f64,
    dial_value: f64,
    switch_after_s: Option<f64>,
}

impl Player {
    pub fn new(Start { index, is_cured, dial_value, switch_after_s }: Start) -> Self {
        let dial_value = dial_value.unwrap_or(LESSONS[index].dial.usual);
        let lanes = (LESSONS[index].side(is_cured).lanes)(dial_value);
        let listing = Listing::of(&LESSONS[index], is_cured);
        let mut player =
            Self { index, is_cured, lanes, listing, elapsed_s: 0.0, dial_value, switch_after_s };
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
        self.listing = Listing::of(self.lesson(), self.is_cured);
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

    /// Turns the dial up or down by so many values, and restarts the lanes.
    pub fn turn_dial(&mut self, notches: isize) {
        let values = self.lesson().dial.values;
        let place = values.partition_point(|&value| value < self.dial_value);
        self.dial_value = values[place.saturating_add_signed(notches).min(values.len() - 1)];
        self.restart();
    }

    /// A lesson is the same on every run, so any moment is reached by running it from the start.
    fn seek(&mut self, seconds: f64) {
        self.restart();
        self.advance_lanes(seconds.clamp(0.0, self.lesson().round_s));
    }

    pub fn seek_to_share(&mut self, share_of_round: f64) {
        self.seek(share_of_round * self.lesson().round_s);
    }

    fn slowest_lane(&self) -> &LessonLane {
        let lanes = self.lanes.iter();
        lanes.max_by(|a, b| a.next_dt().total_cmp(&b.next_dt())).expect("a lesson has lanes")
    }

    /// Goes to the end of the slowest lane's next frame.
    pub fn step_forward(&mut self) {
        let lane = self.slowest_lane();
        self.seek(lane.last_frame.now_s + lane.next_dt());
    }

    /// Goes back to the last moment before this one at which the slowest lane ended a frame.
    pub fn step_back(&mut self) {
        let frame = self.slowest_lane().last_frame;
        let is_between_frames = self.elapsed_s > frame.now_s + TOLERANCE_S;
        self.seek(if is_between_frames { frame.now_s } else { frame.now_s - frame.dt });
    }

    pub fn advance(&mut self, mut seconds: f64) {
        if let Some(left_s) = self.switch_after_s {
            self.switch_after_s = Some(left_s - seconds);
            if seconds >= left_s - TOLERANCE_S {
                self.switch_sides();
                seconds = (seconds - left_s).max(0.0);
            }
        }
        self.advance_lanes(seconds);
    }

    fn advance_lanes(&mut self, seconds: f64) {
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
    fn dragging_time_shows_what_playing_does_and_the_steps_are_the_slowest_lanes_frames() {
        for (index, lesson) in LESSONS.iter().enumerate() {
            let start = || Player::new(Start { index, ..Start::default() });
            let (mut played, mut dragged) = (start(), start());
            played.advance(0.3 * lesson.round_s);
            dragged.seek_to_share(0.9);
            dragged.seek_to_share(0.3);
            assert_eq!(places(&dragged), places(&played), "{}", lesson.name);
        }
        // The slowest lane of the first lesson runs at 10 FPS.
        let mut player = Player::new(Start::default());
        player.advance(0.25);
        let (on, back) = (Player::step_forward as fn(&mut Player), Player::step_back);
        let times_ms = [back, on, on, back, back, back, back, back].map(|step| {
            step(&mut player);
            (1e3 * player.elapsed_s).round()
        });
        assert_eq!(times_ms, [200.0, 300.0, 400.0, 300.0, 200.0, 100.0, 0.0, 0.0]);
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
