//! The wording of an earlier line. Most lines differ from the last only in their digits, and such a
//! line needs no search for its numbers and no working out of their names.

use super::line::Token;
use crate::log::{Unit, name::has_words};

/// One number of the line, and the series that it went to.
#[derive(Clone, Copy)]
pub struct Field<'a> {
    /// The text from the number before it, or from the line's start.
    lead: &'a str,
    pub number: &'a str,
    pub unit: Option<Unit>,
    pub series: usize,
    pub has_an_ambiguous_name: bool,
}

#[derive(Default)]
pub struct Template<'a> {
    fields: Vec<Field<'a>>,
    ending: &'a str,
}

impl<'a> Template<'a> {
    /// Starts on a new line, whose tokens are then given in turn to `add`.
    pub fn start(&mut self, line: &'a str) {
        self.fields.clear();
        self.ending = line;
    }

    /// Whether other digits in this token's place would be read in the same way. They might not be
    /// in a date, a list, a word, or a number with thousands.
    pub fn suits(token: &Token) -> bool {
        has_words(token.lead)
            && token.lead.ends_with(['=', ' '])
            && split_number(token.number).is_some_and(|(_, rest)| rest.is_empty())
            && !token.touches_letters
            && token.parts_s.is_none()
    }

    pub fn add(
        &mut self,
        line: &'a str,
        token: &Token,
        series: usize,
        has_an_ambiguous_name: bool,
    ) {
        let lead = &line[line.len() - self.ending.len()..token.start];
        let (number, ending) = line[token.start..].split_at(token.number.len());
        self.fields.push(Field { lead, number, unit: token.unit, series, has_an_ambiguous_name });
        self.ending = ending;
    }

    /// The fields with the numbers of `line`, if it is worded the same.
    pub fn fill(&mut self, mut line: &'a str) -> Option<&[Field<'a>]> {
        for field in &mut self.fields {
            let (number, rest) = split_number(line.strip_prefix(field.lead)?)?;
            // A sign can change how the word before it is read, as in `3 ms -5`.
            if number.starts_with('-') != field.number.starts_with('-') {
                return None;
            }
            (field.number, line) = (number, rest);
        }
        (line == self.ending && !self.fields.is_empty()).then_some(&self.fields)
    }
}

/// Splits a plain number, such as `-16.7`, from the start of `text`.
fn split_number(text: &str) -> Option<(&str, &str)> {
    fn after_digits(text: &str) -> Option<&str> {
        let count = text.bytes().take_while(u8::is_ascii_digit).count();
        (count > 0).then(|| &text[count..])
    }
    let rest = after_digits(text.strip_prefix('-').unwrap_or(text))?;
    let rest = rest.strip_prefix('.').and_then(after_digits).unwrap_or(rest);
    Some(text.split_at(text.len() - rest.len()))
}
