//! Every key, under H.

use std::fmt::Display;

use super::{
    HEIGHT, Rect, WIDTH,
    font::Font,
    overlay::GROUND_TOP,
    shape::{Pen, Shape},
};
use crate::{
    demo::{
        lessons::LESSONS,
        play::{Game, KEYS, View},
    },
    output::colours::{KEY, WASH},
};

const TOP: i32 = GROUND_TOP + 2;
const ROWS: usize = 12;

pub fn panel(shapes: &mut Vec<Shape>, game: &Game) {
    shapes.push(Shape::Fill(Rect::new(0, TOP, WIDTH, HEIGHT - TOP), WASH));
    let mut first_place = 0;
    if let View::Lesson(_) = game.view {
        for (index, lesson) in LESSONS.iter().enumerate() {
            line(shapes, index, index + 1, lesson.title);
        }
        first_place = ROWS;
    }
    let keys = KEYS.iter().filter(|key| game.offers(key.action) && !key.help.is_empty());
    for (place, key) in (first_place..).zip(keys) {
        line(shapes, place, key.name, key.help);
    }
}

/// Places run down the left column, then down the right.
fn line(shapes: &mut Vec<Shape>, place: usize, key: impl Display, meaning: &str) {
    let (left, row) = (10 + 312 * (place / ROWS) as i32, (place % ROWS) as i32);
    let mut pen = Pen::at(shapes, left, TOP + 17 + 14 * row, Font::Plain);
    pen.write(KEY, format_args!("{key:>7}  ")).ink(meaning);
}
