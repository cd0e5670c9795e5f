//! Decides which series each number of a printed line belongs to.

use std::fmt::Write;

use super::{
    collection::Collection,
    tokens::{Line, Token, lone_token, tokens},
};
use crate::{
    text::excerpt,
    trace::log::{
        label::{Label, Meaning, words},
        number::{is_comment, time_of_day_s},
        series::Series,
    },
};

/// With more numbers than this and no words between them, a line in brackets is a list of frames.
const WIDEST_ROW_IN_BRACKETS: usize = 12;
const WIDEST_ROW: usize = 60;
/// The key of the numbers that stand alone on their lines.
const LONE_NUMBERS: &str = "(alone)";

/// What a line turned out to be.
#[derive(Clone, Copy, PartialEq)]
pub enum Sorted {
    /// A heading, a comment or a bracket: nothing that could have been a frame.
    Heading,
    OtherOutput,
    /// `wording` is a hash of the series that they went into.
    Numbers {
        wording: usize,
    },
}

#[derive(Default)]
pub struct Sorter {
    pub collection: Collection,
    /// The last line with no number in it, which may name the bare numbers below.
    heading: String,
    /// A `[` has opened a list that goes on over several lines.
    is_in_a_list: bool,
    /// The last line of bare numbers held several.
    is_among_rows: bool,
}

impl Sorter {
    pub fn add_line(&mut self, line: Line) -> Sorted {
        // `1 234.5` is one number among lone numbers, and two among rows.
        let may_be_two =
            |number: &str| number.contains(' ') || (number.contains(',') && number.contains('.'));
        if let Some(token) = lone_token(line.text)
            && !(self.is_among_rows && may_be_two(token.number))
        {
            let index = self.add_number(LONE_NUMBERS, "", token, true, line);
            return index
                .map_or(Sorted::OtherOutput, |index| Sorted::Numbers { wording: index + 1 });
        }
        if let Some(seconds) = line.text.contains(':').then(|| time_of_day_s(line.text)).flatten() {
            self.collection.times_of_day.push_seconds(seconds, line.number, false);
        }
        let has_digits = line.text.contains(|c: char| c.is_ascii_digit());
        let sorted =
            if has_digits && is_comment(line.text) { None } else { self.add_numbers(line) };
        sorted.unwrap_or_else(|| self.add_words(line, has_digits))
    }

    /// Takes a line that gave no number.
    fn add_words(&mut self, line: Line, has_digits: bool) -> Sorted {
        let (label, collection) = (Label::of(line.text), &mut self.collection);
        let names_times = label.meaning >= Meaning::SomeTime || label.unit.is_some();
        let list = collection.index_of(LONE_NUMBERS).map(|index| &collection.all[index]);
        if names_times && list.is_some_and(|list| list.label.words == label.words) {
            collection.joined_at_line = Some(line.number);
            return Sorted::Heading;
        }
        if !label.words.is_empty() {
            line.text.clone_into(&mut self.heading);
        }
        let is_mere_form = is_comment(line.text) || !line.text.contains(char::is_alphabetic);
        if is_mere_form && !has_digits { Sorted::Heading } else { Sorted::OtherOutput }
    }

    /// `None` if the line holds no number.
    fn add_numbers(&mut self, line: Line) -> Option<Sorted> {
        let (tokens, tail) = tokens(line.text);
        if !line.is_unended {
            let leads = tokens.iter().map(|token| token.before).chain([tail]);
            leads.for_each(|lead| self.note_unreadable_time(lead, line));
        }
        let own_keys: Vec<_> = tokens.iter().map(|token| key_of_words(token.before)).collect();
        let opening = tokens.first().map_or(tail, |token| token.before);
        let is_one_run = own_keys.iter().skip(1).all(String::is_empty);
        let ends_in_words = words(tail).next().is_some();
        let is_bare = own_keys.iter().all(String::is_empty) && !ends_in_words;

        let goes_on_a_list = self.is_in_a_list && is_bare;
        let is_open = is_one_run && !ends_in_words && !line.text.contains(']');
        self.is_in_a_list = is_open && (goes_on_a_list || opening.trim_end().ends_with('['));
        let is_closed = tail.contains([']', ')', '}']);
        let is_wide = tokens.len() > if is_closed { WIDEST_ROW_IN_BRACKETS } else { WIDEST_ROW };
        let is_list = is_one_run && (goes_on_a_list || self.is_in_a_list || is_wide);

        let (mut key, mut label, mut wording) = (String::new(), String::new(), Some(0usize));
        let (mut rest, mut count) = (&tokens[..], 0);
        while let [first, later @ ..] = rest {
            let (earlier, own_key) =
                (tokens.len() - rest.len(), &own_keys[tokens.len() - rest.len()]);
            let mut token = *first;
            rest = later;
            if !is_list || count == 0 {
                label_token(&token, own_key, count, &mut label, &mut key);
            }
            // The 8 of `dt=16 slow dt=8` has the same key as the 16, and is another quantity.
            let is_a_namesake =
                |at: usize| own_keys[at] == *own_key && differ(tokens[at].before, token.before);
            if !own_key.is_empty() && (0..earlier.min(WIDEST_ROW)).any(is_a_namesake) {
                key.push_str("(again)");
            }
            count += 1;
            while let [next, later @ ..] = rest
                && let Some(whole) = token.joined_to(next, line.text)
                && (!is_list && self.has_thousands(&whole, &key, count))
            {
                (token, rest) = (whole, later);
            }

            let after = rest.first().map_or(tail, |next| next.before);
            let line =
                Line { is_unended: line.is_unended && rest.is_empty() && tail.is_empty(), ..line };
            let is_a_stamp = count == 1 && token.before.trim() == "[" && after.starts_with(']');
            if is_a_stamp
                && let Ok(seconds) = token.number.parse()
                && token.number.contains('.')
            {
                self.collection.times_of_day.push_seconds(seconds, line.number, false);
            }
            let found = if is_bare && (is_list || (count == 1 && rest.is_empty())) {
                self.add_number(LONE_NUMBERS, &label, token, true, line)
            } else if count == 1 && label.is_empty() && !(is_bare || is_list || is_a_stamp) {
                // With no label, only the words after it tell `16.7 walking` from `3 enemies`.
                self.add_number(
                    &format!("(before) {}", key_of_words(after)),
                    "",
                    token,
                    false,
                    line,
                )
            } else {
                self.add_number(&key, &label, token, is_bare, line)
            };
            wording = wording.zip(found).map(|(hash, index)| hash.rotate_left(17) ^ (index + 1));
        }
        if is_bare {
            self.is_among_rows = count > 1;
        }
        (count > 0)
            .then(|| wording.map_or(Sorted::OtherOutput, |wording| Sorted::Numbers { wording }))
    }

    /// Whether `whole`, such as `1,234.5`, is one number and not two. It is two if a second number
    /// has stood there before. A space usually parts two, so for that there must be more to go by.
    fn has_thousands(&self, whole: &Token, key: &str, next_index: usize) -> bool {
        let is_known = |key: &str| self.collection.index_of(key).is_some();
        let is_a_time =
            || whole.unit.is_some() && Label::of(whole.before).meaning >= Meaning::Delta;
        !is_known(&format!("{key} #{next_index}"))
            && (!whole.number.contains(' ') || is_known(key) || is_a_time())
    }

    /// `dt=oops` has the label of a frame, so it must not pass as other output.
    fn note_unreadable_time(&mut self, text: &str, line: Line) {
        let Some((label, rest)) = text.split_once(['=', ':']) else { return };
        let value = rest.trim_start_matches([' ', '"']).split([' ', ',']).next().unwrap_or("");
        let is_missing = ["N/A", "null", "nil", "None"].contains(&value);
        if is_missing || value.contains('=') || !value.contains(char::is_alphanumeric) {
            return;
        }
        let key = key_of_words(label);
        let series = self.collection.index_of(&key).map(|index| &mut self.collection.all[index]);
        if let Some(series) = series.filter(|series| series.meaning() >= Meaning::Delta) {
            series.fault.get_or_insert(format!(
                "line {}: \"{}\" is not a number; correct it or delete the line",
                line.number,
                excerpt(value.as_bytes())
            ));
        }
    }

    /// Returns the index of the number's series, or `None` if it has no value, as with `NaN`.
    fn add_number(
        &mut self,
        key: &str,
        label: &str,
        token: Token,
        is_bare: bool,
        line: Line,
    ) -> Option<usize> {
        let index = self.collection.index_of(key).unwrap_or_else(|| {
            let is_lone = key == LONE_NUMBERS;
            let mut label = Label::of(match (is_lone, is_bare) {
                (true, _) => &self.heading,
                (false, true) => self.name_in_heading(token.place, line),
                (false, false) => label,
            });
            if token.is_rate && label.meaning < Meaning::Delta {
                label.meaning = Meaning::FrameRate;
            }
            let example = (!is_lone).then(|| {
                let [number, text] = [token.number, line.text].map(|text| excerpt(text.as_bytes()));
                match label.words.join(" ").as_str() {
                    "" => format!("the {number} in lines like \"{text}\""),
                    words => format!("\"{}\" in lines like \"{text}\"", excerpt(words.as_bytes())),
                }
            });
            let series = Series {
                label,
                place: token.place,
                follows_a_number: token.follows_a_number,
                is_bare,
                first_line: line.number,
                example,
                ..Series::default()
            };
            self.collection.insert(key, series)
        });
        self.collection.add(index, token, line).then_some(index)
    }

    /// A heading names the numbers of a row if it has one word for each.
    fn name_in_heading(&self, place: usize, row: Line) -> &str {
        let names = self.heading.split([' ', '\t', ',', ';']);
        let names: Vec<_> = names.filter(|name| !matches!(*name, "" | "#")).collect();
        names.get(place).filter(|_| names.len() == tokens(row.text).0.len()).unwrap_or(&"")
    }
}

/// Sets `label` to the token's words, and `key` to what tells its series from the others. Both
/// come in holding those of the number before it on the line.
fn label_token(token: &Token, own_key: &str, index: usize, label: &mut String, key: &mut String) {
    if own_key.is_empty() {
        // The 4 in `at 3, 4` is known by the number before it.
        label.clear();
        _ = write!(key, " #{index}");
        return;
    }
    // `took` needs its subject, which is before the last number in `frame 3 took 16 ms`.
    if matches!(own_key, "took " | "in ") && !label.is_empty() {
        key.push_str(own_key);
    } else {
        own_key.clone_into(key);
        label.clear();
    }
    label.push_str(token.before);
    // `frame 16 ms` is a time, and `frame 16` is a count.
    if key.ends_with("frame ") && token.unit.is_some() {
        key.push_str("(time)");
    }
}

/// Whether two labels differ in any word, even in a log level.
fn differ(label: &str, other: &str) -> bool {
    !label.matches(char::is_alphabetic).eq(other.matches(char::is_alphabetic))
}

fn key_of_words(label: &str) -> String {
    let mut key: String = words(label).flat_map(|word| [word, " "]).collect();
    key.make_ascii_lowercase();
    key
}
