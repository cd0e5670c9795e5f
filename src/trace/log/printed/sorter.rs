//! Decides which series each number of a printed line belongs to.

use std::fmt::Write;

use super::{
    Line,
    collection::Collection,
    tokens::{Token, lone_token, tokens},
};
use crate::{
    text::excerpt,
    trace::log::{
        label::{Label, Meaning, words},
        number::{decimals, is_comment},
        series::Series,
    },
};

/// With more numbers than this and no words between them, a line in brackets is a list of frames.
const WIDEST_ROW_IN_BRACKETS: usize = 12;
const WIDEST_ROW: usize = 60;
/// The key of the numbers that stand alone on their lines.
const LONE_NUMBERS: &str = "(alone)";

/// What a line turned out to be.
pub enum Sorted {
    /// A heading, a comment or a bracket: nothing that could have been a frame.
    Heading,
    OtherOutput,
    /// The series of its last number.
    IntoSeries(usize),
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
            return self.add_number(LONE_NUMBERS, "", token, true, line);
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
        if is_bare {
            self.is_among_rows = tokens.len() > 1;
        }

        let goes_on_a_list = self.is_in_a_list && is_bare;
        let is_open = is_one_run && !ends_in_words && !line.text.contains(']');
        self.is_in_a_list = is_open && (goes_on_a_list || opening.trim_end().ends_with('['));
        let is_closed = tail.contains([']', ')', '}']);
        let is_wide = tokens.len() > if is_closed { WIDEST_ROW_IN_BRACKETS } else { WIDEST_ROW };
        let is_list = is_one_run && (goes_on_a_list || self.is_in_a_list || is_wide);

        let (mut key, mut label, mut sorted) = (String::new(), String::new(), None);
        for (index, (token, own_key)) in tokens.iter().zip(own_keys).enumerate() {
            if !is_list || index == 0 {
                label_token(token, own_key, index, &mut label, &mut key);
            }
            let is_lone = is_bare && (is_list || tokens.len() == 1);
            let ends_the_line = index + 1 == tokens.len() && tail.is_empty();
            let line = Line { is_unended: line.is_unended && ends_the_line, ..line };
            // With no label, only its spelling tells `16.7 walking` from `3 enemies`.
            let key = match (token.unit, decimals(token.number)) {
                _ if is_lone => LONE_NUMBERS,
                _ if is_bare || is_list || index > 0 || !label.is_empty() => &key,
                (Some(_), _) => "(unit)",
                (None, 0) => "(whole)",
                (None, _) => "(decimals)",
            };
            sorted = Some(self.add_number(key, &label, *token, is_bare, line));
        }
        sorted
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

    fn add_number(
        &mut self,
        key: &str,
        label: &str,
        token: Token,
        is_bare: bool,
        line: Line,
    ) -> Sorted {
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
                format!("the {number} in lines like \"{text}\"")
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
        let is_added = self.collection.add(index, token, line);
        if is_added { Sorted::IntoSeries(index) } else { Sorted::OtherOutput }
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
fn label_token(token: &Token, own_key: String, index: usize, label: &mut String, key: &mut String) {
    if own_key.is_empty() {
        // The 4 in `at 3, 4` is known by the number before it.
        label.clear();
        _ = write!(key, " #{index}");
        return;
    }
    // `took` needs its subject, which is before the last number in `frame 3 took 16 ms`.
    if matches!(own_key.as_str(), "took " | "in ") && !label.is_empty() {
        key.push_str(&own_key);
    } else {
        *key = own_key;
        label.clear();
    }
    label.push_str(token.before);
    // `frame 16 ms` is a time, and `frame 16` is a count.
    if key.ends_with("frame ") && token.unit.is_some() {
        key.push_str("(time)");
    }
}

fn key_of_words(label: &str) -> String {
    let mut key: String = words(label).flat_map(|word| [word, " "]).collect();
    key.make_ascii_lowercase();
    key
}
