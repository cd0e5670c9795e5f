//! Checks the frame times against any clock, frame counter or FPS figure in the same log. If more
//! time passed than the frames add up to, they were clamped or smoothed, or lines are missing.

use std::ops::Range;

use itertools::Itertools;

use super::{
    Log, Unit,
    chosen::Chosen,
    series::{AllSeries, Series, typical},
    times::Time,
};
use crate::frames::{
    Frame, Measure, MissingTime,
    statistics::{is_majority, median, share_of},
};

/// If over this many times as much time passed as the rows add up to, they are only samples.
const SAMPLED_RATIO: f64 = 3.0;
/// If the log's clock jumps by more than this, the game was restarted, and no frames are missing.
const MAX_GAP_S: f64 = 10.0;
/// Two clocks may drift apart by this share of the time that passed.
const CLOCK_SLACK_SHARE: f64 = 0.005;
/// A clock with no stated unit is given the finest unit in which it covers at least this share of
/// the time that the frames add up to.
const KEEPING_UP_SHARE: f64 = 0.75;
/// A logged frame rate is smoothed and rounded, so it shows missing time only if it is under this
/// share of the rate that the frame times give.
const LOW_RATE_SHARE: f64 = 0.8;
/// A logged frame rate is compared with the mean of this many frames above it.
const RATE_FRAMES: usize = 60;
const MIN_READINGS: usize = 3;
/// A frame counter may be printed twice now and then. A `frame` that repeats on over this share of
/// its lines counts something else, such as an animation's frames.
const MAX_REPEATS_SHARE: f64 = 0.1;
/// The rows are samples if, between over this share of them, far more time passed than they state.
const MIN_FAR_GAPS_SHARE: f64 = 2.0 / 3.0;

/// One value of a clock, a frame counter or an FPS figure in the log.
#[derive(Clone, Copy)]
struct Reading {
    number: f64,
    line: u32,
    /// How many of the log's frames are on this value's line, or above it.
    frames_above: usize,
}

/// The step from one reading of a clock or a counter to the next.
struct Rise {
    size: f64,
    line: u32,
    frames: Range<usize>,
}

/// The time between two readings of a clock or a frame counter in the log: `frames_s` by the frame
/// times, and `other_s` by that clock or counter.
#[derive(Clone, Copy)]
pub struct Gap {
    /// The line of the later reading.
    pub line: u32,
    frames_s: f64,
    other_s: f64,
}

/// Every gap between two readings of a clock or a counter.
struct Gaps {
    measure: Measure,
    all: Vec<Gap>,
    /// How far the clock or counter may run ahead of the frames through rounding and drift alone.
    slack_s: f64,
}

/// The frames to analyse, and the lines of the file that they came from.
struct FrameLines<'a> {
    frames: &'a [Frame],
    times: &'a [Time],
    file: &'a AllSeries,
}

/// Compares the frames in `log` with each clock, frame counter and FPS figure in the file, and
/// marks `log` if time is missing. Returns the gaps of a frame counter or, failing that, of a
/// clock.
pub fn check(chosen @ Chosen { file, flags, .. }: &Chosen, log: &mut Log) -> Vec<Gap> {
    let others = file.all.iter().filter(|&other| !std::ptr::eq(other, &*chosen.series));
    let mut others =
        others.chain([&file.times_of_day]).filter(|other| other.len() >= MIN_READINGS).peekable();
    if others.peek().is_none() {
        return Vec::new();
    }
    let kept = log.kept_frames(flags);
    let last_digit_s = chosen.series.last_digit_ms(chosen.unit) / 1e3;
    let (frames, times) = (&log.trace.frames[kept.clone()], &chosen.times[kept]);
    let lines = FrameLines { frames, times, file };
    let (mut is_sampled, mut missing, mut surest) = (false, None, Vec::new());
    let mut first_break = None;
    for other in others {
        let found = if other.is_the_games_rate() {
            lines.by_frame_rate(other)
        } else if let Some(gaps) = lines.gaps_by(other, last_digit_s) {
            is_sampled |= gaps.is_usually_far_ahead();
            first_break = first_break.or(gaps.all.iter().copied().find(Gap::is_a_break));
            let found = gaps.missing_time();
            if surest.is_empty() || gaps.measure == Measure::FrameCounter {
                surest = gaps.all;
            }
            found
        } else {
            None
        };
        is_sampled |= found.is_some_and(|found| found.other_s > SAMPLED_RATIO * found.frames_s);
        missing = missing.or(found);
    }
    // With timestamps no time can be missing, since a lost line only makes one frame look longer.
    log.trace.missing_time = missing.filter(|_| !flags.timestamps);
    log.trace.is_sampled = is_sampled;
    if let Some(Gap { line, other_s, .. }) = first_break.filter(|_| !is_sampled) {
        log.warn(format!(
            "took the gap of {other_s:.0} s above line {line} for a break between two runs; if \
             the game froze there, its frame times do not show it"
        ));
    }
    surest
}

impl Gap {
    pub fn missing_s(&self) -> f64 {
        self.other_s - self.frames_s
    }

    fn is_a_break(&self) -> bool {
        self.missing_s() > MAX_GAP_S
    }
}

/// Whether a rising number grows by the frames' own times between its readings. A score or a
/// position also rises, but only a clock does that.
fn usually_keep_time(gaps: &[Gap]) -> bool {
    let usual = gaps.iter().filter(|gap| gap.missing_s().abs() < gap.frames_s / 2.0);
    let frames_s: f64 = usual.clone().map(|gap| gap.frames_s).sum();
    let missing_s: f64 = usual.clone().map(Gap::missing_s).sum();
    is_majority(usual.count(), gaps.len()) && missing_s.abs() <= CLOCK_SLACK_SHARE * frames_s
}

impl Gaps {
    fn missing_time(&self) -> Option<MissingTime> {
        let gaps = self.all.iter().filter(|gap| !gap.is_a_break());
        let frames_s: f64 = gaps.clone().map(|gap| gap.frames_s).sum();
        let other_s: f64 = gaps.clone().map(|gap| gap.other_s).sum();
        let line = gaps.max_by(|a, b| a.missing_s().total_cmp(&b.missing_s()))?.line;
        let missing = MissingTime { frames_s, other_s, line, measure: self.measure };
        (other_s - frames_s > self.slack_s).then_some(missing)
    }

    /// Whether far more time usually passes between two rows than their frame times say, which
    /// means that the log holds only samples.
    fn is_usually_far_ahead(&self) -> bool {
        let is_far = |gap: &&Gap| gap.frames_s > 0.0 && gap.other_s > SAMPLED_RATIO * gap.frames_s;
        let far = self.all.iter().filter(is_far).count();
        far > 1 && share_of(far, self.all.len()) > MIN_FAR_GAPS_SHARE
    }
}

impl FrameLines<'_> {
    fn gaps_by(&self, other: &Series, last_digit_s: f64) -> Option<Gaps> {
        let directions = other.directions();
        let is_a_count = other.stated_unit().is_none() && other.is_whole();
        if is_a_count && other.name.counts_frames() {
            let repeats = other.changes().filter(|&rise| rise == 0.0).count();
            let is_a_counter =
                other.counts_up() && share_of(repeats, other.len()) <= MAX_REPEATS_SHARE;
            return is_a_counter.then(|| self.by_counter(other));
        }
        // A clock that prints whole seconds rises on only a few lines, and falls once at midnight.
        let rises_like_a_clock =
            directions.rises >= 2 && (directions.falls <= 1 || directions.rarely_falls());
        (rises_like_a_clock && !(is_a_count && other.counts_by_ones()))
            .then(|| self.by_clock(other, last_digit_s))?
    }

    /// The values of `other` that stand between the first frame's line and the last's.
    fn readings(&self, other: &Series) -> impl Iterator<Item = Reading> + Clone {
        let line_of = |time: &Time| time.line;
        let frame_lines = self.times.first().map(line_of)..=self.times.last().map(line_of);
        let mut frames_above = self.times.partition_point(|time| time.line < other.values[0].line);
        let values = other.numbers().zip(other.values.iter().map(|value| value.line));
        values.filter(move |&(_, line)| frame_lines.contains(&Some(line))).map(
            move |(number, line)| {
                let later = self.times[frames_above..].iter();
                frames_above += later.take_while(|time| time.line <= line).count();
                Reading { number, line, frames_above }
            },
        )
    }

    /// Each rise of a clock or a counter. A fall is a restart, or midnight, and is left out.
    fn rises(&self, other: &Series) -> impl Iterator<Item = Rise> {
        let rise = |(last, next): (Reading, Reading)| {
            let (size, frames) = (next.number - last.number, last.frames_above..next.frames_above);
            let is_joined = self.file.has_a_heading_between(last.line, next.line);
            (size >= 0.0 && !is_joined).then_some(Rise { size, line: next.line, frames })
        };
        self.readings(other).tuple_windows().filter_map(rise)
    }

    fn seconds(&self, frames: Range<usize>) -> f64 {
        let ends = self.frames[frames.clone()].first().zip(self.frames[frames].last());
        ends.map_or(0.0, |(first, last)| last.start_s + last.length_s - first.start_s)
    }

    fn by_clock(&self, clock: &Series, last_digit_s: f64) -> Option<Gaps> {
        let gap = |Rise { size, line, frames }| Gap {
            line,
            frames_s: self.seconds(frames),
            other_s: size,
        };
        let mut gaps: Vec<_> = self.rises(clock).map(gap).collect();
        let resolution = typical(gaps.iter().map(|gap| gap.other_s));
        let frames_s: f64 = gaps.iter().map(|gap| gap.frames_s).sum();
        // `pace` is the clock's units per second. It is measured while the clock moves, since game
        // time stands still in a pause.
        let moving = gaps.iter().filter(|gap| gap.other_s > 0.0);
        let pace = median(moving.map(|gap| gap.other_s / gap.frames_s))
            .max(gaps.iter().map(|gap| gap.other_s).sum::<f64>() / frames_s);
        let keeps_up = |unit: &Unit| pace * unit.seconds() >= KEEPING_UP_SHARE;
        let unit = clock.stated_unit().or(Unit::FINEST_FIRST.into_iter().find(keeps_up))?;
        gaps.iter_mut().for_each(|gap| gap.other_s *= unit.seconds());
        if !clock.name.is_a_clock() && clock.stated_unit().is_none() && !usually_keep_time(&gaps) {
            return None;
        }

        // If the clock is read as each frame starts, its readings lag the frame times by one frame,
        // so it may seem ahead by the length of the first.
        let first_frame_s = self.frames.first()?.length_s.min(gaps.first()?.missing_s().max(0.0));
        // The clock may seem ahead through its resolution, its drift, and the frame times'
        // rounding.
        let slack_s = 2.0 * resolution * unit.seconds()
            + CLOCK_SLACK_SHARE * frames_s
            + last_digit_s * self.frames.len() as f64
            + first_frame_s;
        Some(Gaps { measure: Measure::Clock, all: gaps, slack_s })
    }

    fn by_counter(&self, counter: &Series) -> Gaps {
        let median_s = typical(self.frames.iter().map(|frame| frame.length_s));
        let gap = |Rise { size, line, frames }| {
            let (skipped, frames_s) = (size - frames.len() as f64, self.seconds(frames));
            Gap { line, frames_s, other_s: frames_s + skipped * median_s }
        };
        let gaps = self.rises(counter).map(gap).collect();
        Gaps { measure: Measure::FrameCounter, all: gaps, slack_s: median_s / 2.0 }
    }

    fn by_frame_rate(&self, rate: &Series) -> Option<MissingTime> {
        // A logged rate may come from the last frame, the one before it, or a mean of many. So it
        // is compared with the longest of those three times, which raises no false alarm.
        let frame_s = |above: usize| {
            let (first, last) = (above.saturating_sub(RATE_FRAMES), &self.frames[above - 1]);
            let mean_s = (last.start_s + last.length_s - self.frames[first].start_s)
                / (above - first) as f64;
            mean_s.max(last.length_s).max(self.frames[above.saturating_sub(2)].length_s)
        };
        let known = || self.readings(rate).filter(|fps| fps.number > 0.0);
        let shares: Vec<_> = known().map(|fps| fps.number * frame_s(fps.frames_above)).collect();
        let share = (shares.len() >= MIN_READINGS).then(|| median(shares))?;
        let line = known().min_by(|a, b| a.number.total_cmp(&b.number))?.line;
        let frames_s = self.seconds(0..self.frames.len());
        let (other_s, measure) = (frames_s / share, Measure::FrameRate);
        let is_low = share > 0.0 && share <= LOW_RATE_SHARE;
        is_low.then_some(MissingTime { frames_s, other_s, line, measure })
    }
}
