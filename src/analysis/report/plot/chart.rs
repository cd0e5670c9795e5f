//! One line of milliseconds over time, with the frames that findings are about marked on it.

use std::ops::Range;

use anyhow::Result;
use plotters::{
    prelude::*,
    style::text_anchor::{HPos, Pos, VPos},
};

use super::page::{Area, GREY, MARGIN, PLOT_WIDTH, RULE, font, label, rgb};
use crate::{
    analysis::{
        AnalysedRun,
        findings::{Finding, Kind, Mark},
        measure::{GrownPart, Point, Timeline},
    },
    output::colours::{self, Colour},
};

/// The label of a peak that runs off the chart needs this share of the chart's width.
const PEAK_LABEL_SHARE: f64 = 0.14;

/// Each letter of a label takes about this share of the chart's width.
const LETTER_SHARE: f64 = 0.009;

/// The colour of the finding at this index in a verdict.
pub fn colour_of_finding(index: usize) -> RGBColor {
    const COLOURS: [Colour; 6] =
        [colours::BAD, colours::KEY, 0x8c_28_b4, 0xc8_64_00, 0x00_82_96, 0x8c_6e_14];
    rgb(COLOURS[index % COLOURS.len()])
}

pub fn stalls_of(run: &AnalysedRun) -> &[Mark] {
    run.verdict.finding(Kind::Stall).map_or(&[], |found| &found.marks)
}

pub struct Chart<'a> {
    pub title: String,
    pub colour: RGBColor,
    pub points: Vec<Point>,
    pub range_ms: Range<f64>,
    /// The findings whose frames are marked.
    pub marked: &'a [Finding],
}

impl Chart<'_> {
    pub fn around_zero(title: String, colour: Colour, points: Vec<Point>, reach_ms: f64) -> Self {
        Self { title, colour: rgb(colour), points, range_ms: -reach_ms..reach_ms, marked: &[] }
    }

    pub fn draw(self, area: &Area, run: &AnalysedRun, timeline: &Timeline) -> Result<()> {
        area.draw_text(&self.title, &font(16, self.colour), (MARGIN + 50, 12))?;
        let (min_ms, max_ms) = (self.range_ms.start, self.range_ms.end);
        let mut chart = ChartBuilder::on(area)
            .margin_top(33)
            .margin_left(MARGIN)
            .margin_right(MARGIN)
            .y_label_area_size(50)
            .x_label_area_size(24)
            .build_cartesian_2d(timeline.span_s.clone(), self.range_ms.clone())?;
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
        for (at_s, ms) in cut_peaks(&self.points, &self.range_ms, timeline) {
            let across = if timeline.share_at(at_s) > 0.85 { -62 } else { 8 };
            let down = if ms > 0.0 { 3 } else { -14 };
            let value =
                Text::new(format!("{ms:.0} ms"), (across, down), font(15, rgb(colours::BAD)));
            chart.draw_series([EmptyElement::at((at_s, ms.clamp(min_ms, max_ms))) + value])?;
        }
        let points: Vec<_> =
            self.points.into_iter().map(|(at_s, ms)| (at_s, ms.clamp(min_ms, max_ms))).collect();
        // Nothing was drawn during a stall, so the line has a gap there.
        let stalls = stalls_of(run);
        for unbroken in
            points.chunk_by(|before, _| !stalls.iter().any(|stall| stall.at_s == before.0))
        {
            chart.draw_series(LineSeries::new(unbroken.iter().copied(), self.colour))?;
        }
        // Marks of one finding that fall in the same column of pixels are drawn as one.
        let column = |mark: &Mark| (timeline.share_at(mark.at_s) * f64::from(PLOT_WIDTH)) as u32;
        let mut labelled: Vec<Point> = Vec::new();
        for (index, Finding { marks, causes, .. }) in self.marked.iter().enumerate() {
            let colour = colour_of_finding(index);
            for mark in marks {
                let explains = |part: &&GrownPart| part.frames.binary_search(&mark.index).is_ok();
                let Some(part) = causes.parts.iter().find(explains) else { continue };
                let (at_s, ms) = (mark.at_s, mark.frame_ms.min(max_ms));
                let width = (part.name.chars().count() + 1) as f64 * LETTER_SHARE;
                let is_in_the_way = |&(end, other_ms): &Point| {
                    timeline.share_at(at_s) - width / 2.0 < end
                        && (ms - other_ms).abs() < max_ms / 10.0
                };
                if !labelled.iter().any(is_in_the_way) {
                    labelled.push((timeline.share_at(at_s) + width / 2.0, ms));
                    // A peak that runs off the chart is already labelled with its value, so the
                    // name goes below that label.
                    let is_cut = mark.frame_ms > max_ms;
                    let (across, down) =
                        if is_cut { (HPos::Right, 20) } else { (HPos::Center, -20) };
                    let style = font(14, colour).pos(Pos::new(across, VPos::Top));
                    chart.draw_series([EmptyElement::at((at_s, ms))
                        + Text::new(part.name.clone(), (0, down), style)])?;
                }
            }
            let dots = marks.chunk_by(|a, b| column(a) == column(b)).map(|marks| {
                let highest_ms = marks.iter().map(|mark| mark.frame_ms).fold(0.0, f64::max);
                Circle::new((marks[0].at_s, highest_ms.min(max_ms)), 4, colour.filled())
            });
            chart.draw_series(dots)?;
        }
        Ok(())
    }
}

/// The points that run off the scale, biggest first, as far as there is room to label them.
fn cut_peaks(points: &[Point], range_ms: &Range<f64>, timeline: &Timeline) -> Vec<Point> {
    let mut cut: Vec<_> = points.iter().copied().filter(|(_, ms)| !range_ms.contains(ms)).collect();
    cut.sort_by(|a, b| b.1.abs().total_cmp(&a.1.abs()));
    let mut labelled: Vec<Point> = Vec::new();
    for (at_s, ms) in cut {
        let is_in_the_way = |other: &Point| {
            let apart = timeline.share_at(at_s) - timeline.share_at(other.0);
            apart.abs() < PEAK_LABEL_SHARE && (ms > 0.0) == (other.1 > 0.0)
        };
        if !labelled.iter().any(is_in_the_way) {
            labelled.push((at_s, ms));
        }
    }
    labelled
}
