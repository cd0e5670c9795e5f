//! Key caps, buttons, and figures that are right or wrong.

use super::style::{FAINT, HOVER, SMALL, SMALL_BOLD};
use crate::{
    demo::{
        draw::{Area, Font, Icon, Painter},
        lessons::Rating,
        play::Action,
    },
    output::colours::{BAD, Colour, GOOD, GREY, INK, KEY, WASH, WHITE},
};

const KEY_CAP: Font = Font::bold(10.5);
const KEY_CAP_HEIGHT: f64 = 15.0;
/// Between a button's edge and what is on it.
const PADDING: f64 = 5.0;
/// The room that a pair of arrows takes.
pub const ARROWS_WIDTH: f64 = 22.0;
const AMBER: Colour = 0xb4_5a_00;

pub fn key_cap_width(name: &str) -> f64 {
    (KEY_CAP.width(name) + 8.0).max(KEY_CAP_HEIGHT)
}

/// Draws a key with its name in `colour` on `face`, and returns where it ends.
pub fn key_cap(
    painter: &mut Painter,
    (left, middle_y): (f64, f64),
    name: &str,
    colour: Colour,
    face: Colour,
) -> f64 {
    let width = key_cap_width(name);
    let area = Area::new(left, middle_y - KEY_CAP_HEIGHT / 2.0, width, KEY_CAP_HEIGHT);
    painter.framed_plate(area, FAINT, face);
    let name_left = left + (width - KEY_CAP.width(name)) / 2.0;
    painter.text((name_left, KEY_CAP.baseline_around(middle_y)), KEY_CAP, colour, name);
    area.right
}

/// A key that can be clicked by itself. Returns where it ends.
pub fn key_button(painter: &mut Painter, at: (f64, f64), name: &str, action: Action) -> f64 {
    let (left, middle_y) = at;
    let area = Area::new(left - 1.0, middle_y - 8.0, key_cap_width(name) + 2.0, 16.0);
    let face = if painter.control(area, action) { HOVER } else { WHITE };
    key_cap(painter, at, name, KEY, face)
}

#[derive(Clone, Copy, PartialEq)]
pub enum State {
    Off,
    On,
    /// The setting does harm, or is not doing what it was asked to.
    Wrong,
}

pub struct Button {
    pub action: Action,
    pub label: &'static str,
    pub value: String,
    pub state: State,
}

impl Button {
    /// A button that does something, and has no state to show.
    pub fn plain(action: Action, label: &'static str) -> Self {
        Self { action, label, value: String::new(), state: State::Off }
    }

    pub fn width(&self) -> f64 {
        let words = SMALL.width(self.label) + SMALL_BOLD.width(&self.value);
        key_cap_width(self.action.key_name()) + words + 3.0 * PADDING + 6.0
    }

    pub fn paint(&self, painter: &mut Painter, area: Area) {
        self.paint_face(painter, area, area);
    }

    /// The button, with a pair of arrows at its right end.
    pub fn paint_with_arrows(&self, painter: &mut Painter, area: Area, up: Action, down: Action) {
        let face = Area { right: area.right - ARROWS_WIDTH, ..area };
        self.paint_face(painter, area, face);
        arrows(painter, Area { left: face.right, ..area }, up, down);
    }

    fn paint_face(&self, painter: &mut Painter, plate: Area, face: Area) {
        let (background, colour) = match self.state {
            State::Off => (WASH, GREY),
            State::On => (0xe2_f4_e8, GOOD),
            State::Wrong => (0xfc_e6_e4, BAD),
        };
        let is_hovered = painter.control(face, self.action);
        painter.icon(Icon::Plate, plate, if is_hovered { HOVER } else { background });
        let (middle_y, baseline) = (face.middle_y(), SMALL.baseline_around(face.middle_y()));
        let x =
            key_cap(painter, (face.left + PADDING, middle_y), self.action.key_name(), KEY, WHITE);
        let x = painter.text((x + PADDING, baseline), SMALL, INK, self.label) + 4.0;
        if !self.value.is_empty() {
            let font = SMALL_BOLD.fitted(&self.value, face.right - x - 1.0);
            painter.text((x, baseline), font, colour, &self.value);
        }
    }
}

/// An arrow in the top half of `area`, and one in the bottom half.
pub fn arrows(painter: &mut Painter, area: Area, up: Action, down: Action) {
    let (x, middle_y) = ((area.left + area.right) / 2.0, area.middle_y());
    for (half, icon, y, action) in [
        (Area { bottom: middle_y, ..area }, Icon::Up, middle_y - 4.5, up),
        (Area { top: middle_y, ..area }, Icon::Down, middle_y + 4.5, down),
    ] {
        if painter.control(half, action) {
            painter.icon(Icon::Plate, half, HOVER);
        }
        painter.icon(icon, Area::centred(x, y, 9.0, 6.0), KEY);
    }
}

pub fn colour_of_rating(rating: Rating) -> Colour {
    match rating {
        Rating::Right => GOOD,
        Rating::Partly => AMBER,
        Rating::Wrong => BAD,
        Rating::Lucky => GREY,
    }
}

/// How wide the sign before a rated figure is, in ems.
pub const SIGN_EM: f64 = 0.85;

/// Writes `words` after a tick, a cross or a ring, so that colour is never the only sign of a right
/// or a wrong figure. Returns where they end.
pub fn rated(
    painter: &mut Painter,
    (left, baseline): (f64, f64),
    font: Font,
    rating: Rating,
    words: &str,
) -> f64 {
    let icon = match rating {
        Rating::Right => Icon::Tick,
        Rating::Wrong => Icon::Cross,
        Rating::Partly | Rating::Lucky => Icon::Ring,
    };
    let (side, colour) = (0.66 * font.size, colour_of_rating(rating));
    painter.icon(icon, Area::new(left, baseline - 0.69 * font.size, side, side), colour);
    painter.text((left + SIGN_EM * font.size, baseline), font, colour, words)
}
