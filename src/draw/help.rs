//! Every key, under H.

use super::{
    HEIGHT, Rect, WIDTH,
    font::Font,
    shape::{Pen, Shape},
    solo::BELOW_WALKER,
    style::{KEY, RULE, WASH},
};

use crate::play::{Game, KEYS};

const ROWS: usize = 11;

pub fn panel(shapes: &mut Vec<Shape>, game: &Game) {
    shapes.push(Shape::Fill(Rect::new(0, BELOW_WALKER, WIDTH, HEIGHT - BELOW_WALKER), WASH));
    shapes.push(Shape::Fill(Rect::new(0, BELOW_WALKER, WIDTH, 1), RULE));
    for (index, key) in KEYS.iter().filter(|key| game.offers(key.action)).enumerate() {
        let (left, row) = (10 + 312 * (index / ROWS) as i32, (index % ROWS) as i32);
        let mut pen = Pen::at(shapes, left, BELOW_WALKER + 18 + 15 * row, Font::Bold);
        pen.write(KEY, format_args!("{:>7}  ", key.name)).font(Font::Plain).ink(key.help);
    }
}
