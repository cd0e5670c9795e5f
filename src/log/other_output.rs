//! The lines that hold no frame. They are counted, and the longest time in them is quoted. Where
//! one may be a frame after all, walkby asks.

use std::{collections::HashMap, sync::LazyLock};

use anyhow::{Result, bail, ensure};
use regex::Regex;

use super::{
    LogFlags,
    column_terms::terms_for,
    frame_time::{Time, Times},
    name::{is_in_list, split_lead},
    number::decimals,
    printed::{Line, series_of, trimmed},
    question::{Answer, ask},
    second_measure::Gap,
    series::{AllSeries, Series, Value},
};
use crate::{
    frames::{Message, Trace},
    output::{counted, quoted},
};

/// A line with one of these words and a long time may be a slow frame that the game printed in
/// other words, so walkby asks.
const SLOW_FRAME_WORDS: &str = "hitch spike lag jank stutter";
/// These words are common in other output, so they count only as the time's own name.
const SLOWNESS_WORDS: &str = "slow long late";
/// A question offers at most this many other series to read with the frames.
const MAX_WORDINGS: usize = 4;

/// What a spreadsheet or a broken print leaves in the place of a number that stood alone.
static BROKEN_NUMBER: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"^(#[^a-z\s]\S*|Err:[0-9]+|N/?A|null|nil|None|[0-9]+[.-][A-Z][a-z]{2}|[0-9]+[.,][0-9]\S*)$")
        .expect("it is valid")
});

pub struct Frames<'a> {
    pub series: &'a Series,
    pub times: &'a Times,
    /// Where a clock or a frame counter runs ahead of the frames, in the order of the lines.
    /// Finding them is slow, so it is done only when they are needed.
    pub gaps: &'a dyn Fn() -> &'a Vec<Gap>,
}

/// Stores the other output in `log` as messages, and adds a note of how many lines were left out.
pub fn check(
    text: &str,
    frames: &Frames,
    file: &AllSeries,
    flags: &LogFlags,
    log: &mut Trace,
) -> Result<()> {
    let has_steps = log.own_steps_s.is_some();
    if file.is_all_in(frames.series) {
        return Ok(());
    }
    // Steps that were read from lines of their own are no other output.
    let steps = file.all.iter().filter(|series| {
        has_steps && series.is_a_step() && !series.shares_lines_with(frames.series)
    });
    let used = LineSet::of(steps.chain([frames.series]));
    let is_other = |&(number, raw): &(u32, &str)| {
        let is_a_heading = file.headings.binary_search(&number).is_ok();
        !(used.has(number)
            || is_a_heading
            || trimmed(raw).is_empty()
            || Some(number) == file.cut_short_line)
    };
    let first_line = file.headings.first().copied().unwrap_or(0);
    let lines: Vec<_> =
        (1..).zip(text.split_inclusive('\n')).skip(first_line as usize).filter(is_other).collect();
    for &(number, raw) in &lines {
        frames.refuse_a_broken_value(trimmed(raw), number, file)?;
    }
    let among_rows = file.is_a_table.then(|| series_of(lines.iter().copied())).transpose()?;
    let others = &among_rows.as_ref().unwrap_or(file).all;
    frames.ask_about_other_wordings(others, text, file, flags)?;

    let quote_of = |(_, value): &(&Series, &Value)| {
        let index = lines.binary_search_by_key(&value.line, |&(number, _)| number).ok()?;
        Some((
            frames
                .seconds_of(value)
                .filter(|&seconds| value.unit.is_some() || frames.is_long(seconds, value.line))?,
            lines[index],
        ))
    };
    let longest = frames
        .values_apart(others)
        .filter_map(|found| quote_of(&found))
        .reduce(|a @ (a_s, _), b @ (b_s, _)| if b_s > a_s { b } else { a });
    let quote = longest.map(|(_, (number, raw))| {
        format!(" The longest time there is {} (line {number}).", quoted(trimmed(raw)))
    });
    if !lines.is_empty() {
        log.notes.push(format!(
            "Left out {} of other output.{}",
            counted(lines.len(), "line"),
            quote.unwrap_or_default()
        ));
    }
    log.messages = messages_in(&lines, &frames.times.all);
    Ok(())
}

/// Groups the lines that stand among the frames by their text without its numbers.
fn messages_in(lines: &[(u32, &str)], frames: &[Time]) -> Vec<Message> {
    let (mut messages, mut by_shape) = (Vec::<Message>::new(), HashMap::new());
    for &(number, raw) in lines {
        let frame = frames.partition_point(|time| time.line < number);
        if (1..frames.len()).contains(&frame) {
            let shape =
                trimmed(raw).replace(|c: char| c.is_ascii_digit() || c == '.' || c == '-', "");
            let index = *by_shape.entry(shape).or_insert(messages.len());
            if index == messages.len() {
                messages.push(Message { quote: quoted(trimmed(raw)), frames: Vec::new() });
            }
            messages[index].frames.push(frame);
        }
    }
    messages
}

/// The lines that some series have a value on.
struct LineSet(Vec<bool>);

impl LineSet {
    fn of<'a>(series: impl IntoIterator<Item = &'a Series>) -> Self {
        let mut lines = Vec::new();
        for value in series.into_iter().flat_map(|series| &series.values) {
            lines.resize(lines.len().max(value.line as usize + 1), false);
            lines[value.line as usize] = true;
        }
        Self(lines)
    }

    fn has(&self, line: u32) -> bool {
        self.0.get(line as usize) == Some(&true)
    }
}

impl Frames<'_> {
    /// Asks if a number of `others` may be a frame in other words, unless `--column` has settled
    /// it.
    pub fn ask_about_other_wordings(
        &self,
        others: &[Series],
        text: &str,
        file: &AllSeries,
        flags: &LogFlags,
    ) -> Result<()> {
        if (flags.column.is_some() && !flags.is_a_trial) || file.is_all_in(self.series) {
            return Ok(());
        }
        let suspects =
            self.values_apart(others).filter(|(series, value)| self.may_hold(series, value));
        let mut lines: Vec<_> = suspects.map(|(_, value)| value.line).collect();
        lines.sort_unstable();
        let Some(&number) = lines.first() else { return Ok(()) };
        let line = quoted(trimmed(text.lines().nth(number as usize - 1).unwrap_or_default()));
        let ambiguity = format!("may have a frame in other words, on line {number}: {line}");
        bail!(ask(self.series, &ambiguity, answers(&lines, self.series, &file.all, flags)))
    }

    /// The numbers of `others` that are on no frame's line, apart from frame rates and steps.
    fn values_apart<'s>(
        &self,
        others: &'s [Series],
    ) -> impl Iterator<Item = (&'s Series, &'s Value)> {
        let own_lines = LineSet::of([self.series]);
        let may_be_times =
            others.iter().filter(|series| !series.is_a_rate() && !series.is_a_step());
        let values =
            may_be_times.flat_map(|series| series.values.iter().map(move |value| (series, value)));
        values.filter(move |(_, value)| !own_lines.has(value.line))
    }

    /// A line with the frames' own name must have a value, once the frames have begun.
    fn refuse_a_broken_value(&self, raw: &str, line: u32, file: &AllSeries) -> Result<()> {
        let printed = Line::of(raw);
        let text = &*printed.text;
        let is_theirs = |lead: &str| split_lead(lead).1.key == self.series.name.key;
        let is_broken = if self.series.name.is_a_frame_time() && text.contains(['=', ':']) {
            let words = text.split(|c: char| c.is_ascii_digit());
            let mut leads = words.flat_map(|words| words.split_inclusive(['=', ':']));
            leads.any(|lead| lead.ends_with(['=', ':']) && is_theirs(lead))
                && !printed.tokens().iter().any(|token| is_theirs(token.lead))
        } else {
            // Among lines that name their time, `#####` is only a banner.
            let is_a_list = self.series.name.key.is_empty() || !file.headings.is_empty();
            let is_a_decimal =
                || printed.tokens().first().is_some_and(|token| decimals(token.number) > 0);
            is_a_list && self.series.place == 0 && BROKEN_NUMBER.is_match(text) && !is_a_decimal()
        };
        ensure!(
            !is_broken || self.times.all.first().is_none_or(|first| line < first.line),
            "line {line}: {} stands for a frame, and its time is not a number; correct it or \
             delete the line",
            quoted(text)
        );
        Ok(())
    }

    /// Whether the number is written as the frames' are: with decimals, and with a unit, or not.
    fn is_like_theirs(&self, other: &Value) -> bool {
        let form = |value: &Value| (value.decimals > 0, value.unit.is_some());
        let mut middle = self.series.values.iter().skip(self.series.len() / 2).take(9);
        middle.any(|value| form(value) == form(other))
    }

    fn seconds_of(&self, value: &Value) -> Option<f64> {
        let unit = value.unit.or_else(|| self.is_like_theirs(value).then_some(self.times.unit))?;
        Some(value.number * unit.seconds())
    }

    /// The frames just above and just below `line`. At either end of the log they are the same one.
    fn around(&self, line: u32) -> Option<[Time; 2]> {
        let times = &self.times.all;
        let next = times.partition_point(|time| time.line < line);
        Some([*times.get(next.saturating_sub(1))?, times[next.min(times.len() - 1)]])
    }

    /// Whether a time on `line`, which is among the frames, would be a spike there.
    fn is_long(&self, seconds: f64, line: u32) -> bool {
        self.around(line).is_some_and(|[above, below]| {
            above.line < line && seconds > 1.5 * above.seconds.max(below.seconds)
        })
    }

    /// Whether this number, on a line among the frames, may be a frame in other words.
    fn may_hold(&self, series: &Series, value: &Value) -> bool {
        let (Some(seconds), Some([above, below])) =
            (self.seconds_of(value), self.around(value.line))
        else {
            return false;
        };
        let (name, have_begun) = (&series.name, above.line < value.line);
        // The tag of a number with no name holds the words after it, which do not say what it is.
        let tag = if name.key.is_empty() { "" } else { &series.tag };
        let words = || tag.split(' ').chain(name.words.split(' '));
        let has_their_name = match &*self.series.name.key {
            "" => name.key.is_empty() && series.place == self.series.place,
            key => name.key.ends_with(key) || words().any(|word| word == key),
        };
        let is_where_one_is_missing = || {
            let gaps = (self.gaps)();
            let gaps = gaps[gaps.partition_point(|gap| gap.line <= above.line)..].iter();
            let missing_s: f64 =
                gaps.take_while(|gap| gap.line <= below.line).map(Gap::missing_s).sum();
            missing_s > above.seconds.min(below.seconds) / 2.0
        };
        // The word "frame" counts only after the first frame, since a banner may give a target
        // frame time.
        let is_telling =
            |word| is_in_list(SLOW_FRAME_WORDS, word) || (word == "frame" && have_begun);
        let speaks_of_a_frame = || is_in_list(SLOWNESS_WORDS, &name.key) || words().any(is_telling);
        // A line that only repeats the time of the slow frame beside it fails this test, as it
        // should.
        let is_long = seconds > 1.5 * above.seconds.max(below.seconds);
        (has_their_name && self.is_like_theirs(value) && (have_begun || is_long))
            || (is_long && (speaks_of_a_frame() || is_where_one_is_missing()))
    }
}

/// The answers: to read the frames alone, or together with each series on the ambiguous `lines`.
fn answers(lines: &[u32], frames: &Series, all: &[Series], flags: &LogFlags) -> Vec<Answer> {
    let is_ambiguous = |series: &&Series| {
        let is_there = series.values.iter().any(|value| lines.binary_search(&value.line).is_ok());
        let is_a_time = series.written_unit().is_some() || series.is_whole() == frames.is_whole();
        is_there && is_a_time && !series.shares_lines_with(frames)
    };
    let others: Vec<_> = all.iter().filter(is_ambiguous).take(MAX_WORDINGS).collect();
    let chosen = flags.column.as_ref().map(|column| column.terms.join("+"));
    let chosen = chosen.unwrap_or_else(|| terms_for(&[frames], all));
    let additions = others.chunks(1).chain((others.len() > 1).then_some(&others[..]));
    let with_more = additions.map(|more| format!("{chosen}+{}", terms_for(more, all)));
    [chosen.clone()].into_iter().chain(with_more).map(Answer::OnlyColumn).collect()
}
