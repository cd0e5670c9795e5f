//! Chooses the series that holds the frame times. Where two could, walkby asks.

use std::{borrow::Cow, ptr};

use anyhow::{Result, bail, ensure};

use super::{
    ColumnChoice, LogFlags,
    name::Name,
    question::{Answer, ask},
    series::{AllSeries, Series},
    shapes,
    times::FEWEST_RISES,
};
use crate::frames::statistics::mean;

const MOST_OFFERED: usize = 8;
const ONLY_RATES: &str =
    "it lists frame rates, which hide stutter; log each frame's time in milliseconds";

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
        // A mean hides stutter, and a whole number on a few lines of a file may be anything.
        let says_nothing = only.stated_unit().is_none() && !only.name.ends_in_a_frame_time();
        let is_stray = says_nothing && only.is_whole() && 2 * only.len() < file.line_count;
        let doubt = "has only a number that may not be each frame's own time";
        if only.name.is_a_mean() || is_stray {
            bail!(ask(only, doubt, [Answer::Column(terms_for(&[only], all))]));
        }
        shapes::check(only, file)?;
        return Ok(Some(Cow::Borrowed(only)));
    };
    let mut parts: Vec<&Series> = Vec::new();
    for term in &column.terms {
        let mut picked = picked_by(term, all);
        // Series of the chosen name that never share a line, such as `[menu] dt` and `[game] dt`,
        // are read as one.
        let take_turns = |pair: &[&Series]| {
            Name::of(term).key == pair[1].name.key && !pair[0].shares_lines_with(pair[1])
        };
        if !picked.windows(2).all(take_turns) {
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
    // A few frame times may be 16, 17, 18 by chance. Ten that go up by one are a counter, even
    // under a frame time's name.
    let is_a_count = |series: &Series| series.len() >= FEWEST_RISES && series.counts_by_ones();
    let is_listed = |series: &Series| {
        series.name.is_a_frame_time() && series.is_plainly_named() && !is_a_count(series)
    };
    if let Some(&listed) = those(&is_listed).first() {
        return Ok(those(&|other| !is_a_count(other) && is_a_rival(other, listed)));
    }

    // With no frame time's name to go by, take whatever is not a rate, a step, a clock or a
    // counter. A number with a unit is no counter.
    let rises = |series: &Series| {
        series.counts_up() || (series.counts_by_ones() && series.stated_unit().is_none())
    };
    let mut found = those(&|series| !series.is_a_rate() && !series.is_a_step() && !rises(series));
    if found.is_empty() {
        ensure!(those(&Series::is_a_rate).is_empty(), ONLY_RATES);
        // What is left can only be a clock, or a list too short to tell from a counter.
        found = those(&|series| is_a_clock(series) || series.name.key.is_empty());
    } else if found
        .iter()
        .all(|series| series.name.key.is_empty() && series.stated_unit().is_none())
    {
        // A clock with no name is offered too, unless the one other number is about as big as its
        // rises, and so is the frame time.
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

/// A ratio of two times without the factor of 1,000 or 1,000,000 that their units may differ by.
fn in_one_unit(ratio: f64) -> f64 {
    ratio / 1e3f64.powf((ratio.log10() / 3.0).round())
}

/// Whether `other` may be the frame time, though `listed` has a frame time's name.
fn is_a_rival(other: &Series, listed: &Series) -> bool {
    let may_be_a_time = || other.name.key.is_empty() || other.stated_unit().is_some();
    let outnumbers_it = 10 * listed.len() < other.len() && may_be_a_time() && !other.counts_up();
    let varies_as_frames_do =
        other.name.is_a_span() && 10 * other.rises_and_falls().1 > other.len();
    other.name.ends_in_a_frame_time()
        || varies_as_frames_do
        || outnumbers_it
        || is_unlimited(other, listed)
}

/// Whether `raw` looks like `limited` before a limit on `dt`: usually equal, in some unit, and
/// otherwise longer.
fn is_unlimited(raw: &Series, limited: &Series) -> bool {
    if raw.len() != limited.len() || raw.is_a_step() {
        return false;
    }
    let ratio = raw.typical() / limited.typical();
    let scale = ratio / in_one_unit(ratio);
    let ratios = raw.numbers().zip(limited.numbers()).skip(1).map(|(a, b)| a / scale / b);
    let count = |range: std::ops::Range<f64>| ratios.clone().filter(|r| range.contains(r)).count();
    2 * count(0.99..1.01) > raw.len() && count(1.5..f64::MAX) > 0 && count(0.0..0.66) == 0
}

/// Asks which of several series is the frame time. Two with the same values count as one. Those
/// that never share a line may be one series in two wordings, so they are also offered together.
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
    // If a frame time's name is on the wrong number, the right one is near it.
    found[1..].sort_by_key(|other| {
        (!other.name.ends_in_a_frame_time(), other.place.abs_diff(first.place))
    });
    found.truncate(MOST_OFFERED);
    let mut by_place = found.clone();
    by_place.sort_by_key(|series| series.place);
    let in_turn = by_place.chunk_by(|a, b| a.place == b.place && !a.shares_lines_with(b));
    let readings = found.chunks(1).chain(in_turn.filter(|parts| parts.len() > 1));
    let answers = readings.map(|parts| Answer::Column(terms_for(parts, all)));
    bail!(ask(first, &format!("has {count} numbers that could be the frame time"), answers))
}

/// The series that one name or number of `--column` stands for.
fn picked_by<'a>(term: &str, all: &'a [Series]) -> Vec<&'a Series> {
    let (name, place) = (Name::of(term), ColumnChoice::place_of(term));
    // A place matches best, then the same words, the same key, the whole name, and a name that ends
    // in the term.
    let distance = |series: &Series| {
        let (own, is_at) = (&series.name, Some(series.place) == place);
        let ends_alike = place.is_none() && own.key.ends_with(&name.key);
        let by_tag = !series.tag.is_empty() && series.whole_name() == name.words;
        let fits = [is_at, own.words == name.words, own.key == name.key, by_tag, ends_alike];
        fits.iter().position(|&fits| fits).filter(|_| series.len() > 0)
    };
    let Some(least) = all.iter().filter_map(distance).min() else { return Vec::new() };
    let mut found: Vec<_> = all.iter().filter(|series| distance(series) == Some(least)).collect();
    let longest = found.iter().map(|series| series.len()).fold(0, usize::max);
    found.retain(|series| series.is_frequent_beside(longest));
    // A place stands for the series with the fewest words, since the others can be picked by theirs.
    let words = |series: &Series| (!series.tag.is_empty(), !series.name.key.is_empty());
    let fewest = found.iter().map(|series| words(series)).min();
    found.retain(|series| place.is_none() || Some(words(series)) == fewest);
    found
}

/// The plainest value of `--column` that picks these series and no other.
pub fn terms_for(parts: &[&Series], all: &[Series]) -> String {
    let term_for = |&series: &&Series| {
        let place = (series.place + 1).to_string();
        let mut terms = [series.name.words.clone(), series.whole_name(), place.clone()];
        terms.rotate_right(usize::from(series.name.key.is_empty() || !series.is_plainly_named()));
        let picks_it =
            |term: &String| matches!(picked_by(term, all)[..], [one] if ptr::eq(one, series));
        terms.into_iter().filter(|term| !term.is_empty()).find(picks_it).unwrap_or(place)
    };
    parts.iter().map(term_for).collect::<Vec<_>>().join("+")
}
