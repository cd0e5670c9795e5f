//! Sorts printed lines by their shape, and takes the frame times from one shape.

use std::{collections::HashMap, io::BufRead};

use anyhow::{Result, ensure};

use super::{
    choose::{Choice, choose},
    line::{Token, lone_token, tokens},
    shape::Shape,
};
use crate::{
    text::{counted, excerpt},
    trace::{
        MAX_FRAMES,
        log::{
            Hints, Log,
            decode::LONGEST_LINE_BYTES,
            number::{cut_short, is_broken_number, is_comment, is_number},
            unit::{key_of, time_name},
        },
    },
};

/// Stands where a capture tool's name would.
pub const PRINTED_OUTPUT: &str = "printed output";
/// The shape of a line that is one number and nothing else.
const LONE: &str = "#";
/// With more numbers than this, and no words between them, a line is a list and not a row.
const WIDEST_ROW: usize = 12;
/// Bounds on the memory that other output can take.
const MOST_SHAPES: usize = 20_000;
const MOST_NUMBERS: usize = 5 * MAX_FRAMES;

pub fn read(mut text: impl BufRead, hints: &Hints) -> Result<Log> {
    let mut sorter = Sorter::new(hints);
    let (mut bytes, mut line) = (Vec::new(), 0);
    while text.read_until(b'\n', &mut bytes)? > 0 {
        line += 1;
        if opens_a_list(&bytes)
            && bytes.ends_with(b"\n")
            && bytes.len() < LONGEST_LINE_BYTES
            && !text.fill_buf()?.is_empty()
        {
            continue;
        }
        if !sorter.add_if_plain(&bytes, line) {
            sorter.add(String::from_utf8_lossy(&bytes).trim(), line, !bytes.ends_with(b"\n"));
        }
        ensure!(
            sorter.most_lines <= MAX_FRAMES && sorter.numbers <= MOST_NUMBERS,
            "it is over the limit of ten million frames; give a part of it"
        );
        bytes.clear();
    }
    sorter.into_log()
}

/// A printed array goes on over as many lines as it likes, and is taken as one.
fn opens_a_list(bytes: &[u8]) -> bool {
    let bytes = bytes.trim_ascii();
    let is_list = |byte: &u8| byte.is_ascii_digit() || b"., \n".contains(byte);
    let last_line = bytes.rsplit(|&byte| byte == b'\n').next().unwrap_or_default();
    bytes.len() > 1
        && bytes[0] == b'['
        && last_line.strip_prefix(b"[").unwrap_or(last_line).iter().all(is_list)
}

/// A line that was passed over.
type Stray = (u64, String);

struct Sorter<'a> {
    hints: &'a Hints,
    shapes: Vec<Shape>,
    index_by_key: HashMap<String, usize>,
    lone: Option<usize>,
    /// The last line that was not a lone number.
    above: String,
    lines: usize,
    numbers: usize,
    most_lines: usize,
    /// The first line, with its shape, and the first of any other shape. One is the first stray.
    first: Option<(Option<usize>, Stray)>,
    first_unlike: Option<Stray>,
    last_worded_line: u64,
    cut_line: Option<u64>,
}

impl<'a> Sorter<'a> {
    fn new(hints: &'a Hints) -> Self {
        Self {
            hints,
            shapes: Vec::new(),
            index_by_key: HashMap::new(),
            lone: None,
            above: String::new(),
            lines: 0,
            numbers: 0,
            most_lines: 0,
            first: None,
            first_unlike: None,
            last_worded_line: 0,
            cut_line: None,
        }
    }

    /// A short cut for the next `16.667` of a plain list, which may have millions.
    fn add_if_plain(&mut self, bytes: &[u8], line: u64) -> bool {
        let is_plain = |number: &&str| {
            let (whole, decimals) = number.split_once('.').unwrap_or((number, "0"));
            [whole, decimals]
                .iter()
                .all(|part| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit()))
        };
        let number = bytes
            .strip_suffix(b"\n")
            .and_then(|number| str::from_utf8(number).ok())
            .filter(is_plain);
        let (Some(number), Some(lone)) = (number, self.lone) else { return false };
        self.shapes[lone].add(&[Token { before: "", number, unit: None }], line);
        self.lines += 1;
        self.most_lines = self.most_lines.max(self.shapes[lone].lines);
        true
    }

    fn add(&mut self, text: &str, line: u64, is_unended: bool) {
        let lone = lone_token(text);
        if is_comment(text.as_bytes()) || lone.is_some_and(|token| token.number.is_empty()) {
            return;
        }
        let lone = lone
            .filter(|token| is_number(token.number.as_bytes()) || is_broken_number(token.number));
        let mut shape =
            lone.and_then(|token| self.add_to(LONE, text, (&[token], ""), line, is_unended));
        // `1 234.5` is one number among lone ones, and two among pairs, so it is tried as both.
        if lone.is_none_or(|token| {
            token.number.contains(' ') || (token.number.contains(',') && token.number.contains('.'))
        }) {
            shape = self.add_worded(text, line, is_unended).or(shape);
            if lone.is_none() {
                text.clone_into(&mut self.above);
            }
        }
        let is_heading = shape.is_none() && time_name(&key_of(text)).is_some();
        if is_heading || self.cut_line == Some(line) {
            return;
        }
        self.lines += 1;
        if lone.is_none() {
            self.last_worded_line = line;
        }
        let stray = || (line, excerpt(text.as_bytes()));
        if self.first.get_or_insert_with(|| (shape, stray())).0 != shape {
            self.first_unlike.get_or_insert_with(stray);
        }
    }

    fn add_worded(&mut self, text: &str, line: u64, is_unended: bool) -> Option<usize> {
        let (tokens, tail) = tokens(text);
        if tokens.is_empty() {
            return None;
        }
        let pieces = tokens.iter().map(|token| token.before).chain([tail]);
        // Digits that are no quantity, as in a time of day, and padding, make no other shape.
        let key = pieces
            .map(|piece| piece.replace(|c: char| c.is_whitespace() || c.is_ascii_digit(), ""))
            .collect::<Vec<_>>()
            .join(LONE);
        let is_list = tokens.len() > 2
            && !tokens[1..].iter().any(|token| token.before.contains(char::is_alphabetic));
        if is_list && !self.index_by_key.contains_key(&key) && self.shapes.len() < MOST_SHAPES {
            self.numbers += tokens.len();
            self.shapes.push(Shape::list(text, &tokens, &self.above, line, self.hints));
            if tokens.len() > WIDEST_ROW
                && (text.ends_with([']', ')', '}']) || tokens.len() > 5 * WIDEST_ROW)
            {
                return Some(self.shapes.len() - 1);
            }
        }
        self.add_to(&key, text, (&tokens, tail), line, is_unended)
    }

    fn add_to(
        &mut self,
        key: &str,
        text: &str,
        (tokens, tail): (&[Token], &str),
        line: u64,
        is_unended: bool,
    ) -> Option<usize> {
        let known =
            self.lone.filter(|_| key == LONE).or_else(|| self.index_by_key.get(key).copied());
        let index = known.unwrap_or(self.shapes.len());
        if known.is_none() {
            if index >= MOST_SHAPES {
                return None;
            }
            self.shapes.push(Shape::new(text, (tokens, tail), &self.above, line, self.hints));
            self.index_by_key.insert(key.to_owned(), index);
            self.lone = self.index_by_key.get(LONE).copied();
        }
        let shape = &mut self.shapes[index];
        if is_unended && tail.is_empty() && shape.is_cut_short(tokens) {
            self.cut_line = Some(line);
        } else {
            shape.add(tokens, line);
            self.numbers += tokens.len();
            self.most_lines = self.most_lines.max(shape.lines);
        }
        Some(index)
    }

    fn into_log(mut self) -> Result<Log> {
        // The first row of a table is no list.
        let rows: Vec<_> = self
            .shapes
            .iter()
            .filter(|shape| !shape.is_list && shape.lines > 1)
            .map(|shape| shape.first_line)
            .collect();
        for shape in
            self.shapes.iter_mut().filter(|shape| shape.is_list && rows.contains(&shape.first_line))
        {
            shape.slots.clear();
        }
        let first_text = self.first.as_ref().map_or("", |(_, (_, text))| text);
        let Choice { shape: index, slot, step_slot } =
            choose(&self.shapes, self.hints, first_text)?;
        let shape = self.shapes.swap_remove(index);
        let mut slots: Vec<_> = shape.slots.into_iter().map(Some).collect();
        let steps = step_slot.and_then(|slot| slots[slot].take()).map(|slot| slot.times);
        let mut slot = slots[slot].take().expect("the step is another slot");
        slot.fault.map_or(Ok(()), Err)?;

        // FRAPS's column, copied out alone, has the same name as a column of frame times may have.
        let values = &slot.times.values;
        let is_fraps = slot.labels.iter().any(|label| label == "timems") && slot.times.only_rise();
        slot.times.are_timestamps |= is_fraps && values[values.len() - 1] > 2.0 * values[0];
        let is_plain = self.lone == Some(index);
        let (tool, taken) = match (is_plain, shape.is_list) {
            (true, _) => ("a plain list", "one number a line".to_owned()),
            (_, true) => ("a plain list", format!("the list on line {}", shape.first_line)),
            _ => (
                PRINTED_OUTPUT,
                format!("the {} in lines like \"{}\"", slot.first_number, shape.example),
            ),
        };
        let mut log = slot.times.into_log(tool, &taken, steps)?;

        // Titles above a plain list are ordinary.
        let has_only_titles =
            (is_plain || shape.is_list) && self.last_worded_line <= shape.first_line;
        let stray = self
            .first
            .filter(|(_, (line, _))| *line < shape.first_line)
            .map(|(_, stray)| stray)
            .or(self.first_unlike);
        if let Some((line, text)) = stray.filter(|_| self.lines > shape.lines && !has_only_titles) {
            let lines = counted(self.lines - shape.lines, "other line");
            log.warn(format!("passed over {lines}, from line {line}: \"{text}\""));
        }
        log.warnings.extend(self.cut_line.map(cut_short));
        Ok(log)
    }
}
