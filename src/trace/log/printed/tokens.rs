//! Finds the numbers in one printed line, and the words that lead up to each.

use crate::trace::log::{
    Unit,
    label::starts_with_a_rate,
    number::{is_broken_number, is_missing, is_number, split_unit},
};

/// A list on one line is one long run of digits and commas, which must not be searched whole.
const LONGEST_NUMBER_BYTES: usize = 64;
const SOURCE_FILES: [&str; 9] = [".js", ".ts", ".lua", ".gd", ".cs", ".rs", ".py", ".c", ".cpp"];

#[derive(Clone, Copy)]
pub struct Line<'a> {
    pub text: &'a str,
    pub number: u32,
    /// The file ends in it, with no line end.
    pub is_unended: bool,
}

#[derive(Clone, Copy, Default)]
pub struct Token<'a> {
    /// The text since the last number.
    pub before: &'a str,
    /// The number as it is written. It may also be `NaN`, or a time that is broken.
    pub number: &'a str,
    /// Where the number starts in its line.
    pub start: usize,
    pub unit: Option<Unit>,
    /// Its value, where that is written in parts: `17ms356us` or `00:00:00.017356`.
    pub parts_s: Option<f64>,
    /// `fps` follows it.
    pub is_rate: bool,
    /// Its place on the line for `--column N`, which counts the parts of a date as numbers.
    pub place: usize,
    pub follows_a_number: bool,
}

impl<'a> Token<'a> {
    /// This number and the next as one, if together they spell one, as in `1,234.5`.
    pub fn joined_to(&self, next: &Self, line: &'a str) -> Option<Self> {
        let are_adjacent = self.unit.is_none() && next.before.chars().count() == 1;
        let number = &line[self.start..next.start + next.number.len()];
        // A comma alone has had its chance to be in a number already.
        let is_a_list = next.before == "," && !number.contains('.');
        (are_adjacent && !is_a_list && is_number(number)).then_some(Self {
            number,
            unit: next.unit,
            ..*self
        })
    }
}

/// The line as one number, however a program or a spreadsheet wrote it.
pub fn lone_token(line: &str) -> Option<Token<'_>> {
    let (number, unit) = split_unit(line);
    let is_lone = is_number(number) || is_missing(number) || is_broken_number(number);
    is_lone.then(|| Token { number, unit, ..Token::default() })
}

/// The line's numbers, and the text after the last.
pub fn tokens(line: &str) -> (Vec<Token<'_>>, &str) {
    let mut tokens: Vec<Token> = Vec::new();
    let (mut rest, mut from, mut place) = (line, 0, 0);
    while let Some(found) = rest[from..].find(char::is_alphanumeric) {
        let (lead, text) = rest.split_at(from + found);
        let follows_a_number = !tokens.is_empty();
        let (run, kind) = classify(lead, text, lead == "," && follows_a_number);
        let end = lead.len() + run.len();
        let start = match kind {
            WordKind::Number | WordKind::Duration(_) => start_of_number(lead, follows_a_number),
            WordKind::NoValue => lead.len(),
            WordKind::Date { parts } => {
                (from, place) = (end, place + parts);
                continue;
            }
            WordKind::Word => {
                from = end;
                continue;
            }
        };
        let (before, number) = (&rest[..start], &rest[start..end]);
        let start = line.len() - rest.len() + start;
        let mut token =
            Token { before, number, start, place, follows_a_number, ..Token::default() };
        (token.unit, rest) = split_off_unit(&rest[end..]);
        token.is_rate = starts_with_a_rate(rest) && !labels_next_number(rest);
        if let WordKind::Duration(seconds) = kind {
            (token.parts_s, token.unit) = (Some(seconds), Some(Unit::S));
        }
        add_token(&mut tokens, token);
        (from, place) = (0, place + 1);
    }
    (tokens, rest)
}

#[derive(Clone, Copy)]
enum WordKind {
    Number,
    /// `00:00:00.0166667`, as C# and Python print a duration, in seconds.
    Duration(f64),
    /// `NaN` or `inf`.
    NoValue,
    Date {
        parts: usize,
    },
    /// A word, or digits that are no quantity: `x11`, `12:30:01`, `1.2.3`, `main.js:42`.
    Word,
}

/// The word or number at the start of `text`, and what it is. `lead` is the text before it.
fn classify<'a>(lead: &str, text: &'a str, is_between_commas: bool) -> (&'a str, WordKind) {
    if !text.starts_with(|c: char| c.is_ascii_digit()) {
        let word = &text[..text.len() - text.trim_start_matches(is_letter).len()];
        if word.is_empty() || text[word.len()..].starts_with(|c: char| c.is_ascii_digit()) {
            return (whole_word(text), WordKind::Word);
        }
        // `INF` is also a log level.
        let is_infinite = word != "INF" && is_broken_number(word);
        return (
            word,
            if is_infinite || is_missing(word) { WordKind::NoValue } else { WordKind::Word },
        );
    }
    if let Some(date) = date(text) {
        return (date, WordKind::Date { parts: date.split(['-', '/']).count() });
    }
    let run = &text[..length_of_number(text, is_between_commas)];
    let after = &text[run.len()..];
    let suffix = &after[..after.len() - after.trim_start_matches(char::is_alphabetic).len()];
    let is_quantity = matches!(suffix, "" | "f" | "px")
        || Unit::spelt(suffix).is_some()
        || starts_with_a_rate(suffix);
    match duration_s(run) {
        Some(seconds) => (run, WordKind::Duration(seconds)),
        None if !is_quantity => (whole_word(text), WordKind::Word),
        None if ends_with_source_file(lead) || !is_number(run) => (run, WordKind::Word),
        None => (run, WordKind::Number),
    }
}

fn is_letter(c: char) -> bool {
    c.is_alphabetic() || c == '_'
}

/// Letters and numbers that run together, as in `v3.2.3` and `T12:30:01Z`.
fn whole_word(text: &str) -> &str {
    let mut end = 0;
    while let Some(next) = text[end..].chars().next().filter(|&c| c.is_alphanumeric() || c == '_') {
        let is_digit = next.is_ascii_digit();
        end += if is_digit { length_of_number(&text[end..], true) } else { next.len_utf8() };
    }
    &text[..end]
}

/// `2024-01-02`, `01-02` or `2024/01/02`.
fn date(text: &str) -> Option<&str> {
    let is_in_date = |byte: &&u8| byte.is_ascii_digit() || b"-/".contains(byte);
    let length = text.as_bytes().iter().take(10).take_while(is_in_date).count();
    let (date, after) = text.split_at(length);
    let has_parts = date.contains('-') || date.matches('/').count() == 2;
    let is_whole = date.ends_with(|c: char| c.is_ascii_digit())
        && !after.starts_with(|c: char| c == '.' || c.is_ascii_digit());
    (has_parts && is_whole).then_some(date)
}

fn duration_s(run: &str) -> Option<f64> {
    let (minutes, seconds) = run.strip_prefix("00:").or(run.strip_prefix("0:"))?.split_once(':')?;
    let seconds = Some(seconds).filter(|seconds| seconds.len() >= "00.016667".len())?;
    Some(60.0 * minutes.parse::<f64>().ok()? + seconds.parse::<f64>().ok()?)
}

/// Whether it ends as a browser's console does before a line number: `main.js:` or `main.js:42:`.
fn ends_with_source_file(text: &str) -> bool {
    let name = || text.trim_end_matches(|c: char| c == ':' || c.is_ascii_digit());
    text.ends_with(':') && SOURCE_FILES.iter().any(|ending| name().ends_with(ending))
}

/// `text` starts with a digit. Commas are in the number only if it is one with them: `16,7` is,
/// and `3,16.7` is two.
fn length_of_number(text: &str, is_between_commas: bool) -> usize {
    let bytes = text.as_bytes();
    let is_digit = |index: usize| bytes.get(index).is_some_and(u8::is_ascii_digit);
    let mut end = 0;
    while end <= LONGEST_NUMBER_BYTES {
        end += match bytes[end..] {
            [b'0'..=b'9', ..] => 1,
            [b'.' | b',' | b':', ..] if is_digit(end + 1) => 1,
            [b'e' | b'E', b'-' | b'+', ..] if is_digit(end + 2) => 2,
            _ => break,
        };
    }
    let run = &text[..end];
    let Some(mark) = run.find([',', ':']) else { return end };
    let is_time_of_day = run.matches(':').count() > 1;
    let is_decimal_comma = !is_between_commas && !run.contains(['.', ':']) && is_number(run);
    if is_time_of_day || is_decimal_comma { end } else { mark }
}

/// Where a number starts, with its sign and the point of `.5`. `lead` ends at its first digit.
fn start_of_number(lead: &str, follows_a_number: bool) -> usize {
    let stands_apart = |lead: &&str| !lead.ends_with(|c: char| c.is_alphanumeric() || c == '.');
    let lead = lead.strip_suffix('.').filter(stands_apart).unwrap_or(lead);
    let is_sign = |lead: &&str| stands_apart(lead) && !(lead.is_empty() && follows_a_number);
    lead.strip_suffix(['-', '−']).filter(is_sign).unwrap_or(lead).len()
}

/// In `16.7 ms=3` and `16.7 fps: 60`, the word belongs to the next number.
fn labels_next_number(text: &str) -> bool {
    let rest = text.trim_start().trim_start_matches(char::is_alphabetic);
    let value = rest.strip_prefix([':', '=']).map(str::trim_start);
    value.is_some_and(|value| value.starts_with(|c: char| c.is_ascii_digit()))
}

fn split_off_unit(text: &str) -> (Option<Unit>, &str) {
    let word_and_rest = text.trim_start();
    let rest = word_and_rest.trim_start_matches(char::is_alphabetic);
    let unit = Unit::spelt(&word_and_rest[..word_and_rest.len() - rest.len()]);
    if unit.is_some() && !labels_next_number(text) { (unit, rest) } else { (None, text) }
}

/// Joins the parts of `17ms356us`, and shares the unit of `15.2 / 16.7 ms`.
fn add_token<'a>(tokens: &mut Vec<Token<'a>>, token: Token<'a>) {
    let seconds = |token: &Token| {
        token
            .parts_s
            .or_else(|| Some(token.number.parse::<u32>().ok()? as f64 * token.unit?.seconds()))
    };
    if let Some(last) = tokens.last_mut() {
        let is_finer =
            token.unit.zip(last.unit).is_some_and(|(unit, last)| unit as u8 > last as u8);
        if token.before.trim().is_empty()
            && is_finer
            && let Some((last_s, part_s)) = seconds(last).zip(seconds(&token))
        {
            last.parts_s = Some(last_s + part_s);
            return;
        }
        if token.before.trim() == "/" && !last.is_rate {
            last.unit = last.unit.or(token.unit);
        }
    }
    tokens.push(token);
}

#[cfg(test)]
mod tests {
    use super::*;

    fn numbers(line: &str) -> Vec<String> {
        let words = |token: &Token| match token.parts_s {
            Some(seconds) => format!("{seconds:.6} s"),
            None => format!("{}{}", token.number, token.unit.map_or("", Unit::long_name)),
        };
        tokens(line).0.iter().map(words).collect()
    }

    #[test]
    fn numbers_are_told_from_words_dates_and_each_other() {
        assert_eq!(numbers("[12:30:01.5] x11 frame 3 took 16.7ms"), ["3", "16.7milliseconds"]);
        assert_eq!(numbers("2024-01-02T12:00:00Z dt=-1.5e-3 s, .5"), ["-1.5e-3seconds", ".5"]);
        assert_eq!(numbers("dt: 16,7; 3,16.7,17"), ["16,7", "3", "16.7", "17"]);
        assert_eq!(numbers("n 4 ms=16.7 3fa9 1.2.3"), ["4", "16.7"]);
        assert_eq!(numbers("17ms356us0ns, 00:00:01.0166667"), ["0.017356 s", "1.016667 s"]);
    }
}
