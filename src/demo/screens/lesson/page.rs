//! A lesson's words and buttons: its title, its sentence, and each lane's label, figure and sum.

use super::{
    code_panel,
    layout::{Layout, SENTENCE, TRACK_LEFT},
    time_bar, timeline,
};
use crate::{
    demo::{
        draw::{Area, Font, Icon, Painter},
        lessons::{LessonAction, LessonLane, Player, Rating, Stage},
        play::Game,
        screens::{
            prose,
            style::{HEADLINE, LEFT, SMALL},
            widgets::{ARROWS_WIDTH, arrows, buttons_at_top_right, rated},
        },
    },
    output::colours::{GREY, INK, KEY, WASH},
};

const TITLE_BASELINE: f64 = 25.0;
const LABEL: Font = Font::bold(13.0);
const FIGURE: Font = Font::bold(22.0);
const SUM: Font = Font::code(12.0);

pub fn overlay(painter: &mut Painter, game: &Game, player: &Player) {
    let (lesson, layout) = (player.lesson(), Layout::of(painter, player));
    let x = painter.text((LEFT, TITLE_BASELINE), HEADLINE, GREY, (player.index + 1).to_string());
    let x = painter.text((x + 8.0, TITLE_BASELINE), HEADLINE, INK, lesson.title);
    let (side, other_side) = if player.is_cured { ("cure", "Fault") } else { ("fault", "Cure") };
    rated(painter, (x + 14.0, TITLE_BASELINE), HEADLINE, Rating::right_if(player.is_cured), side);
    let buttons = [
        (LessonAction::PreviousPage.into(), "Back"),
        (LessonAction::SwitchSides.into(), other_side),
        (LessonAction::NextPage.into(), "Next"),
    ];
    buttons_at_top_right(painter, game, &buttons);
    prose::banner(painter, game, SENTENCE, player.side().sentence);
    code_panel::paint(painter, player, layout.code);
    if !painter.is_slide {
        time_bar::paint(painter, game, player);
    }
    for (index, lane) in player.lanes.iter().enumerate() {
        let area = layout.lane(player, index);
        match lesson.stage {
            Stage::Arcs { .. } => words_of_a_column(painter, player, lane, area),
            _ => words_of_a_row(painter, player, lane, area),
        }
    }
    if let Some(timeline) = &lesson.timeline {
        timeline::paint(painter, player, timeline, layout.timeline);
    }
}

fn words_of_a_row(painter: &mut Painter, player: &Player, lane: &LessonLane, row: Area) {
    label(painter, lane, LEFT, row.top + 15.0);
    painter.text((TRACK_LEFT, row.top + 16.0), SUM, KEY, &lane.frame_at(player.elapsed_s).sum);
    let Some(figure) = player.figure(lane) else { return };
    rated(painter, (LEFT, row.top + 48.0), FIGURE, figure.rating, &figure.value);
    for (index, line) in (0..).zip(figure.meaning.lines()) {
        painter.text((LEFT, row.top + 64.0 + 14.0 * f64::from(index)), SMALL, GREY, line);
    }
}

fn words_of_a_column(painter: &mut Painter, player: &Player, lane: &LessonLane, column: Area) {
    let left = column.left + LEFT;
    label(painter, lane, left, column.top + 15.0);
    if let Some(figure) = player.figure(lane) {
        let x = rated(painter, (left, column.top + 48.0), FIGURE, figure.rating, &figure.value);
        painter.text((x + 4.0, column.top + 48.0), SMALL, GREY, &figure.meaning);
    }
    let under_the_ground = Area { left, top: column.bottom - 51.0, ..column };
    prose::paragraph(painter, under_the_ground, SUM, KEY, &lane.frame_at(player.elapsed_s).sum);
}

/// A lane that the dial changes has arrows beside its label.
fn label(painter: &mut Painter, lane: &LessonLane, left: f64, middle_y: f64) {
    let colour = if lane.is_on_the_dial { KEY } else { INK };
    let right = painter.text((left, LABEL.baseline_around(middle_y)), LABEL, colour, &lane.label);
    if lane.is_on_the_dial && !painter.is_slide {
        let dial = Area::new(right + 4.0, middle_y - 11.0, ARROWS_WIDTH, 22.0);
        painter.icon(Icon::Plate, dial, WASH);
        arrows(painter, dial, LessonAction::TurnDial(1).into(), LessonAction::TurnDial(-1).into());
    }
}
