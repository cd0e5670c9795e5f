//! One trace over time: its frame times with the findings marked, and the errors below.

use std::ops::Range;

use anyhow::{Context, Result};
use plotters::prelude::*;

use super::page::{Area, GREY, INK, MARGIN, PLOT_WIDTH, RULE, font, label, rgb};
use crate::{
    draw::{colour_of, style},
    report::{Scored, advice, table::figure},
    score::{Finding, Habit, Kind, Mark, Point, Series, Thinned},
    text::rounded,
    timing::Method,
};

const FRAME_CHART_HEIGHT: u32 = 220;
const ADVICE_HEIGHT: u32 = 220;
const METHOD_HEIGHT: u32 = 126;
const KEY_HEIGHT: u32 = 30;
/// On a finer scale, a harmless drift of under a frame would look alarming.
const LEAST_DRIFT_REACH_MS: f64 = 50.0;

pub fn height(run: &Scored, has_chosen_methods: bool) -> u32 {
    let errors =
        if has_chosen_methods { METHOD_HEIGHT * run.scores.len() as u32 } else { ADVICE_HEIGHT };
    FRAME_CHART_HEIGHT + errors + KEY_HEIGHT
}

pub fn draw(area: &Area, run: &Scored, has_chosen_methods: bool) -> Result<()> {
    let series = run.series.as_ref().context("the plot's figures were not kept")?;
    let (top, rest) = area.split_vertically(FRAME_CHART_HEIGHT);
    let (errors, foot) = rest.split_vertically(rest.dim_in_pixel().1 - KEY_HEIGHT);
    frame_times(&top, run, series)?;
    let mut key = "Error is stutter: game time gained minus screen time passed.".to_owned();
    if has_chosen_methods {
        methods(&errors, run, series)?;
        key += " Drift is game time minus true time.";
    } else {
        now_and_advised(&errors, run, series)?;
        key += " A flat line is smooth motion.";
    }
    Ok(foot.draw_text(&key, &font(15, GREY), (MARGIN, 6))?)
}

/// The top of the frame times' scale. A stall runs off it, or it would flatten everything else.
fn ceiling_ms(run: &Scored, series: &Series) -> f64 {
    let stalls = run.verdict.marks.iter().filter(|mark| mark.kind == Kind::Stall);
    let shortest_stall_ms = stalls.map(|mark| mark.frame_ms).fold(f64::MAX, f64::min);
    let times_ms = series.frame_times.points().into_iter().map(|(_, ms)| ms);
    1.2 * times_ms.filter(|&ms| ms < shortest_stall_ms).fold(1e-3, f64::max)
}

fn colour_of_kind(kind: Kind) -> RGBColor {
    rgb(match kind {
        Kind::Spikes => style::BAD,
        Kind::Stall => 0x8c_28_b4,
        Kind::RateChange => style::KEY,
        _ => 0xc8_64_00,
    })
}

fn frame_times(area: &Area, run: &Scored, series: &Series) -> Result<()> {
    let kinds = run.verdict.findings.iter().map(Finding::kind);
    let is_marked = |kind: &Kind| run.verdict.marks.iter().any(|mark| mark.kind == *kind);
    // A finding that is about every frame colours the line itself.
    let colour = kinds.clone().find(|kind| !is_marked(kind)).map_or(INK, colour_of_kind);
    let mut left = MARGIN + 200;
    for kind in kinds {
        let sign = if is_marked(&kind) { '●' } else { '—' };
        area.draw_text(
            &format!("{sign} {}", kind.name()),
            &font(16, colour_of_kind(kind)),
            (left, 12),
        )?;
        left += 130;
    }
    area.draw_text("Frame time, ms", &font(16, INK), (MARGIN + 50, 12))?;
    let range_ms = 0.0..ceiling_ms(run, series);
    Chart {
        title: String::new(),
        colour,
        points: series.frame_times.points(),
        range_ms,
        marks: &run.verdict.marks,
    }
    .draw(area, run, series)
}

fn now_and_advised(area: &Area, run: &Scored, series: &Series) -> Result<()> {
    let verdict = &run.verdict;
    let errors_of = |method| {
        series.methods.iter().position(|&kept| kept == method).map(|index| &series.errors[index])
    };
    let now = match verdict.habit {
        Habit::OwnSteps => series.own_errors.as_ref(),
        Habit::Uses(method) => errors_of(method),
    };
    let reach_ms =
        reach_ms(series.errors.iter().chain(now), 1.0).min(ceiling_ms(run, series).max(1.0));
    let chart = |title, colour, errors: Option<&Thinned>| Chart {
        title,
        colour: rgb(colour),
        points: errors.map(Thinned::points).unwrap_or_default(),
        range_ms: -reach_ms..reach_ms,
        marks: &[],
    };
    let title = format!("Error now, with {}, ms", advice::name_of_habit(verdict.habit));
    let Some((method, _)) = verdict.recommended else {
        return chart(title + " (no other method is advised)", style::INK, now)
            .draw(area, run, series);
    };
    let (left, right) = area.split_horizontally(PLOT_WIDTH / 2);
    chart(title, style::INK, now).draw(&left, run, series)?;
    chart(format!("Error with {method}, as advised, ms"), style::GOOD, errors_of(method))
        .draw(&right, run, series)
}

fn reach_ms<'a>(lines: impl IntoIterator<Item = &'a Thinned>, least_ms: f64) -> f64 {
    1.1 * lines
        .into_iter()
        .flat_map(Thinned::points)
        .map(|(_, ms)| ms.abs())
        .fold(least_ms, f64::max)
}

fn methods(area: &Area, run: &Scored, series: &Series) -> Result<()> {
    // The errors share a scale, so that they can be compared. `locked`'s would flatten the rest.
    let others = run.scores.iter().filter(|score| score.method != Method::Locked);
    let shared_reach_ms = others.filter_map(|score| score.worst_error_ms).fold(1.0, f64::max);
    for (index, (row, score)) in
        area.split_evenly((run.scores.len(), 1)).iter().zip(&run.scores).enumerate()
    {
        let (method, (left, right)) = (score.method, row.split_horizontally(PLOT_WIDTH / 2));
        let chart = |title, line: &Thinned, least_ms| {
            let reach_ms = reach_ms([line], least_ms);
            Chart {
                title,
                colour: rgb(colour_of(method)),
                points: line.points(),
                range_ms: -reach_ms..reach_ms,
                marks: &[],
            }
        };
        let title =
            format!("{method}: animation error, ms (mean size {})", figure(score.error_ms, 2));
        chart(title, &series.errors[index], shared_reach_ms).draw(&left, run, series)?;
        let title = format!("{method}: drift, ms (ends at {:+.1})", rounded(score.drift_ms, 1));
        chart(title, &series.drifts[index], LEAST_DRIFT_REACH_MS).draw(&right, run, series)?;
    }
    Ok(())
}

struct Chart<'a> {
    title: String,
    colour: RGBColor,
    points: Vec<Point>,
    range_ms: Range<f64>,
    marks: &'a [Mark],
}

impl Chart<'_> {
    fn draw(self, area: &Area, run: &Scored, series: &Series) -> Result<()> {
        area.draw_text(&self.title, &font(16, self.colour), (MARGIN + 50, 12))?;
        let (least_ms, most_ms) = (self.range_ms.start, self.range_ms.end);
        let mut chart = ChartBuilder::on(area)
            .margin_top(33)
            .margin_left(MARGIN)
            .margin_right(MARGIN)
            .y_label_area_size(50)
            .x_label_area_size(24)
            .build_cartesian_2d(0.0..series.seconds, self.range_ms)?;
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
        let points: Vec<_> =
            self.points.into_iter().map(|(at_s, ms)| (at_s, ms.clamp(least_ms, most_ms))).collect();
        // Nothing was drawn during a stall, so the line has a gap there.
        let stalls: Vec<_> =
            run.verdict.marks.iter().filter(|mark| mark.kind == Kind::Stall).collect();
        for unbroken in
            points.chunk_by(|before, _| !stalls.iter().any(|stall| stall.at_s == before.0))
        {
            chart.draw_series(LineSeries::new(unbroken.iter().copied(), self.colour))?;
        }
        // One mark of a kind for each pixel is enough.
        let column =
            |mark: &Mark| (mark.kind, (mark.at_s / series.seconds * f64::from(PLOT_WIDTH)) as u32);
        let dots = self.marks.chunk_by(|a, b| column(a) == column(b)).map(|marks| {
            let highest_ms = marks.iter().map(|mark| mark.frame_ms).fold(0.0, f64::max);
            Circle::new(
                (marks[0].at_s, highest_ms.min(most_ms)),
                4,
                colour_of_kind(marks[0].kind).filled(),
            )
        });
        chart.draw_series(dots)?;
        Ok(())
    }
}
