//! What walkby asks, where a log can be read in more than one way.

use std::{collections::BTreeSet, fmt};

use anyhow::{Error, Result};

use super::{LogFlags, Unit, series::Series, times::Time};
use crate::{
    frames::{FEWEST_FRAMES, statistics::percentile},
    output::counted,
};

#[derive(Debug)]
pub struct Question {
    /// The log's name, and what it has, which together make a sentence.
    pub subject: String,
    doubt: String,
    answers: Vec<Answer>,
    /// The flags for each reading, ready to paste, and what they would read.
    pub choices: Vec<(String, String)>,
    /// Whether it is about a series with a frame time's name. Then the game has started, and
    /// reading more of a pipe would not settle the question.
    pub has_frames: bool,
}

#[derive(Debug)]
pub enum Answer {
    Column(String),
    /// The same as `Column`, and it also settles that no other line is a frame.
    OnlyColumn(String),
    Unit(Unit),
    Timestamps,
}

/// The error that asks about `series`.
pub fn ask(series: &Series, doubt: &str, answers: impl IntoIterator<Item = Answer>) -> Error {
    let has_frames = series.name.ends_in_a_frame_time() && series.len() >= FEWEST_FRAMES;
    let (subject, doubt, answers) = ("it".into(), doubt.into(), answers.into_iter().collect());
    Question { subject, doubt, answers, choices: Vec::new(), has_frames }.into()
}

impl Question {
    /// Fills in the choices, from the frame times that `read` gives for each answer. If an answer
    /// leads to a second question, each answer to that one becomes a choice, with both flags.
    pub fn try_answers(&mut self, flags: &LogFlags, read: &dyn Fn(&LogFlags) -> Result<Vec<Time>>) {
        for answer in &self.answers {
            let mut flags = flags.clone();
            let flag = match answer {
                Answer::Column(terms) | Answer::OnlyColumn(terms) => {
                    flags.column = terms.parse().ok();
                    flags.is_a_trial = matches!(answer, Answer::Column(_));
                    let quote = if terms.contains(' ') { "\"" } else { "" };
                    format!("--column {quote}{terms}{quote}")
                }
                Answer::Unit(unit) => format!("--unit {}", flags.unit.insert(*unit).symbol()),
                Answer::Timestamps => {
                    flags.timestamps = true;
                    "--timestamps".to_owned()
                }
            };
            match read(&flags).map_err(Error::downcast::<Self>) {
                Ok(times) => self.choices.push((flag, describe(&times))),
                Err(Err(fault)) => self.choices.push((flag, format!("{fault:#}"))),
                // The answer picks several series, so it would only be asked about again.
                Err(Ok(next))
                    if flags.column.is_some() && matches!(next.answers[0], Answer::Column(_)) => {}
                Err(Ok(mut next)) => {
                    // A series that is offered beside others, and only rises, is offered as a clock.
                    if matches!(next.answers[0], Answer::Timestamps) {
                        next.answers.truncate(1);
                    }
                    next.try_answers(&flags, read);
                    let repeats =
                        |more: &str| flag.starts_with("--column") && more.contains("--column");
                    let add = |(more, words): (String, _)| {
                        (if repeats(&more) { more } else { format!("{flag} {more}") }, words)
                    };
                    self.choices.extend(next.choices.into_iter().map(add));
                }
            }
        }
        let mut offered = BTreeSet::new();
        // `--column a+b` and `--column b+a` are one answer.
        let parts = |typed: &str| -> BTreeSet<_> {
            typed.trim_start_matches("--column ").split(['+', '"']).map(str::to_owned).collect()
        };
        self.choices.retain(|(typed, _)| offered.insert(parts(typed)));
    }
}

/// "600 values, usually 16.7 ms, at most 90.0".
fn describe(times: &[Time]) -> String {
    let times_ms = times.iter().map(|time| 1e3 * time.seconds);
    let [usual_ms, most_ms] = [50, 100].map(|rank| percentile(times_ms.clone(), rank));
    let (count, decimals) = (counted(times_ms.len(), "value"), if usual_ms < 1.0 { 3 } else { 1 });
    format!("{count}, usually {usual_ms:.decimals$} ms, at most {most_ms:.decimals$}")
}

impl fmt::Display for Question {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let which = if self.choices.len() == 1 { "this" } else { "one of these" };
        writeln!(f, "{} {}. Add {which}:", self.subject, self.doubt)?;
        let width = self.choices.iter().map(|(typed, _)| typed.chars().count()).max().unwrap_or(0);
        for (typed, words) in &self.choices {
            writeln!(f, "  {typed:width$}  {words}")?;
        }
        f.write_str("The frame time is the whole time from one frame's start to the next.")?;
        if matches!(self.answers[0], Answer::Unit(_)) {
            f.write_str("\nA frame rate is not one, and nor is a delta that counts frames.")?;
        }
        Ok(())
    }
}

impl std::error::Error for Question {}
