//! Every key, under H.

use super::{
    HEIGHT, Rect, WIDTH,
    font::Font,
    shape::{Pen, Shape},
    solo::BELOW_WALKER,
    style::{KEY, RULE, WASH},
};

const KEYS: [[(&str, &str); 11]; 2] = [
    [
        ("T", "time scaling off (locked) or on"),
        ("M", "next method"),
        ("V", "vsync"),
        ("S", "sleep each frame"),
        ("C", "frame cap"),
        ("Up/Down", "frame cap from 5 to 1000 FPS"),
        ("F", "factor cap: slow, not a leap"),
        ("Tab", "one walker, the race, all lanes"),
        ("X", "magnify each error 20 times"),
        ("G", "frame-time graph"),
        ("B", "jump, and compare the peaks"),
    ],
    [
        ("L", "load: extra work each frame"),
        ("J", "jitter: uneven frame times"),
        ("K", "one hitch"),
        ("O", "coarse timer: 18.2 ticks a second"),
        ("N", "noise on the clock's readings"),
        ("", ""),
        ("R", "restart the lap"),
        ("Space", "pause"),
        ("F11", "full screen"),
        ("H", "close this help"),
        ("Esc", "quit, and print the laps"),
    ],
];

pub fn panel(shapes: &mut Vec<Shape>) {
    shapes.push(Shape::Fill(Rect::new(0, BELOW_WALKER, WIDTH, HEIGHT - BELOW_WALKER), WASH));
    shapes.push(Shape::Fill(Rect::new(0, BELOW_WALKER, WIDTH, 1), RULE));
    for (left, keys) in [10, 322].into_iter().zip(KEYS) {
        for (row, (key, meaning)) in (0..).zip(keys) {
            let mut pen = Pen::at(shapes, left, BELOW_WALKER + 18 + 15 * row, Font::Bold);
            pen.write(KEY, format_args!("{key:>7}  ")).font(Font::Plain).ink(meaning);
        }
    }
}
