//! Asks the user about two things that can corrupt a list of frame times: a browser console that
//! folds repeated lines into one with a count, and a stray whole number, such as a score.

use anyhow::{Result, bail};

use super::{
    column_terms::terms_for,
    question::{Answer, ask},
    series::{AllSeries, Series, Value},
};
use crate::frames::{SPIKE_RATIO, statistics::median};

/// The value of `--column` that leaves the whole numbers out of a list.
pub const DECIMALS: &str = "decimals";

pub fn check(frames: &Series, file: &AllSeries) -> Result<()> {
    let all_of_it = || Answer::Column(terms_for(&[frames], &file.all));
    if let Some(count) = file.all.iter().find(|other| may_count_folded_lines(other, frames, file)) {
        let ambiguity = format!(
            "has a number with no name on only some of its frames' lines, such as line {}. If a \
             console has folded equal lines into one and counted them, frames are missing, so log \
             to an array or a file. If not, the number can be passed over",
            count.values[0].line
        );
        bail!(ask(frames, &ambiguity, [all_of_it()]));
    }
    if let Some(Value { number, line, .. }) = odd_whole_number(frames).filter(|_| !file.is_a_table)
    {
        let ambiguity = format!(
            "has whole numbers among its times, such as the {number} on line {line}, which may be \
             other output"
        );
        bail!(ask(frames, &ambiguity, [Answer::Column(DECIMALS.to_owned()), all_of_it()]));
    }
    Ok(())
}

/// Whether `other` may be a browser console's count of equal lines that it folded into one. The
/// console writes that count before the line, or just after it.
fn may_count_folded_lines(other: &Series, frames: &Series, file: &AllSeries) -> bool {
    let is_a_count =
        |value: &Value| value.decimals == 0 && value.unit.is_none() && value.number >= 2.0;
    // The count may have been split among several series, if the words after it vary.
    let in_its_place =
        file.all.iter().filter(|it| it.name.key.is_empty() && it.place == other.place);
    let lines = in_its_place.flat_map(|it| &it.values).filter(|value| frames.has_line(value.line));
    other.name.key.is_empty()
        && (1..frames.len()).contains(&other.len())
        && other.values.iter().all(|value| is_a_count(value) && frames.has_line(value.line))
        && lines.count() + 1 < frames.len()
}

/// A whole number among frame times that have decimals, which may be a score or the like. One that
/// is near the median is let through, since `17` may be `17.00` without its zeros.
fn odd_whole_number(frames: &Series) -> Option<&Value> {
    let is_whole = |value: &&Value| value.decimals == 0 && value.number != 0.0;
    let mut whole = frames.values.iter().filter(is_whole).peekable();
    whole.peek().filter(|_| frames.name.key.is_empty() && frames.written_unit().is_none())?;
    let median_decimals = median(frames.values.iter().map(|value| value.decimals.into()));
    let typical = (median_decimals >= 2.0 && !frames.counts_up()).then(|| frames.typical())?;
    whole.find(|value| !(typical / SPIKE_RATIO..typical * SPIKE_RATIO).contains(&value.number))
}

pub fn with_decimals(frames: &Series) -> Series {
    let mut frames = frames.clone();
    frames.values.retain(|value| value.decimals > 0);
    frames
}
