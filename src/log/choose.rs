//! Chooses which column or printed number holds the frame times. If two could, it asks the user.

use std::{borrow::Cow, ptr};

use anyhow::{Result, bail, ensure};

use super::{
    LogFlags,
    column_terms::{picked_by, terms_for},
    name::Name,
    question::{Answer, ask},
    series::{AllSeries, MIN_FREQUENT_SHARE, MIN_RISES, Series},
    shapes,
};
use crate::frames::statistics::{is_majority, mean, share_of};

const MAX_CHOICES: usize = 8;
const ONLY_RATES: &str =
    "it lists frame rates, which hide stutter; log each frame's time in milliseconds";

/// A frame time is lower than the one before it at least this often. A clock or a constant is not.
const MIN_FALLING_SHARE: f64 = 0.1;

/// `None` if nothing in the log could be a frame time.
pub fn frame_times<'a>(file: &'a AllSeries, flags: &LogFlags) -> Result<Option<Cow<'a, Series>>> {
    let all = &file.all;
    let Some(column) = flags.column.as_ref().filter(|column| column.terms != [shapes::DECIMALS])
    else {
        let Some(only) = only_one(candidates(all, flags)?, all)? else { return Ok(None) };
        if flags.column.is_some() {
            return Ok(Some(Cow::Owned(shapes::with_decimals(only))));
        }
        ensure!(!only.name.is_a_rate() || only.stated_unit().is_some(), ONLY_RATES);
        // Ask before reading an average, which hides stutter. Also ask about whole numbers that
        // have no unit and are on under half of the lines, since they may be a score or a count.
        let says_nothing = only.stated_unit().is_none() && !only.name.ends_in_a_frame_time();
        let is_stray =
            says_nothing && only.is_whole() && share_of(only.len(), file.line_count) < 0.5;
        let ambiguity = "has only a number that may not be each frame's own time";
        if only.name.is_a_mean() || is_stray {
            bail!(ask(only, ambiguity, [Answer::Column(terms_for(&[only], all))]));
        }
        shapes::check(only, file)?;
        return Ok(Some(Cow::Borrowed(only)));
    };
    let mut parts: Vec<&Series> = Vec::new();
    for term in &column.terms {
        let mut picked = picked_by(term, all);
        // `--column dt` may match several series. If they are never on the same line, as with
        // `[menu] dt` and `[game] dt`, they are one loop's frames, and are read together.
        let are_interleaved = |pair: &[&Series]| {
            Name::of(term).key == pair[1].name.key && !pair[0].shares_lines_with(pair[1])
        };
        if !picked.windows(2).all(are_interleaved) {
            picked = Vec::from_iter(only_one(picked, all)?);
        }
        if picked.is_empty() {
            return Ok(None);
        }
        ensure!(!picked[0].is_a_rate(), ONLY_RATES);
        parts.retain(|&part| !picked.iter().any(|&series| ptr::eq(part, series)));
        parts.extend(picked);
    }
    Ok(match parts[..] {
        [series] => Some(Cow::Borrowed(series)),
        _ => Series::merged(parts.into_iter().cloned()).map(Cow::Owned),
    })
}

fn candidates<'a>(all: &'a [Series], flags: &LogFlags) -> Result<Vec<&'a Series>> {
    let longest = all.iter().map(Series::len).fold(1, usize::max);
    let is_repeated = |series: &&Series| series.len() > 1 || series.name.key.is_empty();
    let (frequent, rare): (Vec<_>, Vec<_>) =
        all.iter().filter(is_repeated).partition(|series| series.is_frequent_beside(longest));
    let those = |passes: &dyn Fn(&Series) -> bool| -> Vec<_> {
        frequent.iter().copied().filter(|series| passes(series)).collect()
    };
    let is_a_clock = |series: &Series| series.counts_up() && !series.counts_by_ones();
    if flags.timestamps && !those(&is_a_clock).is_empty() {
        return Ok(those(&is_a_clock));
    }
    // Ten or more values that go up by one are a counter, even if named `dt`. Fewer may be frame
    // times of 16, 17, 18 by chance.
    let is_a_count = |series: &Series| series.len() >= MIN_RISES && series.counts_by_ones();
    let is_listed = |series: &Series| {
        series.name.is_a_frame_time() && series.has_a_sure_name() && !is_a_count(series)
    };
    if let Some(&listed) = those(&is_listed).first() {
        return Ok(those(&|other| !is_a_count(other) && may_be_the_frame_time(other, listed)));
    }

    // Nothing is named like a frame time, so take whatever is not an FPS figure, a step, a clock or
    // a counter.
    let rises = |series: &Series| {
        series.counts_up() || (series.counts_by_ones() && series.stated_unit().is_none())
    };
    let mut found = those(&|series| !series.is_a_rate() && !series.is_a_step() && !rises(series));
    if found.is_empty() {
        ensure!(those(&Series::is_a_rate).is_empty(), ONLY_RATES);
        // Only rising numbers are left. Take a clock, whose differences are frame times, or a bare
        // list, since a few frame times may rise by chance.
        found = those(&|series| is_a_clock(series) || series.name.key.is_empty());
    } else if found
        .iter()
        .all(|series| series.name.key.is_empty() && series.stated_unit().is_none())
    {
        // A nameless clock may be the user's timestamps, so it is a candidate too. But if it rises
        // by the one other number on each line, that number is surely the frame time.
        let is_timed_by = |clock: &Series| match found[..] {
            [only] => {
                (0.6..1.25).contains(&in_one_unit(mean(only.numbers()) / mean(clock.changes())))
            }
            _ => false,
        };
        let clocks = those(&|it| it.name.key.is_empty() && is_a_clock(it) && !is_timed_by(it));
        found.extend(clocks);
    }
    found.extend(rare.into_iter().filter(|series| is_listed(series)));
    Ok(found)
}

/// Divides out the power of 1,000 in a ratio of two times, in case they are in different units.
fn in_one_unit(ratio: f64) -> f64 {
    ratio / 1e3f64.powf((ratio.log10() / 3.0).round())
}

/// Whether `other` may be the true frame time, even though `listed` has a name such as `dt`.
fn may_be_the_frame_time(other: &Series, listed: &Series) -> bool {
    let may_be_a_time = || other.name.key.is_empty() || other.stated_unit().is_some();
    let outnumbers_it = share_of(listed.len(), other.len()) < MIN_FREQUENT_SHARE
        && may_be_a_time()
        && !other.counts_up();
    let varies_as_frames_do = other.name.is_an_ambiguous_time()
        && share_of(other.directions().falls, other.len()) > MIN_FALLING_SHARE;
    other.name.ends_in_a_frame_time()
        || varies_as_frames_do
        || outnumbers_it
        || is_unlimited(other, listed)
}

/// Whether `raw` may be the frame time before a clamp, and `limited` the same time after it. They
/// are then equal in most frames, and `raw` is longer in the rest.
fn is_unlimited(raw: &Series, limited: &Series) -> bool {
    if raw.len() != limited.len() || raw.is_a_step() {
        return false;
    }
    let ratio = raw.typical() / limited.typical();
    let scale = ratio / in_one_unit(ratio);
    let ratios = raw.numbers().zip(limited.numbers()).skip(1).map(|(a, b)| a / scale / b);
    let count = |range: std::ops::Range<f64>| ratios.clone().filter(|r| range.contains(r)).count();
    is_majority(count(0.99..1.01), raw.len()) && count(1.5..f64::MAX) > 0 && count(0.0..0.66) == 0
}

/// The only candidate in `found`, or an error that asks the user to choose. Two with the same
/// values count as one. Those that never share a line may be one number printed in two ways, so the
/// question also offers to read them together.
fn only_one<'a>(mut found: Vec<&'a Series>, all: &[Series]) -> Result<Option<&'a Series>> {
    found.sort_by_key(|series| {
        (!series.name.is_a_frame_time(), !series.name.ends_in_a_frame_time())
    });
    let Some(&first) = found.first() else { return Ok(None) };
    let is_a_copy =
        |other: &Series| other.shares_lines_with(first) && other.numbers().eq(first.numbers());
    found.retain(|&other| ptr::eq(other, first) || !is_a_copy(other));
    let count = match found.len() {
        1 => return Ok(Some(first)),
        2 => "two".to_owned(),
        count => count.to_string(),
    };
    // Only a few choices are offered. If the name `dt` was tied to the wrong number, the right one
    // is beside it on the line, so the nearest come first.
    found[1..].sort_by_key(|other| {
        (!other.name.ends_in_a_frame_time(), other.place.abs_diff(first.place))
    });
    found.truncate(MAX_CHOICES);
    let mut by_place = found.clone();
    by_place.sort_by_key(|series| series.place);
    let in_turn = by_place.chunk_by(|a, b| a.place == b.place && !a.shares_lines_with(b));
    let readings = found.chunks(1).chain(in_turn.filter(|parts| parts.len() > 1));
    let answers = readings.map(|parts| Answer::Column(terms_for(parts, all)));
    bail!(ask(first, &format!("has {count} numbers that could be the frame time"), answers))
}
