//! Remembers the text around the numbers of an earlier line. Most lines of a log differ only in
//! their digits, so matching that text is a fast way to read them.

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
    pub is_ambiguous: bool,
}

#[derive(Default)]
pub struct Template<'a> {
    fields: Vec<Field<'a>>,
    ending: &'a str,
}

impl<'a> Template<'a> {
    /// Begins a template of `line`. The caller then passes each of its numbers to `add`, in order.
    pub fn start(&mut self, line: &'a str) {
        self.fields.clear();
        self.ending = line;
    }

    /// Whether this number can be a field of a template: any other digits here would be parsed in
    /// the same way. That is not so inside a date, a list, a word, or a number with thousands.
    pub fn suits(token: &Token) -> bool {
        has_words(token.lead)
            && token.lead.ends_with(['=', ' '])
            && split_number(token.number).is_some_and(|(_, rest)| rest.is_empty())
            && !token.touches_letters
            && token.parts_s.is_none()
    }

    pub fn add(&mut self, line: &'a str, token: &Token, series: usize, is_ambiguous: bool) {
        let lead = &line[line.len() - self.ending.len()..token.start];
        let (number, ending) = line[token.start..].split_at(token.number.len());
        self.fields.push(Field { lead, number, unit: token.unit, series, is_ambiguous });
        self.ending = ending;
    }

    /// Reads the numbers of `line` into the fields. It is `None` if the text around them differs.
    pub fn fill(&mut self, mut line: &'a str) -> Option<&[Field<'a>]> {
        for field in &mut self.fields {
            let (number, rest) = split_number(line.strip_prefix(field.lead)?)?;
            // A minus sign can change the parse: in `3 ms 5`, `ms` may name the 5, but not in `3 ms
            // -5`.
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
