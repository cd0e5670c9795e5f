//! Plain lists of frame times.

use anyhow::{Result, ensure};

use super::{
    Hints, Log, Unit,
    header::Header,
    number::{Numbers, check_time, is_grouped},
    rows::{Format, Row, is_comment},
};
use crate::{text::excerpt, trace::Frame};

/// Unless a unit is given, a typical time must be plausible in milliseconds: 1 to 3,333 FPS.
const PLAUSIBLE_MS: std::ops::RangeInclusive<f64> = 0.3..=1000.0;

pub fn frames_of(times: &[f64], unit: Unit) -> Vec<Frame> {
    let mut start_s = 0.0;
    let frame = |time: &f64| {
        let frame = Frame::shown_at_its_end(start_s, time * unit.seconds());
        start_s += frame.length_s;
        frame
    };
    times.iter().map(frame).collect()
}

pub fn differences(times: &[f64]) -> Vec<f64> {
    times.windows(2).map(|pair| pair[1] - pair[0]).collect()
}

/// One number a line, or one named column among others.
#[derive(Default)]
pub struct List {
    column: Option<usize>,
    /// From the header, or written after the numbers.
    stated_unit: Option<Unit>,
    /// FRAPS's column, copied out alone, or frame times under the same name.
    may_be_cumulative: bool,
    times: Vec<f64>,
}

impl List {
    pub fn recognise(header: &Header) -> Option<Box<dyn Format>> {
        let (column, stated_unit) = Self::named_column(header)?;
        Some(Box::new(Self { column: Some(column), stated_unit, ..Self::default() }))
    }

    fn named_column(header: &Header) -> Option<(usize, Option<Unit>)> {
        // "frame" and "" count only with a unit: "frame_ms" and "ms" are times, "frame" a number.
        let stems = ["frametimes", "frametime", "deltatime", "delta", "dt", "frame", ""];
        stems.iter().find_map(|&stem| {
            header.keys.iter().enumerate().find_map(|(column, key)| {
                let rest = key.strip_prefix(stem)?;
                let unit = Unit::spelt(rest).filter(|_| key != "frames" && key != "frametimes");
                (unit.is_some() || (rest.is_empty() && !"frame".contains(stem)))
                    .then_some((column, unit))
            })
        })
    }

    /// A list of bare numbers, below a line of text or none.
    pub fn under(header: &Header) -> Result<Box<dyn Format>> {
        ensure!(
            header.keys != ["fps"],
            "it lists frame rates, which hide stutter; log each frame's time in milliseconds"
        );
        let stated_unit = Self::named_column(header).and_then(|(_, unit)| unit);
        Ok(Box::new(Self {
            stated_unit,
            may_be_cumulative: header.keys == ["timems"],
            ..Self::default()
        }))
    }

    /// Whether `line`, which splits into `cells`, is a list's first row. One that holds a broken
    /// number is, so that it is refused and not passed over as a title.
    pub fn begins(line: &[u8], cells: &Header, above: &Header) -> bool {
        let number = split_unit(line).0;
        let is_lone_name =
            |header: &Header| header.filled_columns() == 1 && Self::named_column(header).is_some();
        let is_under_a_name = is_lone_name(above)
            && cells.filled_columns() == 1
            && !is_lone_name(cells)
            && !is_comment(line);
        is_under_a_name
            || Numbers::default().read(number).is_ok()
            || excerpt(number).parse::<f64>().is_ok()
    }

    fn read_bare(&mut self, row: &mut Row, hints: &Hints) -> Result<Option<f64>> {
        ensure!(
            row.cells.len() == 1
                || row.cells.iter().filter(|cell| !cell.trim_ascii().is_empty()).count() == 1,
            "it has several cells; keep one number a line, or name a column \"frametime\""
        );
        let (number, unit) = split_unit(row.cells.as_slice());
        let Some(time) = row.numbers.read(number)?.map(check_time).transpose()? else {
            return Ok(None);
        };
        let list_unit = match unit {
            Some(unit) if self.times.is_empty() => *self.stated_unit.insert(unit),
            _ => hints.unit.or(self.stated_unit).unwrap_or(Unit::Ms),
        };
        ensure!(
            list_unit != Unit::Us || !number.contains(&b',') || !is_grouped(&excerpt(number)),
            "the comma in \"{}\" could mark decimals or thousands; save microseconds without it",
            excerpt(number)
        );
        // Rust's `{:?}` for a Duration changes its unit from one line to the next.
        Ok(Some(match (unit, self.stated_unit) {
            (Some(unit), Some(stated)) => time * unit.seconds() / stated.seconds(),
            (Some(unit), None) => time * unit.seconds() / list_unit.seconds(),
            (None, _) => time,
        }))
    }
}

/// Splits `16.7 ms` in two, and drops the empty cells that a spreadsheet may add.
#[inline]
fn split_unit(text: &[u8]) -> (&[u8], Option<Unit>) {
    if text.first().is_some_and(u8::is_ascii_digit) && text.last().is_some_and(u8::is_ascii_digit) {
        return (text, None);
    }
    let is_padding = |byte: &&u8| byte.is_ascii_whitespace() || b",;\"".contains(byte);
    let text = &text[text.iter().take_while(is_padding).count()..];
    let text = &text[..text.len() - text.iter().rev().take_while(is_padding).count()];
    let (number, word) =
        text.split_at(text.iter().rposition(u8::is_ascii_digit).map_or(0, |at| at + 1));
    match Unit::spelt(String::from_utf8_lossy(word).trim()) {
        Some(unit) if !number.is_empty() => (number, Some(unit)),
        _ => (text, None),
    }
}

impl Format for List {
    fn add(&mut self, row: &mut Row, hints: &Hints) -> Result<bool> {
        let time = if self.column.is_some() {
            row.time(self.column)?
        } else {
            self.read_bare(row, hints)?
        };
        self.times.extend(time);
        Ok(time.is_some())
    }

    fn finish(self: Box<Self>, hints: &Hints) -> Result<Log> {
        let mut log = Log { tool: "a plain list", heeds_unit: true, ..Log::default() };
        let mut times = self.times;
        let only_rises =
            times.len() > 2 && times.is_sorted() && times[times.len() - 1] > 2.0 * times[0];
        if only_rises && self.may_be_cumulative {
            times = differences(&times);
        } else if only_rises && times.len() > 9 && times.is_sorted_by(|a, b| a < b) {
            log.warn("its times only rise; if they are timestamps, log their differences");
        }

        let unit = hints.unit.or(self.stated_unit);
        if unit.is_none() && !times.iter().all(|time| PLAUSIBLE_MS.contains(time)) {
            let mut positive: Vec<_> = times.iter().copied().filter(|&time| time > 0.0).collect();
            if let Some(middle) = positive.len().checked_sub(1).map(|last| last / 2) {
                let typical = *positive.select_nth_unstable_by(middle, f64::total_cmp).1;
                let (looks, flag) =
                    if typical < 1.0 { ("seconds", "s") } else { ("microseconds", "us") };
                ensure!(
                    PLAUSIBLE_MS.contains(&typical),
                    "a typical time in it is {typical}, which looks like {looks}; \
                     add --unit {flag}, or --unit ms if they are milliseconds"
                );
            }
        }
        log.frames = frames_of(&times, unit.unwrap_or(Unit::Ms));
        Ok(log)
    }
}
