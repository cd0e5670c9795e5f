//! Says what was guessed about the lines of a printed log: which were taken for frames though they
//! are worded differently, and which were left out.

use std::cell::LazyCell;

use anyhow::{Result, ensure};

use super::{sorter::Sorted, tokens::Line};
use crate::{
    text::{counted, excerpt},
    trace::log::{
        Log, Unit,
        number::cut_short,
        series::{Series, Value},
        steps,
    },
};

/// This limit bounds the memory that other output can take.
const MOST_QUOTES: usize = 100_000;
/// A start-up banner has fewer times than this under any one label.
const MOST_TIMES_IN_A_BANNER: usize = 12;

/// Enough of each line to quote it afterwards.
#[derive(Default)]
pub struct LineNotes {
    line_numbers: Vec<u32>,
    /// The text of each line that is unlike the one above it.
    quotes: Vec<(u32, String)>,
    last_sorted: Option<Sorted>,
}

impl LineNotes {
    pub fn add(&mut self, line: Line, sorted: Sorted) {
        if sorted == Sorted::Heading {
            return;
        }
        self.line_numbers.push(line.number);
        let is_new = sorted == Sorted::OtherOutput || self.last_sorted != Some(sorted);
        if is_new && self.quotes.len() < MOST_QUOTES {
            self.quotes.push((line.number, excerpt(line.text.as_bytes())));
        }
        self.last_sorted = Some(sorted);
    }

    pub fn line_count(&self) -> usize {
        self.line_numbers.len()
    }

    pub fn first_quote(&self) -> Option<&str> {
        self.quotes.first().map(|(_, text)| text.as_str())
    }

    /// That line, or the first of the lines like it that it follows.
    fn quote(&self, line: u32) -> (u32, String) {
        let above = &self.quotes[..self.quotes.partition_point(|(quoted, _)| *quoted <= line)];
        let quote = above.last().filter(|_| above.len() < MOST_QUOTES);
        quote.cloned().unwrap_or((line, "...".to_owned()))
    }

    pub fn warn_of_other_wordings(&self, chosen: &Series, log: &mut Log) {
        let guessed =
            chosen.with_lines().filter(|(_, line)| is_among(&chosen.guessed_lines, *line));
        let Some((_, longest)) = guessed.max_by(|a, b| a.0.total_cmp(&b.0)) else { return };
        let (line, text) = self.quote(longest);
        log.warn(format!(
            "took {} worded unlike the rest for frames, such as line {line}: \"{text}\"; {} \
             leaves such lines out",
            counted(chosen.guessed_lines.len(), "line"),
            chosen.column_flag()
        ));
    }

    pub fn warn_of_left_out(
        &self,
        chosen: &Series,
        all: &[Series],
        cut_short_line: Option<u32>,
        log: &mut Log,
    ) {
        // What comes before the frames needs no warning, unless it could be frames too.
        let could_be_frames = |series: &&Series| {
            let is_like_them = series.label.name == chosen.label.name && series.len() > 0;
            let is_frequent = series.is_a_time() && series.len() > MOST_TIMES_IN_A_BANNER;
            series.is_bare || is_frequent || (is_like_them && chosen.is_a_time())
        };
        let firsts = all.iter().filter(could_be_frames).map(|series| series.first_line);
        let first_line = firsts.fold(chosen.first_line, u32::min);
        let steps = steps::find(chosen, all);
        let mut used = chosen.values.iter().map(|value| value.line).peekable();
        let is_left_out = |&line: &u32| {
            while used.next_if(|&used| used < line).is_some() {}
            line >= first_line
                && used.peek() != Some(&line)
                && !steps.is_some_and(|steps| steps.has_line(line))
                && Some(line) != cut_short_line
        };
        let left_out: Vec<_> = self.line_numbers.iter().copied().filter(is_left_out).collect();
        let lines = left_out.first().copied().into_iter().chain(longest_time(all, &left_out));
        let mut examples: Vec<_> = lines.map(|line| self.quote(line)).collect();
        examples.dedup_by(|next, last| next.1 == last.1);
        log.warn_of_left_out(left_out.len(), &examples);
        let cut_short = cut_short_line.map(cut_short).filter(|cut| !log.warnings.contains(cut));
        log.warnings.extend(cut_short);
    }
}

fn is_among(sorted_lines: &[u32], line: u32) -> bool {
    sorted_lines.binary_search(&line).is_ok()
}

/// Which of `lines` would matter most if it were a frame after all.
fn longest_time(all: &[Series], lines: &[u32]) -> Option<u32> {
    lines.first()?;
    let values = all.iter().flat_map(|series| series.values.iter().map(move |v| (series, v)));
    let rank = |(series, value): &(&Series, &Value)| {
        (series.is_a_time(), value.number * value.unit.unwrap_or(Unit::Ms).seconds())
    };
    let may_be_a_time = |(series, value): &(&Series, &Value)| {
        is_among(lines, value.line) && (series.is_a_time() || value.decimals > 0)
    };
    let longest =
        values.filter(may_be_a_time).reduce(|a, b| if rank(&b) > rank(&a) { b } else { a });
    longest.map(|(_, value)| value.line)
}

/// Some games print a slow frame in another sentence, in place of its usual line.
pub fn check_for_slow_frames(chosen: &Series, all: &[Series]) -> Result<()> {
    let chosen_unit = LazyCell::new(|| chosen.likely_unit());
    for other in all.iter().filter(|&other| !std::ptr::eq(other, chosen)) {
        let Some(unit) = other.written_unit.filter(|_| other.label.may_be_a_slow_frame) else {
            continue;
        };
        for (number, line) in other.with_lines() {
            let next = chosen.count_above(line);
            let neighbours = chosen.values.get(next.wrapping_sub(1)..next + 1).unwrap_or_default();
            let is_far_shorter = |frame: &Value| {
                let frame_s = frame.number * frame.unit.unwrap_or(*chosen_unit).seconds();
                frame.line != line && 1.5 * frame_s < number * unit.seconds()
            };
            ensure!(
                neighbours.is_empty() || !neighbours.iter().all(is_far_shorter),
                "line {line}: {} may be a slow frame that has no line of its own; print every \
                 frame the same way, or if it is no frame, add {}",
                other.description(),
                chosen.column_flag(),
            );
        }
    }
    Ok(())
}
