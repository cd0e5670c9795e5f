//! Turns the chosen series into frames: finds its unit, and checks it against the rest of the log.

use std::ops::RangeInclusive;

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::{
    Hints, Log, TOO_MANY_FRAMES, Unit,
    number::{LONGEST_TIME, check_time},
    series::{Series, typical},
    steps,
};
use crate::{
    statistics::percentile,
    trace::{MAX_FRAMES, frames_of},
};

/// Times in this range are taken as seconds: from 500 down to 10 FPS.
const PLAUSIBLE_S: RangeInclusive<f64> = 0.002..=0.1;
/// Times in this range are taken as milliseconds: from 3,333 FPS down to 1.
const PLAUSIBLE_MS: RangeInclusive<f64> = 0.3..=1000.0;
/// A delta that counts frames is 1, and the others are common frame rates.
const SUSPECT_MEDIANS: [f64; 5] = [1.0, 30.0, 60.0, 120.0, 144.0];
/// So many frame times in a row never rise by chance.
const SURELY_TIMESTAMPS: usize = 60;
const PERHAPS_TIMESTAMPS: usize = 10;
/// Rows that are this many frames apart have skipped frames.
const SAMPLED_RATIO: f64 = 3.0;

/// A frame's time, in its series' unit, and the line that it came from.
pub type Time = (f64, u32);

/// `chosen` is one of `all`.
pub fn log_of(tool: &'static str, chosen: &Series, all: &[Series], hints: &Hints) -> Result<Log> {
    if let Some(fault) = &chosen.fault {
        bail!("{fault}");
    }
    ensure!(chosen.len() <= MAX_FRAMES, TOO_MANY_FRAMES);
    let mut log = Log { tool, ..Log::default() };
    let stated_unit = chosen.written_unit.or(hints.unit).or(chosen.label.unit);
    let are_timestamps = hints.timestamps || is_copied_from_fraps(chosen);
    let mut times = if are_timestamps { differences(chosen)? } else { as_they_are(chosen) };
    for &(time, line) in &times {
        let longest = if stated_unit == Some(Unit::Ns) { 1e9 * LONGEST_TIME } else { LONGEST_TIME };
        check_time(time, longest).with_context(|| format!("line {line}"))?;
    }
    if !are_timestamps {
        check_for_a_clock(chosen, stated_unit.is_some(), &mut log)?;
    }

    let typical_time = typical(times.iter().map(|&(time, _)| time));
    let unit = stated_unit.map_or_else(|| unit_by_size(typical_time), Ok)?;
    let what = if are_timestamps { "timestamps in " } else { "" };
    let mut read_as = format!("{}, as {what}{}", chosen.description(), unit.long_name());
    if let Some(steps) = steps::find(chosen, all) {
        let (steps_s, steps_unit) = steps::pair(steps, &mut times, unit, &mut log)?;
        log.own_steps_s = Some(steps_s);
        read_as += &format!(", with the step from {}", steps::describe(steps, steps_unit, unit));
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
    if !are_timestamps && skips_frames(chosen, typical_time * unit.seconds(), all) {
        log.mark_sampled("log every frame");
    }
    Ok(log)
}

/// The unit of times that state none.
pub fn unit_by_size(typical_time: f64) -> Result<Unit> {
    if PLAUSIBLE_S.contains(&typical_time) {
        return Ok(Unit::S);
    }
    if PLAUSIBLE_MS.contains(&typical_time) || typical_time == 0.0 {
        return Ok(Unit::Ms);
    }
    let (likely, flag) = match typical_time {
        ..1.0 => (Unit::S, "s"),
        ..1e6 => (Unit::Us, "us"),
        _ => (Unit::Ns, "ns"),
    };
    Err(anyhow!(
        "a typical time in it is {}, which looks like {}; add --unit {flag}, or --unit ms if they \
         are milliseconds",
        typical_time as f32,
        likely.long_name()
    ))
}

/// FRAPS's clock is named `Time (ms)`, as a column of frame times may be.
fn is_copied_from_fraps(series: &Series) -> bool {
    let (first, last) = (series.values[0].number, series.values[series.len() - 1].number);
    series.label.ends_with("timems") && series.counts_up() && first < last / 2.0
}

fn as_they_are(series: &Series) -> Vec<Time> {
    series.numbers().zip(&series.values).map(|(time, value)| (time, value.line)).collect()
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

/// Whether a clock on the same lines shows that most frames were not logged.
fn skips_frames(chosen: &Series, typical_frame_s: f64, all: &[Series]) -> bool {
    let is_beside = |clock: &&Series| {
        !std::ptr::eq(*clock, chosen) && 2 * clock.len() >= chosen.len().max(PERHAPS_TIMESTAMPS)
    };
    all.iter().filter(is_beside).any(|clock| {
        clock.stated_unit().filter(|_| clock.counts_up()).is_some_and(|unit| {
            let gap_s = percentile(clock.changes(), 50) * unit.seconds();
            gap_s > SAMPLED_RATIO * typical_frame_s
        })
    })
}
