//! Makes a `Log` of the numbers in a table or in printed output: chooses the frame times, pairs
//! them with their steps, and checks them against the rest of the file.

use std::{borrow::Cow, cell::OnceCell};

use anyhow::{Result, bail};
use itertools::Itertools;

use super::{
    Log, LogFlags, Question, Unit, choose,
    contents::{NoFrames, PLAIN_LIST},
    number::cut_short,
    parts,
    printed::trimmed,
    second_measure::{self, Gap},
    series::{AllSeries, Series},
    steps,
    times::{self, Time},
    tools::TableTool,
};
use crate::{
    frames::{ImpossibleTime, frames_of},
    output::{quoted, rounded},
};

/// The column, or the printed number, that was chosen as the frame time, and the file that it is
/// in.
pub struct Chosen<'a> {
    pub series: Cow<'a, Series>,
    pub times: Vec<Time>,
    /// The unit that the log wrote the frame times in.
    pub unit: Unit,
    pub file: &'a AllSeries,
    pub text: &'a str,
    pub flags: &'a LogFlags,
    impossible_times: Vec<ImpossibleTime>,
    gaps: OnceCell<Vec<Gap>>,
}

/// Reads the frames from `file`, which holds the numbers found in `text`. If that ends in a
/// question for the user, each possible answer is tried, so that the question can show what it
/// would read.
pub fn read(
    kind: &'static str,
    tool: Option<TableTool>,
    file: &AllSeries,
    text: &str,
    flags: &LogFlags,
) -> Result<Log> {
    let times_with = |flags: &LogFlags| {
        let chosen = Chosen::of(file, text, flags, tool)?;
        chosen.ask_about_other_wordings(&file.all)?;
        Ok(chosen.times)
    };
    Chosen::of(file, text, flags, tool).and_then(|it| it.into_log(kind, tool)).map_err(
        |mut error| {
            if let Some(question) = error.downcast_mut::<Question>() {
                question.try_answers(flags, &times_with);
            }
            error
        },
    )
}

impl<'a> Chosen<'a> {
    fn of(
        file: &'a AllSeries,
        text: &'a str,
        flags: &'a LogFlags,
        tool: Option<TableTool>,
    ) -> Result<Self> {
        let Some(series) = choose::frame_times(file, flags)? else {
            let names = file.all.iter().filter(|series| series.len() > 0).map(Series::whole_name);
            let names = names.filter(|name| !name.is_empty()).take(40).join(", ");
            bail!(NoFrames(match &flags.column {
                Some(column) => format!(
                    "it has no numbers under \"{}\"; give --column a place, or one of: {names}",
                    column.terms.join("+")
                ),
                None => "it has no frame times; give a capture tool's log, or print one line for \
                         each frame, such as dt=16.7"
                    .to_owned(),
            }))
        };
        let (mut times, unit) = times::of(&series, file, flags)?;
        let impossible_times = times::take_impossible(&mut times, unit, flags, tool.is_some())?;
        let gaps = OnceCell::new();
        let chosen = Self { series, times, unit, file, text, flags, impossible_times, gaps };
        if flags.column.is_none() && !flags.timestamps {
            parts::ask_if_outlasted(&chosen)?;
        }
        Ok(chosen)
    }

    fn into_log(mut self, kind: &'static str, tool: Option<TableTool>) -> Result<Log> {
        let (series, file) = (&*self.series, self.file);
        let kind = if series.name.key.is_empty() { PLAIN_LIST } else { kind };
        let mut log = Log::new(tool.map_or(kind, |tool| tool.name), Default::default());
        log.trace.impossible_times = std::mem::take(&mut self.impossible_times);
        if let Some(ImpossibleTime { line, .. }) = log.trace.impossible_times.first() {
            log.warn(format!(
                "line {line} has a time that cannot be, and each such time counts as 0"
            ));
        }
        let subject = match &*series.name.words {
            words if !words.is_empty() && series.has_a_sure_name() => format!("\"{words}\""),
            _ => format!("number {} of each line", series.place + 1),
        };
        let what = if self.flags.timestamps { "timestamps in " } else { "" };
        let mut read_as = vec![subject, format!("as {what}{}", series.unit_words(self.unit))];
        if let Some(steps) = steps::beside(series, file, &mut log)? {
            self.times.pop_if(|time| Some(time.line) == file.cut_short_line);
            read_as.extend(steps::pair(&steps, &mut self.times, self.unit, &mut log)?);
        }
        log.origin.read_as = Some(read_as.join(", "));
        let is_left_out = |line: &u32| self.times.last().is_none_or(|time| time.line < *line);
        log.warnings.extend(file.cut_short_line.filter(is_left_out).map(cut_short));

        self.gaps = self.add_frames(&mut log).into();
        self.check_other_output(&mut log)?;
        parts::beside(&self, tool.map(|tool| tool.parts), &mut log);
        log.trace.lines = self.times.iter().map(|time| time.line).collect();
        log.origin.first_reading = self.first_reading(&log);
        Ok(log)
    }

    /// Gives `log` its frames, and checks them against any clock or frame counter in the file.
    fn add_frames(&self, log: &mut Log) -> Vec<Gap> {
        log.trace.frames = frames_of(self.times.iter().map(|time| time.seconds));
        second_measure::check(self, log)
    }

    /// How much time passed between lines by a clock or a frame counter in the file, if it has one.
    /// That is slow to work out, so it is done only when first asked for.
    pub fn gaps(&self) -> &[Gap] {
        self.gaps.get_or_init(|| self.add_frames(&mut Log::default()))
    }

    pub fn quoted_line(&self, number: u32) -> String {
        quoted(trimmed(self.text.lines().nth(number as usize - 1).unwrap_or_default()))
    }

    /// Quotes the first frame's line with what was taken from it, so that a misread is easy to see.
    fn first_reading(&self, log: &Log) -> Option<String> {
        // Many loops log 0 for their first frame, which would not show whether the unit is right.
        let first = log.kept_frames(self.flags).find(|&index| self.times[index].seconds > 0.0)?;
        let Time { seconds, line } = self.times[first];
        let step =
            |all_s: &Vec<f64>| format!(" and a step of {} ms", rounded(1e3 * all_s[first], 3));
        Some(format!(
            "Read {} (line {line}) as {}a frame of {} ms{}.",
            self.quoted_line(line),
            if self.flags.timestamps { "the end of " } else { "" },
            rounded(1e3 * seconds, 3),
            log.trace.own_steps_s.as_ref().map(step).unwrap_or_default()
        ))
    }
}
