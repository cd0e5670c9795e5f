//! The lessons, in the order of their keys.

use super::{follow, jump, lesson::Lesson, rates, smoothing, spiral, ticks, wall, whole_pixels};

pub const LESSONS: [Lesson; 8] = [
    rates::LESSON,
    whole_pixels::LESSON,
    wall::LESSON,
    jump::LESSON,
    follow::LESSON,
    ticks::LESSON,
    spiral::LESSON,
    smoothing::LESSON,
];
