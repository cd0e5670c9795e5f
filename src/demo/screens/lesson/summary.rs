//! The last screen of a class: each cure in a line, and which method suits which game.

use crate::{
    demo::{
        draw::{Area, Font, Icon, Painter},
        lessons::LESSONS,
        play::Action,
        screens::{
            style::{BODY, HEADLINE, HEADLINE_BASELINE, HOVER, LEFT, RIGHT},
            widgets::{Button, key_cap},
        },
    },
    output::colours::{GREY, INK, KEY, WHITE},
    timing::Method,
};

const NAME: Font = Font::bold(14.5);
const SENTENCE: Font = Font::regular(14.5);
const SECOND_COLUMN: f64 = 196.0;
const METHODS_BASELINE: f64 = 270.0;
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

pub fn summary(painter: &mut Painter) {
    painter.text((LEFT, HEADLINE_BASELINE), HEADLINE, INK, "The eight cures");
    Button::plain(Action::PreviousScreen, "Back").paint(painter, Area::new(542.0, 6.0, 82.0, 24.0));
    for (index, lesson) in LESSONS.iter().enumerate() {
        let row = Area::new(LEFT - 4.0, 40.0 + 24.0 * index as f64, RIGHT - LEFT + 4.0, 24.0);
        if painter.control(row, Action::OpenLesson(index)) {
            painter.icon(Icon::Plate, row, HOVER);
        }
        let baseline = NAME.baseline_around(row.middle_y());
        let x = key_cap(painter, (LEFT, row.middle_y()), &(index + 1).to_string(), KEY, WHITE);
        painter.text((x + 8.0, baseline), NAME, INK, lesson.title);
        painter.text((SECOND_COLUMN, baseline), SENTENCE, INK, lesson.cure_in_brief);
    }
    painter.text((LEFT, METHODS_BASELINE), HEADLINE, INK, "Which method suits which game");
    for (row, (method, suits, does)) in (0..).zip(METHODS) {
        let baseline = METHODS_BASELINE + 29.0 + 41.0 * f64::from(row);
        painter.text((LEFT, baseline), NAME, INK, method.name());
        painter.text((SECOND_COLUMN, baseline), SENTENCE, INK, suits);
        painter.text((SECOND_COLUMN, baseline + 17.0), BODY, GREY, does);
    }
}
