//! Puts back together frames that were printed in more than one way, such as `dt=16` and
//! `boss fight dt=80`. It is mostly the slow frames that get extra words, so they are taken. Each
//! such line is a guess, and is noted so that the user can be told.

use std::{cmp::Reverse, collections::HashMap};

use crate::{
    statistics::mean,
    trace::log::{
        Hints, Unit,
        label::Meaning,
        series::{Series, Value, typical},
    },
};

/// So many values give a series' mean. Adding up all, for each rival, would be slow.
const SAMPLE: usize = 100;

pub fn join_same_labels(mut all: Vec<Series>, hints: &Hints) -> Vec<Series> {
    if all.iter().all(|series| series.len() < 2) {
        return as_one_list(all);
    }
    let mut order: Vec<_> = (0..all.len()).collect();
    order.sort_by_key(|&index| Reverse(all[index].len()));
    let mut joins = by_name(&all, &order);
    joins.extend(into_a_list_with_no_label(&all, &order));
    joins.retain(|&(usual, other)| {
        let (usual, other) = (&all[usual], &all[other]);
        let is_kept_apart = |series| hints.column.as_ref().is_some_and(|c| c.names_exactly(series));
        let is_named_alone = is_kept_apart(other) && !other.label.words.is_empty();
        let shares_lines = other.values.iter().any(|value| usual.has_line(value.line));
        !(is_kept_apart(usual) || is_named_alone || shares_lines || is_another_loop(usual, other))
    });
    for (usual, other) in joins {
        let other = std::mem::take(&mut all[other]);
        let usual = &mut all[usual];
        usual.fault = usual.fault.take().or(other.fault);
        usual.first_line = usual.first_line.min(other.first_line);
        usual.guessed_lines.extend(other.values.iter().map(|value| value.line));
        other.values.into_iter().for_each(|value| usual.push(value));
    }
    for series in &mut all {
        if !series.guessed_lines.is_empty() {
            series.values.sort_by_key(|value| value.line);
            series.guessed_lines.sort_unstable();
        }
        give_every_number_a_unit(series, hints);
    }
    all
}

/// Pairs each labelled series with the longest whose label ends in the same name.
fn by_name(all: &[Series], order: &[usize]) -> Vec<(usize, usize)> {
    let (mut longest_by_name, mut joins) = (HashMap::new(), Vec::new());
    for &index in order.iter().filter(|&&index| !all[index].is_bare) {
        let label = &all[index].label;
        let Some(last_word) = label.words.last() else { continue };
        // `frame 3` is a count and `frame 16 ms` is a time, so they have different keys.
        let key = |name| (name, label.qualifier(), all[index].is_a_time());
        match [&label.name, last_word].into_iter().find_map(|name| longest_by_name.get(&key(name)))
        {
            Some(&usual) => joins.push((usual, index)),
            None => _ = longest_by_name.insert(key(&label.name), index),
        }
    }
    joins
}

/// A number that starts its line, or follows a word such as `slow`, belongs to a list with no
/// label, unless it is another kind of number: the 3 of `3 enemies` is no frame among `16.7`s.
fn into_a_list_with_no_label(all: &[Series], order: &[usize]) -> Vec<(usize, usize)> {
    let starts_its_line = |series: &Series| {
        !series.follows_a_number && (series.is_bare || series.label.words.is_empty())
    };
    let list = order.iter().copied().find(|&index| starts_its_line(&all[index]));
    let Some(list) = list.filter(|&list| all[list].len() > 1 && order.len() > 1) else {
        return Vec::new();
    };
    let is_a_count = |series: &Series| series.written_unit.is_none() && series.is_whole();
    let (has_unit, is_whole) = (all[list].written_unit.is_some(), is_a_count(&all[list]));
    let belongs = |other: &Series| {
        let is_an_alarm = other.label.has_alarm && !other.follows_a_number;
        (starts_its_line(other) || (is_an_alarm && other.len() < all[list].len()))
            && other.meaning() >= Meaning::Unknown
            && other.written_unit.is_some() == has_unit
            && (is_whole || !is_a_count(other))
    };
    let is_a_clock = all[list].counts_up();
    let others =
        order.iter().filter(|&&index| index != list && !is_a_clock && belongs(&all[index]));
    others.map(|&index| (list, index)).collect()
}

/// Whether `other` is printed by a loop of its own, as `update dt` is beside `draw dt`: its lines
/// come one at a time between the others, and there are many.
fn is_another_loop(usual: &Series, other: &Series) -> bool {
    let follows_itself =
        |pair: &&[Value]| usual.count_above(pair[0].line) == usual.count_above(pair[1].line);
    let in_a_row = other.values.windows(2).filter(follows_itself).count();
    let total = |series: &Series| mean(series.numbers().take(SAMPLE)) * series.len() as f64;
    let covers_the_time = || other.is_named() && total(other) > total(usual) / 2.0;
    let is_frequent = 4 * other.len() > usual.len() || (other.len() >= 10 && covers_the_time());
    other.len() > 1 && 10 * in_a_row < other.len() && is_frequent
}

/// One `1.2 s` among times that have no unit must not make seconds of them all.
fn give_every_number_a_unit(series: &mut Series, hints: &Hints) {
    let Some(written_unit) = series.written_unit else { return };
    let bare = series.values.iter().filter(|value| value.unit.is_none());
    let typical_bare = typical(bare.map(|value| value.number));
    let by_size = Unit::by_size(typical_bare).ok().filter(|_| typical_bare > 0.0);
    let unit = hints.unit.or(series.label.unit).or(by_size).unwrap_or(written_unit);
    series.values.iter_mut().for_each(|value| value.unit = value.unit.or(Some(unit)));
}

/// Where no label comes twice, the log may be a short list on one line.
fn as_one_list(all: Vec<Series>) -> Vec<Series> {
    let lines = all.chunk_by(|_, next| next.label.words.is_empty() && next.follows_a_number);
    let Some(run) = lines.max_by_key(|run| run.len()).filter(|run| run.len() > 2) else {
        return all;
    };
    let fault = run.iter().find_map(|series| series.fault.clone());
    let mut list = Series { fault, example: None, ..run[0].clone() };
    run[1..].iter().flat_map(|series| &series.values).for_each(|&value| list.push(value));
    vec![list]
}
