//! The lessons in their order, and the page that is open: a fault, a cure or the summary.

use super::{
    LessonStart, Player, follow, jump, lesson::Lesson, rates, refresh, smoothing, spiral, ticks,
    wall, whole_pixels,
};

pub const LESSONS: [Lesson; 9] = [
    rates::LESSON,
    whole_pixels::LESSON,
    wall::LESSON,
    jump::LESSON,
    follow::LESSON,
    ticks::LESSON,
    spiral::LESSON,
    smoothing::LESSON,
    refresh::LESSON,
];

/// The page that the course opens at.
#[derive(Clone, Copy, Debug)]
pub enum Start {
    Lesson(LessonStart),
    Summary,
}

pub enum Course {
    Lesson(Player),
    /// The last page of a class, which lists every cure.
    Summary,
}

impl Course {
    pub fn new(start: Start) -> Self {
        match start {
            Start::Lesson(start) => Self::Lesson(Player::new(start)),
            Start::Summary => Self::Summary,
        }
    }

    pub fn player(&mut self) -> Option<&mut Player> {
        if let Self::Lesson(player) = self { Some(player) } else { None }
    }

    pub fn advance(&mut self, real_s: f64) {
        self.player().into_iter().for_each(|player| player.advance(real_s));
    }

    pub fn restart(&mut self) {
        self.player().into_iter().for_each(|player| player.go_to(0.0));
    }

    /// Goes from a fault to its cure, from a cure to the next fault, and at last to the summary.
    pub fn next_page(&mut self) {
        match self {
            Self::Lesson(player) if !player.is_cured => player.switch_sides(),
            Self::Lesson(player) if player.index + 1 < LESSONS.len() => {
                *player = player.followed_by(player.index + 1, false)
            }
            _ => *self = Self::Summary,
        }
    }

    pub fn previous_page(&mut self) {
        match self {
            Self::Lesson(player) if player.is_cured => player.switch_sides(),
            Self::Lesson(player) if player.index == 0 => {}
            Self::Lesson(player) => *player = player.followed_by(player.index - 1, true),
            Self::Summary => {
                let (index, is_cured) = (LESSONS.len() - 1, true);
                *self = Self::new(Start::Lesson(LessonStart { index, is_cured, ..<_>::default() }));
            }
        }
    }
}
