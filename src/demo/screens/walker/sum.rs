//! His last move as a sum, which comes out right with the digits that it shows.

use super::RIGHT;
use crate::{
    demo::{
        draw::{Area, Font, Painter},
        play::Game,
        screens::style::{LEFT, SMALL},
    },
    output::{
        colours::{GREY, KEY},
        rounded,
    },
    timing::Method,
    walk::SPEED_PX_PER_S,
};

const SUM: Font = Font::code(20.0);
const BY_THE_FACTOR: Font = Font::code(14.0);

pub fn paint(painter: &mut Painter, game: &Game, panel: Area) {
    let (label_baseline, baseline) = (panel.middle_y() - 10.0, panel.middle_y() + 16.0);
    let (lane, base_fps) = (game.walker.track.lane(), game.request.rules.options.base_fps);
    let (factor, base_px) = (lane.advance.step_s * base_fps, rounded(SPEED_PX_PER_S / base_fps, 3));
    let mut by_the_factor =
        format!("{base_px} px × {factor:.0$}", if factor < 0.1 { 4 } else { 3 });
    if lane.method.has_fixed_ticks() {
        by_the_factor = format!("{} × {by_the_factor}", lane.advance.count);
    }
    painter.text_before((RIGHT, label_baseline), SMALL, GREY, "or, by that frame's factor");
    let room = painter.text_before((RIGHT, baseline), BY_THE_FACTOR, GREY, by_the_factor) - 16.0;

    let terms = terms(game);
    let font =
        SUM.fitted(&terms.iter().map(|(_, term)| term.as_str()).collect::<String>(), room - LEFT);
    let mut x = LEFT;
    for (label, term) in terms {
        let label_right = painter.text((x, label_baseline), SMALL, GREY, label);
        x = painter.text((x, baseline), font, KEY, term).max(label_right + 12.0);
    }
}

/// Each term's label, and the term with the sign that follows it.
fn terms(game: &Game) -> Vec<(&'static str, String)> {
    let track = &game.walker.track;
    let (lane, advance) = (track.lane(), track.lane().advance);
    if lane.method == Method::Locked {
        let move_px = rounded(SPEED_PX_PER_S * advance.step_s, 3);
        return vec![(
            "his last move, which leaves dt out",
            format!("{move_px} px in every frame"),
        )];
    }
    // A frame of thousands a second needs more digits.
    let (dt_decimals, px_decimals) = if advance.step_s < 0.002 { (6, 4) } else { (5, 2) };
    let step_s = rounded(advance.step_s, dt_decimals);
    let step_label = match lane.method {
        _ if lane.method.has_fixed_ticks() => "one tick",
        _ if advance.step_s == track.world.read_s => "dt, the frame time",
        Method::Variable => "dt, as it is capped",
        _ => "dt, as it is smoothed",
    };
    let mut terms = vec![("speed", format!("{SPEED_PX_PER_S} px/s × "))];
    if lane.method.has_fixed_ticks() {
        terms.push(("ticks", format!("{} × ", advance.count)));
    }
    let move_px = SPEED_PX_PER_S * f64::from(advance.count) * step_s;
    terms.push((step_label, format!("{step_s:.dt_decimals$} s = ")));
    terms.push(("his last move", format!("{move_px:.px_decimals$} px")));
    terms
}
