//! The top of the first screen: a headline, three big figures, and four buttons.

use super::RIGHT;
use crate::{
    demo::{
        draw::{Area, Font, Painter},
        lessons::Rating,
        play::{Game, SettingAction, Vsync, WalkerAction},
        screens::{
            settings::{self, GAP},
            style::{FAINT, HEADLINE, HEADLINE_BASELINE, LEFT, SMALL, SMALL_BOLD, figure},
            widgets::{Button, SIGN_EM, rated},
        },
    },
    output::{
        colours::{BAD, Colour, GREY, INK},
        rounded,
    },
    timing::Method,
    walk::{Lap, is_a_true_lap},
};

const BIG: Font = Font::bold(30.0);
const LABEL_BASELINE: f64 = 49.0;
const BIG_BASELINE: f64 = 81.0;
const COLUMN_WIDTH: f64 = (RIGHT - LEFT + GAP) / 4.0 - GAP;
const THROTTLES: [SettingAction; 3] =
    [SettingAction::Vsync, SettingAction::Sleep, SettingAction::Cap];

/// The place of the button in one of the four columns.
fn column(index: u8) -> Area {
    Area::new(LEFT + f64::from(index) * (COLUMN_WIDTH + GAP), 90.0, COLUMN_WIDTH, 26.0)
}

pub fn paint(painter: &mut Painter, game: &Game) {
    let walker = &game.walker;
    painter.text((LEFT, HEADLINE_BASELINE), HEADLINE, INK, headline(game));
    big_figure(painter, column(0).left, "FPS", INK, figure(walker.track.rates.fps(), 1));
    factor(painter, game, column(1).left);
    walk_by_time(painter, game, column(2).left);
    small_figures(painter, game, column(3).left);

    let method = Button::plain(game, WalkerAction::NextMethod, "Method");
    let method = walker.names_methods.then(|| method.showing(Some(walker.method().to_string())));
    let row = Area { left: LEFT, ..column(2) };
    settings::paint_buttons(painter, game, &THROTTLES, method, (row, RIGHT));
    let uses_dt = walker.method() != Method::Locked;
    let button = Button::plain(game, WalkerAction::MultiplyByDt, "Multiply by dt");
    button.showing(uses_dt.then(|| "on".into())).wrong_if(!uses_dt).paint(painter, column(3));
}

fn headline(game: &Game) -> String {
    let (rules, settings) = (&game.request.rules, &game.controls.settings);
    let condition = match (game.walker.method(), settings.max_factor) {
        (Method::Locked, _) => {
            return "Without dt, the frame rate sets his speed.".into();
        }
        (_, Some(max_factor)) => {
            let fps = rounded(rules.options.base_fps / max_factor, 2);
            return format!("The factor cap slows him below {fps} FPS.");
        }
        (Method::Average | Method::Blended, _) => "if the frame rate stays the same",
        // A frame may run 250 ms of ticks, and drops any more.
        (Method::Fixed | Method::FixedRaw, _) => "at any frame rate from 4 FPS up",
        _ => "at any frame rate",
    };
    let is_exact = !rules.classic && !settings.disturbances.faults_clock();
    format!("He crosses in {}6.5 s, {condition}.", if is_exact { "" } else { "about " })
}

fn big_figure(painter: &mut Painter, left: f64, label: &str, colour: Colour, value: String) {
    painter.text((left, LABEL_BASELINE), SMALL, GREY, label);
    painter.text((left, BIG_BASELINE), BIG.fitted(&value, COLUMN_WIDTH), colour, value);
}

fn factor(painter: &mut Painter, game: &Game, left: f64) {
    let factor = game.walker.track.rates.step_s() * game.request.rules.options.base_fps;
    let decimals = if factor < 0.1 { 5 } else { 3 };
    big_figure(painter, left, "time-based factor", INK, figure(factor, decimals));
}

/// The last lap's time. Until these settings have a lap, it is the estimate, in grey.
fn walk_by_time(painter: &mut Painter, game: &Game, left: f64) {
    let Some(lap) = game.walker.last_lap else {
        let estimate_s = game.walker.estimated_lap_s();
        let value = estimate_s.map_or("…".into(), |seconds| figure(seconds, 2) + " s");
        return big_figure(painter, left, "walk-by time, estimated", FAINT, value);
    };
    let label = match lap {
        Lap { stalled: true, .. } => "walk-by time, stalled",
        Lap { mixed: true, .. } => "walk-by time, mixed",
        _ => "walk-by time",
    };
    painter.text((left, LABEL_BASELINE), SMALL, GREY, label);
    let value = figure(lap.seconds, 3) + " s";
    let font = BIG.fitted(&value, COLUMN_WIDTH - SIGN_EM * BIG.size);
    rated(
        painter,
        (left, BIG_BASELINE),
        font,
        Rating::right_if(is_a_true_lap(lap.seconds)),
        &value,
    );
}

fn small_figures(painter: &mut Painter, game: &Game, left: f64) {
    let lane = game.walker.track.lane();
    let mut row = |index: f64, label: &str, value: &str, font: Font, colour: Colour| {
        let baseline = LABEL_BASELINE + 16.0 * index;
        painter.text((left, baseline), SMALL, GREY, label);
        painter.text_before((RIGHT, baseline), font, colour, value);
    };
    row(0.0, "this lap", &(figure(game.walker.running_lap().seconds, 1) + " s"), SMALL, INK);
    row(1.0, "guyframe", &figure(lane.drawn_walker().wrapped_guyframe(), 2), SMALL, INK);
    let limit = match game.vsync() {
        _ if game.request.playing.is_some() => "the trace",
        Vsync::HeldByDisplay => "the display",
        _ => game.limit().describe(),
    };
    // The big factor is a mean, which would hide a hitch.
    match game.walker.track.rates.hitch_step_s() {
        Some(step_s) => {
            let factor = step_s * game.request.rules.options.base_fps;
            row(2.0, "hitch's factor", &figure(factor, 1), SMALL_BOLD, BAD);
        }
        None => row(2.0, "limited by", limit, SMALL, INK),
    }
}
