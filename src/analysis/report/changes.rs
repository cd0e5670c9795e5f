//! Lays out the comparison of two builds: the outcome, and a table of their figures.

use itertools::chain;

use super::{Report, document::Block, one_run::ERROR_MEANS};
use crate::{
    analysis::{
        AnalysedRun,
        change::{Change, Figure, FigureChange, Shift, Spread},
    },
    output::{Table, counted, figure, sentence},
};

fn label(figure: Figure) -> &'static str {
    match figure {
        Figure::Error => "error, ms",
        Figure::LostTime => "time lost, ms/s",
        Figure::FrameTime => "frame time, ms",
        Figure::SpeedError => "speed error, %",
        Figure::Leap => "worst leap, ms",
        Figure::OffRefresh => "off the refresh",
        Figure::SetAside => "set aside, s",
    }
}

/// The outcome and its table. There are none for a single log.
pub fn blocks(report: &Report) -> Vec<Block> {
    let Some(change) = &report.change else { return Vec::new() };
    let outcome = [sentence(&change.outcome.to_string()), report.reasons(change)].join(" ");
    let (table, key) = match report.baseline_runs {
        0 => (row_for_each_log(&report.runs, change), ""),
        _ => (
            row_for_each_figure(report, change),
            "Each cell is the runs' median, and their range. ",
        ),
    };
    let key = format!(
        "{key}The error is {ERROR_MEANS}. Time is lost in frames that take at least {:.1} ms more \
         than usual.",
        change.margin_ms
    );
    let figures = (!table.rows.is_empty()).then_some([Block::Table(table), Block::Words(key)]);
    chain!([Block::Words(outcome)], figures.into_iter().flatten(), left_out(report)).collect()
}

fn row_for_each_log(runs: &[AnalysedRun], change: &Change) -> Table {
    let mut table = Table::new(["log"].into_iter().chain(Figure::ALWAYS_SHOWN.map(label)), 1);
    for AnalysedRun { origin, verdict, .. } in runs {
        let cell = |shown: Figure| {
            figure(verdict.figures.as_ref().ok().and_then(|run| shown.of(run, change.margin_ms)), 2)
        };
        let cells = Figure::ALWAYS_SHOWN.map(cell);
        table.rows.push([origin.name.clone()].into_iter().chain(cells).collect());
    }
    table
}

/// A table with a row for each figure. Those outside `ALWAYS_SHOWN` get a row only if they changed.
fn row_for_each_figure(report: &Report, change: &Change) -> Table {
    let (old, new) = (counted(report.before().len(), "run"), counted(report.after().len(), "run"));
    let header = ["", &format!("baseline, {old}"), &format!("new, {new}"), "change"];
    let mut table = Table::new(header, 1);
    let cell = |it: Spread| format!("{:.2} ({:.2}-{:.2})", it.median, it.min, it.max);
    for &FigureChange { figure, before, after, shift } in &change.figures {
        if Figure::ALWAYS_SHOWN.contains(&figure) || shift != Shift::Same {
            let row = vec![label(figure).into(), cell(before), cell(after), shift.to_string()];
            table.rows.push(row);
        }
    }
    table
}

/// A note on the lines that were left out of any log whose own report is not printed.
fn left_out(report: &Report) -> Option<Block> {
    let unprinted = &report.runs[..report.runs.len() - usize::from(report.baseline_runs == 0)];
    let noted: Vec<_> = unprinted.iter().filter(|run| !run.origin.notes.is_empty()).collect();
    Some(Block::Words(match noted[..] {
        [] => return None,
        [run] => format!("In {}: {}", run.origin.name, run.origin.notes.join(" ")),
        _ => format!(
            "Start-up frames or other output were left out of {}. Give a log alone to see what, \
             and to see its findings.",
            counted(noted.len(), "log")
        ),
    }))
}
