//! Turns the chosen series into frames: finds its unit, and checks it against the rest of the log.

use anyhow::{Context, Result, bail, ensure};

use super::{
    Hints, Log, Unit, missing_time,
    number::{LONGEST_TIME, check_time},
    series::{Series, Time, Value, typical},
    steps,
};
use crate::trace::frames_of;

/// A delta that counts frames is 1, and the others are common frame rates.
const SUSPECT_MEDIANS: [f64; 5] = [1.0, 30.0, 60.0, 120.0, 144.0];
/// So many frame times in a row never rise by chance.
const SURELY_TIMESTAMPS: usize = 60;
const PERHAPS_TIMESTAMPS: usize = 10;

/// `chosen` is one of `all`. `beside` holds series that can only check the frames.
pub fn log_of(
    tool: &'static str,
    chosen: &Series,
    [all, beside]: [&[Series]; 2],
    hints: &Hints,
) -> Result<Log> {
    let mut log = Log { tool, ..Log::default() };
    let others = || all.iter().chain(beside).filter(|&other| !std::ptr::eq(other, chosen));
    let is_raw = |other: &&Series| hints.column.is_none() && other.is_raw_time_of(chosen);
    if let Some(raw) = others().find(is_raw) {
        let mut log = log_of(tool, raw, [all, beside], hints)?;
        log.warn(format!(
            "took {} for the raw time, because {} is the same without the long frames; {} takes \
             the other",
            raw.description(),
            chosen.description(),
            chosen.column_flag()
        ));
        return Ok(log);
    }
    if let Some(fault) = &chosen.fault {
        bail!("{fault}");
    }
    let stated_unit = chosen.written_unit.or(hints.unit).or(chosen.label.unit);
    let are_timestamps = hints.timestamps || is_copied_from_fraps(chosen);
    let mut times =
        if are_timestamps { differences(chosen)? } else { chosen.with_lines().collect() };
    for &(time, line) in &times {
        let longest = if stated_unit == Some(Unit::Ns) { 1e9 * LONGEST_TIME } else { LONGEST_TIME };
        check_time(time, longest).with_context(|| format!("line {line}"))?;
    }
    if !are_timestamps {
        check_for_a_clock(chosen, stated_unit.is_some(), &mut log)?;
    }

    let typical_time = typical(times.iter().map(|&(time, _)| time));
    check_for_thousands(chosen, typical_time)?;
    let stated_unit = stated_unit.or_else(|| unit_by_frame_rate(typical_time, all));
    let unit = stated_unit.map_or_else(|| Unit::by_size(typical_time), Ok)?;
    let what = if are_timestamps { "timestamps in " } else { "" };
    let mut read_as = format!("{}, as {what}{}", chosen.description(), chosen.unit_words(unit));
    if let Some(steps) = steps::find(chosen, all) {
        let (steps_s, words) = steps::pair(steps, &mut times, unit, &mut log)?;
        log.own_steps_s = Some(steps_s);
        read_as += &format!(", with the step from {words}");
    }
    log.frames = frames_of(times.iter().map(|(time, _)| time * unit.seconds()));
    log.read_as = Some(read_as);

    let is_suspect = |median: &f64| (typical_time / median - 1.0).abs() <= 0.02;
    if stated_unit.is_none() && !are_timestamps && SUSPECT_MEDIANS.iter().any(is_suspect) {
        log.warn(format!(
            "its times are about {typical_time:.0} and were read as milliseconds, but they may be \
             frame rates, or a delta that counts frames; if they are milliseconds, add --unit ms"
        ));
    }
    if chosen.label.is_average() {
        log.warn("its times seem to be averages, which hide stutter; log each frame's own time");
    }
    let decimals = chosen.values.iter().map(|value| value.decimals).max().unwrap_or(0);
    let last_digit_s = unit.seconds() * 0.1f64.powi(decimals.into());
    let hints = Hints { timestamps: are_timestamps, ..hints.clone() };
    missing_time::check(&mut log, (chosen, &times, last_digit_s), others(), &hints);
    Ok(log)
}

/// The unit in which the times are close to what a frame rate beside them says.
fn unit_by_frame_rate(typical_time: f64, all: &[Series]) -> Option<Unit> {
    let frame_s = 1.0 / all.iter().find(|series| series.is_the_games_rate())?.typical();
    let agrees = |unit: &Unit| (0.2..5.0).contains(&(typical_time * unit.seconds() / frame_s));
    Unit::FINEST_FIRST.into_iter().find(agrees)
}

/// Among whole numbers, `1,234` is far more likely a long frame than a very short one.
fn check_for_thousands(series: &Series, typical_time: f64) -> Result<()> {
    let marked = || series.values.iter().filter(|value| value.decimals > 0);
    let is_in_doubt = |value: &&Value| {
        value.decimals == 3
            && value.unit == series.written_unit
            && (1.0..typical_time / 2.0).contains(&value.number)
    };
    match marked().find(is_in_doubt).filter(|_| 2 * marked().count() < series.len()) {
        Some(value) => bail!(
            "line {}: its time may have a mark for thousands, since the others are whole numbers; \
             print it without one",
            value.line
        ),
        None => Ok(()),
    }
}

/// FRAPS's clock is named `Time (ms)`, as a column of frame times may be.
fn is_copied_from_fraps(series: &Series) -> bool {
    let (first, last) = (series.values[0].number, series.values[series.len() - 1].number);
    series.label.ends_with("timems") && series.counts_up() && first < last / 2.0
}

fn differences(clock: &Series) -> Result<Vec<Time>> {
    // The gap between two logs that were joined is no frame.
    let times = clock.changes().zip(&clock.values[1..]).filter(|(_, value)| !value.starts_a_log);
    let times: Vec<_> = times.map(|(time, value)| (time, value.line)).collect();
    if let Some((_, line)) = times.iter().find(|(time, _)| *time < 0.0) {
        bail!(
            "line {line}: the time goes back, which makes a negative frame time; restore the order \
             of the rows, or if these are frame times, name the column \"frametime\" and leave out \
             --timestamps"
        );
    }
    Ok(times)
}

fn check_for_a_clock(series: &Series, has_unit: bool, log: &mut Log) -> Result<()> {
    if series.len() >= PERHAPS_TIMESTAMPS && series.counts_up() {
        let doubt = "its values keep rising; if they are timestamps, add --timestamps";
        let is_refused = series.len() >= SURELY_TIMESTAMPS && !has_unit;
        ensure!(!is_refused, "{doubt}, and if they are frame times, give their --unit");
        log.warn(doubt);
    }
    Ok(())
}
