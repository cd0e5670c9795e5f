//! A lesson in progress.

use super::{
    LESSONS, Lane,
    lesson::{Lesson, Side},
};
use crate::timing::TOLERANCE_S;

/// How a lesson opens.
#[derive(Clone, Copy, Debug, Default)]
pub struct Start {
    /// Its place in `LESSONS`.
    pub index: usize,
    pub is_cured: bool,
    /// It switches sides by itself after this long.
    pub switch_after_s: Option<f64>,
}

pub struct Player {
    pub index: usize,
    pub is_cured: bool,
    pub lanes: Vec<Lane>,
    /// Since this round began.
    pub elapsed_s: f64,
    switch_after_s: Option<f64>,
}

impl Player {
    pub fn new(Start { index, is_cured, switch_after_s }: Start) -> Self {
        let mut player =
            Self { index, is_cured, lanes: Vec::new(), elapsed_s: 0.0, switch_after_s };
        player.restart();
        player.advance(0.0);
        player
    }

    pub fn lesson(&self) -> &'static Lesson {
        &LESSONS[self.index]
    }

    pub fn side(&self) -> &'static Side {
        if self.is_cured { &self.lesson().cure } else { &self.lesson().fault }
    }

    pub fn restart(&mut self) {
        self.lanes = (self.side().lanes)();
        self.elapsed_s = 0.0;
    }

    pub fn switch_sides(&mut self) {
        self.is_cured = !self.is_cured;
        self.switch_after_s = None;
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
        let mut lanes = (self.side().lanes)();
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
                    Player::new(Start { index, is_cured: false, switch_after_s: Some(0.75) });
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
            Player::new(Start { index, is_cured, switch_after_s: None }).lanes[lane].code.clone()
        };
        assert_eq!(code(0, false, 0), "pirate.x += 2.0;");
        assert_eq!(code(0, true, 0), "pirate.x += 2.0 * frame.factor;");
        assert_eq!(code(2, true, 2), "for _ in 0..frame.ticks { pirate.try_step(2.0); }");
    }
}
