//! Finds the numbers in a log that time parts of the frame, such as `update=2.9`. They may have any
//! name, so they are recognised by their values, which must fit inside the frame time.

use std::ops::RangeInclusive;

use anyhow::{Result, bail};

use super::{
    Log, Unit,
    chosen::Chosen,
    column_terms::terms_for,
    question::{Answer, ask},
    series::{Series, typical},
    times::Time,
};
use crate::{
    frames::{Part, PartRole, SPIKE_MARGIN_MS, is_spike, statistics::share_of},
    output::excerpt,
};

/// At most this many timed parts are kept, since each takes four bytes for every frame.
const MAX_PARTS: usize = 64;
/// A part may be logged this many frames early or late. Unity's timings come four frames late.
const MAX_SHIFT: usize = 4;
const SHIFTS: RangeInclusive<isize> = -(MAX_SHIFT as isize)..=MAX_SHIFT as isize;
/// A part of a frame may be logged as this much longer than the whole frame, since the two are
/// timed by different readings of the clock.
const TIMING_SLACK_RATIO: f64 = 1.02;
/// A timed part of a frame, such as `update`, cannot take longer than the whole frame. A number
/// that does so in over this share of the frames is taken for something else.
const MAX_OUTLASTED_SHARE: f64 = 0.02;
/// A measured time jitters, so at least this share of its changes reverse the one before. A
/// position or a heap size reverses far less often.
const MIN_TURNING_SHARE: f64 = 0.2;
/// A number with no unit is not suspected of being the frame time if its median is over this.
const MAX_UNITLESS_FRAME_S: f64 = 0.1;

/// Stores the timed parts of the frame in `log`. For a known tool such as Unreal, `known` lists
/// each column to take, with the name to show for it.
pub fn beside(chosen: &Chosen, known: Option<&[(&str, &str)]>, log: &mut Log) {
    let part_of = |series: &Series| {
        let key = &*series.name.key;
        let (name, times_ms) = match known {
            Some(known) => {
                let (_, name) = known.iter().find(|(known_key, _)| *known_key == key)?;
                ((*name).to_owned(), for_each_frame(series, Unit::Ms, &chosen.times))
            }
            None => (name_of(series), times_if_a_part(series, chosen)?),
        };
        // A part with unreadable values is left out, or the report could wrongly say that it never
        // grew.
        if let Some(fault) = &series.fault {
            if series.len() > 0 {
                log.warn(format!(
                    "\"{name}\" was not read as a part of the frame, because of {fault}"
                ));
            }
            return None;
        }
        let role = match known {
            _ if key.trim_end_matches("time") == "gpu" => PartRole::Gpu,
            Some(_) => PartRole::Work,
            None => PartRole::WorkOrWait,
        };
        let may_be_a_count = known.is_none() && series.is_whole() && series.stated_unit().is_none();
        Some(Part { name, role, times_ms, shifts: SHIFTS, may_be_a_count })
    };
    log.trace.parts = chosen.file.all.iter().filter_map(part_of).take(MAX_PARTS).collect();
}

/// Asks the user if another time on the same lines is longer than the chosen frame time. The chosen
/// one may then be an average, or only a part of each frame.
pub fn ask_if_outlasted(chosen: &Chosen) -> Result<()> {
    let (frames, file) = (&*chosen.series, chosen.file);
    // The manual tells users to print `dt`. So if `dt` varies as a real frame time does, a longer
    // number with another clear name raises no question.
    let varies = || frames.changes().skip(1).any(|change| change != 0.0);
    let is_trusted = frames.name.key == "dt" && frames.has_a_sure_name() && varies();
    let may_be_the_frame_time = |other: &&Series| {
        let is_something_else = other.has_a_sure_name()
            && (is_trusted || other.is_a_step() || other.is_a_rate() || other.name.is_a_mean());
        !is_something_else
            && !std::ptr::eq(*other, frames)
            && share_of(other.len(), frames.len()) >= 0.5
            && other.shares_lines_with(frames)
            && outlasts(other, chosen)
    };
    let others: Vec<_> = file.all.iter().filter(may_be_the_frame_time).collect();
    if others.is_empty() {
        return Ok(());
    }
    let ambiguity = "has a time that is longer than its frame time, which may be a mean or only a \
                     part of each frame";
    let column = |series: &Series| Answer::Column(terms_for(&[series], &file.all));
    bail!(ask(frames, ambiguity, [frames].into_iter().chain(others).map(column)))
}

/// Whether `other` is a measured time that is often longer than the frames, or has a spike that
/// they lack.
fn outlasts(other: &Series, chosen @ Chosen { times, .. }: &Chosen) -> bool {
    let Some(unit) = other.stated_unit().or_else(|| unit_by_size(other, chosen)) else {
        return false;
    };
    let other_ms = for_each_frame(other, unit, times);
    let is_a_spike = |(index, &ms): (usize, &f32)| {
        is_spike(ms.into(), longest_near_ms(times, index), SPIKE_MARGIN_MS)
    };
    is_measured(&other_ms)
        && (!fits_in(&other_ms, times, other.last_digit_ms(unit))
            || other_ms.iter().enumerate().any(is_a_spike))
}

/// Guesses the unit of `other` from its size: milliseconds, or the frame times' unit. It is `None`
/// if `other` is not written like the frame times, and so is probably no time at all.
fn unit_by_size(
    other: &Series,
    chosen @ Chosen { series: frames, times, .. }: &Chosen,
) -> Option<Unit> {
    let frame_s = typical(times.iter().map(|time| time.seconds));
    let median_s = |unit: Unit| other.typical() * unit.seconds();
    let distance = |unit: Unit| (median_s(unit) / frame_s).ln().abs();
    let unit = if distance(Unit::Ms) < distance(chosen.unit) { Unit::Ms } else { chosen.unit };
    // A time has about as many decimals as the frame time. A count or a position has fewer.
    let has_decimals = other.decimals() >= frames.decimals().clamp(1, 2);
    let is_alike = frames.written_unit().is_none() && has_decimals;
    (is_alike && median_s(unit) <= MAX_UNITLESS_FRAME_S).then_some(unit)
}

/// The series' name without its unit.
fn name_of(series: &Series) -> String {
    let whole_name = series.whole_name();
    let has_a_unit =
        |(_, last): &(&str, &str)| series.name.unit.is_some() && Unit::spelt(last).is_some();
    let name =
        whole_name.rsplit_once(' ').filter(has_a_unit).map_or(&*whole_name, |(name, _)| name);
    excerpt(name.as_bytes())
}

fn times_if_a_part(series: &Series, chosen: &Chosen) -> Option<Vec<f32>> {
    let (name, frames, times) = (&series.name, &chosen.series, &chosen.times);
    let is_on_their_lines = series.values.last().is_some_and(|last| frames.has_line(last.line));
    let is_something_else = name.key.is_empty()
        || name.key == frames.name.key
        || name.ends_in_a_frame_time()
        || name.key == "step"
        || name.is_a_rate()
        || name.is_a_mean()
        // A number that is printed only now and then is a message, and not a part of each frame.
        || !(is_on_their_lines || series.is_frequent_beside(frames.len()));
    if is_something_else || !series.has_a_sure_name() {
        return None;
    }
    // A number with no unit is a time only if it fits in the frames, in their unit or in ms.
    let stated_unit = series.stated_unit();
    let units = stated_unit.map_or(vec![chosen.unit, Unit::Ms], |unit| vec![unit]);
    let (part_ms, last_digit_ms) = units
        .into_iter()
        .map(|unit| (for_each_frame(series, unit, times), series.last_digit_ms(unit)))
        .find(|(part_ms, digit_ms)| stated_unit.is_some() || fits_in(part_ms, times, *digit_ms))?;
    let equals_its_frame = |(&ms, frame): (&f32, &Time)| {
        (f64::from(ms) - 1e3 * frame.seconds).abs() <= last_digit_ms / 2.0 + 1e-6 * f64::from(ms)
    };
    let is_a_copy = part_ms.iter().zip(times).all(equals_its_frame);
    (!is_a_copy && is_measured(&part_ms)).then_some(part_ms)
}

/// Each frame's total of `series`, in milliseconds. A value belongs to the first frame that is on
/// its line or below it.
fn for_each_frame(series: &Series, unit: Unit, frames: &[Time]) -> Vec<f32> {
    let mut values = series.values.iter().peekable();
    let sum_ms = |frame: &Time| {
        let own = std::iter::from_fn(|| values.next_if(|value| value.line <= frame.line));
        own.fold(0.0, |sum, value| sum + 1e3 * value.number * value.unit.unwrap_or(unit).seconds())
            as f32
    };
    frames.iter().map(sum_ms).collect()
}

/// The longest frame within `MAX_SHIFT` frames of `index`, since a part may be logged early or
/// late.
fn longest_near_ms(frames: &[Time], index: usize) -> f64 {
    let near = &frames[index.saturating_sub(MAX_SHIFT)..frames.len().min(index + MAX_SHIFT + 1)];
    1e3 * near.iter().map(|frame| frame.seconds).fold(0.0, f64::max)
}

/// Whether `part_ms` could time a part of each frame: nearly every value is positive, and no longer
/// than its own frame or one nearby.
fn fits_in(part_ms: &[f32], frames: &[Time], last_digit_ms: f64) -> bool {
    let is_too_long = |index: usize, ms: f64| {
        ms > 1e3 * frames[index].seconds
            && ms > TIMING_SLACK_RATIO * longest_near_ms(frames, index) + last_digit_ms
    };
    let misfits =
        (0..).zip(part_ms).filter(|&(index, &ms)| ms < 0.0 || is_too_long(index, ms.into()));
    misfits.count() as f64 <= MAX_OUTLASTED_SHARE * part_ms.len() as f64
}

/// Whether the values look like a measured time, which jitters up and down or stays at 0. A
/// position or a heap size keeps one direction for many frames, and a setting is constant.
fn is_measured(part_ms: &[f32]) -> bool {
    let changes = part_ms.windows(2).filter(|pair| pair[0] != pair[1]);
    let rises: Vec<_> = changes.map(|pair| pair[1] > pair[0]).collect();
    if rises.is_empty() {
        return part_ms.first() == Some(&0.0);
    }
    let turns = rises.windows(2).filter(|pair| pair[0] != pair[1]).count();
    turns as f64 >= MIN_TURNING_SHARE * rises.len() as f64
}
