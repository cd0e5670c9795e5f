//! The bar under a lesson, which shows its time and lets it be dragged.

use super::layout::TIME_BAR;
use crate::{
    demo::{
        draw::{Area, Icon, Painter},
        lessons::Player,
        play::Action,
        screens::{
            style::{HOVER, LEFT, RIGHT, SMALL},
            widgets::key_button,
        },
    },
    output::colours::{GREY, INK, KEY, RULE},
};

const TRACK: Area = Area { left: 150.0, right: RIGHT - 58.0, ..TIME_BAR };

/// The action of a click at `x`.
pub fn seek_to(x: f64) -> Action {
    Action::Seek(((x - TRACK.left) / TRACK.width()).clamp(0.0, 1.0))
}

pub fn paint(painter: &mut Painter, player: &Player) {
    let (middle_y, baseline) = (TRACK.middle_y(), SMALL.baseline_around(TRACK.middle_y()));
    let x = key_button(painter, (LEFT, middle_y), ",", Action::FrameBack);
    let x = key_button(painter, (x + 4.0, middle_y), ".", Action::OneFrame);
    painter.text((x + 6.0, baseline), SMALL, GREY, "step a frame");
    painter.text_before((RIGHT, baseline), SMALL, INK, format!("{:.3} s", player.elapsed_s));

    let reach = Area { left: TRACK.left - 8.0, right: TRACK.right + 6.0, ..TRACK };
    let is_hovered = painter.control(reach, Action::Seek(0.0));
    let knob_x = TRACK.left + TRACK.width() * player.elapsed_s / player.lesson().round_s;
    let groove = Area { top: middle_y - 1.5, bottom: middle_y + 1.5, ..TRACK };
    if is_hovered {
        painter.icon(
            Icon::Plate,
            Area { top: middle_y - 8.0, bottom: middle_y + 8.0, ..reach },
            HOVER,
        );
    }
    painter.fill(groove, RULE);
    painter.fill(Area { right: knob_x, ..groove }, KEY);
    painter.icon(Icon::Dot, Area::centred(knob_x, middle_y, 12.0, 12.0), KEY);
}
