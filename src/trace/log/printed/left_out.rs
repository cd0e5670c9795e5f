//! Remembers enough of each printed line to say afterwards which lines gave no frame.

use super::{Line, sorter::Sorted};
use crate::{
    text::excerpt,
    trace::log::{Log, label::Meaning, number::cut_short, series::Series, steps},
};

/// This limit bounds the memory that other output can take.
const MOST_QUOTES: usize = 100_000;
/// A start-up banner has fewer times than this under any one label.
const MOST_TIMES_IN_A_BANNER: usize = 12;

#[derive(Default)]
pub struct LineNotes {
    line_numbers: Vec<u32>,
    /// The text of each line that is unlike the one above it.
    quotes: Vec<(u32, String)>,
    last_series: Option<usize>,
}

impl LineNotes {
    pub fn add(&mut self, line: Line, sorted: Sorted) {
        let series = match sorted {
            Sorted::Heading => return,
            Sorted::OtherOutput => None,
            Sorted::IntoSeries(index) => Some(index),
        };
        self.line_numbers.push(line.number);
        if (series.is_none() || series != self.last_series) && self.quotes.len() < MOST_QUOTES {
            self.quotes.push((line.number, excerpt(line.text.as_bytes())));
        }
        self.last_series = series;
    }

    pub fn first_quote(&self) -> Option<&str> {
        self.quotes.first().map(|(_, text)| text.as_str())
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
            let is_a_time = series.meaning() >= Meaning::SomeTime;
            series.is_bare || (is_a_time && series.len() > MOST_TIMES_IN_A_BANNER)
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
        let quote = |&line: &u32| {
            let quote = self.quotes.iter().find(|(quoted, _)| *quoted == line);
            (line, quote.map_or("...".to_owned(), |(_, text)| text.clone()))
        };
        log.warn_of_left_out(left_out.len(), left_out.first().map(quote));
        let cut_short = cut_short_line.map(cut_short).filter(|cut| !log.warnings.contains(cut));
        log.warnings.extend(cut_short);
    }
}
