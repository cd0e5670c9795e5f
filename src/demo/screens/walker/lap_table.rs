//! The column of laps, beside the walker.

use crate::{
    demo::{
        draw::{Area, Font, Painter},
        lessons::Rating,
        play::{Game, LapRow},
        screens::{
            prose,
            style::{HEADLINE_BASELINE, SMALL, figure},
            widgets::{SIGN_EM, rated},
        },
    },
    output::colours::{GREY, INK, RULE, WASH},
    timing::Method,
};

const ROWS: usize = 8;
const HEADING_HEIGHT: f64 = 38.0;
const LABEL: Font = Font::regular(13.0);
/// The row of the settings that are in use.
const CURRENT_LABEL: Font = Font::bold(13.0);
const TIME: Font = Font::bold(16.0);

pub fn paint(painter: &mut Painter, game: &Game, column: Area) {
    painter.fill(column, WASH);
    let (left, right) = (column.left + 12.0, column.right - 12.0);
    let heading = match game.table.rows.len() {
        0..=ROWS => "Laps".to_owned(),
        count => format!("Laps, {ROWS} of {count}"),
    };
    painter.text((left, HEADLINE_BASELINE), Font::bold(15.0), INK, heading);
    painter.text_before((right, HEADLINE_BASELINE), SMALL, GREY, "walk-by time");

    let height = (column.height() - HEADING_HEIGHT) / ROWS as f64;
    let mut area = Area::new(left, HEADING_HEIGHT, right - left, height);
    if game.table.rows.is_empty() {
        let words = "Each lap is listed here as he ends it, with its settings.";
        prose::paragraph(painter, area, SMALL, GREY, words);
    }
    for row in game.table.rows_on_screen(ROWS) {
        painter.line(Area { bottom: area.top + 0.8, ..area }, RULE);
        paint_row(painter, game, row, area);
        area.top += height;
    }
}

fn paint_row(painter: &mut Painter, game: &Game, row: &LapRow, area: Area) {
    let is_current = row.conditions.is_for(game.walker.method(), &game.controls.settings);
    let method = match row.conditions.method {
        method if game.walker.names_methods => Some(method.name()),
        Method::Locked => Some("without dt"),
        _ => None,
    };
    let words: Vec<_> = method.into_iter().chain(row.words.iter().map(String::as_str)).collect();
    let font = if is_current { CURRENT_LABEL } else { LABEL };
    painter.text((area.left, area.top + 18.0), font, INK, label_within(&words, area.width()));

    let (baseline, time) = (area.top + 38.0, figure(row.walk_by_s(), 3) + " s");
    let time_left = area.right - TIME.width(&time) - SIGN_EM * TIME.size;
    rated(painter, (time_left, baseline), TIME, Rating::right_if(row.is_on_time()), &time);
    let cpu = row.cpu_percent().map_or(String::new(), |percent| {
        format!(", {percent:.0$}% CPU", usize::from(percent < 9.95))
    });
    let rates = format!("{} FPS{cpu}", figure(row.fps(), 1));
    painter.text(
        (area.left, baseline),
        SMALL.fitted(&rates, time_left - area.left - 4.0),
        GREY,
        rates,
    );
}

/// As many of a row's settings as there is room for, and a count of the others. A file's name that
/// has no room is cut short.
fn label_within(words: &[&str], room: f64) -> String {
    let showing = |count: usize| match words.len() - count {
        0 => words.join(", "),
        others => format!("{} and {others} more", words[..count].join(", ")),
    };
    let cut = words[0].char_indices().rev().map(|(end, _)| format!("{}…", &words[0][..end]));
    let mut labels = (1..=words.len()).rev().map(showing).chain(cut);
    labels.find(|label| CURRENT_LABEL.width(label) <= room).unwrap_or_default()
}
