//! Plots how long the demo's walker takes to cross the screen, against the frame rate.

use std::ops::Range;

use anyhow::Result;
use plotters::prelude::*;

use super::page::{Area, GREY, INK, MARGIN, RULE, font, label, rgb};
use crate::{
    analysis::{AnalysedRun, measure::Point},
    output::colours::colour_of,
    timing::Method,
    walk::TRUE_LAP_S,
};

pub const HEIGHT: u32 = 460;

/// The methods' curves. Those that would hide each other are drawn once, under all their names.
fn distinct_curves(runs: &[AnalysedRun]) -> Vec<(Vec<Method>, Vec<Point>)> {
    let mut curves: Vec<(Vec<Method>, Vec<Point>)> = Vec::new();
    for (index, score) in runs[0].scores.iter().enumerate() {
        let point = |run: &AnalysedRun| {
            Some((
                run.summary.fps(),
                run.scores[index].score.walk_by_s.filter(|&seconds| seconds > 0.0)?,
            ))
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

pub fn draw(area: &Area, runs: &[AnalysedRun]) -> Result<()> {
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
