//! Before and after as a report lays it out: the outcome, and one table.

use super::{Report, change_words::outcome_name, document::Block, one_run::ERROR_MEANS};
use crate::{
    analysis::{
        JudgedRun,
        change::{Change, Figure, FigureChange, Shift, Spread},
    },
    output::{Table, capitalised, counted, figure},
};

/// A figure's key in the JSON, and its label in a table.
pub fn names(figure: Figure) -> [&'static str; 2] {
    match figure {
        Figure::Error => ["error_ms", "error, ms"],
        Figure::LostTime => ["lost_ms_per_s", "time lost, ms/s"],
        Figure::FrameTime => ["frame_ms", "frame time, ms"],
        Figure::Speed => ["speed_error_percent", "speed error, %"],
        Figure::Leap => ["leap_ms", "worst leap, ms"],
        Figure::RateSwing => ["rate_ratio", "highest/lowest FPS"],
        Figure::OffRefresh => ["off_refresh", "off the refresh"],
    }
}

pub fn shift_name(shift: Shift) -> &'static str {
    match shift {
        Shift::Rose => "worse",
        Shift::Fell => "better",
        Shift::Unproven => "unknown",
        Shift::Same => "same",
    }
}

/// It is empty for a single log.
pub fn blocks(report: &Report) -> Vec<Block> {
    let Some(change) = &report.change else { return Vec::new() };
    let outcome =
        format!("{}. {}", capitalised(outcome_name(change.outcome)), report.reasons(change));
    let (table, key) = match report.baseline_runs {
        0 => (row_for_each_log(&report.runs), ""),
        _ => (
            row_for_each_figure(report, change),
            "Each cell is the runs' median, and their range. ",
        ),
    };
    let key = format!("{key}The error is {ERROR_MEANS}. Long frames count only in the time lost.");
    let figures = (!table.rows.is_empty()).then_some([Block::Table(table), Block::Words(key)]);
    [Block::Words(outcome)]
        .into_iter()
        .chain(figures.into_iter().flatten())
        .chain(left_out(report))
        .collect()
}

fn row_for_each_log(runs: &[JudgedRun]) -> Table {
    let labels = Figure::ALL[..3].iter().map(|&it| names(it)[1]);
    let mut table = Table::new(["log"].into_iter().chain(labels), 1);
    for run in runs {
        let cell = |it: &Figure| figure(run.verdict.figures.as_ref().and_then(|run| it.of(run)), 2);
        table.rows.push(
            [run.trace.name.clone()].into_iter().chain(Figure::ALL[..3].iter().map(cell)).collect(),
        );
    }
    table
}

/// The rarer figures get a row only where they differ.
fn row_for_each_figure(report: &Report, change: &Change) -> Table {
    let [old, new] = report.sides().map(|side| counted(side.len(), "run"));
    let mut table = Table::new(
        [String::new(), format!("baseline, {old}"), format!("new, {new}"), "change".into()],
        1,
    );
    let cell = |it: Spread| format!("{:.2} ({:.2}-{:.2})", it.median, it.least, it.most);
    for &FigureChange { figure, before, after, shift } in &change.figures {
        if Figure::ALL[..3].contains(&figure) || shift != Shift::Same {
            table.rows.push(vec![
                names(figure)[1].into(),
                cell(before),
                cell(after),
                shift_name(shift).into(),
            ]);
        }
    }
    table
}

/// The logs whose own reports are not printed may have had lines left out too.
fn left_out(report: &Report) -> Option<Block> {
    let unprinted = &report.runs[..report.runs.len() - usize::from(report.baseline_runs == 0)];
    let noted: Vec<_> = unprinted.iter().filter(|run| !run.trace.notes.is_empty()).collect();
    Some(Block::Words(match noted[..] {
        [] => return None,
        [run] => format!("In {}: {}", run.trace.name, run.trace.notes.join(" ")),
        _ => format!(
            "Start-up frames or other output were left out of {}. Give a log alone to see what, and \
             to see its findings.",
            counted(noted.len(), "log")
        ),
    }))
}
