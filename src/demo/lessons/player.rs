//! A lesson in progress.

use super::{
    Figure, LESSONS, LessonLane, Pan, Piece,
    lesson::{Lesson, Side},
    listing,
};
use crate::timing::TOLERANCE_S;

/// Slow motion takes this many times as long.
const SLOW_MOTION: f64 = 10.0;

/// How a lesson opens.
#[derive(Clone, Copy, Debug, Default)]
pub struct LessonStart {
    /// The lesson's place in `LESSONS`.
    pub index: usize,
    pub is_cured: bool,
    /// One of the dial's values, in place of its usual one.
    pub dial_value: Option<f64>,
    /// The lesson switches between its fault and its cure by itself, after this long.
    pub switch_after_s: Option<f64>,
    /// Whether the pan is on, if the lesson has one.
    pub has_pan: bool,
}

pub struct Player {
    pub index: usize,
    pub is_cured: bool,
    pub lanes: Vec<LessonLane>,
    /// The code that the lanes run.
    pub pieces: Vec<Piece>,
    /// The picture times of the lane that has fewest. Stepping goes from one to the next.
    pub stops_s: Vec<f64>,
    /// The lanes' time since this round began.
    pub elapsed_s: f64,
    pub is_slow: bool,
    pub has_pan: bool,
    is_a_repeat: bool,
    faulty_lines: Vec<String>,
    dial_value: f64,
    switch_after_s: Option<f64>,
}

impl Player {
    pub fn new(start: LessonStart) -> Self {
        let LessonStart { index, is_cured, dial_value, switch_after_s, has_pan } = start;
        let lesson = &LESSONS[index];
        let mut player = Self {
            index,
            is_cured: false,
            lanes: Vec::new(),
            pieces: Vec::new(),
            stops_s: Vec::new(),
            elapsed_s: 0.0,
            is_slow: false,
            has_pan: lesson.pan == Pan::On || (lesson.pan == Pan::Off && has_pan),
            is_a_repeat: false,
            faulty_lines: Vec::new(),
            dial_value: dial_value.unwrap_or(lesson.dial.usual),
            switch_after_s: None,
        };
        // A cure is marked against the fault's code, so every lesson starts on its fault.
        player.run_lanes();
        if is_cured {
            player.switch_sides();
        }
        player.switch_after_s = switch_after_s;
        // A lesson that is to switch sides after 0 s does so at once.
        player.advance(0.0);
        player
    }

    /// The lesson on the next page, or the page before. A pan that the user turned on stays on.
    pub fn followed_by(&self, index: usize, is_cured: bool) -> Self {
        let has_pan = self.has_pan && self.lesson().pan == Pan::Off;
        Self::new(LessonStart { index, is_cured, has_pan, ..LessonStart::default() })
    }

    pub fn lesson(&self) -> &'static Lesson {
        &LESSONS[self.index]
    }

    pub fn side(&self) -> &'static Side {
        self.lesson().side(self.is_cured)
    }

    fn run_lanes(&mut self) {
        self.lanes = (self.side().lanes)(self.dial_value);
        if !self.is_cured {
            self.faulty_lines.clone_from(&self.lanes[0].code.lines);
        }
        self.pieces = listing::pieces(&self.lanes, &self.faulty_lines);
        let times_s = self.lanes.iter().map(LessonLane::picture_times_s);
        self.stops_s = times_s.min_by_key(Vec::len).unwrap_or_default();
        self.go_to(0.0);
    }

    pub fn switch_sides(&mut self) {
        self.is_cured = !self.is_cured;
        self.switch_after_s = None;
        self.run_lanes();
    }

    /// Turns the dial up or down by so many values, and restarts the lanes.
    pub fn turn_dial(&mut self, notches: isize) {
        let values = self.lesson().dial.values;
        let place = values.partition_point(|&value| value < self.dial_value);
        self.dial_value = values[place.saturating_add_signed(notches).min(values.len() - 1)];
        self.run_lanes();
    }

    pub fn go_to(&mut self, seconds: f64) {
        self.elapsed_s = seconds;
        self.is_a_repeat = false;
    }

    pub fn step_forward(&mut self) {
        let next_s = self.stops_s.iter().find(|&&stop_s| stop_s > self.elapsed_s + TOLERANCE_S);
        self.go_to(next_s.map_or(self.elapsed_s, |&stop_s| stop_s));
    }

    pub fn step_back(&mut self) {
        let last_s = self.stops_s.iter().rfind(|&&stop_s| stop_s < self.elapsed_s - TOLERANCE_S);
        self.go_to(last_s.map_or(0.0, |&stop_s| stop_s));
    }

    /// How many real seconds one second of the lanes' time takes.
    pub fn slowdown(&self) -> f64 {
        self.lesson().slowdown * if self.is_slow { SLOW_MOTION } else { 1.0 }
    }

    pub fn advance(&mut self, mut real_s: f64) {
        if let Some(left_s) = self.switch_after_s {
            self.switch_after_s = Some(left_s - real_s);
            if real_s >= left_s - TOLERANCE_S {
                self.switch_sides();
                real_s = (real_s - left_s).max(0.0);
            }
        }
        self.elapsed_s += real_s / self.slowdown();
        if self.elapsed_s > self.lesson().round_s + TOLERANCE_S {
            self.elapsed_s %= self.lesson().round_s;
            self.is_a_repeat = true;
        }
    }

    /// The last round's figure stays on the screen until the new round has its own.
    pub fn figure<'a>(&self, lane: &'a LessonLane) -> Option<&'a Figure> {
        let last_rounds = || lane.figure_at(self.lesson().round_s).filter(|_| self.is_a_repeat);
        lane.figure_at(self.elapsed_s).or_else(last_rounds)
    }

    /// The lanes that Up and Down change. The timeline shows these, and the code's values are the
    /// last one's.
    pub fn dialled_lanes(&self) -> impl DoubleEndedIterator<Item = &LessonLane> {
        self.lanes.iter().filter(|lane| lane.is_on_the_dial)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn places(player: &Player) -> Vec<f64> {
        player.lanes.iter().map(|lane| lane.frame_at(player.elapsed_s).x).collect()
    }

    #[test]
    fn a_lesson_is_the_same_at_any_frame_rate_of_the_window() {
        for (index, lesson) in LESSONS.iter().enumerate() {
            let after_9_5_s_at = |fps: u32| {
                let start = LessonStart { index, switch_after_s: Some(0.75), ..<_>::default() };
                let mut player = Player::new(start);
                (0..fps * 19 / 2).for_each(|_| player.advance(1.0 / f64::from(fps)));
                (player.is_cured, places(&player))
            };
            assert!(after_9_5_s_at(2).0);
            assert_eq!(after_9_5_s_at(2), after_9_5_s_at(144), "{}", lesson.name);
        }
    }

    #[test]
    fn the_steps_are_the_slowest_lanes_frames() {
        // The slowest lane of the first lesson runs at 10 FPS.
        let mut player = Player::new(LessonStart::default());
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
            let player = Player::new(LessonStart { index, is_cured, ..LessonStart::default() });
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
                "  if in_wall(x) { speed = 0.0; }",
                "  accumulator -= TICK;",
                "}",
            ]
        );
    }

    #[test]
    fn the_dial_stops_at_its_ends_and_keeps_its_value_for_the_cure() {
        let mut player = Player::new(LessonStart::default());
        let mut label_after = |act: fn(&mut Player)| {
            act(&mut player);
            player.dialled_lanes().next().unwrap().label.clone()
        };
        assert_eq!(label_after(|player| player.turn_dial(1)), "144 FPS");
        assert_eq!(label_after(Player::switch_sides), "144 FPS");
        assert_eq!(label_after(|player| player.turn_dial(99)), "240 FPS");
        assert_eq!(label_after(|player| player.turn_dial(-99)), "5 FPS");
        assert!(LESSONS.iter().all(|lesson| lesson.dial.values.contains(&lesson.dial.usual)));
    }
}
