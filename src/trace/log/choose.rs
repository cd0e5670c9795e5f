//! Which series holds the frame times: the six rules of `docs/logs.md`, in its order.

use anyhow::{Error, Result, anyhow, bail, ensure};

use super::{
    ColumnChoice, Hints, Unit,
    label::{Meaning, key_of},
    series::Series,
};
use crate::trace::FEWEST_FRAMES;

/// A series is not printed once a frame if another has over this many times its values.
const OUTNUMBERED: usize = 4;
const MOST_OFFERED: usize = 8;

type Candidates<'a> = Vec<&'a Series>;

/// `None` if nothing in the log could be a frame time.
pub fn frame_times<'a>(all: &'a [Series], hints: &Hints) -> Result<Option<&'a Series>> {
    let candidates = obey_the_column_flag(all, hints);
    let possible = drop_what_is_never_a_frame_time(candidates, hints)?;
    let mut left = possible.clone();
    prefer_a_times_label_or_unit(&mut left);
    prefer_what_varies(&mut left);
    prefer_the_surest_label(&mut left);
    ask_if_in_doubt(left, &possible, hints)
}

/// Rule 1.
fn obey_the_column_flag<'a>(all: &'a [Series], hints: &Hints) -> Candidates<'a> {
    let mut left: Vec<_> = all.iter().filter(|series| series.len() > 0).collect();
    match &hints.column {
        Some(ColumnChoice::At(place)) => left.retain(|series| series.place == *place),
        Some(column @ ColumnChoice::Named(name)) => {
            let key = key_of(name);
            left.retain(|series| series.label.ends_with(&key) || series.label.name == key);
            prefer(&mut left, |series| column.names_exactly(series));
        }
        None => {}
    }
    left
}

/// Rule 2: what is printed only now and then, a frame rate, a step, a counter and a clock.
fn drop_what_is_never_a_frame_time<'a>(
    mut left: Candidates<'a>,
    hints: &Hints,
) -> Result<Candidates<'a>> {
    let most = most_values(&left);
    left.retain(|series| series.len() > 1 || (series.is_bare && most == 1));
    left.retain(|series| series.len() >= FEWEST_FRAMES || OUTNUMBERED * series.len() >= most);

    let has_rates = left.iter().any(|series| series.meaning() == Meaning::FrameRate);
    left.retain(|series| series.meaning() != Meaning::FrameRate);
    if hints.column.is_none() {
        let is_alone = left.len() == 1;
        // `time step` is also what some people call the frame time.
        let is_a_step = |series: &Series| {
            series.meaning() == Meaning::Step && !series.label.ends_with("timestep")
        };
        left.retain(|series| is_alone || !is_a_step(series));
        // `dt` may be 16, 17, 18 by chance, but the 3 of `frame 3 ms 16.7` only counts.
        let is_labelled = |series: &Series| series.label.meaning >= Meaning::Delta;
        left.retain(|series| {
            !series.is_counter() || is_labelled(series) || (is_alone && series.is_bare)
        });
    }
    // A clock is kept if there is nothing else, so that the user is told of `--timestamps`.
    let is_wanted = |series: &Series| {
        if hints.timestamps { series.counts_up() } else { series.is_named() || !series.counts_up() }
    };
    prefer(&mut left, is_wanted);
    let may_be_frames =
        |series: &&Series| is_wanted(series) && (series.varies() || series.is_a_time());
    ensure!(
        !has_rates || left.iter().any(may_be_frames),
        "it lists frame rates, which hide stutter; log each frame's time in milliseconds"
    );

    let most = most_values(&left);
    left.retain(|series| series.is_named() || OUTNUMBERED * series.len() >= most);
    Ok(left)
}

/// Rule 3.
fn prefer_a_times_label_or_unit(left: &mut Candidates) {
    prefer(left, Series::is_a_time);
}

/// Rule 4.
fn prefer_what_varies(left: &mut Candidates) {
    prefer(left, Series::varies);
}

/// Rule 5: `frame time`, then `dt` and `delta`, then any other time.
fn prefer_the_surest_label(left: &mut Candidates) {
    let surest = left.iter().map(|series| series.meaning()).max();
    left.retain(|series| Some(series.meaning()) == surest);
}

/// Rule 6. `possible` is what rule 2 left.
fn ask_if_in_doubt<'a>(
    mut left: Candidates<'a>,
    possible: &[&Series],
    hints: &Hints,
) -> Result<Option<&'a Series>> {
    prefer(&mut left, |series| {
        let has_unit = series.stated_unit().or(hints.unit).is_some();
        has_unit || hints.timestamps || Unit::by_size(series.typical()).is_ok()
    });
    let Some(&first) = left.first() else { return Ok(None) };
    // A copy is the same candidate, and a limited copy gives way to the raw time.
    let is_the_same = |other: &&Series| {
        other.numbers().eq(first.numbers())
            || other.is_raw_time_of(first)
            || first.is_raw_time_of(other)
    };
    if !left[1..].iter().all(is_the_same) {
        bail!(ask(&left));
    }
    match possible.iter().find(|other| casts_doubt_on(first, other)) {
        Some(rival) => Err(ask(&[first, rival])),
        None => Ok(Some(first)),
    }
}

fn most_values(candidates: &[&Series]) -> usize {
    candidates.iter().map(|series| series.len()).max().unwrap_or(0)
}

/// Keeps only the series that pass, unless none does.
fn prefer(left: &mut Candidates, passes: impl Fn(&Series) -> bool) {
    if left.len() > 1 && left.iter().any(|series| passes(series)) {
        left.retain(|series| passes(series));
    }
}

/// Whether the winner may be only a budget, a sample of the frames, or a part of each frame.
fn casts_doubt_on(chosen: &Series, other: &Series) -> bool {
    if std::ptr::eq(chosen, other) {
        return false;
    }
    if other.meaning() == Meaning::Step {
        return chosen.meaning() == Meaning::Unknown;
    }
    if !chosen.is_named() && !chosen.varies() && other.varies() && !other.counts_up() {
        return true;
    }
    let (first, last) = (chosen.values[0].line, chosen.values[chosen.len() - 1].line);
    let meanwhile = other.count_above(last) - other.count_above(first);
    if meanwhile > OUTNUMBERED * chosen.len() {
        return (other.is_bare || other.is_a_time()) && other.varies();
    }
    let typical_s = |series: &Series| series.typical() * series.likely_unit().seconds();
    other.is_named() && !chosen.is_named() && typical_s(chosen) < typical_s(other) / 2.0
}

pub fn ask(rivals: &[&Series]) -> Error {
    let rivals = &rivals[..rivals.len().min(MOST_OFFERED)];
    let has_own_place =
        |series: &Series| rivals.iter().filter(|other| other.place == series.place).count() == 1;
    let describe = |series: &&Series| {
        let unit = series.stated_unit().map_or("", |unit| unit.long_name());
        let typical = format!("{} {unit}", series.typical() as f32);
        format!("{} (typically {})", series.description(), typical.trim_end())
    };
    let flag = |series: &&Series| match has_own_place(series) {
        true => format!("--column {}", series.place + 1),
        false => series.column_flag(),
    };
    anyhow!(
        "{} could {} be the frame time; choose with {}, or print only it as dt=",
        rivals.iter().map(describe).collect::<Vec<_>>().join(" and "),
        if rivals.len() == 2 { "both" } else { "each" },
        rivals.iter().map(flag).collect::<Vec<_>>().join(" or "),
    )
}
