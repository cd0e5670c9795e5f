//! Finds the numbers in one printed line.

use crate::trace::log::{Unit, number::is_number};

/// A number, with the unit that follows it and the text that leads up to it.
#[derive(Clone, Copy)]
pub struct Token<'a> {
    pub before: &'a str,
    pub number: &'a str,
    pub unit: Option<Unit>,
}

/// The line's numbers, and the text after the last.
pub fn tokens(line: &str) -> (Vec<Token<'_>>, &str) {
    let (mut tokens, mut rest, mut from) = (Vec::new(), line, 0);
    while let Some(found) = rest[from..].find(|c: char| c.is_ascii_digit()) {
        let digits = from + found;
        let is_between_commas = &rest[..digits] == "," && !tokens.is_empty();
        let run = &rest[digits..digits + length_of_number(&rest[digits..], is_between_commas)];
        // In `x11`, `0x1F`, `12:30:01` and `main.js:42`, the digits are no quantity.
        let is_in_a_word =
            rest[..digits].ends_with(|c: char| c.is_alphabetic() || c == '_') || run.contains(':');
        if is_in_a_word || ends_with_source_file(&rest[..digits]) {
            from = digits + run.len();
            continue;
        }
        let lead = rest[..digits]
            .strip_suffix('.')
            .filter(|lead| !lead.ends_with(|c: char| c.is_alphanumeric() || c == '.'));
        let lead = lead.unwrap_or(&rest[..digits]);
        // In `2024-01-02`, the dashes are no signs.
        let follows_number = |lead: &str| lead.is_empty() && !tokens.is_empty();
        let unsigned = lead
            .strip_suffix('-')
            .filter(|lead| !(lead.ends_with(char::is_alphanumeric) || follows_number(lead)));
        let before = unsigned.unwrap_or(lead);
        let (unit, after) = split_off_unit(&rest[digits + run.len()..]);
        tokens.push(Token { before, number: &rest[before.len()..digits + run.len()], unit });
        rest = after;
        from = 0;
    }
    (tokens, rest)
}

/// As a browser's console writes it, before a line number: `main.js:` or `main.js:42:`.
fn ends_with_source_file(text: &str) -> bool {
    let name = text.trim_end_matches(|c: char| c == ':' || c.is_ascii_digit());
    text.ends_with(':')
        && [".js", ".ts", ".lua", ".gd", ".cs", ".rs", ".py", ".c", ".cpp"]
            .iter()
            .any(|ending| name.ends_with(ending))
}

/// `text` starts with a digit. Commas are in the number only if it is one with them: `16,7` is,
/// and `3,16.7` is two.
fn length_of_number(text: &str, is_between_commas: bool) -> usize {
    let bytes = text.as_bytes();
    let digit_at = |index: usize| bytes.get(index).is_some_and(u8::is_ascii_digit);
    let mut end = 0;
    while let Some(&byte) = bytes.get(end) {
        match byte {
            b'0'..=b'9' => end += 1,
            b'.' | b',' | b':' if digit_at(end + 1) => end += 1,
            b'e' | b'E' if matches!(bytes.get(end + 1), Some(b'-' | b'+')) && digit_at(end + 2) => {
                end += 2
            }
            _ => break,
        }
        // A list on one line is one long run, and looking along it each time would take an age.
        if end > 64 {
            break;
        }
    }
    let run = &text[..end];
    let is_time_of_day = run.matches(':').count() > 1;
    match run.find([',', ':']) {
        Some(mark)
            if !is_time_of_day
                && (is_between_commas
                    || run.contains(['.', ':'])
                    || !is_number(run.as_bytes())) =>
        {
            mark
        }
        _ => end,
    }
}

/// A word such as `ms` is a unit, unless it labels the next number, as in `ms=16.7`.
fn split_off_unit(text: &str) -> (Option<Unit>, &str) {
    let word_and_rest = text.trim_start();
    let rest = word_and_rest.trim_start_matches(char::is_alphabetic);
    let unit = Unit::spelt(&word_and_rest[..word_and_rest.len() - rest.len()].to_lowercase());
    let labels_next = rest
        .strip_prefix([':', '='])
        .is_some_and(|rest| rest.trim_start().starts_with(|c: char| c.is_ascii_digit()));
    if unit.is_some() && !labels_next { (unit, rest) } else { (None, text) }
}

/// The line as one number, however a program or a spreadsheet wrote it, if it might be one.
pub fn lone_token(line: &str) -> Option<Token<'_>> {
    let text =
        line.trim_matches(|c: char| c.is_whitespace() || matches!(c, ',' | ';' | '"' | '\0'));
    let without_word = text.trim_end_matches(char::is_alphabetic);
    if without_word.len() == text.len() || without_word.is_empty() {
        return Some(Token { before: "", number: text, unit: None });
    }
    let unit = Unit::spelt(&text[without_word.len()..].to_lowercase())?;
    Some(Token { before: "", number: without_word.trim_end(), unit: Some(unit) })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn numbers(line: &str) -> Vec<String> {
        let words =
            |token: &Token| format!("{}{}", token.number, token.unit.map_or("", Unit::long_name));
        tokens(line).0.iter().map(words).collect()
    }

    #[test]
    fn numbers_are_told_from_words_dates_and_each_other() {
        assert_eq!(numbers("[12:30:01.5] x11 frame 3 took 16.7ms"), ["3", "16.7milliseconds"]);
        assert_eq!(
            numbers("2024-01-02 dt=-1.5e-3 s, .5"),
            ["2024", "01", "02", "-1.5e-3seconds", ".5"]
        );
        assert_eq!(numbers("dt: 16,7; 3,16.7,17"), ["16,7", "3", "16.7", "17"]);
        assert_eq!(numbers("n 4 ms=16.7"), ["4", "16.7"]);
    }
}
