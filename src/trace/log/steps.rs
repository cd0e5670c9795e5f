//! The game's own steps: the game time that it advanced by after each frame.

use anyhow::{Result, bail, ensure};

use super::{
    Log, Unit,
    label::Meaning,
    number::{LONGEST_TIME, cut_short},
    series::{Series, Time, typical},
};

/// A series labelled `step` may only count the steps, or belong to some other output.
pub fn find<'a>(frame_times: &Series, all: &'a [Series]) -> Option<&'a Series> {
    // Steps may grow, with the frames or with a thing's speed, but they stay near a frame's size.
    let may_grow = |steps: &Series| {
        let is_frame_sized = (0.2..5.0).contains(&(steps.typical() / frame_times.typical()));
        (frame_times.is_named() && frame_times.counts_up()) || (is_frame_sized && !steps.is_whole())
    };
    let is_step = |series: &&Series| {
        series.meaning() == Meaning::Step
            && !std::ptr::eq(*series, frame_times)
            && 2 * series.len() >= frame_times.len()
            && !series.is_counter()
            && (!series.counts_up() || may_grow(series))
    };
    all.iter().filter(is_step).min_by_key(|series| series.label.leading_words)
}

/// One step in seconds for each of `times`, and words that say how they were read.
pub fn pair(
    steps: &Series,
    times: &mut Vec<Time>,
    times_unit: Unit,
    log: &mut Log,
) -> Result<(Vec<f64>, String)> {
    if let Some(fault) = &steps.fault {
        bail!("{fault}");
    }
    let mut paired: Vec<_> = steps.numbers().collect();
    if paired.len() != times.len() || times.iter().any(|&(_, line)| steps.has_line(line)) {
        paired = by_line(steps, times)?;
    }
    if paired.len() < times.len() {
        log.warnings.extend(times.pop().map(|(_, line)| cut_short(line)));
    }
    let longest = paired.iter().fold(0.0, |longest, step| step.abs().max(longest));
    let unit = steps.stated_unit().unwrap_or_else(|| {
        let typical_s = typical(times.iter().map(|(time, _)| time * times_unit.seconds()));
        Unit::nearest(typical(paired.iter().map(|step| step.abs())), typical_s)
    });
    ensure!(
        longest * unit.seconds() <= LONGEST_TIME,
        "a step of {longest:e} is too long for a time; correct it"
    );
    let mut words = format!("\"{}\"", steps.label.words.join(" "));
    if unit != times_unit {
        words += &format!(", as {}", steps.unit_words(unit));
    }
    // Something that walks left has only negative steps.
    let count = |sign: f64| paired.iter().filter(|&&step| sign * step > 0.0).count();
    let sign = if count(-1.0) > 9 * count(1.0) { -1.0 } else { 1.0 };
    if sign < 0.0 {
        words += ", without its minus sign";
    }
    Ok((paired.iter().map(|step| sign * step * unit.seconds() + 0.0).collect(), words))
}

/// Each frame's step is the first at or below its line. Only the last frame may lack one.
fn by_line(steps: &Series, times: &[Time]) -> Result<Vec<f64>> {
    let are_side_by_side = times.iter().take(2).any(|&(_, line)| steps.has_line(line));
    let mut steps = steps.numbers().zip(&steps.values).peekable();
    let mut paired = Vec::new();
    for (index, &(_, line)) in times.iter().enumerate() {
        // A step with no frame time beside it is on a line that was left out.
        let is_left_out = |step_line| step_line < line && (are_side_by_side || index == 0);
        while steps.next_if(|(_, value)| is_left_out(value.line)).is_some() {}
        let next_line = times.get(index + 1).map(|&(_, line)| line);
        let end = next_line.unwrap_or(u32::MAX).max(line + 1);
        match steps.next_if(|(_, value)| (line..end).contains(&value.line)) {
            Some((step, _)) => paired.push(step),
            None if next_line.is_none() => {}
            None => bail!(
                "line {line}: this frame has no step of its own; log one step beside every frame \
                 time, or none at all"
            ),
        }
    }
    Ok(paired)
}
