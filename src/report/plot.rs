//! A comparison as an SVG.

use std::ops::Range;

use anyhow::Result;
use plotters::{coord::Shift, prelude::*};

use super::{Comparison, Scored, table::figure};
use crate::{
    draw::{Colour, colour_of, style},
    score::{Point, Series},
    text::{counted, rounded, wrapped_to},
    timing::Method,
    walk::TRUE_LAP_S,
};

type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;

const PLOT_WIDTH: u32 = 960;
const MARGIN: i32 = 24;
const FRAME_CHART_HEIGHT: u32 = 190;
const ROW_HEIGHT: u32 = 126;
/// On a finer scale, a harmless drift of under a frame would look alarming.
const LEAST_DRIFT_REACH_MS: f64 = 50.0;
const INK: RGBColor = rgb(style::INK);
const GREY: RGBColor = rgb(style::GREY);
const RULE: RGBColor = RGBColor(0xe2, 0xe5, 0xea);

const fn rgb(colour: Colour) -> RGBColor {
    let [red, green, blue] = style::channels(colour);
    RGBColor(red, green, blue)
}

fn font(size: u32, colour: RGBColor) -> TextStyle<'static> {
    ("sans-serif", size).into_font().color(&colour)
}

fn label(value: &f64) -> String {
    rounded(*value, 3).to_string()
}

impl Comparison {
    pub fn svg(&self) -> Result<String> {
        let mut svg = String::new();
        match &self.runs[..] {
            [run @ Scored { series: Some(series), summary, .. }] => {
                let facts = format!(
                    "{} at {:.1} FPS{}.",
                    counted(summary.frames, "frame"),
                    summary.fps(),
                    self.with_conditions()
                );
                let height = FRAME_CHART_HEIGHT + ROW_HEIGHT * run.scores.len() as u32 + 30;
                over_time(
                    &page(&mut svg, &run.title(), &format!("{facts} {}", run.verdict), height)?,
                    run,
                    series,
                )?;
            }
            runs => {
                let words = format!(
                    "Simulated{}. A true lap is 6.5 s. Both scales are logarithmic.",
                    self.with_conditions()
                );
                sweep(&page(&mut svg, "Walk-by time against frame rate", &words, 460)?, runs)?;
            }
        }
        Ok(svg)
    }
}

/// Writes the title and the words under it, and returns the `height` rows below them.
fn page<'a>(svg: &'a mut String, title: &str, words: &str, height: u32) -> Result<Area<'a>> {
    let words = wrapped_to(words, 120);
    let heading_height = 62 + 20 * words.lines().count() as u32;
    let page =
        SVGBackend::with_string(svg, (PLOT_WIDTH, heading_height + height)).into_drawing_area();
    page.fill(&WHITE)?;
    // The end of a long path says more than its start.
    let skipped = title.chars().count().saturating_sub(80);
    let title = if skipped > 0 {
        format!("...{}", title.chars().skip(skipped).collect::<String>())
    } else {
        title.to_owned()
    };
    page.draw_text(&title, &font(24, INK), (MARGIN, 20))?;
    for (row, line) in (0..).zip(words.lines()) {
        page.draw_text(line, &font(17, GREY), (MARGIN, 52 + 20 * row))?;
    }
    Ok(page.split_vertically(heading_height).1)
}

fn over_time(area: &Area, run: &Scored, series: &Series) -> Result<()> {
    let (top, rows) = area.split_vertically(FRAME_CHART_HEIGHT);
    let chart = |title: String, colour, points, range_ms| Chart {
        title,
        colour,
        points,
        range_ms,
        seconds: series.seconds,
    };
    chart(
        "Frame time, ms".to_owned(),
        INK,
        series.frame_times.points(),
        0.0..run.summary.longest_ms * 1.1,
    )
    .draw(&top)?;

    // The errors share a scale, so that they can be compared. `locked`'s would flatten the rest.
    let others = run.scores.iter().filter(|score| score.method != Method::Locked);
    let shared_reach_ms = others.filter_map(|score| score.worst_error_ms).fold(1.0, f64::max);
    let (rows, foot) = rows.split_vertically(ROW_HEIGHT * run.scores.len() as u32);
    for (index, (row, score)) in
        rows.split_evenly((run.scores.len(), 1)).iter().zip(&run.scores).enumerate()
    {
        let (method, colour) = (score.method, rgb(colour_of(score.method)));
        let (left, right) = row.split_horizontally(PLOT_WIDTH / 2);
        let reach_ms = 1.1 * shared_reach_ms.max(score.worst_error_ms.unwrap_or(0.0));
        let title =
            format!("{method}: animation error, ms (mean size {})", figure(score.error_ms, 2));
        chart(title, colour, series.errors[index].points(), -reach_ms..reach_ms).draw(&left)?;

        let drifts = series.drifts[index].points();
        let reach_ms =
            1.1 * drifts.iter().map(|point| point.1.abs()).fold(LEAST_DRIFT_REACH_MS, f64::max);
        let title = format!("{method}: drift, ms (ends at {:+.1})", rounded(score.drift_ms, 1));
        chart(title, colour, drifts, -reach_ms..reach_ms).draw(&right)?;
    }
    let key = "Error is stutter: game time gained minus screen time passed. Drift is game time minus true time.";
    Ok(foot.draw_text(key, &font(15, GREY), (MARGIN, 6))?)
}

struct Chart {
    title: String,
    colour: RGBColor,
    points: Vec<Point>,
    range_ms: Range<f64>,
    seconds: f64,
}

impl Chart {
    fn draw(self, area: &Area) -> Result<()> {
        area.draw_text(&self.title, &font(16, self.colour), (MARGIN + 50, 12))?;
        let mut chart = ChartBuilder::on(area)
            .margin_top(33)
            .margin_left(MARGIN)
            .margin_right(MARGIN)
            .y_label_area_size(50)
            .x_label_area_size(24)
            .build_cartesian_2d(0.0..self.seconds, self.range_ms)?;
        chart
            .configure_mesh()
            .x_labels(8)
            .y_labels(5)
            .max_light_lines(0)
            .bold_line_style(RULE)
            .axis_style(RULE)
            .label_style(font(13, GREY))
            .x_label_formatter(&|seconds| format!("{} s", label(seconds)))
            .y_label_formatter(&label)
            .draw()?;
        chart.draw_series(LineSeries::new(self.points, self.colour))?;
        Ok(())
    }
}

/// The methods' curves. Those that would hide each other are drawn once, under all their names.
fn distinct_curves(runs: &[Scored]) -> Vec<(Vec<Method>, Vec<Point>)> {
    let mut curves: Vec<(Vec<Method>, Vec<Point>)> = Vec::new();
    for (index, score) in runs[0].scores.iter().enumerate() {
        let point = |run: &Scored| {
            Some((run.summary.fps(), run.scores[index].walk_by_s.filter(|&seconds| seconds > 0.0)?))
        };
        let mut points: Vec<_> = runs.iter().filter_map(point).collect();
        points.sort_by(|a, b| a.0.total_cmp(&b.0));
        let is_alike = |other: &[Point]| {
            other.len() == points.len()
                && other.iter().zip(&points).all(|(a, b)| (a.1 / b.1 - 1.0).abs() < 0.01)
        };
        match curves.iter_mut().find(|(_, other)| is_alike(other)) {
            Some((methods, _)) => methods.push(score.method),
            None => curves.push((vec![score.method], points)),
        }
    }
    curves
}

/// The range that holds `values` with room to spare, and the round numbers in it.
fn log_axis(values: impl Iterator<Item = f64> + Clone) -> (Range<f64>, Vec<f64>) {
    let range = values.clone().fold(f64::MAX, f64::min) / 1.5..values.fold(0.0, f64::max) * 1.5;
    let round = (-4..8).flat_map(|power| [1.0, 2.0, 5.0].map(|digit| digit * 10f64.powi(power)));
    (range.clone(), round.filter(|value| range.contains(value)).collect())
}

fn sweep(area: &Area, runs: &[Scored]) -> Result<()> {
    let curves = distinct_curves(runs);
    let (rates, rate_marks) = log_axis(runs.iter().map(|run| run.summary.fps()));
    let (times, time_marks) = log_axis(
        curves.iter().flat_map(|(_, points)| points).map(|point| point.1).chain([TRUE_LAP_S]),
    );
    let mut chart = ChartBuilder::on(area)
        .margin(MARGIN)
        .margin_top(8)
        .y_label_area_size(60)
        .x_label_area_size(48)
        .build_cartesian_2d(
            rates.log_scale().with_key_points(rate_marks),
            times.log_scale().with_key_points(time_marks),
        )?;
    chart
        .configure_mesh()
        .light_line_style(TRANSPARENT)
        .bold_line_style(RULE)
        .axis_style(RULE)
        .label_style(font(16, GREY))
        .x_desc("frames a second")
        .y_desc("walk-by time, s")
        .x_label_formatter(&label)
        .y_label_formatter(&label)
        .draw()?;
    for (methods, points) in curves {
        let colour = rgb(colour_of(methods[methods.len() - 1]));
        let names: Vec<_> = methods.iter().map(|method| method.name()).collect();
        chart
            .draw_series(LineSeries::new(points, colour.filled().stroke_width(2)).point_size(4))?
            .label(names.join(", "))
            .legend(move |(x, y)| PathElement::new([(x, y), (x + 20, y)], colour.stroke_width(2)));
    }
    chart
        .configure_series_labels()
        .position(SeriesLabelPosition::UpperRight)
        .background_style(WHITE)
        .label_font(font(17, INK))
        .draw()?;
    Ok(())
}
