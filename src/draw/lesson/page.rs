//! A lesson's words: its title, one sentence, each lane's figure, and the code that is running.

use super::stage::{LANES, LaneBox, colour_of_lane};
use crate::{
    draw::{
        Colour, Rect, WIDTH,
        font::Font,
        overlay::{self, FOOTER_TOP},
        shape::{Pen, Shape},
        style::{BAD, GOOD, GREY, INK, WHITE},
    },
    lessons::{Lane, Player, Stage},
    play::{Action, Game},
};

const MARGIN: i32 = 10;
const BADGE: Rect = Rect::new(WIDTH - 118, 6, 108, 32);
const CODE_LINE_HEIGHT: i32 = 18;
/// Light enough to read on the dark of the code's box.
const FAULTY_CODE: Colour = 0xff_a8_a0;
const CURED_CODE: Colour = 0x9c_f0_b4;

pub fn words(shapes: &mut Vec<Shape>, game: &Game, player: &Player) {
    let lesson = player.lesson();
    Pen::at(shapes, MARGIN, 31, Font::Title)
        .write(GREY, player.index + 1)
        .skip(1)
        .ink(lesson.title);
    let (colour, badge) = if player.is_cured { (GOOD, "CURE") } else { (BAD, "FAULT") };
    shapes.push(Shape::Fill(BADGE, colour));
    let inset = (BADGE.width() - Font::Title.width() * badge.len() as i32) / 2;
    Pen::at(shapes, BADGE.left + inset, 31, Font::Title).write(WHITE, badge);
    Pen::at(shapes, MARGIN, 60, Font::Lesson).ink(player.side().sentence);

    for (index, lane) in player.lanes.iter().enumerate() {
        let place = LaneBox::of(player, index);
        match lesson.stage {
            Stage::Arcs => figure_below(shapes, lane, &place),
            _ => figure_beside(shapes, lane, &place),
        }
    }
    code(shapes, &player.lanes);
    overlay::footer(
        shapes,
        game,
        &[
            (Action::SwitchSides, Some(if player.is_cured { "the fault" } else { "the cure" })),
            (Action::OpenLesson(0), None),
            (Action::OpenWalker, Some("(zero) walker")),
            (Action::Restart, None),
            (Action::Pause, game.controls.paused.then_some("go on")),
            (Action::OneFrame, None),
            (Action::Help, None),
        ],
    );
}

fn figure_beside(shapes: &mut Vec<Shape>, lane: &Lane, place: &LaneBox) {
    let top = place.area.top + (place.area.height() - 96).max(0) / 3;
    Pen::at(shapes, MARGIN, top + 22, Font::Lesson).ink(&lane.label);
    let Some(figure) = &lane.scene.figure else { return };
    Pen::at(shapes, MARGIN, top + 52, Font::Title).write(colour_of_lane(lane), &figure.value);
    for (row, line) in (0..).zip(figure.meaning.lines()) {
        Pen::at(shapes, MARGIN, top + 71 + 16 * row, Font::Large).ink(line);
    }
}

fn figure_below(shapes: &mut Vec<Shape>, lane: &Lane, place: &LaneBox) {
    let left = place.area.left + MARGIN;
    Pen::at(shapes, left, place.ground + 20, Font::Lesson).ink(&lane.label);
    if let Some(figure) = &lane.scene.figure {
        let mut pen = Pen::at(shapes, left, place.ground + 46, Font::Title);
        pen.write(colour_of_lane(lane), &figure.value)
            .font(Font::Large)
            .skip(1)
            .ink(&figure.meaning);
    }
}

/// Each line that a lane runs, once.
fn code(shapes: &mut Vec<Shape>, lanes: &[Lane]) {
    let area = Rect { left: 0, top: LANES.bottom, right: WIDTH, bottom: FOOTER_TOP };
    shapes.push(Shape::Fill(area, INK));
    let distinct = || lanes.chunk_by(|a, b| a.code == b.code).map(|alike| &alike[0]);
    let top = area.top + (area.height() - CODE_LINE_HEIGHT * distinct().count() as i32) / 2;
    for (row, lane) in (0..).zip(distinct()) {
        let colour = if lane.is_faulty { FAULTY_CODE } else { CURED_CODE };
        Pen::at(shapes, MARGIN, top + 13 + CODE_LINE_HEIGHT * row, Font::Lesson)
            .write(colour, &lane.code);
    }
}
