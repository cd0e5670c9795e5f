//! Handles the lines of a log that hold no frame. The report counts them, and quotes the longest
//! time in them. If one may be a frame after all, the user is asked.

use std::{collections::HashMap, sync::LazyLock};

use anyhow::{Result, bail, ensure};
use itertools::Itertools;
use regex::Regex;

use super::{
    Log,
    chosen::Chosen,
    column_terms::terms_for,
    name::{is_in_list, split_lead},
    number::decimals,
    printed::{Line, series_of, trimmed},
    question::{Answer, ask},
    second_measure::Gap,
    series::{Series, Value},
    times::Time,
};
use crate::{
    frames::{Message, SPIKE_RATIO},
    output::{counted, line_excerpt, quoted},
};

/// A line with one of these words and a long time, such as `hitch: 80.5`, may be a frame too.
const SLOW_FRAME_WORDS: &str = "hitch spike lag jank stutter";
/// These words may also mark a slow frame. They are common in other output, so they count only if
/// they are the number's whole name, as in `slow: 80.5`.
const SLOWNESS_WORDS: &str = "slow long late";
/// When asking whether other lines are frames too, offer at most this many kinds of line.
const MAX_WORDINGS: usize = 4;

/// Matches what a spreadsheet or a faulty print leaves in place of a number, such as `#N/A` or
/// `nil`.
static BROKEN_NUMBER: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"^(#[^a-z\s]\S*|Err:[0-9]+|N/?A|null|nil|None|[0-9]+[.-][A-Z][a-z]{2}|[0-9]+[.,][0-9]\S*)$")
        .expect("it is valid")
});

/// Groups the lines printed between frames into messages. Lines that differ only in numbers are
/// one.
fn messages_in(lines: &[(u32, &str)], frames: &[Time]) -> Vec<Message> {
    let (mut messages, mut by_shape) = (Vec::<Message>::new(), HashMap::new());
    for &(number, raw) in lines {
        let frame = frames.partition_point(|time| time.line < number);
        if (1..frames.len()).contains(&frame) {
            let shape =
                trimmed(raw).replace(|c: char| c.is_ascii_digit() || c == '.' || c == '-', "");
            let index = *by_shape.entry(shape).or_insert(messages.len());
            if index == messages.len() {
                messages.push(Message { text: line_excerpt(trimmed(raw)), frames: Vec::new() });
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

impl Chosen<'_> {
    /// Stores the lines that hold no frame in `log`, and adds a note of how many there are.
    pub fn check_other_output(&self, log: &mut Log) -> Result<()> {
        let (file, has_steps) = (self.file, log.trace.own_steps_s.is_some());
        if file.is_all_in(&self.series) {
            return Ok(());
        }
        // A line that holds only a frame's step has been read, so it is not counted as left out.
        let is_read =
            |it: &&Series| has_steps && it.is_a_step() && !it.shares_lines_with(&self.series);
        let used = LineSet::of(file.all.iter().filter(is_read).chain([&*self.series]));
        let is_other = |&(number, raw): &(u32, &str)| {
            let is_a_heading = file.headings.binary_search(&number).is_ok();
            let is_cut_short = Some(number) == file.cut_short_line;
            !(used.has(number) || is_a_heading || is_cut_short || trimmed(raw).is_empty())
        };
        let first_line = file.headings.first().map_or(0, |&line| line as usize);
        let lines = (1..).zip(self.text.split_inclusive('\n')).skip(first_line);
        let lines: Vec<_> = lines.filter(is_other).collect();
        for &(number, raw) in &lines {
            // A game that is killed may stop anywhere in its last line, such as just after `dt=`.
            if raw.ends_with('\n') || !raw.trim_end().ends_with(['=', ':', '-']) {
                self.refuse_a_broken_value(trimmed(raw), number)?;
            }
        }
        let among_rows = file.is_a_table.then(|| series_of(lines.iter().copied())).transpose()?;
        let others = &among_rows.as_ref().unwrap_or(file).all;
        self.ask_about_other_wordings(others)?;

        let time_of = |(_, value): (&Series, &Value)| {
            lines.binary_search_by_key(&value.line, |&(number, _)| number).ok()?;
            let seconds = self.seconds_of(value)?;
            let is_a_spike = |[above, below]: [Time; 2]| {
                above.line < value.line && outlasts(seconds, [above, below])
            };
            let is_a_time = value.unit.is_some() || self.around(value.line).is_some_and(is_a_spike);
            is_a_time.then_some(Time { seconds, line: value.line })
        };
        let times = self.values_apart(others).filter_map(time_of);
        let longest = times.reduce(|a, b| if b.seconds > a.seconds { b } else { a });
        let quote = longest.map_or(String::new(), |Time { line, .. }| {
            format!(" The longest time there is {} (line {line}).", self.quoted_line(line))
        });
        let note = format!("Left out {} of other output.{quote}", counted(lines.len(), "line"));
        log.origin.notes.extend((!lines.is_empty()).then_some(note));
        log.trace.messages = messages_in(&lines, &self.times);
        Ok(())
    }

    /// Asks the user if a number in `others` may be a frame that the game printed in other words,
    /// such as `SLOW FRAME: 80.5`. If the user gave `--column`, that has already settled it.
    pub fn ask_about_other_wordings(&self, others: &[Series]) -> Result<()> {
        let Self { series, file, flags, .. } = self;
        if (flags.column.is_some() && !flags.is_a_trial) || file.is_all_in(series) {
            return Ok(());
        }
        let suspects = self.values_apart(others).filter(|(it, value)| self.may_hold(it, value));
        let lines: Vec<_> = suspects.map(|(_, value)| value.line).sorted_unstable().collect();
        let Some(&number) = lines.first() else { return Ok(()) };
        let line = self.quoted_line(number);
        let ambiguity = format!("may have a frame in other words, on line {number}: {line}");
        bail!(ask(series, &ambiguity, answers(&lines, self)))
    }

    /// The numbers in `others` that stand on lines with no frame time, apart from FPS figures and
    /// steps.
    fn values_apart<'s>(
        &self,
        others: &'s [Series],
    ) -> impl Iterator<Item = (&'s Series, &'s Value)> {
        let own_lines = LineSet::of([&*self.series]);
        let may_be_times =
            others.iter().filter(|series| !series.is_a_rate() && !series.is_a_step());
        let values =
            may_be_times.flat_map(|series| series.values.iter().map(move |value| (series, value)));
        values.filter(move |(_, value)| !own_lines.has(value.line))
    }

    /// Refuses a line that should be a frame but has no number, such as `dt=nil`, since leaving it
    /// out could hide a slow frame. Lines above the first frame are let through.
    fn refuse_a_broken_value(&self, raw: &str, line: u32) -> Result<()> {
        let printed = Line::of(raw);
        let text = &*printed.text;
        let is_theirs = |lead: &str| split_lead(lead).1.key == self.series.name.key;
        let is_broken = if self.series.name.is_a_frame_time() && text.contains(['=', ':']) {
            let words = text.split(|c: char| c.is_ascii_digit());
            let mut leads = words.flat_map(|words| words.split_inclusive(['=', ':']));
            leads.any(|lead| lead.ends_with(['=', ':']) && is_theirs(lead))
                && !printed.tokens().iter().any(|token| is_theirs(token.lead))
        } else {
            // `#####` is a spreadsheet's broken cell only in a list or table. Elsewhere it is a
            // banner.
            let is_a_list = self.series.name.key.is_empty() || !self.file.headings.is_empty();
            let is_a_decimal =
                || printed.tokens().first().is_some_and(|token| decimals(token.number) > 0);
            is_a_list && self.series.place == 0 && BROKEN_NUMBER.is_match(text) && !is_a_decimal()
        };
        ensure!(
            !is_broken || self.times.first().is_none_or(|first| line < first.line),
            "line {line}: {} stands for a frame, and its time is not a number; correct it or \
             delete the line",
            quoted(text)
        );
        Ok(())
    }

    /// Whether `other` is written like the frame times: with or without decimals, and a unit.
    fn is_like_theirs(&self, other: &Value) -> bool {
        let form = |value: &Value| (value.decimals > 0, value.unit.is_some());
        let mut middle = self.series.values.iter().skip(self.series.len() / 2).take(9);
        middle.any(|value| form(value) == form(other))
    }

    fn seconds_of(&self, value: &Value) -> Option<f64> {
        let unit = value.unit.or_else(|| self.is_like_theirs(value).then_some(self.unit))?;
        Some(value.number * unit.seconds())
    }

    /// The frames just above and just below `line`. At either end of the log they are the same one.
    fn around(&self, line: u32) -> Option<[Time; 2]> {
        let times = &self.times;
        let next = times.partition_point(|time| time.line < line);
        Some([*times.get(next.saturating_sub(1))?, times[next.min(times.len() - 1)]])
    }

    /// Whether `value`, on a line between frames, may be a frame that was printed in another
    /// format.
    fn may_hold(&self, series: &Series, value: &Value) -> bool {
        let (Some(seconds), Some([above, below])) =
            (self.seconds_of(value), self.around(value.line))
        else {
            return false;
        };
        let (name, have_begun) = (&series.name, above.line < value.line);
        // For a number with no name, `tag` holds the words after it, which are not a label for it.
        let tag = if name.key.is_empty() { "" } else { &series.tag };
        let words = || tag.split(' ').chain(name.words.split(' '));
        let has_their_name = match &*self.series.name.key {
            "" => name.key.is_empty() && series.place == self.series.place,
            key => name.key.ends_with(key) || words().any(|word| word == key),
        };
        let is_where_one_is_missing = || {
            let gaps = self.gaps();
            let gaps = gaps[gaps.partition_point(|gap| gap.line <= above.line)..].iter();
            let missing_s: f64 =
                gaps.take_while(|gap| gap.line <= below.line).map(Gap::missing_s).sum();
            missing_s > above.seconds.min(below.seconds) / 2.0
        };
        // Above the first frame, the word "frame" is ignored, since a start-up banner may say
        // "target frame time".
        let is_telling =
            |word| is_in_list(SLOW_FRAME_WORDS, word) || (word == "frame" && have_begun);
        let speaks_of_a_frame = || is_in_list(SLOWNESS_WORDS, &name.key) || words().any(is_telling);
        let is_long = outlasts(seconds, [above, below]);
        (has_their_name && self.is_like_theirs(value) && (have_begun || is_long))
            || (is_long && (speaks_of_a_frame() || is_where_one_is_missing()))
    }
}

/// Whether a time of `seconds` would be a spike between these two frames. A warning that only
/// repeats the time of the slow frame next to it is not, so that frame is never counted twice.
fn outlasts(seconds: f64, [above, below]: [Time; 2]) -> bool {
    seconds > SPIKE_RATIO * above.seconds.max(below.seconds)
}

/// The choices to offer: the frame times alone, or together with the numbers on the doubtful
/// `lines`.
fn answers(lines: &[u32], Chosen { series, file, flags, .. }: &Chosen) -> Vec<Answer> {
    let (frames, all) = (&**series, &file.all);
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
