//! The dark panel: the code that a lesson's lanes run, and under it the values of its variables.

use crate::{
    demo::{
        draw::{Area, Font, Painter},
        lessons::{Piece, Player, Role},
        screens::style::SMALL,
    },
    output::colours::{Colour, GREY, INK, RULE, WHITE},
};

const PADDING: f64 = 12.0;
const HEADING_HEIGHT: f64 = 22.0;
const VARIABLE_BLUE: Colour = 0xa8_c8_ff;

pub fn paint(painter: &mut Painter, player: &Player, panel: Area) {
    painter.fill(panel, INK);
    let mut rest = Area { left: panel.left + PADDING, right: panel.right - PADDING, ..panel };
    let font = largest_font(&player.pieces, rest.width());
    rest.top += 2.0;
    for piece in &player.pieces {
        heading(painter, &mut rest, heading_of(piece, player));
        code(painter, &mut rest, piece, font);
    }
    painter.line(Area { top: rest.top + 6.0, bottom: rest.top + 7.0, ..rest }, GREY);
    rest.top += 8.0;
    variables(painter, rest, player);
}

/// Short code is written larger. Long code leaves room for the variables.
fn largest_font(pieces: &[Piece], room: f64) -> Font {
    let lines = || pieces.iter().flat_map(|piece| &piece.lines);
    let font = Font::code((112.0 / lines().count() as f64).floor().clamp(13.0, 20.0));
    lines().fold(font, |font, line| font.fitted(&line.text, room))
}

fn heading_of(piece: &Piece, player: &Player) -> &'static str {
    match (piece.role, player.pieces.len(), player.lanes.len()) {
        (Role::Fault, ..) => "Every frame runs this code",
        (Role::PartCure, ..) => "A partial cure, in the top lane",
        (Role::Cure, 1, _) => "The cure, with what is new marked",
        (Role::Cure, _, 2) => "The cure, in the bottom lane",
        (Role::Cure, ..) => "The cure, in the other lanes",
    }
}

fn heading(painter: &mut Painter, rest: &mut Area, words: impl std::fmt::Display) {
    painter.text((rest.left, rest.top + 16.0), SMALL, RULE, words);
    rest.top += HEADING_HEIGHT;
}

fn code(painter: &mut Painter, rest: &mut Area, piece: &Piece, font: Font) {
    let (background, marked) = match piece.role {
        Role::PartCure => (0x54_3e_1c, 0xff_c8_70),
        Role::Cure | Role::Fault => (0x1c_50_38, 0x9c_f0_b4),
    };
    let height = 1.28 * font.size;
    for line in &piece.lines {
        let (text, changed) = (&line.text, line.changed.clone());
        let baseline = font.baseline_around(rest.top + height / 2.0);
        let new = &text[changed.clone()];
        let mut x = painter.text((rest.left, baseline), font, WHITE, &text[..changed.start]);
        if !new.is_empty() {
            painter.fill(Area::new(x - 1.0, rest.top, font.width(new) + 2.0, height), background);
            x = painter.text((x, baseline), font, marked, new);
        }
        painter.text((x, baseline), font, WHITE, &text[changed.end..]);
        rest.top += height;
    }
}

fn variables(painter: &mut Painter, mut rest: Area, player: &Player) {
    let Some(lane) = player.dialled_lanes().next_back() else { return };
    heading(painter, &mut rest, format!("Its values now, in the lane “{}”", lane.label));
    // Before the code has run, the variables are listed with no values.
    let has_run = lane.frames_until(player.elapsed_s).len() > 1;
    let frame = if has_run { lane.frame_at(player.elapsed_s) } else { &lane.frames[1] };
    // Few variables get larger type, and more room between them.
    let lines = frame.variables.iter().map(|it| 1 + usize::from(!it.meaning.is_empty()));
    let pitch = ((rest.height() - 4.0) / lines.sum::<usize>() as f64).min(23.0);
    let font = Font::code((0.8 * pitch).floor().clamp(13.0, 16.0));
    for variable in &frame.variables {
        let value = if has_run { variable.value_in_words() } else { "…".into() };
        let baseline = font.baseline_around(rest.top + pitch / 2.0);
        painter.text((rest.left, baseline), font, VARIABLE_BLUE, variable.name);
        painter.text_before((rest.right, baseline), font, VARIABLE_BLUE, value);
        rest.top += pitch;
        if !variable.meaning.is_empty() {
            let at = (rest.left, baseline + 0.5 * font.size + 8.0);
            painter.text(at, SMALL, RULE, variable.meaning);
            rest.top += pitch;
        }
    }
}
