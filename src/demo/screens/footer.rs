//! The footer, which is the same on every screen: the three places to be, and three keys.

use super::{
    style::{FAINT, FOOTER, HOVER, SMALL, SMALL_BOLD},
    widgets::key_cap,
};
use crate::{
    demo::{
        draw::{Area, Painter, WIDTH},
        lessons::Course,
        play::{Game, GameAction, Screen},
    },
    output::colours::{INK, KEY, WASH, WHITE},
};

pub fn paint(painter: &mut Painter, game: &Game) {
    let (is_on_the_race, has_pan) = match &game.screen {
        Screen::Lessons(Course::Lesson(player)) => (false, player.has_pan),
        Screen::Lessons(Course::Summary) => (false, false),
        screen => (matches!(screen, Screen::Race), game.controls.pan),
    };
    painter.fill(FOOTER, WASH);
    for (left, width, key_name, label, is_current) in [
        (8.0, 84.0, "0", "Walker", matches!(game.screen, Screen::Walker)),
        (92.0, 84.0, "Tab", "Race", is_on_the_race),
        (176.0, 98.0, "1-9", "Lessons", matches!(game.screen, Screen::Lessons(_))),
        (WIDTH - 266.0, 64.0, "P", "Pan", has_pan),
        (WIDTH - 202.0, 104.0, "Space", "Pause", game.is_paused),
        (WIDTH - 98.0, 90.0, "H", "All keys", game.shows_help),
    ] {
        let area = Area { left, right: left + width, ..FOOTER };
        // In the race, Tab goes on to other lanes, but a click on the word "Race" should not.
        let action = match key_name {
            "Tab" => Some(GameAction::OpenRace.into()),
            _ => game.action_of_key(key_name),
        };
        if action.is_some_and(|action| painter.control(area, action)) {
            painter.fill(area, HOVER);
        }
        if is_current {
            painter.line(Area { top: area.bottom - 2.0, ..area }, KEY);
        }
        let middle_y = area.middle_y() - 0.5;
        let (key_colour, colour) = if action.is_some() { (KEY, INK) } else { (FAINT, FAINT) };
        let x = key_cap(painter, (left + 8.0, middle_y), key_name, key_colour, WHITE);
        let font = if is_current { SMALL_BOLD } else { SMALL };
        painter.text((x + 5.0, font.baseline_around(middle_y)), font, colour, label);
    }
}
