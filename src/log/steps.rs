//! Reads the number named `step`, which is the game time that each frame advanced by.

use anyhow::{Result, bail, ensure};

use super::{
    Log, Unit,
    number::{MAX_TIME_MS, cut_short},
    series::{AllSeries, Series, Value, typical},
    times::Time,
};
use crate::frames::statistics::share_of;

/// If over this share of the steps are negative, the object moves left, and their sign is flipped.
const MIN_BACKWARD_SHARE: f64 = 0.9;
/// Steps on lines of their own belong to the frames if this share of the frames have exactly one.
const MIN_LONE_STEPS_SHARE: f64 = 0.9;

/// The values named `step`, each tied to its frame's line. It is `None` if there are none, or if
/// `step` is only a counter that goes 1, 2, 3.
pub fn beside(frames: &Series, file: &AllSeries, log: &mut Log) -> Result<Option<Series>> {
    let named = file.all.iter().filter(|series| series.name.key == "step");
    let Some(mut steps) = Series::merged(named.filter(|_| frames.name.key != "step").cloned())
    else {
        return Ok(None);
    };
    if !steps.has_a_sure_name() {
        log.warn(
            "\"step\" was not read, because that name may belong to another number; print step= \
             before its number, and name the one after it",
        );
        return Ok(None);
    }
    // Real steps may rise steadily too, but unlike a counter they stay near the frame time's size.
    let is_frame_sized = || (0.2..5.0).contains(&(steps.typical() / frames.typical()));
    let is_frequent = |steps: &Series| share_of(steps.len(), frames.len()) >= 0.5;
    if steps.counts_by_ones() || (steps.counts_up() && !is_frame_sized()) || !is_frequent(&steps) {
        return Ok(None);
    }
    move_to_the_frames_lines(&mut steps, frames)?;
    steps.values.retain(|value| frames.has_line(value.line));
    if !is_frequent(&steps) {
        log.warn(
            "\"step\" was not read, because it does not come once for each frame; print it on the \
             frame's line",
        );
    }
    Ok(Some(steps).filter(is_frequent))
}

/// Gives each step that has a line to itself to the frame above it, if nearly every two frames have
/// one step between them. In a log that starts with a step and ends with a frame, it goes to the
/// frame below.
fn move_to_the_frames_lines(steps: &mut Series, frames: &Series) -> Result<()> {
    if steps.shares_lines_with(frames) {
        return Ok(());
    }
    let frames_above = |step: &Value| frames.values.partition_point(|frame| frame.line < step.line);
    let places: Vec<_> = steps.values.iter().map(frames_above).collect();
    let between_frames =
        places.chunk_by(|a, b| a == b).filter(|it| (1..frames.len()).contains(&it[0]));
    let lone_steps = between_frames.clone().filter(|steps| steps.len() == 1).count();
    if share_of(lone_steps, frames.len() - 1) < MIN_LONE_STEPS_SHARE {
        return Ok(());
    }
    if let Some(&[place, _, ..]) = between_frames.clone().find(|steps| steps.len() > 1) {
        bail!(
            "line {}: several steps follow this frame; log one step beside every frame time, or \
             none at all",
            frames.values[place - 1].line
        );
    }
    let steps_lead = places[0] == 0 && places[places.len() - 1] < frames.len();
    for (step, place) in steps.values.iter_mut().zip(places) {
        let frame = if steps_lead { Some(place) } else { place.checked_sub(1) };
        step.line = frame.map_or(step.line, |frame| frames.values[frame].line);
    }
    Ok(())
}

/// Gives `log` one step for each frame in `times`. Returns phrases that say how they were read.
pub fn pair(
    steps: &Series,
    times: &mut Vec<Time>,
    times_unit: Unit,
    log: &mut Log,
) -> Result<Vec<String>> {
    if let Some(fault) = &steps.fault {
        bail!("{fault}");
    }
    // The last line may have been cut short between its time and its step.
    if let Some(time) = times.pop_if(|time| !steps.has_line(time.line)) {
        log.warn(cut_short(time.line));
    }
    let unit = steps.stated_unit().unwrap_or_else(|| {
        let median_s = typical(times.iter().map(|time| time.seconds));
        Unit::nearest(typical(steps.numbers().map(f64::abs)), median_s)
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
        // A step that was worked out from an impossible frame time is impossible too.
        let is_impossible =
            log.trace.impossible_times.binary_search_by_key(&line, |it| it.line).is_ok();
        let step_s = if is_impossible { 0.0 } else { step * unit.seconds() };
        ensure!(
            step_s.abs() <= MAX_TIME_MS,
            "line {line}: its step is too long for a time; correct it"
        );
        steps_s.push(step_s + 0.0);
    }

    let mut words = vec![format!("with the step from \"{}\"", steps.name.words)];
    if unit != times_unit || steps.unit_words(unit) != unit.long_name() {
        words.push(format!("as {}", steps.unit_words(unit)));
    }
    let count = |sign: f64| steps_s.iter().filter(|&&step_s| sign * step_s > 0.0).count();
    if share_of(count(-1.0), count(-1.0) + count(1.0)) > MIN_BACKWARD_SHARE {
        steps_s.iter_mut().for_each(|step_s| *step_s = 0.0 - *step_s);
        words.push("without its minus sign".to_owned());
    }
    log.trace.own_steps_s = Some(steps_s);
    Ok(words)
}
