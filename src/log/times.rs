//! Converts the chosen numbers to frame times in seconds. If their unit is unclear, or they may be
//! timestamps, the user is asked.

use std::ops::RangeInclusive;

use anyhow::{Context, Result, bail, ensure};

use super::{
    LogFlags, Unit,
    number::{MAX_TIME_MS, check_time},
    question::{Answer, ask},
    series::{AllSeries, MIN_RISES, Series, Value},
};
use crate::{
    frames::{
        ImpossibleTime, MIN_FRAMES,
        statistics::{percentile, share_of},
    },
    output::rounded,
};

/// Times with no unit are seconds if they are usually in this range, from 500 down to 10 FPS. A
/// shorter time may be in milliseconds, and a longer one may count frames, as Pixi's delta does.
const PLAUSIBLE_S: RangeInclusive<f64> = 0.002..=0.1;
/// Times with no unit are milliseconds in this range, from 500 down to 20 FPS. A larger number may
/// be a frame rate, or microseconds.
const PLAUSIBLE_MS: RangeInclusive<f64> = 2.0..=50.0;
/// The manual tells users to print `dt` and `step` in milliseconds. So in a log with both names,
/// this wider range is taken as milliseconds. Below it, they may be a slow game's seconds.
const RECIPE_MS: RangeInclusive<f64> = 0.3..=500.0;
/// When asking for the unit, offer each one that would put the median frame time in this range.
const POSSIBLE_S: RangeInclusive<f64> = 5e-5..=2.0;

/// If over this share of the times are negative or have wrapped round, the wrong number was read.
const MAX_IMPOSSIBLE_SHARE: f64 = 0.2;
/// How near to 2^32 or 2^64 a time must be to have wrapped round. It allows for a clock of 32-bit
/// microseconds that went back by a second, and a real stall falls that near only by rare chance.
const WRAP_SHARE: f64 = 3e-4;

/// One frame's time, and the line of the log that it was read from.
#[derive(Clone, Copy)]
pub struct Time {
    pub seconds: f64,
    pub line: u32,
}

/// The frame times in `series`, and the unit that the log wrote them in.
pub fn of(series: &Series, file: &AllSeries, flags: &LogFlags) -> Result<(Vec<Time>, Unit)> {
    if let Some(fault) = &series.fault {
        bail!("{fault}");
    }
    let stated_unit = series.written_unit().or(flags.unit).or(series.name.unit);
    let numbers_in = |unit| numbers(series, unit, file, flags.timestamps);
    // This is like a median. If short and long frames take turns, it lies between the two.
    let positive = numbers_in(stated_unit).map(|(number, _)| number).filter(|&number| number > 0.0);
    let median = (percentile(positive.clone(), 45) + percentile(positive, 55)) / 2.0;
    let unit = stated_unit.or_else(|| proven_unit(series, median, file));

    if !flags.timestamps && series.len() >= MIN_RISES && series.counts_up() {
        // A game that keeps slowing down also has times that only rise. So the question also offers
        // to read them as frame times, if none would be over a second.
        let is_short =
            |unit: &Unit| numbers_in(Some(*unit)).all(|(n, _)| n * unit.seconds() <= 1.0);
        let frames_unit = unit.or(Some(Unit::Ms)).filter(is_short);
        if flags.unit.and(frames_unit).is_none() {
            let answers = [Answer::Timestamps].into_iter().chain(frames_unit.map(Answer::Unit));
            bail!(ask(series, "has values that only rise, as the readings of a clock do", answers));
        }
    }
    check_for_thousands(series, median)?;
    check_for_a_total(series)?;
    let Some(unit) = unit else {
        let is_possible = |unit: &Unit| POSSIBLE_S.contains(&(median * unit.seconds()));
        let mut units: Vec<_> = Unit::FINEST_FIRST.into_iter().rev().filter(is_possible).collect();
        if units.is_empty() {
            units.push(Unit::Ms);
        }
        let answers = units.into_iter().map(Answer::Unit);
        let ambiguity = format!("gives no unit for its times, which are about {}", median as f32);
        bail!(ask(series, &ambiguity, answers));
    };
    let time = |(number, line): (f64, u32)| Time { seconds: number * unit.seconds(), line };
    Ok((numbers_in(Some(unit)).map(time).collect(), unit))
}

/// Sets each time that no frame can have taken to 0, and returns those. A few are a bug in the
/// game's clock. Many show that these numbers are no frame times, and a capture tool's log has no
/// such bug, so both are refused.
pub fn take_impossible(
    times: &mut [Time],
    unit: Unit,
    flags: &LogFlags,
    is_from_a_tool: bool,
) -> Result<Vec<ImpossibleTime>> {
    let is_impossible = |time: &Time| time.seconds < 0.0 || has_wrapped(time.seconds);
    let count = times.iter().filter(|time| is_impossible(time)).count();
    let is_a_bug =
        count > 0 && !is_from_a_tool && share_of(count, times.len()) <= MAX_IMPOSSIBLE_SHARE;
    let (mut impossible, longest) = (Vec::new(), MAX_TIME_MS * Unit::Ms.seconds() / unit.seconds());
    for time in times {
        let Time { seconds, line } = *time;
        if is_a_bug && is_impossible(time) {
            impossible.push(ImpossibleTime { line, ms: 1e3 * seconds });
            time.seconds = 0.0;
        } else if flags.timestamps && seconds < 0.0 {
            bail!(
                "line {line}: the time goes back, which makes a negative frame time; restore the \
                 order of the rows, or if these are frame times, leave out --timestamps"
            );
        } else if !(0.0..=MAX_TIME_MS / 1e3).contains(&seconds) {
            let number = rounded(seconds / unit.seconds(), 9);
            check_time(number, longest).with_context(|| format!("line {line}"))?;
        }
    }
    Ok(impossible)
}

/// Whether a time is what a small negative one becomes in an unsigned integer: very near 2^32 or
/// 2^64 of some unit.
fn has_wrapped(seconds: f64) -> bool {
    let is_near = |limit_s: f64| (seconds / limit_s - 1.0).abs() < WRAP_SHARE;
    let wraps_in =
        |unit: Unit| [32, 64].into_iter().any(|bits| is_near(2f64.powi(bits) * unit.seconds()));
    seconds > 1.0 && Unit::FINEST_FIRST.into_iter().any(wraps_in)
}

/// Each frame's time and its line number. With timestamps, a frame time is the difference of two,
/// unless a repeated header between them shows that two logs were joined there.
fn numbers(
    series: &Series,
    unit: Option<Unit>,
    file: &AllSeries,
    are_timestamps: bool,
) -> impl Iterator<Item = (f64, u32)> + Clone {
    let mut last: Option<(f64, u32)> = None;
    series.numbers_in(unit).zip(&series.values).filter_map(move |(number, value)| {
        if !are_timestamps {
            return Some((number, value.line));
        }
        let (last_number, last_line) = last.replace((number, value.line))?;
        let is_a_frame = !file.has_a_heading_between(last_line, value.line);
        is_a_frame.then_some((number - last_number, value.line))
    })
}

/// The unit that agrees with an FPS figure in the log, or else the only one that suits the median.
fn proven_unit(series: &Series, median: f64, file: &AllSeries) -> Option<Unit> {
    let rate = file.all.iter().find(|other| other.is_the_games_rate());
    let fps = rate.map_or(0.0, Series::typical);
    let agrees = |unit: &Unit| (0.2..5.0).contains(&(median * unit.seconds() * fps));
    let is_a_recipe = series.name.key == "dt" && file.all.iter().any(Series::is_a_step);
    let plausible_ms = if is_a_recipe { RECIPE_MS } else { PLAUSIBLE_MS };
    (Unit::FINEST_FIRST.into_iter().find(agrees))
        .or(PLAUSIBLE_S.contains(&median).then_some(Unit::S))
        .or((plausible_ms.contains(&median) || median == 0.0).then_some(Unit::Ms))
}

/// Refuses a value such as `1,234` among whole numbers. It parses as 1.234, a very short frame, but
/// is far more likely a long frame with a thousands separator.
fn check_for_thousands(series: &Series, median: f64) -> Result<()> {
    let (marked, unit) =
        (series.values.iter().filter(|value| value.decimals > 0), series.written_unit());
    let is_ambiguous = |value: &&Value| {
        value.decimals == 3 && value.unit == unit && (1.0..median / 2.0).contains(&value.number)
    };
    match marked.clone().find(is_ambiguous).filter(|_| share_of(marked.count(), series.len()) < 0.5)
    {
        Some(Value { line, .. }) => bail!(
            "line {line}: its time may have a mark for thousands, since the others are whole \
             numbers; print it without one"
        ),
        None => Ok(()),
    }
}

/// Refuses a last value that is the sum of the others. A spreadsheet's total would read as a stall.
fn check_for_a_total(series: &Series) -> Result<()> {
    let Some((last, above)) = series.values.split_last() else { return Ok(()) };
    let sum: f64 = above.iter().map(|value| value.number).sum();
    ensure!(
        above.len() < MIN_FRAMES || (last.number - sum).abs() >= 1e-4 * sum,
        "line {}: it is the sum of the times above it, and so is no frame; delete the line",
        last.line
    );
    Ok(())
}
