//! One trace over time: its frame times with the findings marked, and the errors below.

use anyhow::{Context, Result};

use super::{
    chart::{Chart, colour_of_finding, stalls_of},
    page::{Area, GREY, INK, MARGIN, PLOT_WIDTH, font},
};
use crate::{
    analysis::{
        AnalysedRun,
        findings::Finding,
        measure::{MethodScore, Stepping, Thinned, Timeline},
    },
    output::{
        colours::{self, colour_of},
        figure, rounded,
    },
    timing::Method,
};

const FRAME_CHART_HEIGHT: u32 = 220;
const ADVICE_HEIGHT: u32 = 220;
const METHOD_HEIGHT: u32 = 126;
const KEY_HEIGHT: u32 = 30;
/// The drift chart spans at least this much either way, or a harmless drift would look alarming.
const MIN_DRIFT_REACH_MS: f64 = 50.0;

/// The scales that all the logs of one plot share, so that they can be compared by eye.
#[derive(Clone, Copy)]
pub struct Scales {
    frame_ms: f64,
    error_ms: f64,
    /// The error scale for the charts of each method. It ignores `locked`, whose large error would
    /// flatten the other lines.
    methods_error_ms: f64,
}

impl Scales {
    pub fn shared_by(runs: &[AnalysedRun]) -> Self {
        let plotted = || runs.iter().filter_map(|run| Some((run, run.timeline.as_ref()?)));
        let frame_ms =
            plotted().map(|(run, timeline)| ceiling_ms(run, timeline)).fold(0.0, f64::max);
        let errors =
            plotted().flat_map(|(_, timeline)| timeline.errors.iter().chain(&timeline.own_errors));
        let scores =
            runs.iter().flat_map(|run| &run.scores).filter(|score| score.method != Method::Locked);
        Self {
            frame_ms,
            error_ms: reach_ms(errors, 1.0).min(frame_ms.max(1.0)),
            methods_error_ms: scores.filter_map(|it| it.score.worst_error_ms).fold(1.0, f64::max),
        }
    }
}

pub fn height(run: &AnalysedRun, has_chosen_methods: bool) -> u32 {
    let errors =
        if has_chosen_methods { METHOD_HEIGHT * run.scores.len() as u32 } else { ADVICE_HEIGHT };
    FRAME_CHART_HEIGHT + errors + KEY_HEIGHT
}

pub fn draw(
    area: &Area,
    run: &AnalysedRun,
    scales: Scales,
    has_chosen_methods: bool,
) -> Result<()> {
    let timeline = run.timeline.as_ref().context("the plot's figures were not kept")?;
    let (top, rest) = area.split_vertically(FRAME_CHART_HEIGHT);
    let (errors, foot) = rest.split_vertically(rest.dim_in_pixel().1 - KEY_HEIGHT);
    frame_times(&top, run, timeline, scales.frame_ms)?;
    let mut key = "The error is a frame's movement minus the time that passed.".to_owned();
    if has_chosen_methods {
        methods(&errors, run, timeline, scales.methods_error_ms)?;
        key += " Drift is game time minus true time.";
    } else {
        now_and_advised(&errors, run, timeline, scales.error_ms)?;
        key += " A flat line is smooth motion.";
    }
    Ok(foot.draw_text(&key, &font(15, GREY), (MARGIN, 6))?)
}

/// The top of the frame-time chart. Stalls are allowed to run off it, or they would flatten the
/// rest.
fn ceiling_ms(run: &AnalysedRun, timeline: &Timeline) -> f64 {
    let stalls = stalls_of(run).iter();
    let shortest_stall_ms = stalls.map(|mark| mark.frame_ms).fold(f64::MAX, f64::min);
    let times_ms = timeline.frame_times.points().into_iter().map(|(_, ms)| ms);
    1.2 * times_ms.filter(|&ms| ms < shortest_stall_ms).fold(1e-3, f64::max)
}

fn frame_times(area: &Area, run: &AnalysedRun, timeline: &Timeline, top_ms: f64) -> Result<()> {
    let findings = &run.verdict.findings;
    // A finding with no marked frames is about all of them, so the worst such finding colours the
    // whole line. The legend lists that one, and those that have dots.
    let about_the_line = findings.iter().position(|found| found.marks.is_empty());
    let colour = about_the_line.map_or(INK, colour_of_finding);
    let is_drawn = |&(index, found): &(usize, &Finding)| {
        Some(index) == about_the_line || !found.marks.is_empty()
    };
    let drawn = findings.iter().enumerate().filter(is_drawn);
    for (left, (index, found)) in (MARGIN + 200..).step_by(150).zip(drawn) {
        let (kind, sign) = (found.kind(), if found.marks.is_empty() { '—' } else { '●' });
        area.draw_text(&format!("{sign} {kind}"), &font(16, colour_of_finding(index)), (left, 12))?;
    }
    area.draw_text("Frame time, ms", &font(16, INK), (MARGIN + 50, 12))?;
    let points = timeline.frame_times.points();
    let chart =
        Chart { title: String::new(), colour, points, range_ms: 0.0..top_ms, marked: findings };
    chart.draw(area, run, timeline)
}

fn now_and_advised(
    area: &Area,
    run: &AnalysedRun,
    timeline: &Timeline,
    reach_ms: f64,
) -> Result<()> {
    let verdict = &run.verdict;
    let errors_of =
        |method| Some(&timeline.errors[timeline.methods.iter().position(|&it| it == method)?]);
    let (name, now) = match verdict.stepping {
        Stepping::OwnSteps => ("your game's own step", timeline.own_errors.as_ref()),
        Stepping::Method(method) => (method.name(), errors_of(method)),
    };
    let chart = |title, colour, errors: Option<&Thinned>| {
        Chart::around_zero(title, colour, errors.map(Thinned::points).unwrap_or_default(), reach_ms)
    };
    let title = format!("Error now, with {name}, ms");
    let Some(method) = verdict.recommended() else {
        return chart(title, colours::INK, now).draw(area, run, timeline);
    };
    let (left, right) = area.split_horizontally(PLOT_WIDTH / 2);
    chart(title, colours::INK, now).draw(&left, run, timeline)?;
    chart(format!("Error with {method}, as advised, ms"), colours::GOOD, errors_of(method))
        .draw(&right, run, timeline)
}

fn reach_ms<'a>(lines: impl IntoIterator<Item = &'a Thinned>, min_ms: f64) -> f64 {
    1.1 * lines.into_iter().flat_map(Thinned::points).map(|(_, ms)| ms.abs()).fold(min_ms, f64::max)
}

fn methods(
    area: &Area,
    run: &AnalysedRun,
    timeline: &Timeline,
    shared_reach_ms: f64,
) -> Result<()> {
    for (index, (row, &MethodScore { method, score })) in
        area.split_evenly((run.scores.len(), 1)).iter().zip(&run.scores).enumerate()
    {
        let (left, right) = row.split_horizontally(PLOT_WIDTH / 2);
        let chart = |title, line: &Thinned, min_ms| {
            Chart::around_zero(title, colour_of(method), line.points(), reach_ms([line], min_ms))
        };
        let title =
            format!("{method}: animation error, ms (mean size {})", figure(score.error_ms, 2));
        chart(title, &timeline.errors[index], shared_reach_ms).draw(&left, run, timeline)?;
        let title = format!("{method}: drift, ms (ends at {:+.1})", rounded(score.drift_ms, 1));
        chart(title, &timeline.drifts[index], MIN_DRIFT_REACH_MS).draw(&right, run, timeline)?;
    }
    Ok(())
}
