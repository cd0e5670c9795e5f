//! Matches what the user gives to `--column`, a name or a position, with the numbers in the log.

use std::ptr;

use super::{ColumnChoice, name::Name, series::Series};

/// The series that one name or number of `--column` stands for.
pub fn picked_by<'a>(term: &str, all: &'a [Series]) -> Vec<&'a Series> {
    let (name, place) = (Name::of(term), ColumnChoice::place_of(term));
    // `fits` lists the ways to match, from best to worst. A series' distance is its first match.
    let distance = |series: &Series| {
        let (own, is_at) = (&series.name, Some(series.place) == place);
        let ends_alike = place.is_none() && own.key.ends_with(&name.key);
        let by_tag = !series.tag.is_empty() && series.whole_name() == name.words;
        let fits = [is_at, own.words == name.words, own.key == name.key, by_tag, ends_alike];
        fits.iter().position(|&fits| fits).filter(|_| series.len() > 0)
    };
    let Some(nearest) = all.iter().filter_map(distance).min() else { return Vec::new() };
    let mut found: Vec<_> = all.iter().filter(|series| distance(series) == Some(nearest)).collect();
    let longest = found.iter().map(|series| series.len()).fold(0, usize::max);
    found.retain(|series| series.is_frequent_beside(longest));
    // Lines of different kinds may each have a number at this position. Prefer one with no name,
    // since the user can pick the others by name.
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
        if series.name.key.is_empty() || !series.has_a_sure_name() {
            // With no reliable name, its position on the line is the clearest way to pick it.
            terms.rotate_right(1);
        }
        let picks_it =
            |term: &String| matches!(picked_by(term, all)[..], [one] if ptr::eq(one, series));
        terms.into_iter().filter(|term| !term.is_empty()).find(picks_it).unwrap_or(place)
    };
    parts.iter().map(term_for).collect::<Vec<_>>().join("+")
}
