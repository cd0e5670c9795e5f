//! Picks the series that may be the times of a frame's parts. It goes by their values, since a part
//! may have any name. The analyser then finds which of them grew in the slow frames.

use super::{
    Unit,
    name::is_among,
    series::{AllSeries, Series},
    times::{Time, Times},
};
use crate::{
    frames::{Part, PartRole, Trace, statistics::percentile},
    output::excerpt,
};

/// This bounds the memory, since each part takes four bytes a frame.
const MOST_PARTS: usize = 64;
/// This many frames show what kind of number a series is.
const TESTED_FRAMES: usize = 2000;
/// A part with one of these names is a wait, and not work.
const WAITS: &str = "wait sleep idle tick flip swap present vsync";

/// Gives `log` its parts. A known tool's table has many other columns, so only those
/// that `known` lists by key are taken.
pub fn beside(
    frames: &Series,
    times: &Times,
    file: &AllSeries,
    known: Option<&[(&str, &str)]>,
    log: &mut Trace,
) {
    let part_of = |series: &Series| {
        let key = &*series.name.key;
        let is_on_their_lines = series.values.last().is_some_and(|last| frames.has_line(last.line));
        let (name, times_ms) = match known {
            Some(known) => {
                let (_, name) = known.iter().find(|(known_key, _)| *known_key == key)?;
                ((*name).to_owned(), for_each_frame(series, Unit::Ms, &times.all))
            }
            // A line that is printed now and then is quoted as other output instead.
            None if !is_on_their_lines && 10 * series.len() < frames.len() => return None,
            None => (name_of(series), times_if_a_part(series, frames, times)?),
        };
        // With values missing, it would seem not to have grown.
        if let Some(fault) = &series.fault {
            log.warnings.extend((series.len() > 0).then(|| {
                format!("\"{name}\" was not read as a part of the frame, because of {fault}")
            }));
            return None;
        }
        let role = match key.trim_end_matches("time") {
            "gpu" => PartRole::Gpu,
            key if is_among(WAITS, key) => PartRole::Wait,
            _ => PartRole::Work,
        };
        // The manual's recipe reads the clock first, so a frame's work shows in the next line's
        // `dt`. A part with a line of its own may also be printed after the frame that it is in.
        let delays = if is_on_their_lines { 0..=1 } else { -1..=1 };
        let may_be_a_count = known.is_none() && series.is_whole() && series.stated_unit().is_none();
        Some(Part { name, role, times_ms, delays, may_be_a_count })
    };
    log.parts = file.all.iter().filter_map(part_of).take(MOST_PARTS).collect();
}

/// Its name without its unit.
fn name_of(series: &Series) -> String {
    let whole_name = series.whole_name();
    let has_a_unit =
        |(_, last): &(&str, &str)| series.name.unit.is_some() && Unit::spelt(last).is_some();
    let name =
        whole_name.rsplit_once(' ').filter(has_a_unit).map_or(&*whole_name, |(name, _)| name);
    excerpt(name.as_bytes())
}

fn times_if_a_part(series: &Series, frames: &Series, times: &Times) -> Option<Vec<f32>> {
    let name = &series.name;
    let is_something_else = name.key.is_empty()
        || name.key == frames.name.key
        || name.ends_in_a_frame_time()
        || name.key == "step"
        || name.is_a_rate()
        || name.is_a_mean();
    if is_something_else || !series.is_plainly_named() {
        return None;
    }
    let first = &times.all[..times.all.len().min(TESTED_FRAMES)];
    let frames_ms: Vec<_> = first.iter().map(|time| 1e3 * time.seconds).collect();
    let units = series.stated_unit().map_or(vec![times.unit, Unit::Ms], |unit| vec![unit]);
    let unit = units.into_iter().find(|&unit| {
        let part_ms: Vec<_> =
            for_each_frame(series, unit, first).into_iter().map(f64::from).collect();
        let last_digit_ms = 1e3 * unit.seconds() * 0.1f64.powi(series.values[0].decimals.into());
        fits_in(&part_ms, &frames_ms)
            && wavers(&part_ms)
            && !mirrors(&part_ms, &frames_ms, last_digit_ms)
    })?;
    Some(for_each_frame(series, unit, &times.all))
}

/// For each frame, the sum of the values after the last frame's line, up to and on its own.
fn for_each_frame(series: &Series, unit: Unit, frames: &[Time]) -> Vec<f32> {
    let mut values = series.values.iter().peekable();
    let sum_ms = |frame: &Time| {
        let own = std::iter::from_fn(|| values.next_if(|value| value.line <= frame.line));
        own.fold(0.0, |sum, value| sum + 1e3 * value.number * value.unit.unwrap_or(unit).seconds())
            as f32
    };
    frames.iter().map(sum_ms).collect()
}

/// A part is never negative, and is no longer than its own frame or one beside it.
fn fits_in(part_ms: &[f64], frames_ms: &[f64]) -> bool {
    let fits = |(around, ms): &(&[f64], &f64)| {
        (0.0..=1.1 * around[0].max(around[1]).max(around[2])).contains(*ms)
    };
    50 * frames_ms.windows(3).zip(part_ms.iter().skip(1)).filter(|pair| !fits(pair)).count()
        <= part_ms.len()
}

/// A measured time goes up and down, or stays at 0. A position, a clock or a heap's size keeps its
/// direction for many frames, and a setting stays at another value.
fn wavers(part_ms: &[f64]) -> bool {
    let changes = part_ms.windows(2).filter(|pair| pair[0] != pair[1]);
    let rises: Vec<_> = changes.map(|pair| pair[1] > pair[0]).collect();
    let turns = rises.windows(2).filter(|pair| pair[0] != pair[1]).count();
    if rises.is_empty() { part_ms.first() == Some(&0.0) } else { 5 * turns >= rises.len() }
}

/// Whether it only follows the frame time, as a distance moved or a smoothed `dt` does.
fn mirrors(part_ms: &[f64], frames_ms: &[f64], last_digit_ms: f64) -> bool {
    let pairs = || part_ms.iter().zip(frames_ms);
    let ratio = percentile(pairs().map(|(part, frame)| part / frame), 50);
    let is_in_proportion = |(part, frame): &(&f64, &f64)| {
        (*part - ratio * *frame).abs() <= last_digit_ms + 0.002 * *part
    };
    // Only the frames that differ from the usual one can show a proportion.
    let usual_ms = percentile(frames_ms.iter().copied(), 50);
    let telling =
        pairs().filter(|(_, frame)| (*frame - usual_ms).abs() * ratio > 3.0 * last_digit_ms);
    let is_all_of_it =
        (part_ms.iter().sum::<f64>() / frames_ms.iter().sum::<f64>() - 1.0).abs() < 0.005;
    is_all_of_it || 10 * telling.clone().filter(is_in_proportion).count() > 9 * telling.count()
}
