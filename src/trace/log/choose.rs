//! Which series holds the frame times. `docs/logs.md` gives these rules. In doubt, walkby asks.

use std::cell::LazyCell;

use anyhow::{Error, Result, anyhow, bail, ensure};

use super::{
    ColumnChoice, Hints, Unit,
    frames::unit_by_size,
    label::{Meaning, key_of},
    series::{Series, Value},
};
use crate::trace::FEWEST_FRAMES;

/// A series is not printed once a frame if another has over this many times its values.
const OUTNUMBERED: usize = 4;
const MOST_OFFERED: usize = 8;
const FRAME_RATES: &str =
    "it lists frame rates, which hide stutter; log each frame's time in milliseconds";

/// `None` if nothing in the log could be a frame time.
pub fn frame_times<'a>(all: &'a [Series], hints: &Hints) -> Result<Option<&'a Series>> {
    let mut left: Vec<_> = all.iter().filter(|series| series.len() > 0).collect();
    if let Some(column) = &hints.column {
        keep_column(&mut left, column);
    }
    // Lines such as `Loaded in 3 s` come now and then.
    let most = left.iter().map(|series| series.len()).max().unwrap_or(0);
    left.retain(|series| series.len() > 1 || (series.is_bare && most == 1));
    left.retain(|series| series.len() >= FEWEST_FRAMES || OUTNUMBERED * series.len() >= most);

    // A few unnamed numbers in a long text are no frames.
    left.retain(|series| {
        let is_rare = series.len() < FEWEST_FRAMES
            && series.count_above(10 * series.len() as u32) < series.len();
        !is_rare || series.is_bare || series.meaning() != Meaning::Unknown || hints.column.is_some()
    });

    let has_rates = left.iter().any(|series| series.meaning() == Meaning::FrameRate);
    left.retain(|series| series.meaning() != Meaning::FrameRate);
    if hints.column.is_none() {
        let is_alone = left.len() == 1;
        left.retain(|series| is_alone || series.meaning() != Meaning::Step);
        left.retain(|series| {
            !series.is_counter() || is_named(series) || (is_alone && series.is_bare)
        });
    }
    // A clock is kept if there is nothing else, so that the user is told of `--timestamps`.
    let is_wanted = |series: &Series| {
        if hints.timestamps { series.counts_up() } else { is_named(series) || !series.counts_up() }
    };
    prefer(&mut left, is_wanted);
    let may_be_frames = |series: &&Series| {
        is_wanted(series) && (series.varies() || series.meaning() >= Meaning::SomeTime)
    };
    ensure!(!has_rates || left.iter().any(may_be_frames), FRAME_RATES);

    let most = left.iter().map(|series| series.len()).max().unwrap_or(0);
    left.retain(|series| is_named(series) || OUTNUMBERED * series.len() >= most);
    let possible = left.clone();
    prefer(&mut left, |series| series.meaning() >= Meaning::SomeTime);
    prefer(&mut left, Series::varies);
    let surest = left.iter().map(|series| series.meaning()).max();
    left.retain(|series| Some(series.meaning()) == surest);
    if left.len() > 1 {
        prefer(&mut left, |series| {
            let has_unit = series.stated_unit().or(hints.unit).is_some();
            has_unit || hints.timestamps || unit_by_size(series.typical()).is_ok()
        });
        // `dt` beats `raw dt` on the same line.
        let first = left[0].values[0].line;
        if left.iter().all(|series| is_named(series) && series.has_line(first)) {
            prefer(&mut left, |series| series.label.leading_words == 0);
        }
    }
    let [chosen] = left[..] else {
        return if left.is_empty() { Ok(None) } else { Err(ask(&left)) };
    };
    if let Some(rival) = possible.iter().find(|other| casts_doubt_on(chosen, other)) {
        bail!(ask(&[chosen, rival]));
    }
    if hints.column.is_none() {
        check_the_others(chosen, all)?;
    }
    Ok(Some(chosen))
}

fn is_named(series: &Series) -> bool {
    series.meaning() >= Meaning::Delta
}

/// Keeps only the series that pass, unless none does.
fn prefer(left: &mut Vec<&Series>, passes: impl Fn(&Series) -> bool) {
    if left.len() > 1 && left.iter().any(|series| passes(series)) {
        left.retain(|series| passes(series));
    }
}

fn keep_column(left: &mut Vec<&Series>, column: &ColumnChoice) {
    match column {
        ColumnChoice::At(place) => left.retain(|series| series.place == *place),
        ColumnChoice::Named(name) => {
            let key = key_of(name);
            left.retain(|series| series.label.ends_with(&key) || series.label.name == key);
            prefer(left, |series| series.label.words.concat() == key);
        }
    }
}

/// Whether the winner may be only a budget, a sample of the frames, or a part of each frame.
fn casts_doubt_on(chosen: &Series, other: &Series) -> bool {
    if !is_named(chosen) && !chosen.varies() && other.varies() && !other.counts_up() {
        return true;
    }
    let (first, last) = (chosen.values[0].line, chosen.values[chosen.len() - 1].line);
    let meanwhile = other.count_above(last) - other.count_above(first);
    if meanwhile > OUTNUMBERED * chosen.len() {
        return (other.is_bare || other.meaning() >= Meaning::SomeTime) && other.varies();
    }
    let typical_s = |series: &Series| series.typical() * unit_s(series);
    is_named(other) && !is_named(chosen) && typical_s(chosen) < typical_s(other) / 2.0
}

fn unit_s(series: &Series) -> f64 {
    let unit = series.stated_unit().or_else(|| unit_by_size(series.typical()).ok());
    unit.map_or(1e-3, |unit| unit.seconds())
}

/// Refuses the log if a series that lost may hold frame times after all.
fn check_the_others(chosen: &Series, all: &[Series]) -> Result<()> {
    let chosen_unit_s = LazyCell::new(|| unit_s(chosen));
    for other in all.iter().filter(|&other| !std::ptr::eq(other, chosen)) {
        let is_a_time_step = other.meaning() == Meaning::Step && other.label.ends_with("timestep");
        if is_a_time_step && chosen.meaning() == Meaning::Unknown {
            bail!(ask(&[chosen, other]));
        }
        // Some games print a slow frame in another sentence, in place of its usual line.
        let Some(unit) = other.written_unit.filter(|_| other.label.may_be_a_slow_frame) else {
            continue;
        };
        for (number, value) in other.numbers().zip(&other.values) {
            let next = chosen.count_above(value.line);
            let neighbours = chosen.values.get(next.wrapping_sub(1)..next + 1).unwrap_or_default();
            let is_far_shorter = |frame: &Value| {
                let frame_s = frame.number * frame.unit.map_or(*chosen_unit_s, Unit::seconds);
                frame.line != value.line && 1.5 * frame_s < number * unit.seconds()
            };
            ensure!(
                neighbours.is_empty() || !neighbours.iter().all(is_far_shorter),
                "line {}: {} may be a slow frame that has no line of its own; print every frame \
                 the same way, or if it is no frame, add --column {}",
                value.line,
                other.description(),
                chosen.label.words.last().cloned().unwrap_or((chosen.place + 1).to_string()),
            );
        }
    }
    Ok(())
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
    let flag = |series: &&Series| match &series.label.words[..] {
        [_, ..] if !has_own_place(series) => {
            format!("--column \"{}\"", series.label.words.join(" "))
        }
        _ => format!("--column {}", series.place + 1),
    };
    anyhow!(
        "{} could {} be the frame time; choose with {}, or print it as dt=",
        rivals.iter().map(describe).collect::<Vec<_>>().join(" and "),
        if rivals.len() == 2 { "both" } else { "each" },
        rivals.iter().map(flag).collect::<Vec<_>>().join(" or "),
    )
}
