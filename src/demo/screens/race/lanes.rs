//! The race's lanes: each has its two figures on the left, and its track on the right.

use crate::{
    demo::{
        draw::{Area, Art, Font, Painter, WIDTH},
        lessons::Rating,
        play::Game,
        screens::{
            settings::magnified_error_px,
            style::{LEFT, SMALL, SMALL_BOLD, figure},
            widgets::{SIGN_EM, rated},
        },
    },
    frames::VISIBLE_ERROR_MS,
    output::colours::{BAD, GREY, INK, KEY, RULE, WHITE},
    timing::Method,
    walk::{Lane, SPEED_PX_PER_S, START_X, TRUE_LAP_S},
};

const STUTTER_LEFT: f64 = 126.0;
const TRACK_LEFT: f64 = 256.0;
/// The track is shorter than a lap, so a taller walker's feet would skate.
const MAX_WALKER_HEIGHT: f64 = 104.0;
/// The track leaves room for a walker of this width. A user's wider sprite overhangs its ends.
const MAX_WALKER_WIDTH: f64 = 120.0;
/// A lane says how far it is from true time once that is this much.
const MIN_STATED_DRIFT_S: f64 = 0.25;

fn lane_area(lanes: Area, game: &Game, index: usize) -> Area {
    let height = lanes.height() / game.world.lanes().len() as f64;
    Area::new(0.0, lanes.top + index as f64 * height, WIDTH, height)
}

pub fn scene(painter: &mut Painter, game: &Game, area: Area) {
    let lanes = game.world.lanes();
    let height = (lane_area(area, game, 0).height() - 4.0).min(MAX_WALKER_HEIGHT);
    let width = painter.walker_width(height);
    let half_width = width.min(MAX_WALKER_WIDTH) / 2.0;
    let (start, finish) = (TRACK_LEFT + half_width, WIDTH - half_width - 4.0);
    let x_after = |seconds: f64| start + (seconds / TRUE_LAP_S).clamp(0.0, 1.0) * (finish - start);

    for (index, lane) in lanes.iter().enumerate().filter(|_| game.controls.pan) {
        let track = Area { left: TRACK_LEFT, ..lane_area(area, game, index) };
        painter.rail(track, lane.drawn_walker().x - START_X);
    }
    // The line runs just in front of a walker who is on time, where he does not hide it.
    let true_s = game.stats.standings.true_lap_s;
    painter.line(Area::new(x_after(true_s) + 0.8 * half_width, area.top, 1.0, area.height()), INK);
    for (index, lane) in lanes.iter().enumerate() {
        let lead_s = game.stats.standings.of(index).lead_s;
        let x = x_after(true_s + lead_s + magnified_error_px(game, lane) / SPEED_PX_PER_S);
        let corner = (x - width / 2.0, lane_area(area, game, index).bottom - height);
        painter.sprite(Art::Walker(painter.pose(&lane.drawn_walker())), corner, height);
    }
}

pub fn overlay(painter: &mut Painter, game: &Game, area: Area) {
    for (index, lane) in game.world.lanes().iter().enumerate() {
        let row = lane_area(area, game, index);
        painter.line(Area { bottom: row.top + 0.8, ..row }, RULE);
        if game.controls.graph && index == game.lane_index() {
            painter.fill(Area { right: 4.0, ..row }, KEY);
        }
        // Low lanes get smaller type, with less room between its two lines.
        let size = (0.33 * row.height()).clamp(11.0, 15.0).floor();
        let half_pitch = (0.2 * row.height()).clamp(6.5, 12.0);
        let font = Font::bold(size);
        let baseline = font.baseline_around(row.middle_y() - half_pitch);
        let x = painter.text((LEFT, baseline), font, INK, lane.name());
        let small = Font::regular(size.min(SMALL.size));
        painter.text((x + 7.0, baseline), small, GREY, description(lane));
        figures(painter, game, index, font, baseline + 2.0 * half_pitch);
        drift(painter, lane, row);
    }
}

fn figures(painter: &mut Painter, game: &Game, index: usize, font: Font, baseline: f64) {
    let small = Font::regular(font.size.min(SMALL.size));
    let Some(score) = game.stats.standings.score(index, &game.controls.settings) else {
        painter.text((LEFT, baseline), small, GREY, "measuring…");
        return;
    };
    let speed = match score.speed {
        _ if score.keeps_time => "keeps time".into(),
        speed @ ..10.0 => format!("{:.0}% speed", 100.0 * speed),
        speed => figure(speed, 0) + "× speed",
    };
    let sign_width = SIGN_EM * font.size;
    let fitted = font.fitted(&speed, STUTTER_LEFT - LEFT - sign_width - 6.0);
    rated(painter, (LEFT, baseline), fitted, Rating::right_if(score.keeps_time), &speed);

    let stutter = figure(score.stutter_ms, if score.stutter_ms < 10.0 { 2 } else { 1 }) + " ms";
    let fitted = font.fitted(&stutter, TRACK_LEFT - STUTTER_LEFT - sign_width - 46.0);
    let rating = Rating::right_if(score.stutter_ms < VISIBLE_ERROR_MS);
    let x = rated(painter, (STUTTER_LEFT, baseline), fitted, rating, &stutter);
    painter.text((x + 4.0, baseline), small, GREY, "stutter");
}

/// Every lap starts level, so a lane says in words what it has lost or gained in all.
fn drift(painter: &mut Painter, lane: &Lane, row: Area) {
    if lane.drift_s.abs() < MIN_STATED_DRIFT_S {
        return;
    }
    let seconds = figure(lane.drift_s.abs(), 1);
    let words = match lane.drift_s {
        0.0.. => format!("{seconds} s ahead"),
        drift_s if drift_s > -TRUE_LAP_S => format!("{seconds} s behind"),
        _ => format!("lapped: {seconds} s behind"),
    };
    // The label goes at the end of the track that this lane's walker is least often at.
    let width = SMALL_BOLD.width(&words) + 8.0;
    let left = if lane.drift_s > 0.0 { TRACK_LEFT } else { WIDTH - width };
    let label = Area::new(left, row.top + 1.0, width, 18.0);
    painter.fill(label, WHITE);
    painter.text(
        (left + 4.0, SMALL_BOLD.baseline_around(label.middle_y())),
        SMALL_BOLD,
        BAD,
        words,
    );
}

/// What a lane does, in words that may follow its name in a sentence.
pub fn description(lane: &Lane) -> &'static str {
    match lane.method {
        _ if lane.is_own() => "takes the steps in its log",
        Method::Locked => "ignores the frame time",
        Method::Variable => "moves by the frame time",
        Method::Blended => "half smooths frame times",
        Method::Average => "moves by the mean time",
        Method::Fixed => "runs equal ticks, interpolated",
        Method::FixedRaw => "draws its ticks as they are",
        Method::Snapped => "moves by whole refreshes",
        Method::Steady => "smooths the frame times",
    }
}
