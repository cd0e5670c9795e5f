//! The graph under G: each frame's measured time, against the step that a method took for it.

use super::{
    style::SMALL,
    widgets::{AMBER, Button},
};
use crate::{
    demo::{
        draw::{Area, Painter},
        play::{Action, Game, HISTORY_COLUMNS, Track, ViewAction},
    },
    output::{
        colours::{GREY, INK, KEY, RULE, WASH},
        rounded,
    },
};

const LEFT: f64 = 78.0;

/// The first of 0.1, 0.2, 0.3, 0.5, 1, 2 and so on that reaches `value_ms`.
fn round_scale_ms(value_ms: f64) -> f64 {
    let decade = |power| [1.0, 2.0, 3.0, 5.0].map(|digit| digit * 10f64.powi(power) / 10.0);
    (0..10).flat_map(decade).find(|&step| step >= value_ms - 1e-6).unwrap_or(value_ms)
}

/// `next_method` is the action that has the graph follow another method.
pub fn paint(painter: &mut Painter, game: &Game, track: &Track, next_method: Action, panel: Area) {
    let (top, right, bottom) = (panel.top + 26.0, panel.right - 16.0, panel.bottom - 6.0);
    let plot = Area { left: LEFT, top, right, bottom };
    legend(painter, game, track, next_method, Area { top: panel.top, bottom: top, ..plot });

    let (lane, columns) = (track.followed, &track.history.columns);
    let heights_ms = columns.iter().flat_map(|column| {
        [Some(column.frame), Some(column.steps[lane]), column.on_screen].into_iter().flatten()
    });
    let heights_ms = heights_ms.map(|range| range.max_ms);
    let scale_ms = round_scale_ms(heights_ms.fold(0.0, f64::max));
    let y_of = |ms: f64| plot.bottom - ms.max(0.0) / scale_ms * plot.height();
    let top_label = format!("{} ms", rounded(scale_ms, 1));
    let font = SMALL.fitted(&top_label, LEFT - 10.0);
    painter.text_before((LEFT - 6.0, plot.top + 9.0), font, GREY, top_label);
    painter.text_before((LEFT - 6.0, plot.bottom), SMALL, GREY, "0");
    painter.fill(plot, WASH);

    // The newest column is at the right edge.
    let width = plot.width() / HISTORY_COLUMNS as f64;
    for (age, column) in (1..).zip(columns.iter().rev()) {
        let bar = Area::new(plot.right - f64::from(age) * width, plot.top, width, plot.height());
        painter.fill(Area { top: y_of(column.frame.max_ms), ..bar }, RULE);
        for (range, colour) in [(column.on_screen, AMBER), (Some(column.steps[lane]), KEY)] {
            let Some(range) = range else { continue };
            let (top, bottom) = (y_of(range.max_ms) - 1.0, y_of(range.min_ms) + 1.0);
            painter.fill(Area { top, bottom, ..bar }, colour);
        }
    }
}

fn legend(painter: &mut Painter, game: &Game, track: &Track, next_method: Action, row: Area) {
    let (middle_y, baseline) = (row.middle_y(), SMALL.baseline_around(row.middle_y()));
    let mut x = 16.0;
    let mut entry = |thickness: f64, colour, words: &str| {
        painter.line(Area::centred(x + 6.0, middle_y, 12.0, thickness), colour);
        x = painter.text((x + 16.0, baseline), SMALL, INK, words) + 10.0;
    };
    entry(10.0, RULE, "measured dt");
    entry(2.0, KEY, &format!("step taken by {}", track.lane().method));
    if track.history.columns.iter().any(|column| column.on_screen.is_some()) {
        entry(2.0, AMBER, "time on screen");
    }
    let mut right = row.right;
    for (action, label) in [(ViewAction::Graph.into(), "Close"), (next_method, "Next method")] {
        let button = Button::plain(game, action, label);
        let left = right - button.width();
        button.paint(painter, Area::new(left, middle_y - 10.0, button.width(), 20.0));
        right = left - 6.0;
    }
}
