//! The dark box with the code that a lesson's lanes run, each piece in the colour of its lanes.

use crate::{
    demo::{
        draw::{
            Rect, WIDTH,
            font::Font,
            overlay::FOOTER_TOP,
            shape::{Pen, Shape},
        },
        lessons::{Code, Player, Role},
    },
    output::colours::{Colour, INK, RULE},
};

pub(super) const MARGIN: i32 = 10;
const LINE_HEIGHT: i32 = 17;
const LEGEND_HEIGHT: i32 = 15;
const PADDING: i32 = 3;
/// Where two pieces stand side by side as alternatives, the word "or" comes between them.
const OR_LEFT: i32 = 296;
const SECOND_COLUMN_LEFT: i32 = 352;

/// A light shade of the lane's colour, to be read on the dark of the box.
fn colour_of(code: &Code) -> Colour {
    match code.role {
        Role::Fault => 0xff_a8_a0,
        Role::PartCure => 0xff_c8_70,
        Role::Cure => 0x9c_f0_b4,
    }
}

/// Each piece that a lane runs, once.
fn pieces(player: &Player) -> impl Iterator<Item = &Code> + Clone {
    player.lanes.chunk_by(|a, b| a.code == b.code).map(|alike| &alike[0].code)
}

/// One-line pieces are listed. Longer ones stand side by side.
fn is_a_list(player: &Player) -> bool {
    pieces(player).all(|code| code.lines.len() == 1)
}

pub fn area(player: &Player) -> Rect {
    let lengths = pieces(player).map(|code| code.lines.len() as i32);
    let lines = if is_a_list(player) { lengths.sum() } else { lengths.max().unwrap_or(0) };
    let legend_height = LEGEND_HEIGHT * player.side().legend.len() as i32;
    let height = 2 * PADDING + lines * LINE_HEIGHT + legend_height;
    Rect::new(0, FOOTER_TOP - height, WIDTH, height)
}

pub fn draw(shapes: &mut Vec<Shape>, player: &Player) {
    let (area, is_a_list) = (area(player), is_a_list(player));
    let baseline = |row: i32| area.top + PADDING + 13 + LINE_HEIGHT * row;
    shapes.push(Shape::Fill(area, INK));
    for (index, code) in (0..).zip(pieces(player)) {
        let is_alternative = !is_a_list && index > 0;
        if is_alternative {
            Pen::at(shapes, OR_LEFT, baseline(0), Font::Lesson).write(RULE, "or");
        }
        let left = if is_alternative { SECOND_COLUMN_LEFT } else { MARGIN };
        for (row, line) in (if is_a_list { index } else { 0 }..).zip(&code.lines) {
            Pen::at(shapes, left, baseline(row), Font::Lesson).write(colour_of(code), line);
        }
    }
    for (from_last, line) in (0..).zip(player.side().legend.iter().rev()) {
        let baseline = area.bottom - PADDING - 3 - LEGEND_HEIGHT * from_last;
        Pen::at(shapes, MARGIN, baseline, Font::Plain).write(RULE, line);
    }
}
