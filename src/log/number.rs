//! Numbers as programs print them and as spreadsheets save them again.

use std::sync::LazyLock;

use anyhow::{Result, ensure};
use regex::Regex;

use super::Unit;

/// The longest time that is believed, about 100 days. A longer one has lost its decimal point.
pub const MAX_TIME_MS: f64 = 1e10;

/// Parses one file's numbers, and refuses a mix of decimal points and decimal commas.
#[derive(Clone, Debug, Default)]
pub struct Numbers {
    decimal_mark: Option<char>,
}

impl Numbers {
    /// Parses a cell. It gives `None` for an empty cell or `NA`. An error is a phrase such as "is
    /// not a number", to be printed after the cell's text.
    pub fn try_read(&mut self, cell: &str) -> Result<Option<f64>, &'static str> {
        if self.decimal_mark != Some(',')
            && let Ok(number) = cell.parse::<f64>()
            && number.is_finite()
        {
            self.decimal_mark = self.decimal_mark.or_else(|| cell.contains('.').then_some('.'));
            return Ok(Some(number));
        }
        let text = cell.trim_matches(|c: char| c.is_whitespace() || c == '"');
        if is_missing(text) {
            return Ok(None);
        }

        if let Some(size) = text.strip_prefix('−').filter(|size| !size.starts_with('−')) {
            return Ok(self.try_read(size)?.map(|size| -size));
        }

        // A `.` or `,` is the decimal mark only if it is the last of them, and appears just once.
        let last_mark =
            text.rmatches(['.', ',']).next().filter(|mark| text.matches(mark).count() == 1);
        let mut mark = last_mark.and_then(|mark| mark.chars().next());
        if mark.is_some() && self.decimal_mark.is_some_and(|known| Some(known) != mark) {
            if !is_grouped(text) {
                return Err(
                    "has another decimal mark than the numbers before it; use one throughout",
                );
            }
            mark = None;
        }
        let (whole, fraction) = mark.and_then(|mark| text.split_once(mark)).unwrap_or((text, ""));
        let mut plain = whole.to_owned();
        if is_grouped(whole) {
            plain.retain(|c| !GROUP_MARKS.contains(&c));
        }
        if mark.is_some() {
            plain.extend([".", fraction]);
        }
        match plain.parse::<f64>() {
            Ok(number) if number.is_finite() => {
                self.decimal_mark = self.decimal_mark.or(mark);
                Ok(Some(number))
            }
            _ => Err("is not a number; correct it or delete the line"),
        }
    }
}

pub fn is_missing(text: &str) -> bool {
    ["", "NA", "N/A", "NaN", "-NaN"].iter().any(|word| word.eq_ignore_ascii_case(text))
}

/// Splits text such as `16.7 ms` into the number as it is written, and its unit if it has one.
pub fn split_unit(text: &str) -> (&str, Option<Unit>) {
    let number = text.trim_end_matches(char::is_alphabetic);
    let has_both = !number.is_empty() && number.len() < text.len();
    match has_both.then(|| Unit::spelt(&text[number.len()..])).flatten() {
        Some(unit) => (number.trim_end(), Some(unit)),
        None => (text, None),
    }
}

pub fn is_number(text: &str) -> bool {
    let mut marks = text.bytes().filter(|byte| !byte.is_ascii_digit());
    let is_plain = matches!([marks.next(), marks.next()], [None | Some(b'.'), None]);
    let may_be = || text.bytes().all(|byte| !byte.is_ascii_alphabetic() || b"eE".contains(&byte));
    (is_plain && text.starts_with(|c: char| c.is_ascii_digit()))
        || (!text.contains(':')
            && may_be()
            && matches!(Numbers::default().try_read(text), Ok(Some(_))))
}

/// The first time of day in `text`, in seconds: `12:00:01.250`, `12.00.01:250` or `00:01.250`.
pub fn time_of_day_s(text: &str) -> Option<f64> {
    static TIME: LazyLock<Regex> = LazyLock::new(|| {
        let pattern = r"(?x)
            (?:^|[^0-9:.])([0-9]{1,2}):([0-9]{2}):([0-9]{2})(?:[.,:]([0-9]+))?
            | -([0-9]{2})\.([0-9]{2})\.([0-9]{2}):([0-9]+)
            | ^\[?()([0-9]{1,3}):([0-9]{2})\.([0-9]+)";
        Regex::new(pattern).expect("it is valid")
    });
    let found = TIME.captures(text)?;
    let mut parts = found.iter().skip(1).flatten().map(|part| part.as_str());
    let whole_s =
        parts.by_ref().take(3).fold(0.0, |sum, part| 60.0 * sum + part.parse().unwrap_or(0.0));
    Some(whole_s + format!("0.{}", parts.next().unwrap_or("0")).parse::<f64>().ok()?)
}

pub fn decimals(number: &str) -> u8 {
    DigitCount::of(number).decimals.min(255) as u8
}

/// How many digits a column's numbers have had. If the last has fewer, the file was cut off in it.
#[derive(Clone, Debug, Default)]
pub struct Digits {
    /// The fewest digits on each side of the decimal mark.
    min: Option<DigitCount>,
    max_decimals: usize,
}

#[derive(Clone, Copy, Debug)]
struct DigitCount {
    whole: usize,
    decimals: usize,
}

impl DigitCount {
    fn of(number: &str) -> Self {
        let number = number.as_bytes().trim_ascii();
        let whole =
            number.iter().rposition(|byte| matches!(byte, b'.' | b',')).unwrap_or(number.len());
        Self { whole, decimals: number.len().saturating_sub(whole + 1) }
    }
}

impl Digits {
    pub fn add(&mut self, number: &str) {
        let count = DigitCount::of(number);
        let min = self.min.get_or_insert(count);
        min.whole = min.whole.min(count.whole);
        min.decimals = min.decimals.min(count.decimals);
        self.max_decimals = self.max_decimals.max(count.decimals);
    }

    /// Whether `number` has fewer digits than every one before it. If those differ in their
    /// decimals, as when zeros are dropped, only the digits before the point are compared.
    pub fn are_lost_from(&self, number: &str) -> bool {
        let Some(min) = self.min else { return false };
        let count = DigitCount::of(number);
        let lost_decimals = min.decimals == self.max_decimals && count.decimals < min.decimals;
        let lost_whole_digits = count.decimals == 0 && count.whole < min.whole;
        number.contains(|c: char| c.is_ascii_digit()) && (lost_decimals || lost_whole_digits)
    }
}

pub fn cut_short(line: u32) -> String {
    format!("left out line {line}, which is cut short, as when a capture is killed")
}

const GROUP_MARKS: [char; 9] = [',', '.', ' ', '\'', '’', '_', '\u{a0}', '\u{2009}', '\u{202f}'];

/// Whether `text` could be a whole number with its thousands grouped, like `16,667`.
pub fn is_grouped(text: &str) -> bool {
    let has_digits = |group: &str, min| {
        (min..=3).contains(&group.len()) && group.bytes().all(|byte| byte.is_ascii_digit())
    };
    let text = text.strip_prefix('-').unwrap_or(text);
    text.split_once(GROUP_MARKS).is_some_and(|(first, rest)| {
        has_digits(first, 1)
            && !first.starts_with('0')
            && rest.split(GROUP_MARKS).all(|group| has_digits(group, 3))
    })
}

/// Refuses a number that no time can be.
pub fn check_time(time: f64, longest: f64) -> Result<f64> {
    ensure!(time >= 0.0, "{time} is negative, which no time can be; correct it or delete the row");
    ensure!(
        time <= longest,
        "{time:e} is too long for a time; add --timestamps for a clock, or if a spreadsheet saved \
         this, use the original"
    );
    Ok(time)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(cells: &[&str]) -> Result<Vec<Option<f64>>, &'static str> {
        let mut numbers = Numbers::default();
        cells.iter().map(|cell| numbers.try_read(cell)).collect()
    }

    #[test]
    fn every_usual_spelling_gives_the_same_number() {
        for cell in [
            "1234.5",
            " 1234,5 ",
            "1,234.5",
            "1.234,5",
            "1 234,5",
            "1'234.5",
            "1,2345E+03",
            "+1234.50",
        ] {
            assert_eq!(read(&[cell]).unwrap(), [Some(1234.5)], "{cell}");
        }
    }

    #[test]
    fn three_digits_after_a_mark_are_decimals_unless_the_file_uses_the_other_mark() {
        assert_eq!(read(&["16,667"]).unwrap(), [Some(16.667)]);
        assert_eq!(read(&["59.9", "16,667"]).unwrap()[1], Some(16667.0));
        assert_eq!(read(&["59,9", "16.667"]).unwrap()[1], Some(16667.0));
        assert!(read(&["16.7", "16,7"]).is_err());
    }

    #[test]
    fn a_time_of_day_is_found_however_it_is_written() {
        for text in [
            "[01:02:03.250] dt=16.7",
            "2025-03-01T01:02:03.250Z",
            "1:02:03,25 - INFO",
            "[2025.03.01-01.02.03:250][ 42]",
            "[62:03.250]",
        ] {
            assert_eq!(time_of_day_s(text), Some(3723.25), "{text}");
        }
        assert_eq!(["dt:16.7", "3:1.5", "a.js:42:13"].map(time_of_day_s), [None; 3]);
    }

    #[test]
    fn what_is_no_number_is_refused() {
        for cell in ["inf", "1e999", "0.8.0", "1,16.6", "3 16.6", "16.6x", "-", "."] {
            assert!(read(&[cell]).is_err() && read(&["1.5", cell]).is_err(), "{cell}");
        }
    }
}
