//! Finds the numbers in one printed line, and the text that leads up to each.

use std::{borrow::Cow, sync::LazyLock};

use regex::Regex;

use crate::log::{
    Unit,
    name::{has_words, split_lead},
    number::{Numbers, is_number, time_of_day_s},
};

/// Matches digits that are not a measurement: a log's timestamp, a time of day, a date, a URL, and
/// a file name with its line number.
static STAMP: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r"(?x)
        \[[0-9][0-9A-Z/.()-]*:[0-9A-Z:/.,()-]*\]
        | [0-9]{1,2}:[0-9]{2}:[0-9]{2}([.,:][0-9]+)?(Z|[-+][0-9]{2}:?[0-9]{2})?
        | [0-9]{4}[-/][0-9]{2}[-/][0-9]{2}T? | [0-9]{1,2}[-/][0-9]{1,2}[-/][0-9]{4} | ^[0-9]{2}-[0-9]{2}\x20
        | [a-z]+://\S*(\x20\([0-9]+\))?
        | (?<source> ([A-Za-z_/.][A-Za-z0-9_/.-]*|[0-9]+)\.(js|ts|lua|gd|cs|rs|py|c|cpp)(:[0-9]+)+)";
    Regex::new(pattern).expect("it is valid")
});
/// Matches a duration as C# and Python print it (`00:00:00.0166667`), a number, or NaN.
static NUMBER: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r"(?x)
        0?0:[0-9]{2}:[0-9]{2}\.[0-9]{6,}
        | [-−]?\.?[0-9]+(\.[0-9]+)*([eE][-+]?[0-9]+)?
        | -?(NaN|nan|inf|Infinity)";
    Regex::new(pattern).expect("it is valid")
});

/// The line without the commas, quotes or zero bytes that a spreadsheet or a crash adds at its
/// ends.
pub fn trimmed(line: &str) -> &str {
    line.trim_matches(|c: char| c.is_whitespace() || matches!(c, ',' | ';' | '"' | '\0'))
}

pub struct Line<'a> {
    /// The line, with `|` in place of each date, time of day, URL or file name, to hide their
    /// digits.
    pub text: Cow<'a, str>,
    pub time_of_day_s: Option<f64>,
    /// The place in the source that printed it, such as `game.js:42`, if the line says.
    pub source: &'a str,
}

#[derive(Clone, Copy, Default)]
pub struct Token<'a> {
    /// The text between the previous number and this one, and between this one and the next.
    pub lead: &'a str,
    pub after: &'a str,
    /// The number as it is written, and where it starts in the line.
    pub number: &'a str,
    pub start: usize,
    pub unit: Option<Unit>,
    /// The number in seconds, where that is written in parts: `17ms356us` or `00:00:00.017356`.
    pub parts_s: Option<f64>,
    /// Whether `fps` or `Hz` follows it.
    pub is_a_rate: bool,
    /// Whether letters that are no unit touch it, as in `0.0167speed` and `dt16.7`.
    pub touches_letters: bool,
    /// How many numbers come before it on the line.
    pub place: usize,
}

impl<'a> Token<'a> {
    pub fn seconds(&self, usual_unit: Unit) -> Option<f64> {
        let number = || Numbers::default().try_read(self.number).ok().flatten();
        self.parts_s.or_else(|| Some(number()? * self.unit.unwrap_or(usual_unit).seconds()))
    }

    fn up_to(&self, next: &Self, text: &'a str) -> &'a str {
        &text[self.start..next.start + next.number.len()]
    }

    /// Whether `next` is a finer part of the same time, as the 356 is in `17ms356us`.
    fn has_finer_part(&self, next: &Self) -> bool {
        let is_finer = self.unit.zip(next.unit).is_some_and(|(a, b)| b.seconds() < a.seconds());
        is_finer && next.lead.trim().is_empty() && !self.number.contains('.')
    }

    /// Whether the tokens in `next` are this number's groups of thousands, as in `16,691,910 ns`.
    fn has_thousands_in(&self, next: &[Self]) -> bool {
        let is_a_group = |piece: &&Self| piece.lead == "," && piece.number.len() == 3;
        let is_a_time =
            |last: &Self| last.unit.is_some() || split_lead(self.lead).1.ends_in_a_frame_time();
        let groups = next.iter().take(4).take_while(is_a_group).count();
        self.lead != "," && (2..4).contains(&groups) && is_a_time(&next[groups - 1])
    }

    /// Whether this token and `next` are two pieces of one number. `16,7` and `1,234.5` are one
    /// number, and `3,16.7` is two. `1 234.5` could be either, and counts as one after a name such
    /// as `dt`.
    fn continues_in(&self, next: &Self, is_in_a_list: bool, text: &'a str) -> bool {
        let points = [self.number.contains('.'), next.number.contains('.')];
        let is_likely = || match (next.lead, points) {
            (",", [false, false]) => !is_in_a_list && self.lead != ",",
            (",", [false, true]) => has_words(self.lead) || self.number.len() == 1,
            // But in `frame, dt: 3 120.5`, the comma shows two names, so there are two numbers.
            ("," | " ", _) => {
                !self.lead.trim_start_matches(',').contains(',')
                    && split_lead(self.lead).1.ends_in_a_frame_time()
            }
            _ => true,
        };
        let is_adjacent = self.unit.is_none() && next.lead.chars().count() == 1;
        is_adjacent && is_number(self.up_to(next, text)) && is_likely()
    }
}

impl<'a> Line<'a> {
    pub fn of(text: &'a str) -> Self {
        let (mut first_s, mut source) = (None, "");
        let blank = |found: &regex::Captures| {
            if duration_s(&found[0]).is_some() {
                return found[0].to_owned();
            }
            first_s = first_s.or(time_of_day_s(&found[0]));
            source = found.name("source").map_or(source, |found| &text[found.range()]);
            "|".to_owned()
        };
        Self { text: STAMP.replace_all(text, blank), time_of_day_s: first_s, source }
    }

    pub fn tokens(&self) -> Vec<Token<'_>> {
        let (text, mut tokens, mut end) = (&*self.text, Vec::<Token>::new(), 0);
        for found in NUMBER.find_iter(text) {
            let follows_a_word =
                |at: usize| text[..at].ends_with(|c: char| c.is_alphanumeric() || c == '_');
            // The dash in `3-4` is not a minus sign, and the dot in `done.5` is not a decimal
            // point.
            let is_joined = follows_a_word(found.start()) || text[..found.start()].ends_with('.');
            let number = found.as_str();
            let number =
                if is_joined { number.trim_start_matches(['-', '−', '.']) } else { number };
            let (start, rest) = (found.end() - number.len(), &text[found.end()..]);
            let word = rest.trim_start();
            let word = &word[..word.len() - word.trim_start_matches(char::is_alphabetic).len()];
            let beyond = &rest.trim_start()[word.len()..];
            let lead = &text[end.min(start)..start];

            // In `16.7 ms=3` and `dt 16.7 fps 60`, the word is the next number's name.
            let value = beyond.trim_start_matches([':', '=', ' ', '\t']);
            let precedes_a_number = value.starts_with(|c: char| c.is_ascii_digit());
            let is_the_nexts = precedes_a_number && beyond.starts_with([':', '=']);
            let unit = Unit::spelt(word).filter(|_| !is_the_nexts);
            let is_a_rate = ["fps", "hz"].iter().any(|rate| rate.eq_ignore_ascii_case(word))
                && !(is_the_nexts || (precedes_a_number && has_words(lead)));
            let has_letters_after = rest.starts_with(char::is_alphabetic)
                && unit.is_none()
                && !is_a_rate
                && !["f", "px"].contains(&word);
            let touches_letters = has_letters_after || (follows_a_word(start) && start != end);
            // `x11` and `id=3fa9` are words, but `16.7speed` and `dt=17speed` hold a number.
            let is_a_value = lead.trim_end().ends_with(['=', ':'])
                && !beyond.starts_with(|c: char| c.is_ascii_digit())
                && !word.bytes().all(|byte| byte.is_ascii_hexdigit());
            let is_in_a_word = touches_letters && !number.contains('.') && !is_a_value;
            if is_in_a_word || start < end || number.matches('.').count() > 1 {
                continue;
            }
            end = text.len() - if unit.is_some() || is_a_rate { beyond.len() } else { rest.len() };
            let parts_s = duration_s(number);
            let unit = parts_s.map_or(unit, |_| Some(Unit::S));
            let token = Token { lead, number, start, unit, parts_s, ..Token::default() };
            tokens.push(Token { is_a_rate, touches_letters, ..token });
        }
        let mut after = &text[end..];
        for token in tokens.iter_mut().rev() {
            token.after = std::mem::replace(&mut after, token.lead);
        }
        joined(&tokens, text)
    }
}

/// Whether the words before the number at `place` may be another number's name. That is so if
/// - a number with no name follows it, as in `x, dt: 20.0, 16.7`;
/// - letters that are no unit touch it, as in `delta: 0.0167speed: 20`;
/// - or the line puts its names after their numbers, as in `16.7 ms/frame, 3.0 ms update`.
pub fn has_an_ambiguous_name(tokens: &[Token], place: usize) -> bool {
    let (token, last) = (&tokens[place], &tokens[tokens.len() - 1]);
    let is_nameless = |next: &Token| !has_words(next.lead) && !next.is_a_rate;
    let may_name_the_one_before = || {
        let words = token.lead.trim_matches([' ', '\t', '/', '"']);
        words.starts_with(char::is_alphabetic)
            && !words.ends_with(['=', ':'])
            && (words.ends_with([',', ';', '|']) || has_words(last.after) || last.is_a_rate)
    };
    !token.is_a_rate
        && (token.touches_letters
            || tokens.get(place + 1).is_some_and(is_nameless)
            || (place > 0 && may_name_the_one_before()))
}

/// Joins the pieces that are one number, such as `16` and `7` in `16,7`, and numbers the tokens.
fn joined<'a>(pieces: &[Token<'a>], text: &'a str) -> Vec<Token<'a>> {
    let mut tokens: Vec<Token> = Vec::with_capacity(pieces.len());
    for (index, next) in pieces.iter().enumerate() {
        let is_in_a_list = pieces.get(index + 1).is_some_and(|third| third.lead == ",")
            && !tokens.last().is_some_and(|last| last.has_thousands_in(&pieces[index..]));
        match tokens.last_mut() {
            Some(last) if last.has_finer_part(next) => {
                last.parts_s = last.seconds(Unit::S).zip(next.seconds(Unit::S)).map(|(a, b)| a + b);
                last.after = next.after;
            }
            Some(last) if last.continues_in(next, is_in_a_list, text) => {
                let Token { lead, start, place, .. } = *last;
                *last = Token { number: last.up_to(next, text), lead, start, place, ..*next };
            }
            _ => tokens.push(Token { place: tokens.len(), ..*next }),
        }
    }
    tokens
}

fn duration_s(text: &str) -> Option<f64> {
    let (minutes, seconds) =
        text.strip_prefix("00:").or(text.strip_prefix("0:"))?.split_once(':')?;
    let seconds = Some(seconds).filter(|seconds| seconds.len() >= "00.016667".len())?;
    Some(60.0 * minutes.parse::<f64>().ok()? + seconds.parse::<f64>().ok()?)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn numbers(line: &str) -> Vec<String> {
        let words = |token: &Token| match token.parts_s {
            Some(seconds) => format!("{seconds:.6} s"),
            None => {
                format!("{}{}", token.number, token.unit.map_or(String::new(), |it| it.to_string()))
            }
        };
        Line::of(line).tokens().iter().map(words).collect()
    }

    #[test]
    fn numbers_are_told_from_words_dates_and_each_other() {
        assert_eq!(numbers("[12:30:01.5] x11 frame 3 took 16.7ms"), ["3", "16.7ms"]);
        assert_eq!(numbers("2024-01-02T12:00:00Z dt=-1.5e-3 s, .5"), ["-1.5e-3s", ".5"]);
        assert_eq!(numbers("dt: 16,7; 3,16.7,17"), ["16,7", "3", "16.7", "17"]);
        assert_eq!(numbers("n 4 ms=16.7 3fa9 1.2.3 info"), ["4", "16.7"]);
        assert_eq!(
            numbers("dt=17speed=2.5MB id=3fa9 16,691,910 ns"),
            ["17", "2.5", "16,691,910ns"]
        );
        assert_eq!(numbers("17ms356us0ns, 00:00:01.0166667"), ["0.017356 s", "1.016667 s"]);
    }
}
