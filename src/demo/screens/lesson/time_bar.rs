//! The bar under a lesson, which shows its time, and lets it be slowed, stepped and dragged.

use super::layout::TIME_BAR;
use crate::{
    demo::{
        draw::{Area, Icon, Painter},
        lessons::{LessonAction, Player},
        play::{Action, Game},
        screens::{
            style::{HOVER, LEFT, RIGHT, SMALL},
            widgets::{Button, key_button},
        },
    },
    output::colours::{GREY, INK, KEY, RULE},
};

const TRACK: Area = Area { left: 300.0, right: RIGHT - 62.0, ..TIME_BAR };

/// The action of a click at `x`.
pub fn seek_to(x: f64) -> Action {
    LessonAction::Seek(((x - TRACK.left) / TRACK.width()).clamp(0.0, 1.0)).into()
}

pub fn paint(painter: &mut Painter, game: &Game, player: &Player) {
    let (middle_y, baseline) = (TRACK.middle_y(), SMALL.baseline_around(TRACK.middle_y()));
    let label = if player.lesson().slowdown > 1.0 { "Slower still" } else { "Slow motion" };
    let slow_motion = Button::plain(game, LessonAction::SlowMotion, label);
    let area = Area::new(LEFT - 5.0, TIME_BAR.top + 1.5, 130.0, TIME_BAR.height() - 3.0);
    slow_motion.showing(player.is_slow.then(|| "on".into())).paint(painter, area);
    let x = key_button(painter, (area.right + 14.0, middle_y), ",", LessonAction::FrameBack.into());
    let x = key_button(painter, (x + 4.0, middle_y), ".", LessonAction::FrameOn.into());
    painter.text((x + 6.0, baseline), SMALL, GREY, "step a frame");
    painter.text_before((RIGHT, baseline), SMALL, INK, format!("{:.3} s", player.elapsed_s));

    let reach = Area { left: TRACK.left - 8.0, right: TRACK.right + 6.0, ..TRACK };
    if painter.control(reach, LessonAction::Seek(0.0)) {
        let plate = Area { top: middle_y - 8.0, bottom: middle_y + 8.0, ..reach };
        painter.icon(Icon::Plate, plate, HOVER);
    }
    let knob_x = TRACK.left + TRACK.width() * player.elapsed_s / player.lesson().round_s;
    let groove = Area { top: middle_y - 1.5, bottom: middle_y + 1.5, ..TRACK };
    painter.fill(groove, RULE);
    painter.fill(Area { right: knob_x, ..groove }, KEY);
    painter.icon(Icon::Dot, Area::centred(knob_x, middle_y, 12.0, 12.0), KEY);
}
