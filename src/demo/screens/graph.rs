//! The graph under G: each frame's measured time, against the step that a method took for it.

use super::{
    style::{RIGHT, SMALL},
    widgets::Button,
};
use crate::{
    demo::{
        draw::{Area, Painter},
        play::{Action, Game, HISTORY_COLUMNS},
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

pub fn paint(painter: &mut Painter, game: &Game, panel: Area) {
    let plot = Area { left: LEFT, top: panel.top + 26.0, right: RIGHT, bottom: panel.bottom - 6.0 };
    legend(painter, game, Area { bottom: plot.top, ..panel });

    let (lane, columns) = (game.lane_index(), &game.stats.history.columns);
    let heights_ms =
        columns.iter().map(|column| column.frame.max_ms.max(column.steps[lane].max_ms));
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
        let steps = column.steps[lane];
        let (top, bottom) = (y_of(steps.max_ms) - 1.0, y_of(steps.min_ms) + 1.0);
        painter.fill(Area { top, bottom, ..bar }, KEY);
    }
}

fn legend(painter: &mut Painter, game: &Game, row: Area) {
    let (middle_y, baseline) = (row.middle_y(), SMALL.baseline_around(row.middle_y()));
    painter.line(Area::new(LEFT, middle_y - 5.0, 12.0, 10.0), RULE);
    let x = painter.text((LEFT + 17.0, baseline), SMALL, INK, "measured frame time") + 14.0;
    painter.line(Area::new(x, middle_y - 1.0, 12.0, 2.0), KEY);
    painter.text((x + 17.0, baseline), SMALL, INK, format!("step taken by {}", game.lane().method));
    let mut right = RIGHT;
    for button in
        [Button::plain(Action::Graph, "Close"), Button::plain(Action::NextMethod, "Next method")]
    {
        let left = right - button.width();
        button.paint(painter, Area::new(left, middle_y - 10.0, button.width(), 20.0));
        right = left - 6.0;
    }
}
