//! The frame-time graph, and the lanes' strips of animation error.

use super::{
    Rect,
    font::Font,
    overlay::{MARGIN, colour_of_method_lane},
    shape::{Pen, Shape, Spans},
};
use crate::{
    demo::play::{Action, Game, HISTORY_COLUMNS, Range},
    output::{
        colours::{GREY, RULE, WASH, colour_of},
        rounded,
    },
};

const GRAPH_PITCH: i32 = 4;

/// The first of 1, 2, 3, 5, 10, 20 and so on that reaches `value_ms`.
fn round_scale_ms(value_ms: f64, least_ms: f64) -> f64 {
    let steps = (-2..9)
        .flat_map(|power| [1.0, 2.0, 3.0, 5.0].map(|digit| digit * 10f64.powi(power + 2) / 100.0));
    steps.filter(|&step| step >= least_ms).find(|&step| step >= value_ms - 1e-6).unwrap_or(value_ms)
}

/// One scale for all lanes, so that their strips can be compared. The few tallest columns may
/// run off it, or one hitch would flatten everything else for seconds.
pub fn error_scale_ms(game: &Game) -> f64 {
    let mut tallest_ms = [0.0; 4];
    for column in &game.stats.history.columns {
        tallest_ms[0] = column.errors.iter().map(Range::reach_ms).fold(tallest_ms[0], f64::max);
        tallest_ms.sort_unstable_by(f64::total_cmp);
    }
    round_scale_ms(tallest_ms[0], 2.0)
}

pub fn error_strip(shapes: &mut Vec<Shape>, game: &Game, lane: usize, area: Rect, scale_ms: f64) {
    let middle = area.height() / 2;
    shapes.push(Shape::Fill(area, WASH));
    let row = |ms: f64| {
        middle - ((ms / scale_ms).clamp(-1.0, 1.0) * f64::from(middle - 1)).round() as i32
    };
    let span = |errors: Range| match errors.is_empty() {
        true => (0, 0),
        false => (row(errors.most_ms.max(0.0)) as u8, row(errors.least_ms.min(0.0)) as u8 + 1),
    };
    let spans = game.stats.history.columns.iter().map(|column| span(column.errors[lane])).collect();
    shapes.push(Shape::Bars {
        area,
        pitch: 2,
        colour: colour_of_method_lane(&game.world.lanes()[lane]),
        spans,
    });
}

pub fn panel(shapes: &mut Vec<Shape>, game: &Game, panel: Rect) {
    let (lane, method) = (game.lane_index(), game.lane().method);
    let right = panel.right - MARGIN;
    let area = Rect {
        left: right - GRAPH_PITCH * HISTORY_COLUMNS as i32,
        top: panel.top + 24,
        right,
        bottom: panel.bottom - 8,
    };
    let columns = &game.stats.history.columns;
    let tallest_ms =
        columns.iter().map(|column| column.frame.reach_ms().max(column.steps[lane].reach_ms()));
    let scale_ms = round_scale_ms(tallest_ms.fold(0.0, f64::max), 0.1);

    shapes.push(Shape::Fill(area, WASH));
    let height = area.height();
    let row = |ms: f64| height - (ms / scale_ms * f64::from(height)).round() as i32;
    let frames: Spans =
        columns.iter().map(|column| (row(column.frame.most_ms) as u8, height as u8)).collect();
    shapes.push(Shape::Bars { area, pitch: GRAPH_PITCH, colour: RULE, spans: frames });
    for share in [0.0, 0.5, 1.0] {
        let y = area.top + row(scale_ms * share);
        shapes.push(Shape::Fill(
            Rect::new(area.left - 4, y, if share == 0.0 { area.width() + 4 } else { 4 }, 1),
            GREY,
        ));
        Pen::at(shapes, 1, y + 3, Font::Small)
            .write(GREY, format_args!("{:>8} ms", rounded(scale_ms * share, 2)));
    }
    let mark = |steps: Range| {
        (
            (row(steps.most_ms) - 1).clamp(0, height - 2) as u8,
            (row(steps.least_ms) + 1).clamp(2, height) as u8,
        )
    };
    let steps = columns.iter().map(|column| mark(column.steps[lane])).collect();
    shapes.push(Shape::Bars { area, pitch: GRAPH_PITCH, colour: colour_of(method), spans: steps });

    let baseline = panel.top + 15;
    shapes.push(Shape::Fill(Rect::new(area.left, baseline - 8, 12, 9), RULE));
    Pen::at(shapes, area.left + 18, baseline, Font::Plain).ink("measured frame time");
    shapes.push(Shape::Fill(Rect::new(area.left + 180, baseline - 4, 12, 2), colour_of(method)));
    let mut pen = Pen::at(shapes, area.left + 198, baseline, Font::Plain);
    pen.ink("step taken by ")
        .write(colour_of(method), method)
        .skip(3)
        .key_as(Action::NextMethod, "next method");
}
