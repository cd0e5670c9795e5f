//! Every key, under H.

use super::{
    HEIGHT, Rect, WIDTH,
    font::Font,
    overlay::GROUND_TOP,
    shape::{Pen, Shape},
    style::{KEY, WASH},
};

use crate::play::{Game, KEYS};

const TOP: i32 = GROUND_TOP + 2;
const ROWS: usize = 12;

pub fn panel(shapes: &mut Vec<Shape>, game: &Game) {
    shapes.push(Shape::Fill(Rect::new(0, TOP, WIDTH, HEIGHT - TOP), WASH));
    let keys = KEYS.iter().filter(|key| game.offers(key.action) && !key.help.is_empty());
    for (index, key) in keys.enumerate() {
        let (left, row) = (10 + 312 * (index / ROWS) as i32, (index % ROWS) as i32);
        let mut pen = Pen::at(shapes, left, TOP + 17 + 14 * row, Font::Bold);
        pen.write(KEY, format_args!("{:>7}  ", key.name)).font(Font::Plain).ink(key.help);
    }
}
