//! The code that a lesson's screen lists, with the words that a cure changed.

use std::ops::Range;

use super::{LessonLane, Role};

pub struct Line {
    pub text: String,
    /// The bytes of `text` that the faulty code does not have.
    pub changed: Range<usize>,
}

/// The code of one or more lanes.
pub struct Piece {
    pub role: Role,
    pub lines: Vec<Line>,
}

/// Each piece of code that `lanes` run, once.
pub fn pieces(lanes: &[LessonLane], faulty_lines: &[String]) -> Vec<Piece> {
    let piece = |LessonLane { code, .. }: &LessonLane| {
        let has = |lines: &[String], text: &str| lines.iter().any(|it| it.trim() == text.trim());
        let line = |text: &String| {
            // A line replaces the faulty line that the cure lacks, and that sets the same variable.
            let sets_the_same = |old: &&String| words(old).next() == words(text).next();
            let mut replaced = faulty_lines.iter().filter(|old| !has(&code.lines, old));
            let changed = match has(faulty_lines, text) {
                true => 0..0,
                false => changed_bytes(text, replaced.find(sets_the_same).map_or("", |old| old)),
            };
            Line { text: text.clone(), changed }
        };
        Piece { role: code.role, lines: code.lines.iter().map(line).collect() }
    };
    lanes.chunk_by(|a, b| a.code == b.code).map(|alike| piece(&alike[0])).collect()
}

/// Splits a line into names and numbers, and the single characters between them.
fn words(line: &str) -> impl DoubleEndedIterator<Item = &[u8]> {
    let is_in_a_word = |byte: &u8| byte.is_ascii_alphanumeric() || b"_.".contains(byte);
    line.trim().as_bytes().chunk_by(move |a, b| is_in_a_word(a) && is_in_a_word(b))
}

/// What is left of `new` without the words that `old` starts and ends with too.
fn changed_bytes(new: &str, old: &str) -> Range<usize> {
    fn shared_bytes<'a>(pairs: impl Iterator<Item = (&'a [u8], &'a [u8])>) -> usize {
        pairs.take_while(|(new, old)| new == old).map(|(word, _)| word.len()).sum()
    }
    let start = new.len() - new.trim_start().len() + shared_bytes(words(new).zip(words(old)));
    let end = new.len() - shared_bytes(words(new).rev().zip(words(old).rev()));
    start..end.max(start)
}

#[cfg(test)]
mod tests {
    use super::super::{LESSONS, LessonStart, Player};

    fn marked(index: usize, is_cured: bool) -> Vec<String> {
        let pieces = Player::new(LessonStart { index, is_cured, ..LessonStart::default() }).pieces;
        let lines = pieces.into_iter().flat_map(|piece| piece.lines);
        lines.map(|line| line.text[line.changed].to_owned()).filter(|it| !it.is_empty()).collect()
    }

    #[test]
    fn a_cure_marks_only_what_is_new_and_a_fault_marks_nothing() {
        assert_eq!(marked(0, true), ["SPEED * dt"]);
        assert_eq!(
            marked(3, true).join("|"),
            "accumulator += dt;|while accumulator >= TICK {|TICK|TICK|accumulator -= TICK;|}"
        );
        assert_eq!(
            marked(5, true),
            ["last_x = x;", "alpha = accumulator / TICK;", "lerp(last_x, x, alpha)"]
        );
        assert_eq!(marked(6, true), ["min(dt, 4.0 * TICK)"]);
        assert!((0..LESSONS.len()).all(|index| marked(index, false).is_empty()));
    }
}
