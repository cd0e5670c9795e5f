//! Puts back together frames that were printed in more than one way, such as `dt=16` and
//! `boss fight dt=80`. It is mostly the slow frames that get extra words, so none may be lost.

use std::{cmp::Reverse, collections::HashMap};

use crate::statistics::mean;
use crate::trace::log::{
    Hints, Unit,
    choose::ask,
    label::Meaning,
    series::{Series, Value},
};

/// So many values show how a series is written. Looking at all, for each rival, would be slow.
const SAMPLE: usize = 100;

pub fn join_same_labels(mut all: Vec<Series>, hints: &Hints) -> Vec<Series> {
    if all.iter().all(|series| series.len() < 2) {
        return as_one_list(all);
    }
    // Each series may join the longest that has its name.
    let mut order: Vec<_> = (0..all.len()).collect();
    order.sort_by_key(|&index| Reverse(all[index].len()));
    let mut longest_by_name = HashMap::new();
    let mut joins = Vec::new();
    for &index in order.iter().filter(|&&index| !all[index].is_bare) {
        let label = &all[index].label;
        let main = *longest_by_name.entry((&label.name, label.qualifier())).or_insert(index);
        if main != index && !label.name.is_empty() {
            joins.push((main, index, relation(&all[main], &all[index])));
        }
    }
    let longest = order[0];
    for &index in &order[1..] {
        if adds_words_to(&all[longest], &all[index]) {
            joins.push((longest, index, Relation::Unsure));
        }
    }
    for (main, other, relation) in joins {
        match relation {
            Relation::Same => move_values(&mut all, other, main, |_| true),
            // Naming the label settles it.
            Relation::Unsure if hints.column.is_none() && all[main].fault.is_none() => {
                all[main].fault = Some(ask(&[&all[main], &all[other]]).to_string());
            }
            Relation::Unsure | Relation::Different => {}
        }
    }
    join_to_unlabelled_list(&mut all, &order);
    for series in &mut all {
        series.values.sort_by_key(|value| value.line);
    }
    all
}

enum Relation {
    Same,
    Different,
    Unsure,
}

/// Whether two series, whose labels end in the same name, hold the same quantity.
fn relation(main: &Series, other: &Series) -> Relation {
    let (words, other_words) = (&main.label.words, &other.label.words);
    let has_extra_words = words.ends_with(other_words) || other_words.ends_with(words);
    let is_a_time = |series: &Series| series.meaning() >= Meaning::SomeTime;
    let shares_lines = other.values.iter().any(|value| main.has_line(value.line));
    if shares_lines || is_a_time(main) != is_a_time(other) {
        Relation::Different
    } else if is_another_loop(main, other) {
        if has_extra_words { Relation::Unsure } else { Relation::Different }
    } else {
        let style = Style::of(&main.values[..main.len().min(SAMPLE)]);
        if other.values.iter().any(|value| style.has_unit_and_point(value)) || other.len() == 0 {
            Relation::Same
        } else {
            Relation::Unsure
        }
    }
}

/// Whether `other` is printed by a loop of its own, as `physics dt` is beside `render dt`: its
/// lines come one at a time between the others, and there are many.
fn is_another_loop(main: &Series, other: &Series) -> bool {
    let follows_itself =
        |pair: &&[Value]| main.count_above(pair[0].line) == main.count_above(pair[1].line);
    let in_a_row = other.values.windows(2).filter(follows_itself).count();
    let total = |series: &Series| mean(series.numbers().take(SAMPLE)) * series.len() as f64;
    let covers_the_time = || total(other) > total(main) / 2.0;
    let is_frequent = 4 * other.len() > main.len() || (other.len() >= 10 && covers_the_time());
    other.len() > 1 && 10 * in_a_row < other.len() && is_frequent
}

/// `autosave took` beside `took` may be a slow frame, or may be something else.
fn adds_words_to(main: &Series, other: &Series) -> bool {
    let (words, other_words) = (&main.label.words, &other.label.words);
    !main.is_bare
        && main.label.name != other.label.name
        && words.last().is_some_and(|last| other_words.last() == Some(last))
        && words.iter().all(|word| other_words.contains(word))
        && other
            .values
            .iter()
            .any(|value| value.line > main.first_line && !main.has_line(value.line))
}

/// In a list with no label, a line with more words is a frame if its number is written like the
/// rest.
fn join_to_unlabelled_list(all: &mut [Series], order: &[usize]) {
    let is_unlabelled = |series: &Series| series.is_bare || series.label.words.is_empty();
    let starts_its_line = |series: &Series| !series.follows_a_number && is_unlabelled(series);
    let Some(&list) = order.iter().find(|&&index| starts_its_line(&all[index])) else { return };
    if all[list].counts_up() || all[list].len() < 2 {
        return;
    }
    let style = Style::of(&all[list].values);
    let mut crowded_lines: Vec<_> = (all.iter().filter(|series| series.follows_a_number))
        .flat_map(|series| series.values.iter().map(|value| value.line))
        .collect();
    crowded_lines.sort_unstable();
    let (first_line, frames) = (all[list].first_line, all[list].len());
    for &index in order.iter().filter(|&&index| index != list) {
        let other = &all[index];
        let is_lone = |value: &Value| crowded_lines.binary_search(&value.line).is_err();
        let is_another_quantity =
            other.meaning() < Meaning::Unknown || other.label.qualifier().is_some();
        if other.follows_a_number || is_another_quantity {
            continue;
        }
        if other.is_bare {
            move_values(all, index, list, |value| is_lone(value) || style.has_decimals(value));
        } else if is_unlabelled(other) {
            let has_unit = |value: &Value| value.unit.is_some() && style.unit.is_some();
            move_values(all, index, list, |value| has_unit(value) || style.has_decimals(value));
        } else if 4 * other.len() < frames {
            move_values(all, index, list, |value| {
                let is_telling = value.unit.is_some() || value.decimals > 0;
                value.line > first_line && is_lone(value) && is_telling && style.has_decimals(value)
            });
        }
    }
}

/// How the numbers of a series are written.
struct Style {
    unit: Option<Unit>,
    fewest_decimals: u8,
    most_decimals: u8,
    least: f64,
}

impl Style {
    fn of(values: &[Value]) -> Self {
        let decimals = || values.iter().map(|value| value.decimals);
        Self {
            unit: values.iter().find_map(|value| value.unit),
            fewest_decimals: decimals().min().unwrap_or(0),
            most_decimals: decimals().max().unwrap_or(0),
            least: values.iter().map(|value| value.number).fold(f64::MAX, f64::min),
        }
    }

    fn has_unit_and_point(&self, value: &Value) -> bool {
        value.unit.is_some() == self.unit.is_some()
            && (value.decimals > 0 || self.fewest_decimals == 0)
    }

    /// Among whole numbers, the 3 of `3 enemies` is told only by being too small for a frame.
    fn has_decimals(&self, value: &Value) -> bool {
        let are_fixed = self.fewest_decimals == self.most_decimals;
        let may_be_whole = self.fewest_decimals <= 1 && value.number >= self.least / 2.0;
        value.unit.is_some() == self.unit.is_some()
            && (!are_fixed || value.decimals == self.most_decimals)
            && (value.decimals > 0 || may_be_whole)
    }
}

fn move_values(all: &mut [Series], from: usize, to: usize, moves: impl Fn(&Value) -> bool) {
    let moved: Vec<_> = all[from].values.extract_if(.., |value| moves(value)).collect();
    if all[from].values.is_empty() {
        all[to].fault = all[to].fault.take().or(all[from].fault.take());
        all[to].first_line = all[to].first_line.min(all[from].first_line);
    }
    moved.into_iter().for_each(|value| all[to].push(value));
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
