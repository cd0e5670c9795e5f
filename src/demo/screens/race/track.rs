//! The race's walkers, the black line that keeps true time, and how far each walker is from it.

use std::fmt;

use super::lane_area;
use crate::{
    demo::{
        draw::{Area, Art, Icon, Painter, WIDTH},
        play::{Game, Pace},
        screens::{settings::magnified_error_px, style::SMALL_BOLD, widgets::finish_line},
    },
    output::colours::{BAD, INK, RULE, WHITE},
    walk::{SPEED_PX_PER_S, START_X, TRUE_LAP_S},
};

pub const TRACK_LEFT: f64 = 336.0;
/// Each end of the track has room for half a walker and his label.
const START: f64 = TRACK_LEFT + 108.0;
const FINISH: f64 = WIDTH - 108.0;
/// The track is shorter than a lap, so a taller walker's feet would skate.
const MAX_WALKER_HEIGHT: f64 = 78.0;
/// A user's wider sprite passes under its label.
const MAX_HALF_WIDTH: f64 = 26.0;
const LABEL_WIDTH: f64 = 80.0;

pub fn paint(painter: &mut Painter, game: &Game, area: Area) {
    let (lanes, standings) = (game.race.track.world.lanes(), &game.race.standings);
    let height = (0.86 * lane_area(area, game, 0).height()).floor().min(MAX_WALKER_HEIGHT);
    let width = painter.walker_width(height);
    let x_after = |seconds: f64| START + (seconds / TRUE_LAP_S).clamp(0.0, 1.0) * (FINISH - START);

    for (index, lane) in lanes.iter().enumerate().filter(|_| game.controls.pan) {
        let track = Area { left: TRACK_LEFT, ..lane_area(area, game, index) };
        painter.rail(track, lane.drawn_walker().x - START_X);
    }
    finish_line(painter, Area::new(FINISH, area.top, 12.0, area.height()), RULE);
    let line_x = x_after(standings.true_lap_s);
    painter.line(Area::new(line_x - 0.75, area.top, 1.5, area.height()), INK);
    painter.icon(Icon::Down, Area::centred(line_x, area.top + 1.0, 9.0, 6.0), INK);
    painter.text_centred((line_x, area.top - 6.0), SMALL_BOLD, INK, "where he should be by now");

    for (index, lane) in lanes.iter().enumerate() {
        let (row, lead_s) = (lane_area(area, game, index), standings.lead_s(index));
        let walked_s = standings.true_lap_s + lead_s;
        let x = x_after(walked_s + magnified_error_px(game, lane) / SPEED_PX_PER_S);
        let (art, corner) = (
            Art::Walker(painter.pose(&lane.drawn_walker())),
            (x - width / 2.0, row.bottom - height),
        );
        painter.clipped(Area { left: TRACK_LEFT, ..row }, |it| it.sprite(art, corner, height));

        // The label stands on his side that is away from the black line.
        let reach = (width / 2.0).min(MAX_HALF_WIDTH) + LABEL_WIDTH / 2.0;
        let mut label = |x: f64, words: fmt::Arguments| {
            painter.fill(Area::centred(x, row.middle_y(), LABEL_WIDTH, 16.0), WHITE);
            let baseline = SMALL_BOLD.baseline_around(row.middle_y());
            painter.text_centred((x, baseline), SMALL_BOLD, BAD, words);
        };
        // A small gap needs another digit, or it would read as 0.
        let (gap_s, decimals) = (lead_s.abs(), if lead_s.abs() < 0.095 { 2 } else { 1 });
        match standings.pace_in_this_lap(index) {
            Pace::Right => {}
            Pace::TooFast if walked_s >= TRUE_LAP_S => label(x + reach, format_args!("finished")),
            Pace::TooFast => label(x + reach, format_args!("{gap_s:.decimals$} s ahead")),
            Pace::TooSlow => label(x - reach, format_args!("{gap_s:.decimals$} s behind")),
        }
    }
}
