//! Sentences that wrap. In a hint, each `[key]` is a key that can be clicked.

use super::{
    style::{BODY, HINT_YELLOW, LEFT, RIGHT, hint_area},
    widgets::{key_button, key_cap_width},
};
use crate::{
    demo::{
        draw::{Area, Font, Painter},
        play::Game,
    },
    output::colours::{Colour, INK},
};

const LINE_HEIGHT_EM: f64 = 1.3;

/// Writes `sentences` from the top of `area` down, and returns where they end.
pub fn paragraph(painter: &mut Painter, area: Area, font: Font, colour: Colour, text: &str) -> f64 {
    let (mut top, line_height) = (area.top, LINE_HEIGHT_EM * font.size);
    for line in wrap(text, font, area.width()) {
        painter.text(
            (area.left, font.baseline_around(top + line_height / 2.0)),
            font,
            colour,
            line,
        );
        top += line_height;
    }
    top
}

/// Writes `sentences` half way down a band of pale yellow.
pub fn banner(painter: &mut Painter, game: &Game, band: Area, sentences: &str) {
    painter.fill(band, HINT_YELLOW);
    let (lines, line_height) = (wrap(sentences, BODY, RIGHT - LEFT), LINE_HEIGHT_EM * BODY.size);
    let mut middle_y = band.middle_y() - line_height * (lines.len() - 1) as f64 / 2.0;
    for line in lines {
        let mut x = LEFT;
        for (piece, is_key) in pieces(line) {
            x = match is_key.then(|| game.action_of_key(piece)).flatten() {
                Some(action) => key_button(painter, (x + 1.0, middle_y), piece, action) + 1.0,
                None => painter.text((x, BODY.baseline_around(middle_y)), BODY, INK, piece),
            };
        }
        middle_y += line_height;
    }
}

/// A screen's one hint: what is happening, and then what to try next, which a slide leaves out.
pub fn hint(painter: &mut Painter, game: &Game, explanation: &str, advice: &str) {
    let advice = if painter.is_slide { "" } else { advice };
    banner(painter, game, hint_area(painter), format!("{explanation}\n{advice}").trim());
}

/// Each piece of `text`, and whether it is a key's name.
fn pieces(text: &str) -> impl Iterator<Item = (&str, bool)> {
    text.split(['[', ']']).zip([false, true].into_iter().cycle())
}

/// Breaks a line at each `\n`, and wherever it would be wider than `room`.
fn wrap(text: &str, font: Font, room: f64) -> Vec<&str> {
    let width_of = |(piece, is_key)| match is_key {
        true => key_cap_width(piece) + 2.0,
        false => font.width(piece),
    };
    let mut lines = Vec::new();
    for paragraph in text.split('\n') {
        let (mut start, mut end, mut x) = (0, 0, 0.0);
        for word in paragraph.split_inclusive(' ') {
            let width: f64 = pieces(word).map(width_of).sum();
            // The space after a line's last word needs no room.
            if x + width - font.width(&word[word.trim_end().len()..]) > room {
                lines.push(&paragraph[start..end]);
                start = end;
                x = 0.0;
            }
            end += word.len();
            x += width;
        }
        lines.push(&paragraph[start..]);
    }
    lines
}
