//! Every key that works just now, in groups, under H.

use super::{
    prose,
    style::{HEADLINE, HEADLINE_BASELINE, HOVER, LEFT, SMALL, SMALL_BOLD},
    widgets::{key_cap, key_cap_width},
};
use crate::{
    demo::{
        draw::{Area, Icon, Painter},
        play::{Game, Key},
    },
    output::colours::{GREY, INK, KEY, WHITE},
};

const TOP: f64 = 38.0;
const ROW_HEIGHT: f64 = 19.0;
const ROWS_PER_COLUMN: usize = 19;
const COLUMN_WIDTH: f64 = 410.0;
const KEYS_WIDTH: f64 = 46.0;

pub fn overlay(painter: &mut Painter, game: &Game) {
    painter.text((LEFT, HEADLINE_BASELINE), HEADLINE, INK, "The keys on this screen");
    let (mut left, mut row) = (LEFT, 0);
    for (heading, keys) in game.key_groups() {
        // A screen's own key hides one of the same name that works elsewhere.
        let works = |key: &&Key| game.action_of_key(key.name) == Some(key.action);
        let keys: Vec<_> = keys.iter().filter(works).collect();
        if keys.is_empty() {
            continue;
        }
        if row + 1 + keys.len() > ROWS_PER_COLUMN {
            left += COLUMN_WIDTH;
            row = 0;
        }
        let line = |row: usize| {
            Area::new(left, TOP + ROW_HEIGHT * row as f64, COLUMN_WIDTH - 8.0, ROW_HEIGHT)
        };
        painter.text((left, line(row).bottom - 3.0), SMALL_BOLD, GREY, heading);
        row += 1;
        for key in keys {
            let (area, middle_y) = (line(row), line(row).middle_y());
            if painter.control(area, key.action) {
                painter.icon(Icon::Plate, area, HOVER);
            }
            let cap_left = left + KEYS_WIDTH - key_cap_width(key.name);
            let x = key_cap(painter, (cap_left, middle_y), key.name, KEY, WHITE);
            painter.text((x + 8.0, SMALL.baseline_around(middle_y)), SMALL, INK, key.help);
            row += 1;
        }
    }
    prose::hint(
        painter,
        game,
        "dt is how long the last frame took, in seconds. The time-based factor is dt counted in \
         frames of the base rate.",
        "guyframe is where he is in his walk cycle. Press [H] to go back.",
    );
}
