//! Groups the numbers in a game's printed output into series: by the name before each number or, if
//! it has none, by its position on the line.

use std::collections::HashMap;

use anyhow::{Result, ensure};
use itertools::Itertools;

use super::{
    line::{Line, Token, has_an_ambiguous_name, trimmed},
    template::Template,
};
use crate::{
    frames::{MAX_FRAMES, MIN_FRAMES},
    log::{
        contents::TOO_MANY_FRAMES,
        name::{Name, has_words, is_in_list, split_lead},
        number::is_number,
        series::{AllSeries, Series, Value},
    },
};

/// A limit on how many different names a log may have, so that odd output cannot use up memory.
const MAX_SERIES: usize = 1_000_000;
/// Up to this many numbers in brackets are one frame's values. More are a list of frame times.
const MAX_ROW_IN_BRACKETS: usize = 12;
const MAX_CACHED_WORDINGS: usize = 10_000;

#[derive(Default)]
struct Collector<'a> {
    file: AllSeries,
    /// For each name, the indices of its series. `[physics] dt` and `[render] dt` are two under
    /// `dt`.
    by_name: HashMap<String, Vec<usize>>,
    by_name_and_tag: HashMap<String, usize>,
    /// Maps the text around a number to its series. It is a cache, since most lines repeat.
    by_wording: HashMap<String, usize>,
    wording: String,
    template: Template<'a>,
    /// The previous line and its number, if it had only words. It may be a header for the lines
    /// below.
    heading: Option<(u32, &'a str)>,
    used_heading: &'a str,
    /// Whether a `[` has opened a list that goes on over several lines.
    is_in_a_list: bool,
    /// The index of the series that a `[...]` list over several lines is adding to.
    open_list: Option<usize>,
    /// For each series that was read from `[...]` lists, the index of each list's first value.
    list_starts: HashMap<usize, Vec<usize>>,
}

/// Finds every series in `lines`. Each item is a line number, and that line with its line feed.
pub fn series_of<'a>(lines: impl Iterator<Item = (u32, &'a str)>) -> Result<AllSeries> {
    let mut collector = Collector::default();
    let mut lone_numbers = None;
    for (number, raw) in lines {
        let (line, is_unended) = (trimmed(raw), !raw.ends_with('\n'));
        // A fast path for a plain list: a line that is one number goes to the same series as the
        // last.
        let is_lone = is_number(line);
        let index = match lone_numbers.filter(|_| is_lone && !is_unended) {
            Some(index) => {
                collector.add(index, &Token { number: line, ..Token::default() }, number, false);
                Some(index)
            }
            None if line.is_empty() => None,
            None => collector.add_line(line, number, is_unended)?,
        };
        if let Some(index) = index {
            let is_first = collector.file.all[index].place == 0;
            lone_numbers = (is_lone && is_first && !collector.is_in_a_list).then_some(index);
        }
        let length = index.map_or(0, |index: usize| collector.file.all[index].len());
        ensure!(length <= MAX_FRAMES, TOO_MANY_FRAMES);
        ensure!(
            collector.file.all.len() <= MAX_SERIES,
            "it is over the limit of a million different names; give only the frames' lines"
        );
    }
    Ok(collector.finish())
}

impl<'a> Collector<'a> {
    /// Adds each number on the line to its series. Returns the index of the last number's series.
    fn add_line(&mut self, text: &'a str, number: u32, is_unended: bool) -> Result<Option<usize>> {
        if !is_unended && let Some(last) = self.add_if_worded_as_before(text, number) {
            return Ok(Some(last));
        }
        let line = Line::of(text);
        if let Some(seconds) = line.time_of_day_s {
            self.file.times_of_day.push_seconds(seconds, number);
        }
        let tokens = line.tokens();
        let ends_open = text.rfind('[') > text.rfind(']');
        if tokens.is_empty() {
            if text == self.used_heading {
                self.file.headings.push(number);
            }
            self.heading = Some((number, text)).filter(|_| has_words(text)).or(self.heading);
            self.is_in_a_list = ends_open;
            self.open_list = None;
            return Ok(None);
        }

        let is_plain = line.text == text && !text.contains('\u{fffd}') && !ends_open;
        let is_a_template = is_plain && tokens.iter().all(Template::suits);
        if is_a_template {
            self.template.start(text);
        }
        let (mut last, mut is_list) = (None, false);
        for run in tokens.chunk_by(|_, next| !has_words(next.lead) || hole_in(next.lead).is_some())
        {
            let (first, end) = (&run[0], &run[run.len() - 1]);
            let goes_on = self.is_in_a_list
                && first.place == 0
                && !has_words(first.lead)
                && !first.lead.contains('[');
            let is_bracketed = first.lead.trim_end().ends_with(['[', '(', '{']);
            let is_wide =
                run.len() >= if is_bracketed { MAX_ROW_IN_BRACKETS + 1 } else { MIN_FRAMES };
            let opens =
                is_bracketed && ends_open && end.place + 1 == tokens.len() && !has_words(end.after);
            is_list = goes_on || opens || is_wide;
            let is_cut =
                end.lead.contains("...") && end.after.trim_start().starts_with(char::is_alphabetic);
            ensure!(
                !(is_list && is_cut),
                "line {number}: the console has cut the list short; print one time on each line"
            );
            let mut list = self.open_list.filter(|_| goes_on);
            for token in run {
                let index = list.unwrap_or_else(|| {
                    self.index_for(token, &tokens, line.source, is_list, number)
                });
                let is_headed = !has_words(token.lead)
                    && !self.file.headings.is_empty()
                    && !self.file.all[index].name.key.is_empty();
                if is_list && (list.is_none() || token.lead.contains(['[', '('])) {
                    self.list_starts.entry(index).or_default().push(self.file.all[index].len());
                }
                if let Some(word) = hole_in(token.lead).filter(|_| list.is_some()) {
                    self.file.all[index].note_fault(
                        word,
                        "is not a number; correct it or delete it",
                        number,
                    );
                }
                let is_ambiguous =
                    !is_list && !is_headed && has_an_ambiguous_name(&tokens, token.place);
                self.file.all[index].ambiguous_names += usize::from(is_ambiguous);
                if is_a_template {
                    self.template.add(text, token, index, is_ambiguous);
                }
                let ends_the_file =
                    is_unended && matches!(token.after, "" | "." | ",") && token.unit.is_none();
                self.add(index, token, number, ends_the_file);
                list = is_list.then_some(index);
                last = Some(index);
            }
        }
        self.is_in_a_list = is_list && (ends_open || (self.is_in_a_list && !text.contains(']')));
        self.open_list = last;
        self.heading = None;
        Ok(last)
    }

    /// A fast path for a line that differs from an earlier one only in its digits. It skips the
    /// search for numbers and names, and returns `None` if the line differs in more.
    fn add_if_worded_as_before(&mut self, text: &'a str, line: u32) -> Option<usize> {
        let fields = self.template.fill(text)?;
        for field in fields {
            let series = &mut self.file.all[field.series];
            series.add(field.number, field.unit, line);
            series.ambiguous_names += usize::from(field.is_ambiguous);
        }
        let last = fields.last().map(|field| field.series);
        self.is_in_a_list = false;
        self.open_list = last;
        self.heading = None;
        last
    }

    fn add(&mut self, index: usize, token: &Token, line: u32, ends_the_file: bool) {
        let series = &mut self.file.all[index];
        if ends_the_file && series.digits.are_lost_from(token.number) {
            self.file.cut_short_line = Some(line);
        } else if token.unit.is_none() && token.after.trim_start().starts_with('\u{fffd}') {
            let fault =
                "is followed by a unit or a mark that cannot be read; save the log as UTF-8";
            series.note_fault(token.number, fault, line);
            series.add(token.number, None, line);
        } else if let Some((seconds, unit)) = token.parts_s.zip(token.unit) {
            let number = seconds / unit.seconds();
            series.values.push(Value { number, line, unit: token.unit, decimals: 6 });
        } else {
            series.add(token.number, token.unit, line);
        }
    }

    fn index_for(
        &mut self,
        token: &Token,
        line: &[Token],
        source: &str,
        is_list: bool,
        number: u32,
    ) -> usize {
        let before = token.place.checked_sub(1).map_or("", |place| line[place].lead);
        let after = if has_words(token.lead) && token.place > 0 { "" } else { token.after };
        self.wording.clear();
        self.wording.extend([source, line[0].lead, "\n", before, "\n", token.lead, "\n", after]);
        let kind = u8::from(token.unit.is_some()) + 2 * u8::from(token.is_a_rate);
        self.wording.extend(
            token.place.to_le_bytes()[..3].iter().chain([&kind]).map(|&byte| char::from(byte)),
        );
        if let Some(&index) = self.by_wording.get(&self.wording) {
            return index;
        }

        let SeriesKey { mut key, mut tag, mut name } = key_of(token, &line[0]);
        // In `frame 3 took 16 ms`, the name `frame took` is split by the frame's number.
        if name.key == "took" && split_lead(before).1.key.ends_with("frame") {
            name = Name::of("frame took");
            key.clone_from(&name.key);
        }
        // A console may show which line of code printed this. Two lines of code may both print `dt`
        // and mean different things, so each gets its own series.
        if name.is_a_frame_time() || name.key.is_empty() {
            tag = format!("{} {tag}", Name::of(source).words).trim().to_owned();
        }
        let mut index = self.find_or_add(&key, &tag, &name, token.place);
        // A name that comes twice on one line gets a second series.
        if self.file.all[index].values.last().is_some_and(|last| last.line == number) {
            tag += " again";
            index = self.find_or_add(&key, tag.trim(), &name, token.place);
        }
        let is_bare = line.iter().all(|token| !has_words(token.lead) && !has_words(token.after));
        if is_bare && self.file.all[index].len() == 0 {
            self.name_by_heading(index, if is_list { 1 } else { line.len() });
        }
        if self.by_wording.len() < MAX_CACHED_WORDINGS {
            self.by_wording.insert(self.wording.clone(), index);
        }
        index
    }

    fn find_or_add(&mut self, key: &str, tag: &str, name: &Name, place: usize) -> usize {
        *self.by_name_and_tag.entry(format!("{key}\n{tag}")).or_insert_with(|| {
            self.by_name.entry(key.to_owned()).or_default().push(self.file.all.len());
            let series = Series { tag: tag.to_owned(), ..Series::named(name.clone(), place) };
            self.file.all.push(series);
            self.file.all.len() - 1
        })
    }

    /// Names a series of bare numbers from the header line above it, if that has one word for each
    /// of the `count` numbers in a row. Above a single column, the line may be only a title, so it
    /// is used only if it names a frame time, a frame rate or a unit.
    fn name_by_heading(&mut self, index: usize, count: usize) {
        let (Some((line, heading)), series) = (self.heading, &mut self.file.all[index]) else {
            return;
        };
        let names: Vec<_> =
            heading.split([' ', '\t', ',', ';']).filter(|name| has_words(name)).collect();
        let name = Name::of(if names.len() == count { names[series.place] } else { heading });
        let is_known = name.is_a_frame_time() || name.is_the_games_rate() || name.unit.is_some();
        if names.len() == count && (count > 1 || is_known) || (count == 1 && is_known) {
            series.name = name;
            if self.used_heading != heading {
                self.file.headings.push(line);
            }
            self.used_heading = heading;
        } else if count == 1 {
            series.name.words = name.words;
        }
    }

    /// Splits each series that came from short lists of one length, such as `[[t, dt], [t, dt]]`,
    /// into columns. Those lists are rows, with one for each frame.
    fn split_nested_lists(&mut self) {
        for (index, starts) in std::mem::take(&mut self.list_starts).into_iter().sorted() {
            let rows = &mut self.file.all[index];
            let ends = starts[1..].iter().copied().chain([rows.len()]);
            let widths: Vec<_> = starts.iter().zip(ends).map(|(start, end)| end - start).collect();
            let width = widths[widths.len() / 2];
            if starts.len() < 2 || !(2..=MAX_ROW_IN_BRACKETS).contains(&width) {
                continue;
            }
            if let Some(row) = widths.iter().position(|&other| other != width) {
                let fault =
                    format!("row {} of its nested lists has another length than the rest", row + 1);
                rows.fault.get_or_insert(fault + "; correct it or delete it");
                continue;
            }
            let Series { values, fault, .. } = std::mem::take(rows);
            for place in 0..width {
                let column =
                    self.find_or_add(&format!("#{place} of {index}"), "", &Name::default(), place);
                self.file.all[column].values =
                    values.iter().skip(place).step_by(width).copied().collect();
                self.file.all[column].fault.clone_from(&fault);
            }
        }
    }

    /// Merges the series of one name, so that a rare `[boss] dt` joins the usual `dt`. One that is
    /// frequent stays apart, since it may come from another loop.
    fn finish(mut self) -> AllSeries {
        self.split_nested_lists();
        let mut groups: Vec<_> = self.by_name.into_values().collect();
        groups.sort_unstable();
        let mut all = Vec::with_capacity(groups.len());
        for group in groups {
            let mut group: Vec<_> =
                group.into_iter().map(|index| std::mem::take(&mut self.file.all[index])).collect();
            group.sort_by_key(|series| std::cmp::Reverse(series.len()));
            let (total, is_named) =
                (group.iter().map(Series::len).sum(), !group[0].name.key.is_empty());
            let merges = |series: &Series| is_named && !series.is_frequent_beside(total);
            let apart = group.extract_if(1.., |series| !merges(series)).collect::<Vec<_>>();
            all.extend(Series::merged(group).into_iter().chain(apart));
        }
        AllSeries { all, ..self.file }
    }
}

/// The word that JSON, Python or Lua prints for a missing number, if `lead` is only that and marks.
fn hole_in(lead: &str) -> Option<&str> {
    let is_mark = |c: char| c.is_whitespace() || "[](),".contains(c);
    let word = lead.split(is_mark).filter(|word| !word.is_empty()).all_equal_value().ok()?;
    is_in_list("null None nil", word).then_some(word)
}

/// Identifies the series that a printed number belongs to. In `[physics] dt=3`, the key is `dt` and
/// the tag is `physics`.
struct SeriesKey {
    /// The name's key or, for a number with no name, its place on the line.
    key: String,
    tag: String,
    name: Name,
}

fn key_of(token: &Token, first: &Token) -> SeriesKey {
    let (mut tag, mut name) = split_lead(token.lead);
    if token.is_a_rate {
        name = Name::of(&format!("{} fps", name.words));
    } else if name.key == "frame" && token.unit.is_some() {
        name = Name::of("frame ms");
    } else if token.place == 0 && token.lead == "[" && token.after.starts_with("] ") {
        name = Name::of("timestamp");
    }
    let (opening_tag, opening) = split_lead(if token.place > 0 { first.lead } else { "" });
    if name.key.is_empty() {
        // A number with no name is told apart by the word after it, as in `16.7 walking`, `3
        // enemies`.
        let after = Name::of(token.after).words;
        let words = [&*opening.words, after.split(' ').next().unwrap_or_default()];
        let tag = match words {
            ["", ""] => String::new(),
            [before, after] => format!("{before} {} {after}", token.place + 1).trim().to_owned(),
        };
        return SeriesKey { key: format!("#{}", token.place), tag, name };
    }
    if tag.is_empty() && name.is_a_frame_time() {
        tag = format!("{opening_tag} {}", opening.words).trim().to_owned();
    }
    SeriesKey { key: name.key.clone(), tag, name }
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 3000,
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn a_line_that_fits_the_template_is_read_as_it_is_without_one(
            wording in "([a-z]{1,2}[= ]#|dt=#| ms|fps|,|[ .:\\[\\]-]|e|[0-9]|#){1,7}",
            numbers in prop::collection::vec("-?[0-9]{1,4}(\\.[0-9]{1,3})?", 21),
        ) {
            let line = |numbers: &[String]| {
                let pieces = wording.split('#').zip(numbers.iter().map(|it| &**it).chain([""]));
                let pieces = pieces.flat_map(|(words, number)| [number, words]);
                let line: String = pieces.skip(1).collect();
                trimmed(&line).to_owned()
            };
            let lines: Vec<_> = numbers.chunks(7).map(line).collect();
            let [with, without] = [true, false].map(|uses_templates| {
                let mut collector = Collector::default();
                for (number, line) in (1..).zip(&lines) {
                    if !uses_templates {
                        collector.template = Template::default();
                    }
                    _ = collector.add_line(line, number, false);
                }
                format!("{:?}", collector.finish().all)
            });
            prop_assert_eq!(with, without, "{:?}", lines);
        }
    }
}
