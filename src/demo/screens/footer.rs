//! The footer, which is the same on every screen: the three places to be, and three keys.

use super::{
    style::{FAINT, FOOTER, HOVER, SMALL, SMALL_BOLD},
    widgets::key_cap,
};
use crate::{
    demo::{
        draw::{Area, Painter},
        play::{Action, Game, View},
    },
    output::colours::{INK, KEY, WASH, WHITE},
};

pub fn paint(painter: &mut Painter, game: &Game) {
    let controls = &game.controls;
    let is_on_the_walker = matches!(game.view, View::Walker);
    painter.fill(FOOTER, WASH);
    for (left, right, action, label, is_current) in [
        (8.0, 88.0, Action::OpenWalker, "Walker", is_on_the_walker),
        (88.0, 166.0, Action::OpenRace, "Race", game.view.has_lanes()),
        (166.0, 260.0, Action::OpenLesson(0), "Lessons", game.view.is_lesson()),
        (380.0, 440.0, Action::Pan, "Pan", controls.pan && game.offers(Action::Pan)),
        (440.0, 540.0, Action::Pause, "Pause", controls.paused),
        (540.0, 632.0, Action::Help, "All keys", controls.help),
    ] {
        let area = Area { left, right, ..FOOTER };
        let is_offered = game.offers(action);
        if is_offered && painter.control(area, action) {
            painter.fill(area, HOVER);
        }
        if is_current {
            painter.line(Area { top: area.bottom - 2.0, ..area }, KEY);
        }
        let middle_y = area.middle_y() - 0.5;
        let (key_colour, colour) = if is_offered { (KEY, INK) } else { (FAINT, FAINT) };
        let x = key_cap(painter, (left + 8.0, middle_y), action.key_name(), key_colour, WHITE);
        let font = if is_current { SMALL_BOLD } else { SMALL };
        painter.text((x + 5.0, font.baseline_around(middle_y)), font, colour, label);
    }
}
