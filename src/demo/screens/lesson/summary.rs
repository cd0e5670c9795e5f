//! The last page of a class: each cure in a line, and two mistakes that the cures invite.

use crate::{
    demo::{
        draw::{Area, Font, Icon, Painter},
        lessons::{LESSONS, LessonAction},
        play::{Game, GameAction},
        screens::{
            prose,
            style::{BODY, HEADLINE, HEADLINE_BASELINE, HOVER, LEFT, RIGHT, screen_bottom},
            widgets::{buttons_at_top_right, key_cap},
        },
    },
    output::colours::{GREY, INK, KEY, WHITE},
};

const NAME: Font = Font::bold(14.0);
const SECOND_COLUMN: f64 = 416.0;

/// Each heading of the second column, with its points. A point is a name and its sentences.
const ADVICE: [(&str, &[(&str, &str)]); 2] = [
    (
        "Where dt and ticks go wrong",
        &[
            (
                "Multiply only rates, such as speed and gravity, by dt.",
                "A mouse's movement is already a distance, and an impulse, such as the kick that \
                 starts a jump, happens once. Neither is multiplied by dt.",
            ),
            (
                "Keep a key press until a tick takes it.",
                "A frame may run no tick, which loses its key press, or several, which repeat it.",
            ),
        ],
    ),
    (
        "Which cure suits which game",
        &[
            ("Most simple games", "Move by speed * dt, and limit dt after a long frame."),
            (
                "Physics, replays or network play",
                "Run fixed ticks, limit how many a frame runs, and interpolate.",
            ),
            ("Motion that shakes on even frames", "Smooth dt."),
        ],
    ),
];

pub fn summary(painter: &mut Painter, game: &Game) {
    painter.text((LEFT, HEADLINE_BASELINE), HEADLINE, INK, "The nine cures");
    buttons_at_top_right(painter, game, &[(LessonAction::PreviousPage.into(), "Back")]);
    let height = (screen_bottom(painter) - 48.0) / LESSONS.len() as f64;
    for (index, lesson) in LESSONS.iter().enumerate() {
        let row = Area::new(LEFT - 4.0, 40.0 + height * index as f64, SECOND_COLUMN - 32.0, height);
        if painter.control(row, GameAction::OpenLesson(index)) {
            painter.icon(Icon::Plate, row, HOVER);
        }
        let x = key_cap(painter, (LEFT, row.top + 14.0), &(index + 1).to_string(), KEY, WHITE);
        painter.text((x + 8.0, row.top + 19.0), NAME, INK, lesson.title);
        painter.text((x + 8.0, row.top + 37.0), BODY, GREY, lesson.cure_in_brief);
    }
    let mut rest = Area { left: SECOND_COLUMN, right: RIGHT, ..Area::band(8.0, 0.0) };
    for (heading, points) in ADVICE {
        rest.top = prose::paragraph(painter, rest, HEADLINE, INK, heading) + 12.0;
        for (name, sentences) in points {
            rest.top = prose::paragraph(painter, rest, NAME, INK, name);
            rest.top = prose::paragraph(painter, rest, BODY, GREY, sentences) + 13.0;
        }
        rest.top += 26.0;
    }
}
