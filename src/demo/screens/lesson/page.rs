//! A lesson's words and buttons: its title, its sentence, and each lane's label, figure and sum.

use super::{
    code_box,
    layout::{LaneBox, SENTENCE, TRACK_LEFT},
    time_bar,
};
use crate::{
    demo::{
        draw::{Area, Font, Icon, Painter},
        lessons::{LessonLane, Player, Rating, Stage},
        play::{Action, Game},
        screens::{
            prose,
            style::{HEADLINE, HINT_YELLOW, LEFT, RIGHT, SMALL, SUM},
            widgets::{ARROWS_WIDTH, Button, SIGN_EM, arrows, rated},
        },
    },
    output::colours::{GREY, INK, KEY, WASH},
};

const TITLE_BASELINE: f64 = 25.0;
const LABEL: Font = Font::bold(13.0);
const FIGURE: Font = Font::bold(22.0);

pub fn overlay(painter: &mut Painter, game: &Game, player: &Player) {
    let lesson = player.lesson();
    let x = painter.text((LEFT, TITLE_BASELINE), HEADLINE, GREY, (player.index + 1).to_string());
    let x = painter.text((x + 8.0, TITLE_BASELINE), HEADLINE, INK, lesson.title);
    let (side, other_side) = if player.is_cured { ("cure", "Fault") } else { ("fault", "Cure") };
    rated(painter, (x + 14.0, TITLE_BASELINE), HEADLINE, Rating::right_if(player.is_cured), side);
    for (left, width, action, label) in [
        (360.0, 82.0, Action::PreviousScreen, "Back"),
        (448.0, 86.0, Action::SwitchSides, other_side),
        (540.0, 84.0, Action::NextScreen, "Next"),
    ] {
        if game.offers(action) {
            Button::plain(action, label).paint(painter, Area::new(left, 6.0, width, 24.0));
        }
    }
    painter.fill(SENTENCE, HINT_YELLOW);
    prose::paint(painter, SENTENCE, Font::regular(14.5), player.side().sentence);
    code_box::paint(painter, player);
    time_bar::paint(painter, player);

    for (index, lane) in player.lanes.iter().enumerate() {
        let place = LaneBox::of(player, index);
        match lesson.stage {
            Stage::Arcs => words_of_a_column(painter, lane, &place),
            _ => words_of_a_row(painter, lane, place.area),
        }
    }
}

fn words_of_a_row(painter: &mut Painter, lane: &LessonLane, row: Area) {
    label(painter, lane, LEFT, row.top + 12.0);
    let font = SUM.fitted(&lane.scene.sum, RIGHT - TRACK_LEFT);
    painter.text((TRACK_LEFT, row.top + 13.0), font, KEY, &lane.scene.sum);
    let Some(figure) = &lane.scene.figure else { return };
    let font = FIGURE.fitted(&figure.value, TRACK_LEFT - LEFT - SIGN_EM * FIGURE.size - 4.0);
    rated(painter, (LEFT, row.top + 45.0), font, figure.rating, &figure.value);
    for (index, line) in (0..).zip(figure.meaning.lines()) {
        painter.text((LEFT, row.top + 61.0 + 14.0 * f64::from(index)), SMALL, GREY, line);
    }
}

fn words_of_a_column(painter: &mut Painter, lane: &LessonLane, place: &LaneBox) {
    let (left, middle_y) = (place.area.left + LEFT, place.ground + 19.0);
    let x = label(painter, lane, left, middle_y);
    for (index, line) in (1..).zip(lane.scene.sum.lines()) {
        let font = SUM.fitted(line, place.area.width() - LEFT);
        painter.text((left, place.area.top + 14.0 * f64::from(index)), font, KEY, line);
    }
    if let Some(figure) = &lane.scene.figure {
        let font = Font::bold(19.0);
        rated(
            painter,
            (x + 8.0, font.baseline_around(middle_y)),
            font,
            figure.rating,
            &figure.value,
        );
    }
}

/// A lane that the dial changes has arrows beside its label. Returns where they end.
fn label(painter: &mut Painter, lane: &LessonLane, left: f64, middle_y: f64) -> f64 {
    let mut right = left + LABEL.width(&lane.label);
    if lane.is_on_the_dial {
        let dial = Area::new(right + 4.0, middle_y - 11.0, ARROWS_WIDTH, 22.0);
        painter.icon(Icon::Plate, dial, WASH);
        arrows(painter, dial, Action::TurnDial(1), Action::TurnDial(-1));
        right = dial.right;
    }
    let colour = if lane.is_on_the_dial { KEY } else { INK };
    painter.text((left, LABEL.baseline_around(middle_y)), LABEL, colour, &lane.label);
    right
}
