//! The dark box with the code that a lesson's lanes run. A cure marks the lines that it changed.

use super::layout::{self, CODE_LINE_HEIGHT, CODE_PADDING};
use crate::{
    demo::{
        draw::{Area, Font, Painter, WIDTH},
        lessons::{Player, Role},
        screens::style::{FAINT, LEFT, RIGHT, SMALL},
    },
    output::colours::{INK, RULE, WHITE},
};

const CODE: Font = Font::code(13.0);
/// Where the second of two pieces starts, when they stand side by side.
const SECOND_COLUMN: f64 = 336.0;
/// The room for the + that marks a changed line.
const GUTTER: f64 = 14.0;

pub fn paint(painter: &mut Painter, player: &Player) {
    let (area, listing) = (layout::code_box(player), &player.listing);
    let middle_of = |row: usize| area.top + CODE_PADDING + CODE_LINE_HEIGHT * (row as f64 + 0.5);
    painter.fill(area, INK);

    for (index, piece) in listing.pieces.iter().enumerate() {
        let (first_row, left, right) = match index {
            _ if listing.is_a_list() => (index, 0.0, WIDTH),
            0 if listing.pieces.len() == 1 => (0, 0.0, WIDTH),
            0 => (0, 0.0, SECOND_COLUMN - 40.0),
            _ => {
                let at = (SECOND_COLUMN - 26.0, SMALL.baseline_around(middle_of(0)));
                painter.text(at, SMALL, RULE, "or");
                (0, SECOND_COLUMN, WIDTH)
            }
        };
        let (background, marked) = match piece.role {
            Role::PartCure => (0x4a_38_1c, 0xff_c8_70),
            Role::Cure | Role::Fault => (0x1c_46_34, 0x9c_f0_b4),
        };
        for (row, line) in (first_row..).zip(&piece.lines) {
            let (middle_y, baseline) = (middle_of(row), CODE.baseline_around(middle_of(row)));
            if line.is_changed {
                let top = middle_y - CODE_LINE_HEIGHT / 2.0;
                painter.fill(Area::new(left, top, right - left, CODE_LINE_HEIGHT), background);
                painter.text((left + LEFT - 4.0, baseline), CODE, marked, "+");
            }
            let colour = if line.is_changed { marked } else { WHITE };
            painter.text((left + LEFT + GUTTER - 4.0, baseline), CODE, colour, &line.text);
            if listing.is_a_list() && listing.pieces.len() > 1 {
                painter.text((400.0, baseline), CODE, FAINT, format!("// {}", piece.lane_label));
            }
        }
    }
    for (row, line) in (0..listing.max_lines).rev().zip(player.side().legend.iter().rev()) {
        let font = SMALL.fitted(line, RIGHT - LEFT);
        painter.text((LEFT, font.baseline_around(middle_of(row))), font, RULE, *line);
    }
}
