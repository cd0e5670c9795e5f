//! All the printed lines that differ only in their numbers.

use anyhow::{Result, anyhow, ensure};

use super::line::Token;
use crate::{
    text::excerpt,
    trace::log::{
        Hints, Unit,
        number::{Digits, Numbers, is_grouped},
        times::Times,
        unit::key_of,
    },
};

/// A label is at most this many words, as in `frame time (ms)`.
const LABEL_WORDS: usize = 3;

/// One of the line's numbers, from every such line.
pub struct Slot {
    pub times: Times,
    /// The keys of the last word before it, the last two, and so on.
    pub labels: Vec<String>,
    /// The text that follows it.
    pub after: String,
    pub first_number: String,
    /// Matters only if these numbers turn out to be the frame times.
    pub fault: Option<anyhow::Error>,
    numbers: Numbers,
}

impl Slot {
    fn new(token: Token, label: &str, after: &str, hints: &Hints) -> Self {
        let words: Vec<_> =
            label.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
        let labels = (1..=words.len().min(LABEL_WORDS))
            .map(|count| key_of(&words[words.len() - count..].concat()));
        Self {
            times: Times::new(hints, Unit::ending(label)),
            labels: labels.collect(),
            after: after.trim_start().to_lowercase(),
            first_number: excerpt(token.number.as_bytes()),
            fault: None,
            numbers: Numbers::default(),
        }
    }

    fn add(&mut self, token: Token, line: u64) {
        if self.fault.is_none() {
            self.fault =
                self.try_to_add(token, line).err().map(|error| anyhow!("line {line}: {error}"));
        }
    }

    fn try_to_add(&mut self, token: Token, line: u64) -> Result<()> {
        let is_fine = matches!(token.unit.or(self.times.unit()), Some(Unit::Us | Unit::Ns));
        ensure!(
            !(is_fine && token.number.matches(',').count() == 1 && is_grouped(token.number)),
            "the comma in \"{}\" could mark decimals or thousands; save the times without it",
            token.number
        );
        let value = self.numbers.read(token.number.as_bytes())?;
        value.map_or(Ok(()), |value| self.times.push(value, token.unit, line))
    }
}

pub struct Shape {
    pub slots: Vec<Slot>,
    pub lines: usize,
    pub first_line: u64,
    pub example: String,
    /// It has no words, so the line above it may name its numbers.
    pub is_bare: bool,
    /// It is many frame times on one line.
    pub is_list: bool,
    last_digits: Digits,
}

impl Shape {
    /// `above` is the line of text before its first.
    pub fn new(
        text: &str,
        (tokens, tail): (&[Token], &str),
        above: &str,
        line: u64,
        hints: &Hints,
    ) -> Self {
        let has_words = |text: &str| text.contains(char::is_alphabetic);
        let is_bare = !has_words(tail) && !tokens.iter().any(|token| has_words(token.before));
        let names: Vec<_> =
            if tokens.len() == 1 { vec![above] } else { above.split_whitespace().collect() };
        let slot = |(index, token): (usize, &Token)| {
            let label =
                if is_bare && names.len() == tokens.len() { names[index] } else { token.before };
            Slot::new(*token, label, tokens.get(index + 1).map_or(tail, |next| next.before), hints)
        };
        Self {
            slots: tokens.iter().enumerate().map(slot).collect(),
            lines: 0,
            first_line: line,
            example: excerpt(text.as_bytes()),
            is_bare,
            is_list: false,
            last_digits: Digits::default(),
        }
    }

    pub fn list(text: &str, tokens: &[Token], above: &str, line: u64, hints: &Hints) -> Self {
        let mut list =
            Self { is_list: true, ..Self::new(text, (&tokens[..1], ""), above, line, hints) };
        tokens.iter().for_each(|&token| list.slots[0].add(token, line));
        list.lines = 1;
        list
    }

    pub fn add(&mut self, tokens: &[Token], line: u64) {
        self.lines += 1;
        for (slot, &token) in self.slots.iter_mut().zip(tokens) {
            slot.add(token, line);
        }
        self.last_digits.add(tokens[tokens.len() - 1].number.as_bytes());
    }

    pub fn is_cut_short(&self, tokens: &[Token]) -> bool {
        let last = tokens[tokens.len() - 1];
        last.unit.is_none() && self.last_digits.are_lost_from(last.number.as_bytes())
    }
}
