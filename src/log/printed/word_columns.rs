//! Removes columns of words from a table that is aligned with spaces. Otherwise a cell such as
//! `walking` would be taken for the name of the number after it.

use std::borrow::Cow;

use crate::log::{
    Unit,
    name::{Name, has_words},
    number::is_number,
};

/// Text is taken for a table if it has a header and then this many rows with the same layout.
const MIN_ROWS: usize = 3;

/// `text` without any table's columns of words. The table is looked for in `first_lines`. No line
/// is added or removed, so line numbers stay right.
pub fn without_word_columns<'a>(text: &'a str, first_lines: &[&str]) -> Cow<'a, str> {
    let lines: Vec<_> =
        first_lines.iter().filter(|it| it.contains(char::is_alphanumeric)).collect();
    let Some(lines) = lines.windows(1 + MIN_ROWS).find(|lines| is_a_table(lines[0], &lines[1..]))
    else {
        return text.into();
    };
    let (header, are_numbers) = (lines[0].trim(), numbers_in(lines[1]));
    let names = header.split_whitespace().zip(&are_numbers).filter(|(_, is_number)| **is_number);
    let names: Vec<_> = names.map(|(name, _)| name).collect();
    let row_shape = shape_of(lines[1]);
    let without_words = |line: &str| {
        let cells: Vec<_> = match line {
            _ if line.trim() == header => names.clone(),
            _ if shape_of(line) == row_shape => {
                line.split_whitespace().filter(|cell| is_number(cell)).collect()
            }
            _ => return line.to_owned(),
        };
        cells.join(" ") + if line.ends_with('\n') { "\n" } else { "" }
    };
    text.split_inclusive('\n').map(without_words).collect::<String>().into()
}

/// Whether each cell is a number.
fn numbers_in(line: &str) -> Vec<bool> {
    line.split_whitespace().map(is_number).collect()
}

/// Whether each cell is a number, where several words in a row count as one cell.
fn shape_of(line: &str) -> Vec<bool> {
    let mut shape = numbers_in(line);
    shape.dedup_by(|next, last| !*next && !*last);
    shape
}

fn is_a_table(header: &str, rows: &[&&str]) -> bool {
    let (names, are_numbers) = (header.split_whitespace(), numbers_in(rows[0]));
    // A name such as `dt` or `x:`, or a unit, labels a number, and is not a cell of its own.
    let is_only_a_word = |cell: &str| {
        let is_a_name = Name::of(cell).is_a_frame_time() || cell.contains(['=', ':']);
        has_words(cell) && !is_a_name && Unit::spelt(cell).is_none()
    };
    // A title may have as many words by chance, so something must show that it is a header.
    let shows_a_header = || {
        are_numbers.windows(2).any(|pair| pair == [true, true])
            || names.clone().any(|name| Name::of(name).is_a_frame_time())
    };
    names.clone().count() == are_numbers.len()
        && names.clone().all(has_words)
        && are_numbers.contains(&true)
        && are_numbers.contains(&false)
        && rows.iter().all(|row| numbers_in(row) == are_numbers)
        && rows[0].split_whitespace().all(|cell| is_number(cell) || is_only_a_word(cell))
        && shows_a_header()
}
