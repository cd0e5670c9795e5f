//! The table of laps, below the walker.

use crate::{
    demo::{
        draw::{Area, Painter},
        lessons::Rating,
        play::{Game, LapRow},
        screens::{
            settings::short_name,
            style::{LEFT, RIGHT, SMALL, SMALL_BOLD, figure},
            widgets::{SIGN_EM, rated},
        },
    },
    output::colours::{GREY, INK, RULE},
};

const ROWS: usize = 4;
const ROW_HEIGHT: f64 = 16.0;
const METHOD_WIDTH: f64 = 64.0;
/// The right edges of the columns.
const SETTINGS_RIGHT: f64 = 278.0;
const FPS_RIGHT: f64 = 330.0;
const WALK_BY_RIGHT: f64 = 426.0;
const UNSCALED_RIGHT: f64 = 566.0;

pub fn paint(painter: &mut Painter, game: &Game, panel: Area) {
    let table = &game.stats.table;
    let rows: Vec<_> = table.rows_on_screen(ROWS).collect();
    let shows_methods = rows.iter().any(|row| row.conditions.method != rows[0].conditions.method);
    let settings_left = if shows_methods { LEFT + METHOD_WIDTH } else { LEFT };

    let mut baseline = panel.top + 15.0;
    if shows_methods {
        painter.text((LEFT, baseline), SMALL, GREY, "method");
    }
    let heading = match table.rows.len() {
        0..=ROWS => "settings".to_owned(),
        count => format!("settings, {ROWS} of {count} tried"),
    };
    painter.text((settings_left, baseline), SMALL, GREY, heading);
    for (right, heading) in [
        (FPS_RIGHT, "FPS"),
        (WALK_BY_RIGHT, "walk-by time"),
        (UNSCALED_RIGHT, "with no time scaling"),
        (RIGHT, "CPU"),
    ] {
        painter.text_before((right, baseline), SMALL, GREY, heading);
    }
    painter.line(Area::new(LEFT, baseline + 5.0, RIGHT - LEFT, 0.8), RULE);
    baseline += 4.0;
    if rows.is_empty() {
        painter.text(
            (LEFT, baseline + ROW_HEIGHT),
            SMALL,
            GREY,
            "Each lap is listed as he ends it.",
        );
    }

    for row in rows {
        baseline += ROW_HEIGHT;
        let is_current = row.conditions.is_for(game.controls.method, &game.controls.settings);
        let font = if is_current { SMALL_BOLD } else { SMALL };
        if shows_methods {
            painter.text((LEFT, baseline), font, INK, row.conditions.method.name());
        }
        let label = label_within(&row.label, SETTINGS_RIGHT - settings_left);
        let font = font.fitted(&label, SETTINGS_RIGHT - settings_left);
        painter.text((settings_left, baseline), font, INK, label);
        figures(painter, row, baseline);
    }
}

/// As many of a row's settings as there is room for, and a count of the others.
fn label_within(label: &str, room: f64) -> String {
    let settings: Vec<_> = label.split(", ").collect();
    let showing = |count: usize| match settings.len() - count {
        0 => label.to_owned(),
        others => format!("{} and {others} more", settings[..count].join(", ")),
    };
    let mut labels = (1..=settings.len()).rev().map(showing);
    labels.find(|label| SMALL_BOLD.width(label) <= room).unwrap_or_else(|| short_name(label))
}

fn figures(painter: &mut Painter, row: &LapRow, baseline: f64) {
    painter.text_before((FPS_RIGHT, baseline), SMALL, INK, figure(row.fps(), 1));
    let walk_by = figure(row.walk_by_s(), 3) + " s";
    let left = WALK_BY_RIGHT - SMALL_BOLD.width(&walk_by) - SIGN_EM * SMALL_BOLD.size;
    rated(painter, (left, baseline), SMALL_BOLD, Rating::right_if(row.is_on_time()), &walk_by);
    painter.text_before((UNSCALED_RIGHT, baseline), SMALL, INK, figure(row.unscaled_s(), 3) + " s");
    let cpu = row.cpu_percent().map_or("–".into(), |percent| figure(percent, 1) + "%");
    painter.text_before((RIGHT, baseline), SMALL, INK, cpu);
}
