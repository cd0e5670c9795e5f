//! Makes a `Trace` of a file's series: chooses the frame times, pairs them with their steps, and
//! checks them against the rest of the file.

use std::{borrow::Cow, cell::LazyCell};

use anyhow::{Result, bail};

use super::{
    LogFlags, Question, choose,
    contents::{NoFrames, PLAIN_LIST},
    frame_time::{Time, Times},
    number::cut_short,
    other_output::{self, Frames},
    parts,
    printed::trimmed,
    second_measure::{self, Gap},
    series::{AllSeries, Series},
    steps, times,
    tools::TableTool,
};
use crate::{
    frames::{Trace, frames_of},
    output::{quoted, rounded},
};

/// `text` is what the series were made from.
pub fn trace_of(
    kind: &'static str,
    tool: Option<TableTool>,
    file: &AllSeries,
    text: &str,
    flags: &LogFlags,
) -> Result<Trace> {
    read(kind, tool, file, text, flags).map_err(|mut error| {
        if let Some(question) = error.downcast_mut::<Question>() {
            question.try_answers(flags, &|flags| times_with(file, text, flags));
        }
        error
    })
}

/// The frame times that an answer to a question gives. It looks only at the series, and so takes
/// far less time than reading the file did.
fn times_with(file: &AllSeries, text: &str, flags: &LogFlags) -> Result<Vec<Time>> {
    let chosen = choose(file, flags)?;
    let times = times_of(&chosen, file, flags)?;
    let gaps = LazyCell::new(|| {
        check_for_missing_time(&mut Trace::default(), &chosen, &times, file, flags)
    });
    let frames = Frames { series: &chosen, times: &times, gaps: &|| &gaps };
    frames.ask_about_other_wordings(&file.all, text, file, flags)?;
    Ok(times.all)
}

fn read(
    kind: &'static str,
    tool: Option<TableTool>,
    file: &AllSeries,
    text: &str,
    flags: &LogFlags,
) -> Result<Trace> {
    let chosen = choose(file, flags)?;
    let mut times = times_of(&chosen, file, flags)?;
    let kind = if chosen.name.key.is_empty() { PLAIN_LIST } else { kind };
    let mut log = Trace { tool: tool.map_or(kind, |tool| tool.name), ..Trace::default() };

    let subject = match &*chosen.name.words {
        words if !words.is_empty() && chosen.has_a_sure_name() => format!("\"{words}\""),
        _ => format!("number {} of each line", chosen.place + 1),
    };
    let what = if flags.timestamps { "timestamps in " } else { "" };
    let mut read_as = format!("{subject}, as {what}{}", chosen.unit_words(times.unit));
    if let Some(steps) = steps::beside(&chosen, file, &mut log) {
        times.all.pop_if(|time| Some(time.line) == file.cut_short_line);
        let (steps_s, words) = steps::pair(&steps, &mut times.all, times.unit, &mut log)?;
        log.own_steps_s = Some(steps_s);
        read_as += &format!(", with the step from \"{}\"{words}", steps.name.words);
    }
    log.read_as = Some(read_as);
    let is_left_out = |line: &u32| times.all.last().is_none_or(|time| time.line < *line);
    log.warnings.extend(file.cut_short_line.filter(is_left_out).map(cut_short));

    let gaps = check_for_missing_time(&mut log, &chosen, &times, file, flags);
    let frames = Frames { series: &chosen, times: &times, gaps: &|| &gaps };
    other_output::check(text, &frames, file, flags, &mut log)?;
    parts::beside(&chosen, &times, file, tool.map(|tool| tool.parts), &mut log);
    log.lines = times.all.iter().map(|time| time.line).collect();
    log.first_reading = first_reading(&log, &times.all, text, flags);
    Ok(log)
}

fn choose<'a>(file: &'a AllSeries, flags: &LogFlags) -> Result<Cow<'a, Series>> {
    if let Some(chosen) = choose::frame_times(file, flags)? {
        return Ok(chosen);
    }
    let names = file.all.iter().filter(|series| series.len() > 0).map(Series::whole_name);
    let names: Vec<_> = names.filter(|name| !name.is_empty()).take(40).collect();
    bail!(NoFrames(match &flags.column {
        Some(column) => format!(
            "it has no numbers under {column}; give --column a place, or one of: {}",
            names.join(", ")
        ),
        None => "it has no frame times; give a capture tool's log, or print one line for each \
                 frame, such as dt=16.7"
            .to_owned(),
    }))
}

fn times_of(chosen: &Series, file: &AllSeries, flags: &LogFlags) -> Result<Times> {
    let times = times::of(chosen, file, flags)?;
    if flags.column.is_none() && !flags.timestamps {
        parts::ask_if_outlasted(chosen, &times, file)?;
    }
    Ok(times)
}

/// Gives `log` its frames, and returns the gaps of the surest second measure of time.
fn check_for_missing_time(
    log: &mut Trace,
    chosen: &Series,
    times: &Times,
    file: &AllSeries,
    flags: &LogFlags,
) -> Vec<Gap> {
    log.frames = frames_of(times.all.iter().map(|time| time.seconds));
    let last_digit_s = chosen.last_digit_ms(times.unit) / 1e3;
    second_measure::check(log, chosen, &times.all, last_digit_s, file, flags)
}

/// Quotes the first frame's line with what was taken from it, so that a misread shows at a glance.
fn first_reading(log: &Trace, times: &[Time], text: &str, flags: &LogFlags) -> Option<String> {
    // Many loops log 0 for their first frame, which would show nothing.
    let first = log.judged(flags).find(|&index| times[index].seconds > 0.0)?;
    let Time { seconds, line } = times[first];
    let step = log
        .own_steps_s
        .as_ref()
        .map(|steps_s| format!(" and a step of {} ms", rounded(1e3 * steps_s[first], 3)));
    Some(format!(
        "Read {} (line {line}) as {}a frame of {} ms{}.",
        quoted(trimmed(text.lines().nth(line as usize - 1)?)),
        if flags.timestamps { "the end of " } else { "" },
        rounded(1e3 * seconds, 3),
        step.unwrap_or_default()
    ))
}
