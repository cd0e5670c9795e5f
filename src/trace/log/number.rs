//! Numbers as programs print them and as spreadsheets save them again.

use anyhow::{Result, bail, ensure};

use crate::text::excerpt;

/// Over 100 days in milliseconds. A spreadsheet that takes decimal points for grouping makes these.
const LONGEST_TIME: f64 = 1e10;

/// Reads one file's numbers, and holds it to one decimal mark.
#[derive(Default)]
pub struct Numbers {
    decimal_mark: Option<char>,
}

impl Numbers {
    /// `None` for an empty cell.
    #[inline]
    pub fn read(&mut self, cell: &[u8]) -> Result<Option<f64>> {
        if self.decimal_mark == Some('.')
            && let Ok(number) = fast_float2::parse::<f64, _>(cell)
            && number.is_finite()
        {
            return Ok(Some(number));
        }
        if cell == b"NA" {
            return Ok(None);
        }
        self.read_any_spelling(cell)
    }

    fn read_any_spelling(&mut self, cell: &[u8]) -> Result<Option<f64>> {
        if let Ok(whole) = std::str::from_utf8(cell).unwrap_or("").parse::<u64>() {
            return Ok(Some(whole as f64));
        }
        let text = String::from_utf8_lossy(cell);
        let text = text.trim_matches(|c: char| c.is_whitespace() || c == '"');
        if ["", "NA", "N/A", "#N/A"].iter().any(|empty| empty.eq_ignore_ascii_case(text)) {
            return Ok(None);
        }

        // A decimal mark is the last mark, and comes once.
        let last_mark =
            text.rmatches(['.', ',']).next().filter(|mark| text.matches(mark).count() == 1);
        let mut mark = last_mark.and_then(|mark| mark.chars().next());
        if mark.is_some() && self.decimal_mark.is_some_and(|known| Some(known) != mark) {
            ensure!(
                is_grouped(text),
                "\"{}\" has another decimal mark than the numbers before it; use one throughout",
                excerpt(cell)
            );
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
            _ => bail!("\"{}\" is not a number; correct it or delete the row", excerpt(cell)),
        }
    }
}

const GROUP_MARKS: [char; 7] = [',', '.', ' ', '\'', '’', '\u{a0}', '\u{202f}'];

/// Whether `text` could be a whole number with its thousands grouped, like `16,667`.
pub fn is_grouped(text: &str) -> bool {
    let has_digits = |group: &str, least| {
        (least..=3).contains(&group.len()) && group.bytes().all(|byte| byte.is_ascii_digit())
    };
    let text = text.strip_prefix('-').unwrap_or(text);
    text.split_once(GROUP_MARKS).is_some_and(|(first, rest)| {
        has_digits(first, 1)
            && !first.starts_with('0')
            && rest.split(GROUP_MARKS).all(|group| has_digits(group, 3))
    })
}

/// Refuses a number that no time can be.
#[inline]
pub fn check_time(time: f64) -> Result<f64> {
    ensure!(time >= 0.0, "{time} is negative, which no time can be; correct it or delete the row");
    ensure!(
        time <= LONGEST_TIME,
        "{time:e} is too long for a time; if a spreadsheet saved this, use the original log"
    );
    Ok(time)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(cells: &[&str]) -> Result<Vec<Option<f64>>> {
        let mut numbers = Numbers::default();
        cells.iter().map(|cell| numbers.read(cell.as_bytes())).collect()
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
    fn what_is_no_number_is_refused() {
        for cell in ["NaN", "inf", "1e999", "0.8.0", "1,16.6", "3 16.6", "16.6x", "-", "."] {
            assert!(read(&[cell]).is_err() && read(&["1.5", cell]).is_err(), "{cell}");
        }
    }
}
