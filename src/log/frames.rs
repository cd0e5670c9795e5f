//! Makes a log of a sheet: chooses the frame times, pairs them with their steps, and checks them
//! against the rest of the file.

use anyhow::{Result, bail, ensure};

use super::{
    Hints, Log, Question, Unit, choose,
    contents::{NoFrames, PLAIN_LIST},
    missing_time,
    number::{LONGEST_TIME, cut_short},
    other_output,
    series::{Series, Sheet, typical},
    times::{self, Time, Times},
};
use crate::frames::frames_of;

/// `text` is what the sheet was made from.
pub fn log_of(tool: &'static str, sheet: &Sheet, text: &str, hints: &Hints) -> Result<Log> {
    let read = |hints: &Hints| read_by(tool, sheet, text, hints);
    read(hints).map_err(|mut error| {
        if let Some(question) = error.downcast_mut::<Question>() {
            question.try_answers(hints, &read);
        }
        error
    })
}

fn read_by(tool: &'static str, sheet: &Sheet, text: &str, hints: &Hints) -> Result<Log> {
    let Some(chosen) = choose::frame_times(sheet, hints)? else {
        let names = sheet.all.iter().filter(|series| series.len() > 0).map(Series::whole_name);
        let names: Vec<_> = names.filter(|name| !name.is_empty()).take(40).collect();
        bail!(NoFrames(match &hints.column {
            Some(column) => format!(
                "it has no numbers under {column}; give --column a place, or one of: {}",
                names.join(", ")
            ),
            None => "it has no frame times; give a capture tool's log, or print one line for each \
                     frame, such as dt=16.7"
                .to_owned(),
        }));
    };
    let Times { all: mut times, unit } = times::of(&chosen, sheet, hints)?;
    let tool = if chosen.name.key.is_empty() { PLAIN_LIST } else { tool };
    let mut log = Log { tool, ..Log::default() };

    let subject = match &*chosen.name.words {
        "" => format!("number {} of each line", chosen.place + 1),
        words => format!("\"{words}\""),
    };
    let what = if hints.timestamps { "timestamps in " } else { "" };
    let mut read_as = format!("{subject}, as {what}{}", unit_words(&chosen, unit));
    if let Some(steps) = steps_beside(&chosen, sheet) {
        times.pop_if(|time| Some(time.line) == sheet.cut_short_line);
        let (steps_s, words) = pair(&steps, &mut times, unit, &mut log)?;
        log.own_steps_s = Some(steps_s);
        read_as += &format!(", with the step from \"{}\"{words}", steps.name.words);
    }
    log.read_as = Some(read_as);
    log.frames = frames_of(times.iter().map(|time| time.seconds));
    let is_left_out = |line: &u32| times.last().is_none_or(|time| time.line < *line);
    log.warnings.extend(sheet.cut_short_line.filter(is_left_out).map(cut_short));

    let decimals = chosen.values.iter().map(|value| value.decimals).max().unwrap_or(0);
    let last_digit_s = unit.seconds() * 0.1f64.powi(decimals.into());
    let gaps = missing_time::check(&mut log, &chosen, (&times, last_digit_s), sheet, hints);
    let frames = other_output::Frames { series: &chosen, times: &times, unit, gaps: &gaps };
    log.notes.extend(other_output::check(text, &frames, sheet, hints)?);
    Ok(log)
}

/// Rust's `{:?}` gives each number a unit of its own.
fn unit_words(series: &Series, unit: Unit) -> &'static str {
    let is_mixed = series.values.iter().any(|value| value.unit.is_some_and(|own| own != unit));
    if is_mixed { "mixed units" } else { unit.long_name() }
}

/// Rule 4: the series named `step`, on the frames' own lines. One that only counts them is not it.
fn steps_beside(frames: &Series, sheet: &Sheet) -> Option<Series> {
    let named = sheet.all.iter().filter(|series| series.is_a_step());
    let mut steps = Series::merged(named.filter(|_| !frames.is_a_step()).cloned())?;
    steps.values.retain(|value| frames.has_line(value.line));
    // Steps may grow, with the frames or with a thing's speed, but they stay near a frame's size.
    let is_frame_sized = || (0.2..5.0).contains(&(steps.typical() / frames.typical()));
    let is_a_count = steps.counts_by_ones() || (steps.counts_up() && !is_frame_sized());
    (2 * steps.len() >= frames.len() && !is_a_count).then_some(steps)
}

/// One step in seconds for each of `times`, and words that say how they were read.
fn pair(
    steps: &Series,
    times: &mut Vec<Time>,
    times_unit: Unit,
    log: &mut Log,
) -> Result<(Vec<f64>, String)> {
    if let Some(fault) = &steps.fault {
        bail!("{fault}");
    }
    // The last line may have been cut short between its time and its step.
    log.warnings
        .extend(times.pop_if(|time| !steps.has_line(time.line)).map(|time| cut_short(time.line)));
    let unit = steps.stated_unit().unwrap_or_else(|| {
        let usual_s = typical(times.iter().map(|time| time.seconds));
        Unit::nearest(typical(steps.numbers().map(f64::abs)), usual_s)
    });
    let mut found = steps.numbers_in(Some(unit)).zip(&steps.values);
    let mut steps_s = Vec::with_capacity(times.len());
    for &Time { line, .. } in &*times {
        let step =
            found.find(|(_, value)| value.line >= line).filter(|(_, value)| value.line == line);
        let Some((step, _)) = step else {
            bail!(
                "line {line}: this frame has no step of its own; log one step beside every frame \
                 time, or none at all"
            );
        };
        let step_s = step * unit.seconds();
        ensure!(
            step_s.abs() <= LONGEST_TIME,
            "line {line}: its step is too long for a time; correct it"
        );
        steps_s.push(step_s + 0.0);
    }

    let mut words = String::new();
    if unit != times_unit || unit_words(steps, unit) != unit.long_name() {
        words = format!(", as {}", unit_words(steps, unit));
    }
    // Something that walks left has only negative steps.
    let count = |sign: f64| steps_s.iter().filter(|&&step_s| sign * step_s > 0.0).count();
    if count(-1.0) > 9 * count(1.0) {
        steps_s.iter_mut().for_each(|step_s| *step_s = 0.0 - *step_s);
        words += ", without its minus sign";
    }
    Ok((steps_s, words))
}
