//! The last screen of a class: each cure in a line, and which method suits which game.

use super::code_box::MARGIN;
use crate::{
    demo::{
        draw::{
            Rect, WIDTH,
            font::Font,
            overlay,
            shape::{Pen, Shape},
        },
        lessons::LESSONS,
        play::{Action, Game},
    },
    output::colours::{GOOD, KEY, WASH, colour_of},
    timing::Method,
};

const ROW_HEIGHT: i32 = 24;
const CURES_LEFT: i32 = 216;
const METHODS_TOP: i32 = 254;
/// Each method, the game that it suits, and what it does.
const METHODS: [(Method, &str, &str); 4] = [
    (Method::Variable, "Most simple games", "Move by speed * dt, and limit dt after a long frame."),
    (
        Method::Fixed,
        "Physics, replays or network play",
        "Run fixed ticks, and interpolate to draw.",
    ),
    (
        Method::Steady,
        "Motion that shakes on uneven frames",
        "Smooth dt, and slowly pay back the difference.",
    ),
    (
        Method::Snapped,
        "A game that always makes vsync",
        "Round dt to whole refreshes, and carry the rest over.",
    ),
];

pub fn summary(shapes: &mut Vec<Shape>, game: &Game) {
    heading(shapes, 0, "The eight cures");
    for (index, lesson) in LESSONS.iter().enumerate() {
        let mut pen = Pen::at(shapes, MARGIN, 66 + ROW_HEIGHT * index as i32, Font::Lesson);
        pen.control(Some(Action::OpenLesson(index)))
            .write(KEY, index + 1)
            .skip(1)
            .ink(lesson.title);
        pen.tab(CURES_LEFT).write(GOOD, lesson.cure_in_brief);
    }
    heading(shapes, METHODS_TOP, "Which method suits which game");
    for (row, (method, suits, does)) in (0..).zip(METHODS) {
        let baseline = METHODS_TOP + 61 + 41 * row;
        Pen::at(shapes, MARGIN, baseline, Font::Lesson)
            .write(colour_of(method), method)
            .tab(116)
            .ink(suits);
        Pen::at(shapes, 116, baseline + 17, Font::Large).ink(does);
    }
    overlay::footer(
        shapes,
        game,
        &[
            (Action::PreviousScreen, None),
            (Action::OpenLesson(0), None),
            (Action::OpenWalker, Some("(zero) walker")),
            (Action::Help, None),
            (Action::Quit, None),
        ],
    );
}

fn heading(shapes: &mut Vec<Shape>, top: i32, words: &str) {
    shapes.push(Shape::Fill(Rect::new(0, top, WIDTH, 40), WASH));
    Pen::at(shapes, MARGIN, top + 29, Font::Title).ink(words);
}
