//! Words for people: a user's text made safe to show, and numbers made easy to read.

use std::fmt::Display;

use itertools::Itertools;
use textwrap::{Options, WordSplitter};

/// `text` with control and direction characters spelt out, so that it cannot steer a terminal.
pub fn printable(text: &str) -> String {
    let steers = |c: char| {
        let sets_direction = matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        c.is_control() || sets_direction || matches!(c, '\u{fffe}' | '\u{ffff}')
    };
    text.chars()
        .map(|c| if steers(c) { c.escape_default().to_string() } else { c.into() })
        .collect()
}

/// The start of some bytes from a user's file, fit to quote in a message.
pub fn excerpt(bytes: &[u8]) -> String {
    shortened(&String::from_utf8_lossy(bytes), 48)
}

/// Enough of a line of a user's file to find its numbers, fit to print.
pub fn line_excerpt(line: &str) -> String {
    shortened(&line.replace('\t', " "), 100)
}

pub fn quoted(line: &str) -> String {
    format!("\"{}\"", line_excerpt(line))
}

fn shortened(text: &str, max_letters: usize) -> String {
    match text.char_indices().nth(max_letters) {
        Some((end, _)) => printable(&text[..end]) + "...",
        None => printable(text),
    }
}

/// "1,171".
pub fn with_commas(count: usize) -> String {
    let mut digits = count.to_string();
    for comma in (1..digits.len()).rev().skip(2).step_by(3) {
        digits.insert(comma, ',');
    }
    digits
}

/// "1 frame", "1,171 frames".
pub fn counted(count: usize, noun: &str) -> String {
    let ending = match count {
        1 => "",
        _ if noun.ends_with("ch") || noun.ends_with("sh") => "es",
        _ => "s",
    };
    format!("{} {noun}{ending}", with_commas(count))
}

/// "a", "a and b", "a, b and c".
pub fn listed(names: &[impl Display]) -> String {
    match names {
        [first @ .., last] if !first.is_empty() => {
            format!("{} and {last}", first.iter().join(", "))
        }
        _ => names.iter().join(""),
    }
}

/// Makes a sentence of one of walkby's own clauses, which start with a small ASCII letter.
pub fn sentence(clause: &str) -> String {
    format!("{}{}.", clause[..1].to_uppercase(), &clause[1..])
}

/// `value` rounded to `decimals`, without the sign that a negative zero would print.
pub fn rounded(value: f64, decimals: usize) -> f64 {
    let scale = 10f64.powi(decimals as i32);
    (value * scale).round() / scale + 0.0
}

/// Breaks `text` into lines of at most `columns`.
pub fn wrapped_to(text: &str, columns: usize) -> String {
    // A hyphen is no place to break `fixed-raw` or `--max-factor`, and a path must stay whole.
    let options =
        Options::new(columns).word_splitter(WordSplitter::NoHyphenation).break_words(false);
    textwrap::fill(text, options)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_are_grouped_and_agree_with_their_nouns() {
        let counts =
            [(1, "hitch"), (2, "hitch"), (999, "frame"), (1171, "frame"), (10_000_000, "row")];
        assert_eq!(
            counts.map(|(count, noun)| counted(count, noun)),
            ["1 hitch", "2 hitches", "999 frames", "1,171 frames", "10,000,000 rows"]
        );
    }
}
