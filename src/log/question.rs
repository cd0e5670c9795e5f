//! What walkby asks, where a log can be read in more than one way.

use std::{collections::BTreeSet, fmt, mem::discriminant};

use anyhow::{Error, Result};

use super::{LogFlags, Unit, series::Series, times::Time};
use crate::{
    frames::{
        MIN_FRAMES,
        statistics::{median, percentile},
    },
    output::counted,
};

#[derive(Debug)]
pub struct Question {
    /// The log's name. The question is printed as `subject`, a space, and then `ambiguity`.
    pub subject: String,
    ambiguity: String,
    answers: Vec<Answer>,
    pub choices: Vec<Choice>,
    /// Whether the log already has many values under a name such as `dt`. If so, the game is past
    /// its start-up output, and reading more of a pipe would not settle the question.
    pub has_frames: bool,
}

/// One way to read the log.
#[derive(Debug)]
pub struct Choice {
    /// The flags that select this reading, ready to paste.
    pub flags: String,
    /// What those flags would read, or why they would fail.
    result: String,
}

#[derive(Clone, Debug)]
pub enum Answer {
    Column(String),
    /// `--column`, offered to confirm that the lines which lack this column are not frames.
    OnlyColumn(String),
    Unit(Unit),
    Timestamps,
}

/// Builds the error that asks the user how to read `series`, and offers `answers`.
pub fn ask(series: &Series, ambiguity: &str, answers: impl IntoIterator<Item = Answer>) -> Error {
    let has_frames = series.name.ends_in_a_frame_time() && series.len() >= MIN_FRAMES;
    let (subject, ambiguity, answers) =
        ("it".into(), ambiguity.into(), answers.into_iter().collect());
    Question { subject, ambiguity, answers, choices: Vec::new(), has_frames }.into()
}

/// A set of flags that walkby tries on an ambiguous log, before it offers them to the user. It may
/// need several, such as `--column` to pick the numbers and then `--unit` to say what they are in.
#[derive(Clone)]
struct Trial {
    answers: Vec<Answer>,
    flags: LogFlags,
}

impl Trial {
    /// These flags with one more. It is `None` if that flag is already among them, so that trying
    /// one flag after another comes to an end.
    fn with(&self, answer: &Answer) -> Option<Self> {
        let is_a_repeat = self.answers.iter().any(|it| discriminant(it) == discriminant(answer));
        let mut trial = Some(self.clone()).filter(|_| !is_a_repeat)?;
        match answer {
            Answer::Column(_) if self.flags.column.is_some() && !self.answers.is_empty() => {
                return None;
            }
            Answer::Column(terms) | Answer::OnlyColumn(terms) => {
                trial.flags.column = Some(terms.parse().ok()?);
                trial.flags.is_a_trial = matches!(answer, Answer::Column(_));
                trial.answers.retain(|earlier| !matches!(earlier, Answer::Column(_)));
            }
            Answer::Unit(unit) => trial.flags.unit = Some(*unit),
            Answer::Timestamps => trial.flags.timestamps = true,
        }
        trial.answers.push(answer.clone());
        Some(trial)
    }

    fn typed(&self) -> String {
        let flag = |answer: &Answer| match answer {
            Answer::Column(terms) | Answer::OnlyColumn(terms) => {
                let quote = if terms.contains(' ') { "\"" } else { "" };
                format!("--column {quote}{terms}{quote}")
            }
            Answer::Unit(unit) => format!("--unit {unit}"),
            Answer::Timestamps => "--timestamps".to_owned(),
        };
        self.answers.iter().map(flag).collect::<Vec<_>>().join(" ")
    }
}

impl Question {
    /// Fills in the choices, from the frame times that `read` gives for each answer. If an answer
    /// leads to a second question, each answer to that one becomes a choice, with both flags.
    pub fn try_answers(&mut self, flags: &LogFlags, read: &dyn Fn(&LogFlags) -> Result<Vec<Time>>) {
        let start = Trial { answers: Vec::new(), flags: flags.clone() };
        let mut stack: Vec<_> = self.answers.iter().rev().filter_map(|it| start.with(it)).collect();
        let mut offered = BTreeSet::new();
        while let Some(trial) = stack.pop() {
            let result = match read(&trial.flags).map_err(Error::downcast::<Self>) {
                Ok(times) => describe(&times),
                Err(Err(fault)) => format!("{fault:#}"),
                Err(Ok(mut next)) => {
                    // If the offered column only rises, it is a clock, so offer it only with
                    // `--timestamps`.
                    if matches!(next.answers[0], Answer::Timestamps) {
                        next.answers.truncate(1);
                    }
                    stack.extend(next.answers.iter().rev().filter_map(|it| trial.with(it)));
                    continue;
                }
            };
            // `--column a+b` and `--column b+a` are one choice.
            let flags = trial.typed();
            let terms = flags.trim_start_matches("--column ").split(['+', '"']).map(str::to_owned);
            if offered.insert(terms.collect::<BTreeSet<_>>()) {
                self.choices.push(Choice { flags, result });
            }
        }
    }
}

/// A phrase such as "600 values, usually 16.7 ms, at most 90.0".
fn describe(times: &[Time]) -> String {
    let times_ms = times.iter().map(|time| 1e3 * time.seconds);
    let (median_ms, max_ms) = (median(times_ms.clone()), percentile(times_ms, 100));
    let (count, decimals) = (counted(times.len(), "value"), if median_ms < 1.0 { 3 } else { 1 });
    format!("{count}, usually {median_ms:.decimals$} ms, at most {max_ms:.decimals$}")
}

impl fmt::Display for Question {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let request = match self.choices.len() {
            0 => "",
            1 => " Add this:",
            _ => " Add one of these:",
        };
        writeln!(f, "{} {}.{request}", self.subject, self.ambiguity)?;
        let width = self.choices.iter().map(|it| it.flags.chars().count()).max().unwrap_or(0);
        for Choice { flags, result } in &self.choices {
            writeln!(f, "  {flags:width$}  {result}")?;
        }
        f.write_str("The frame time is the whole time from one frame's start to the next.\n")?;
        f.write_str(match self.answers[0] {
            Answer::Unit(_) => "A frame rate is not one, and nor is a delta that counts frames.",
            _ => "If no number here is that time, print it in each frame, as in dt=16.7.",
        })
    }
}

impl std::error::Error for Question {}
