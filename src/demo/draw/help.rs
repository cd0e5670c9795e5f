//! Every key, under H.

use super::{
    HEIGHT, Rect, WIDTH,
    font::Font,
    overlay::GROUND_TOP,
    readings,
    shape::{Pen, Shape},
};
use crate::{
    demo::{
        lessons::LESSONS,
        play::{Action, Game, KEYS, View},
    },
    output::colours::WASH,
};

const TOP: i32 = GROUND_TOP + 2;
const ROWS: usize = 13;
const TERMS: [(&str, &str); 2] = [
    ("guyframe", "is where he is in his walk cycle. Rounded, it picks one of his six frames."),
    ("unscaled", "is a column of the lap table: what that lap would take with time scaling off."),
];

pub fn panel(shapes: &mut Vec<Shape>, game: &Game) {
    if matches!(game.view, View::Walker) {
        terms(shapes);
    }
    shapes.push(Shape::Fill(Rect::new(0, TOP, WIDTH, HEIGHT - TOP), WASH));
    let mut first_place = 0;
    if game.view.is_lesson() {
        for (index, lesson) in LESSONS.iter().enumerate() {
            let number = &"12345678"[index..=index];
            line(shapes, index, (number, Action::OpenLesson(index)), lesson.title);
        }
        first_place = ROWS;
    }
    let keys = KEYS.iter().filter(|key| game.offers(key.action) && !key.help.is_empty());
    for (place, key) in (first_place..).zip(keys) {
        line(shapes, place, (key.name, key.action), key.help);
    }
}

/// The first screen's two words that do not explain themselves, in the sky below its readings.
fn terms(shapes: &mut Vec<Shape>) {
    let top = readings::BOTTOM + 4;
    shapes.push(Shape::Fill(Rect::new(0, top, WIDTH, 34), WASH));
    for (row, (term, meaning)) in (1..).zip(TERMS) {
        Pen::at(shapes, 6, top + 14 * row, Font::Bold)
            .ink(term)
            .font(Font::Plain)
            .skip(1)
            .ink(meaning);
    }
}

/// Places run down the left column, then down the right.
fn line(shapes: &mut Vec<Shape>, place: usize, (name, action): (&str, Action), meaning: &str) {
    let (left, row) = (10 + 312 * (place / ROWS) as i32, (place % ROWS) as i32);
    let mut pen = Pen::at(shapes, left, TOP + 11 + 14 * row, Font::Plain);
    pen.skip(7 - name.len() as i32).key_name(name, action).skip(2).ink(meaning);
}
