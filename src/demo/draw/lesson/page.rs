//! A lesson's words: its title, its sentence, and each lane's label, figure and sum.

use super::{
    code_box::{self, MARGIN},
    stage::{LANES_TOP, LaneBox, SUM_HEIGHT, TRACK_LEFT, colour_of_lane},
};
use crate::{
    demo::{
        draw::{
            Rect, WIDTH,
            font::Font,
            overlay,
            shape::{Pen, Shape},
        },
        lessons::{LessonLane, Player, Stage},
        play::{Action, Game},
    },
    output::colours::{BAD, GOOD, GREY, KEY, WASH, WHITE},
};

const BADGE: Rect = Rect::new(WIDTH - 118, 4, 108, 32);

pub fn words(shapes: &mut Vec<Shape>, game: &Game, player: &Player) {
    let lesson = player.lesson();
    shapes.push(Shape::Fill(Rect::new(0, 0, WIDTH, LANES_TOP - 1), WASH));
    Pen::at(shapes, MARGIN, 29, Font::Title)
        .write(GREY, player.index + 1)
        .skip(1)
        .ink(lesson.title);
    let (colour, badge) = if player.is_cured { (GOOD, "CURE") } else { (BAD, "FAULT") };
    shapes.extend([Shape::Fill(BADGE, colour), Shape::Control(BADGE, Action::SwitchSides)]);
    let inset = (BADGE.width() - Font::Title.width() * badge.len() as i32) / 2;
    Pen::at(shapes, BADGE.left + inset, 29, Font::Title).write(WHITE, badge);
    for (row, line) in (0..).zip(player.side().sentence) {
        Pen::at(shapes, MARGIN, 55 + 20 * row, Font::Lesson).ink(line);
    }

    for (index, lane) in player.lanes.iter().enumerate() {
        let place = LaneBox::of(player, index);
        match lesson.stage {
            Stage::Arcs => figure_below(shapes, lane, &place),
            _ => figure_beside(shapes, lane, &place),
        }
        let (left, top, font) = match lesson.stage {
            Stage::Arcs => (place.area.left + MARGIN, place.area.top, Font::Bold),
            _ => (TRACK_LEFT, place.area.top + SUM_HEIGHT - 18, Font::Large),
        };
        for (row, line) in (1..).zip(lane.scene.sum.lines()) {
            Pen::at(shapes, left, top + 14 * row, font).write(KEY, line);
        }
    }
    code_box::draw(shapes, player);
    overlay::footer(
        shapes,
        game,
        &[
            (Action::NextScreen, None),
            (Action::SwitchSides, Some(if player.is_cured { "fault" } else { "cure" })),
            (Action::TurnDial(1), Some(lesson.dial.name)),
            (Action::OpenWalker, Some("(zero) walker")),
            (Action::Pause, game.controls.paused.then_some("go on")),
            (Action::OneFrame, Some("step")),
            (Action::Help, None),
        ],
    );
}

fn figure_beside(shapes: &mut Vec<Shape>, lane: &LessonLane, place: &LaneBox) {
    let top = place.area.top;
    label(shapes, lane, MARGIN, top + 18);
    let Some(figure) = &lane.scene.figure else { return };
    Pen::at(shapes, MARGIN, top + 48, Font::Title).write(colour_of_lane(lane), &figure.value);
    for (row, line) in (0..).zip(figure.meaning.lines()) {
        Pen::at(shapes, MARGIN, top + 67 + 15 * row, Font::Large).ink(line);
    }
}

fn figure_below(shapes: &mut Vec<Shape>, lane: &LessonLane, place: &LaneBox) {
    let left = place.area.left + MARGIN;
    label(shapes, lane, left, place.ground + 20);
    if let Some(figure) = &lane.scene.figure {
        let mut pen = Pen::at(shapes, left, place.ground + 48, Font::Title);
        pen.write(colour_of_lane(lane), &figure.value)
            .font(Font::Large)
            .skip(1)
            .ink(&figure.meaning);
    }
}

/// The label of a lane that the dial changes stands on the colour of the keys, beside two arrows.
fn label(shapes: &mut Vec<Shape>, lane: &LessonLane, left: i32, baseline: i32) {
    if !lane.is_on_the_dial {
        Pen::at(shapes, left, baseline, Font::Lesson).ink(&lane.label);
        return;
    }
    let arrows_x = left + Font::Lesson.width() * lane.label.len() as i32 + 12;
    let plate =
        Rect { left: left - 4, top: baseline - 16, right: arrows_x + 9, bottom: baseline + 4 };
    shapes.push(Shape::Fill(plate, KEY));
    Pen::at(shapes, left, baseline, Font::Lesson).write(WHITE, &lane.label);
    for row in 0..6 {
        for y in [plate.top + 3 + row, plate.bottom - 4 - row] {
            shapes.push(Shape::Fill(Rect::new(arrows_x - row, y, 2 * row + 1, 1), WHITE));
        }
    }
    // The arrows are small, so a click just beside one counts too.
    let arrows = Rect { left: arrows_x - 12, right: plate.right + 6, ..plate };
    let middle = plate.top + plate.height() / 2;
    shapes.push(Shape::Control(
        Rect { top: plate.top - 4, bottom: middle, ..arrows },
        Action::TurnDial(1),
    ));
    shapes.push(Shape::Control(
        Rect { top: middle, bottom: plate.bottom + 4, ..arrows },
        Action::TurnDial(-1),
    ));
}
