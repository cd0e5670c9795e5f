//! The words at the left of each lane: what its method does, what it is for, and its two figures.

use super::{lane_area, track::TRACK_LEFT};
use crate::{
    demo::{
        draw::{Area, Font, Painter},
        lessons::Rating,
        play::{Game, Pace, Score},
        screens::{
            style::{LEFT, SMALL, figure},
            widgets::{SIGN_EM, rated},
        },
    },
    frames::VISIBLE_ERROR_MS,
    output::colours::{GREY, INK, KEY, RULE},
    timing::Method,
    walk::Lane,
};

const STUTTER_LEFT: f64 = 196.0;
/// A lower lane has no room to say what its method is for.
const MIN_HEIGHT_FOR_THREE_LINES: f64 = 54.0;

pub fn paint(painter: &mut Painter, game: &Game, area: Area) {
    let legend =
        format_args!("Stutter is a move's error. Under {VISIBLE_ERROR_MS} ms, nobody sees it.");
    painter.text((LEFT, area.top - 5.0), SMALL, GREY, legend);
    for (index, lane) in game.race.track.world.lanes().iter().enumerate() {
        let row = lane_area(area, game, index);
        painter.line(Area { bottom: row.top + 0.8, ..row }, RULE);
        if game.controls.graph && index == game.race.track.followed {
            painter.fill(Area { right: 4.0, ..row }, KEY);
        }
        let (does, use_for) = description(lane);
        let has_three_lines = row.height() >= MIN_HEIGHT_FOR_THREE_LINES;
        // Low lanes get smaller type, with less room between its lines.
        let font = Font::bold((0.33 * row.height()).clamp(12.0, 15.0).floor());
        let reach = row.height() * if has_three_lines { 0.28 } else { 0.23 };
        let reach = reach.min(22.0);
        let baseline = font.baseline_around(row.middle_y() - reach);
        let x = painter.text((LEFT, baseline), font, INK, lane.name());
        painter.text((x + 7.0, baseline), SMALL, INK, does);
        if has_three_lines {
            painter.text((LEFT, SMALL.baseline_around(row.middle_y() - 1.0)), SMALL, GREY, use_for);
        }
        let baseline = baseline + 2.0 * reach;
        match game.race.score(index) {
            Some(score) => figures(painter, &score, font, baseline),
            None => _ = painter.text((LEFT, baseline), SMALL, GREY, "measuring…"),
        }
    }
}

fn figures(painter: &mut Painter, score: &Score, font: Font, baseline: f64) {
    let speed = match score.speed {
        speed @ ..10.0 => format!("{:.0}% speed", 100.0 * speed),
        speed => figure(speed, 0) + "× speed",
    };
    let (rating, words) = match score.pace {
        Pace::Right if score.is_lucky => (Rating::Lucky, "on time by luck".into()),
        Pace::Right => (Rating::Right, "keeps time".into()),
        Pace::TooFast => (Rating::Wrong, format!("too fast: {speed}")),
        Pace::TooSlow => (Rating::Wrong, format!("too slow: {speed}")),
    };
    let sign_width = SIGN_EM * font.size;
    let fitted = font.fitted(&words, STUTTER_LEFT - LEFT - sign_width - 6.0);
    rated(painter, (LEFT, baseline), fitted, rating, &words);

    let stutter = figure(score.stutter_ms, if score.stutter_ms < 10.0 { 2 } else { 1 }) + " ms";
    let fitted = font.fitted(&stutter, TRACK_LEFT - STUTTER_LEFT - sign_width - 46.0);
    let rating = Rating::right_if(score.is_smooth());
    let x = rated(painter, (STUTTER_LEFT, baseline), fitted, rating, &stutter);
    painter.text((x + 4.0, baseline), SMALL, GREY, "stutter");
}

/// What a lane does, in words that follow its name, and what it is for.
fn description(lane: &Lane) -> (&'static str, &'static str) {
    match lane.method {
        _ if lane.is_own() => ("takes the steps in its log", ""),
        Method::Locked => ("ignores dt", "Its speed follows the frame rate, so do not use it."),
        Method::Variable => ("moves by speed × dt", "Use it for most games."),
        Method::Blended => ("blends dt with its mean", "It halves the shake of a noisy clock."),
        Method::Average => ("moves by the mean of dt", "It lags when the frame rate changes."),
        Method::Fixed => (
            "moves in equal steps of time, or ticks",
            "It looks like variable. Use it for physics: see lesson 4.",
        ),
        Method::FixedRaw => ("draws its ticks as they are", "It jerks, which lesson 6 shows."),
        Method::Snapped => ("rounds dt to whole refreshes", "Use it if every frame makes vsync."),
        Method::Steady => ("moves by a smoothed dt", "Use it if a noisy clock makes motion shake."),
    }
}
