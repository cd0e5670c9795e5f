//! Sentences that wrap, in which each `[key]` is a key that can be clicked.

use super::{
    style::{BODY, HINT, HINT_YELLOW, LEFT, RIGHT},
    widgets::{key_button, key_cap_width},
};
use crate::{
    demo::{
        draw::{Area, Font, Painter},
        play::action_of_key,
    },
    output::colours::INK,
};

const LINE_HEIGHT_EM: f64 = 1.27;

/// Writes `sentences` across the picture, half way down `area`.
pub fn paint(painter: &mut Painter, area: Area, font: Font, sentences: &str) {
    let (lines, line_height) = (wrap(sentences, font), LINE_HEIGHT_EM * font.size);
    let mut middle_y = area.middle_y() - line_height * (lines.len() - 1) as f64 / 2.0;
    for line in lines {
        let mut x = LEFT;
        for (piece, is_key) in pieces(line) {
            x = match action_of_key(piece).filter(|_| is_key) {
                Some(action) => key_button(painter, (x + 1.0, middle_y), piece, action) + 1.0,
                None => painter.text((x, font.baseline_around(middle_y)), font, INK, piece),
            };
        }
        middle_y += line_height;
    }
}

/// The screen's one hint, on pale yellow.
pub fn hint(painter: &mut Painter, sentences: &str) {
    painter.fill(HINT, HINT_YELLOW);
    paint(painter, HINT, BODY, sentences);
}

/// Each piece of `text`, and whether it is a key's name.
fn pieces(text: &str) -> impl Iterator<Item = (&str, bool)> {
    text.split(['[', ']']).zip([false, true].into_iter().cycle())
}

/// Breaks a line at each `\n`, and wherever it would be too wide.
fn wrap(text: &str, font: Font) -> Vec<&str> {
    let width_of = |(piece, is_key)| match is_key {
        true => key_cap_width(piece) + 2.0,
        false => font.width(piece),
    };
    let mut lines = Vec::new();
    for paragraph in text.split('\n') {
        let (mut start, mut end, mut x) = (0, 0, LEFT);
        for word in paragraph.split_inclusive(' ') {
            let width: f64 = pieces(word).map(width_of).sum();
            if x + width > RIGHT + font.width(" ") {
                lines.push(&paragraph[start..end]);
                start = end;
                x = LEFT;
            }
            end += word.len();
            x += width;
        }
        lines.push(&paragraph[start..]);
    }
    lines
}
