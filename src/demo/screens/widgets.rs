//! Key caps, buttons, and figures that are right or wrong.

use super::style::{FAINT, HOVER, RIGHT, SMALL, SMALL_BOLD};
use crate::{
    demo::{
        draw::{Area, Font, Icon, Painter},
        lessons::Rating,
        play::{Action, Game},
    },
    output::colours::{BAD, Colour, GOOD, GREY, INK, KEY, WASH, WHITE},
};

const KEY_CAP: Font = Font::bold(12.0);
const KEY_CAP_HEIGHT: f64 = 17.0;
/// Between a button's edge and what is on it.
const PADDING: f64 = 5.0;
/// The room that a pair of arrows takes.
pub const ARROWS_WIDTH: f64 = 22.0;
pub const AMBER: Colour = 0xb4_5a_00;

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
    let area = Area::new(left - 1.0, middle_y - 9.0, key_cap_width(name) + 2.0, 18.0);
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
    action: Action,
    key_name: &'static str,
    label: &'static str,
    pub value: String,
    pub state: State,
}

impl Button {
    /// A button that does something, and has no state to show.
    pub fn plain(game: &Game, action: impl Into<Action>, label: &'static str) -> Self {
        let action = action.into();
        let key_name = game.key_name(action).unwrap_or_default();
        Self { action, key_name, label, value: String::new(), state: State::Off }
    }

    /// The button of a setting that is on at `value`, or else off.
    pub fn showing(self, value: Option<String>) -> Self {
        let state = if value.is_some() { State::On } else { State::Off };
        Self { value: value.unwrap_or("off".into()), state, ..self }
    }

    pub fn wrong_if(self, is_wrong: bool) -> Self {
        Self { state: if is_wrong { State::Wrong } else { self.state }, ..self }
    }

    pub fn width(&self) -> f64 {
        let words = SMALL.width(self.label) + SMALL_BOLD.width(&self.value);
        key_cap_width(self.key_name) + words + 3.0 * PADDING + 6.0
    }

    pub fn paint(&self, painter: &mut Painter, area: Area) {
        self.paint_face(painter, area, area);
    }

    /// What the button says, for a slide, which has no buttons.
    pub fn paint_as_words(&self, painter: &mut Painter, area: Area) {
        let at = (area.left, SMALL.baseline_around(area.middle_y()));
        painter.text(at, SMALL, GREY, format_args!("{}: {}", self.label, self.value));
    }

    /// The button, with a pair of arrows at its right end.
    pub fn paint_with_arrows(&self, painter: &mut Painter, area: Area, up: Action, down: Action) {
        let face = Area { right: area.right - ARROWS_WIDTH, ..area };
        self.paint_face(painter, area, face);
        arrows(painter, Area { left: face.right, ..area }, up, down);
    }

    fn paint_face(&self, painter: &mut Painter, plate: Area, face: Area) {
        if painter.is_slide {
            return;
        }
        let (background, colour) = match self.state {
            State::Off => (WASH, GREY),
            State::On => (0xe2_f4_e8, GOOD),
            State::Wrong => (0xfc_e6_e4, BAD),
        };
        let is_hovered = painter.control(face, self.action);
        painter.icon(Icon::Plate, plate, if is_hovered { HOVER } else { background });
        let (middle_y, baseline) = (face.middle_y(), SMALL.baseline_around(face.middle_y()));
        let x = key_cap(painter, (face.left + PADDING, middle_y), self.key_name, KEY, WHITE);
        let x = painter.text((x + PADDING, baseline), SMALL, INK, self.label) + 4.0;
        if !self.value.is_empty() {
            let font = SMALL_BOLD.fitted(&self.value, face.right - x - 1.0);
            painter.text((x, baseline), font, colour, &self.value);
        }
    }
}

/// Plain buttons at the right end of the title's row. Returns where they start.
pub fn buttons_at_top_right(
    painter: &mut Painter,
    game: &Game,
    buttons: &[(Action, &'static str)],
) -> f64 {
    let (mut right, buttons) = (RIGHT, if painter.is_slide { &[] } else { buttons });
    for &(action, label) in buttons.iter().rev() {
        let button = Button::plain(game, action, label);
        // Short labels share one width, so that no button moves when its label changes.
        let width = button.width().max(96.0);
        button.paint(painter, Area::new(right - width, 6.0, width, 24.0));
        right -= width + 6.0;
    }
    right
}

/// An arrow in the top half of `area`, and one in the bottom half.
pub fn arrows(painter: &mut Painter, area: Area, up: Action, down: Action) {
    if painter.is_slide {
        return;
    }
    let (x, middle_y) = (area.middle_x(), area.middle_y());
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

/// Two columns of chequered squares.
pub fn finish_line(painter: &mut Painter, area: Area, colour: Colour) {
    let side = area.width() / 2.0;
    painter.fill(area, WASH);
    for row in 0..(area.height() / side) as u32 {
        let (left, top) = (area.left + side * f64::from(row % 2), area.top + side * f64::from(row));
        painter.fill(Area::new(left, top, side, side), colour);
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
