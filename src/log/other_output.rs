//! Rule 6: the lines that hold no frame. They are counted, and the longest time in them is quoted.
//! Where one may be a frame after all, walkby asks.

use std::sync::LazyLock;

use anyhow::{Result, bail, ensure};
use regex::Regex;

use super::{
    Hints, Unit,
    choose::terms_for,
    missing_time::Gap,
    name::{is_among, split_lead},
    number::decimals,
    printed::{Line, Token, trimmed},
    question::{Answer, ask},
    series::{Series, Sheet, Value},
    times::Time,
};
use crate::output::{counted, excerpt};

/// A long time beside one of these words may be a slow frame's own, with no counter to prove it.
const SLOW_FRAME_WORDS: &str = "hitch spike lag jank stutter";
const ALARMS: &str = "slow long late";
const MOST_WORDINGS: usize = 4;

/// What a spreadsheet or a broken print leaves in the place of a number that stood alone.
static SPOILT_NUMBER: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"^(#[^a-z\s]\S*|Err:[0-9]+|N/?A|null|nil|None|[0-9]+[.-][A-Z][a-z]{2}|[0-9]+[.,][0-9]\S*)$")
        .expect("it is valid")
});

pub struct Frames<'a> {
    pub series: &'a Series,
    pub times: &'a [Time],
    pub unit: Unit,
    /// Where a clock or a frame counter runs ahead of the frames, in the order of the lines.
    pub gaps: &'a [Gap],
}

/// The sentence that tells of the other output, if there is any.
pub fn check(text: &str, frames: &Frames, sheet: &Sheet, hints: &Hints) -> Result<Option<String>> {
    if sheet.is_all_in(frames.series) {
        return Ok(None);
    }
    let mut used = frames.series.values.iter().map(|value| value.line).peekable();
    let first_line = sheet.headings.first().copied().unwrap_or(0);
    let (mut count, mut quoted, mut suspects) = (0, None::<(f64, u32, &str)>, Vec::new());
    for (number, raw) in (1..).zip(text.lines()).skip(first_line as usize) {
        while used.next_if(|&line| line < number).is_some() {}
        let is_used = used.peek() == Some(&number) || sheet.headings.binary_search(&number).is_ok();
        if is_used || trimmed(raw).is_empty() || Some(number) == sheet.cut_short_line {
            continue;
        }
        let line = Line::of(trimmed(raw));
        let tokens = line.tokens();
        frames.check_for_a_spoilt_value(&line.text, number, &tokens, sheet)?;
        if tokens.iter().any(|token| frames.may_hold(token, number)) {
            suspects.push(number);
        }
        let times_s = tokens.iter().filter_map(|token| frames.seconds_of(token));
        let longest_s = times_s.fold(0.0, f64::max);
        if quoted.is_none_or(|(most_s, ..)| longest_s > most_s) {
            quoted = Some((longest_s, number, raw));
        }
        count += 1;
    }
    if let Some(&number) = suspects.first().filter(|_| hints.column.is_none() || hints.is_a_trial) {
        let line = quote(text.lines().nth(number as usize - 1).unwrap_or_default());
        let doubt = format!("may have a frame in other words, on line {number}: {line}");
        bail!(ask(frames.series, &doubt, answers(&suspects, frames.series, &sheet.all, hints)));
    }
    Ok(quoted.map(|(longest_s, number, raw)| {
        let which = match count {
            1 => "It is",
            _ if longest_s > 0.0 => "The longest time in them is on",
            _ => "The first is",
        };
        let lines = counted(count, "line");
        format!("Left out {lines} of other output. {which} line {number}:\n{}", quote(raw))
    }))
}

fn quote(line: &str) -> String {
    format!("\"{}\"", excerpt(trimmed(line).as_bytes()))
}

impl Frames<'_> {
    /// A line with the frames' own name must have a value, once the frames have begun.
    fn check_for_a_spoilt_value(
        &self,
        text: &str,
        line: u32,
        tokens: &[Token],
        sheet: &Sheet,
    ) -> Result<()> {
        let is_theirs = |lead: &str| split_lead(lead).1.key == self.series.name.key;
        let is_spoilt = if self.series.name.is_a_frame_time() && text.contains(['=', ':']) {
            let words = text.split(|c: char| c.is_ascii_digit());
            let mut leads = words.flat_map(|words| words.split_inclusive(['=', ':']));
            leads.any(|lead| lead.ends_with(['=', ':']) && is_theirs(lead))
                && !tokens.iter().any(|token| is_theirs(token.lead))
        } else {
            // Among lines that name their time, `#####` is only a banner.
            let is_a_list = self.series.name.key.is_empty() || !sheet.headings.is_empty();
            let is_a_decimal = tokens.first().is_some_and(|token| decimals(token.number) > 0);
            is_a_list && self.series.place == 0 && !is_a_decimal && SPOILT_NUMBER.is_match(text)
        };
        ensure!(
            !is_spoilt || self.times.first().is_none_or(|first| line < first.line),
            "line {line}: {} stands for a frame, and its time is not a number; correct it or \
             delete the line",
            quote(text)
        );
        Ok(())
    }

    /// Whether the number is written as the frames' are: with decimals, and with a unit, or not.
    fn is_like_theirs(&self, token: &Token) -> bool {
        let middle = self.series.values.iter().skip(self.series.len() / 2).take(9);
        let is_like = |value: &Value| {
            (value.decimals > 0, value.unit.is_some())
                == (decimals(token.number) > 0, token.unit.is_some())
        };
        middle.into_iter().any(is_like)
    }

    fn seconds_of(&self, token: &Token) -> Option<f64> {
        let is_a_time = !token.is_a_rate && (token.unit.is_some() || self.is_like_theirs(token));
        token.seconds(self.unit).filter(|_| is_a_time)
    }

    /// Whether this number, on a line among the frames, may be a frame in other words.
    fn may_hold(&self, token: &Token, line: u32) -> bool {
        let next = self.times.partition_point(|time| time.line < line);
        let around = [next.saturating_sub(1), next.min(self.times.len().saturating_sub(1))];
        let (Some(seconds), [Some(before), Some(after)]) =
            (self.seconds_of(token), around.map(|index| self.times.get(index)))
        else {
            return false;
        };
        let (tag, name) = split_lead(token.lead);
        let words = format!("{tag} {}", name.words);
        let has_their_name = match &*self.series.name.key {
            "" => name.key.is_empty() && token.place == self.series.place,
            key => name.key.ends_with(key) || words.split(' ').any(|word| word == key),
        };
        let first_gap = self.gaps.partition_point(|gap| gap.line <= before.line);
        let gaps = self.gaps[first_gap..].iter().take_while(|gap| gap.line <= after.line);
        let is_where_one_is_missing =
            gaps.map(Gap::missing_s).sum::<f64>() > before.seconds.min(after.seconds) / 2.0;
        // Above the first frame, a banner may give the target time of a frame.
        let is_telling = |word| is_among(SLOW_FRAME_WORDS, word) || (word == "frame" && next > 0);
        let speaks_of_a_frame = is_among(ALARMS, &name.key) || words.split(' ').any(is_telling);
        // A slow frame may have its usual line, and a remark as well.
        let is_long = seconds > 1.5 * before.seconds.max(after.seconds);
        (has_their_name && self.is_like_theirs(token) && (next > 0 || is_long))
            || (is_long && (is_where_one_is_missing || speaks_of_a_frame))
    }
}

/// The frames as they are, and with the series that the doubtful `lines` hold.
fn answers(lines: &[u32], frames: &Series, all: &[Series], hints: &Hints) -> Vec<Answer> {
    let is_doubtful = |series: &&Series| {
        let is_there = series.values.iter().any(|value| lines.binary_search(&value.line).is_ok());
        let is_a_time = series.written_unit().is_some() || series.is_whole() == frames.is_whole();
        is_there && is_a_time && !series.shares_lines_with(frames)
    };
    let others: Vec<_> = all.iter().filter(is_doubtful).take(MOST_WORDINGS).collect();
    let chosen = hints.column.as_ref().map(|column| column.terms.join("+"));
    let chosen = chosen.unwrap_or_else(|| terms_for(&[frames], all));
    let additions = others.chunks(1).chain((others.len() > 1).then_some(&others[..]));
    let with_more = additions.map(|more| format!("{chosen}+{}", terms_for(more, all)));
    [chosen.clone()].into_iter().chain(with_more).map(Answer::OnlyColumn).collect()
}
