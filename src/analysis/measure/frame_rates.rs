//! Where the frame rate changes: in a step, a gradual slide or a dip of a few seconds.

use std::ops::Range;

use super::{Class, ClassifiedFrames};
use crate::frames::statistics::{mean, median};

/// The frame rate is averaged over stretches of this length, called levels. Each is a sliding
/// window of a few shorter blocks.
pub const MIN_LEVEL_S: f64 = 2.0;
const BLOCKS_PER_LEVEL: usize = 4;
/// A short log is cut into at least this many blocks, so that a change of rate in it is still seen.
const MIN_BLOCKS: f64 = 20.0;
const MIN_BLOCK_FRAMES: usize = 4;
/// Two frame rates must differ by this ratio to be a change. It is low enough to catch 165 FPS
/// falling to 144.
pub const MIN_CHANGE_RATIO: f64 = 1.12;
/// A rate that swings up and down evens out over 2 s, so it is also measured over a quarter of a
/// second. That is noisier, so it takes several changes, and greater ones.
const BRIEF_LEVEL_S: f64 = 0.25;
const MIN_BRIEF_RATIO: f64 = 1.3;
const MIN_BRIEF_CHANGES: usize = 4;
/// In a log whose frame rate changes, a stretch is at the median rate if it is within this share.
const MEDIAN_RATE_SHARE: f64 = 0.05;
/// Two stretches' mean frame times must differ by this many standard errors, or it is only noise.
const STANDARD_ERRORS: f64 = 4.0;

/// How many times the rate changes, and the figures of the greatest change.
#[derive(Clone, Copy, Debug, serde::Serialize)]
pub struct RateChange {
    pub count: usize,
    pub at_s: f64,
    pub from_fps: f64,
    pub to_fps: f64,
    /// The rate falls little by little, and not in one step.
    #[serde(skip)]
    pub slides_down: bool,
}

/// A run of consecutive frames. Spikes and other odd frames in it are not counted.
#[derive(Clone)]
struct Stretch {
    indices: Range<usize>,
    frames: usize,
    total_ms: f64,
}

impl Stretch {
    fn at(index: usize) -> Self {
        Self { indices: index..index, frames: 0, total_ms: 0.0 }
    }

    fn joining(blocks: &[Self]) -> Self {
        Self {
            indices: blocks[0].indices.start..blocks[blocks.len() - 1].indices.end,
            frames: blocks.iter().map(|block| block.frames).sum(),
            total_ms: blocks.iter().map(|block| block.total_ms).sum(),
        }
    }

    fn mean_ms(&self) -> f64 {
        self.total_ms / self.frames as f64
    }

    /// The longer of the two stretches' mean frame times, divided by the shorter.
    fn ratio_to(&self, other: &Self) -> f64 {
        (self.mean_ms() / other.mean_ms()).max(other.mean_ms() / self.mean_ms())
    }
}

pub struct FrameRates {
    pub change: Option<RateChange>,
    /// The frame rates before and after each change or, with no change, the game's one rate.
    pub fps: Vec<f64>,
    /// The ranges of frames in which the game ran at its median frame rate.
    pub at_the_median_rate: Vec<Range<usize>>,
}

/// Finds the changes, and classifies the frame at which each happens as `NewRate`.
pub fn classify(classified: &mut ClassifiedFrames) -> FrameRates {
    let mean_ms = classified.mean_ms();
    let (blocks, brief_blocks) =
        (blocks(classified, MIN_LEVEL_S), blocks(classified, BRIEF_LEVEL_S));
    let (levels, brief_levels) = (levels_of(&blocks), levels_of(&brief_blocks));
    // Noise is measured between frames that are two apart, so that short and long frames in turn do
    // not count as noise.
    let two_apart_ms =
        |index: usize| classified.lengths_ms[index + 2] - classified.lengths_ms[index];
    let noise = mean(classified.runs_of(3).map(|index| two_apart_ms(index).abs())) / mean_ms;
    let uncertainty = move |level: &Stretch| STANDARD_ERRORS * noise / (level.frames as f64).sqrt();
    let differ_by = |ratio: f64| {
        move |a: &Stretch, b: &Stretch| {
            a.ratio_to(b) > ratio.max(1.0 + uncertainty(a) + uncertainty(b))
        }
    };
    let (slow, brief) = (
        swings(&levels, differ_by(MIN_CHANGE_RATIO)),
        swings(&brief_levels, differ_by(MIN_BRIEF_RATIO)),
    );
    let swings = if slow.is_empty() && brief.len() >= MIN_BRIEF_CHANGES { brief } else { slow };

    let Some(&[from, to]) =
        swings.iter().max_by(|[a, b], [c, d]| a.ratio_to(b).total_cmp(&c.ratio_to(d)))
    else {
        let at_the_median_rate = std::iter::once(0..classified.frames.len()).collect();
        return FrameRates { change: None, fps: vec![1e3 / mean_ms], at_the_median_rate };
    };
    let change = RateChange {
        count: swings.len(),
        at_s: classified.frames[turning_point(classified, from, to)].start_s,
        from_fps: 1e3 / from.mean_ms(),
        to_fps: 1e3 / to.mean_ms(),
        slides_down: swings.len() == 1 && slides_down(&blocks, from, to),
    };
    for [from, to] in &swings {
        let index = turning_point(classified, from, to);
        classified.set_class(index, Class::NewRate);
    }
    let median_ms = median(blocks.iter().map(Stretch::mean_ms));
    let is_near_the_median =
        |block: &&Stretch| (block.mean_ms() / median_ms - 1.0).abs() <= MEDIAN_RATE_SHARE;
    FrameRates {
        change: Some(change),
        fps: swings.iter().flatten().map(|level| 1e3 / level.mean_ms()).collect(),
        at_the_median_rate: blocks
            .iter()
            .filter(is_near_the_median)
            .map(|block| block.indices.clone())
            .collect(),
    }
}

fn levels_of(blocks: &[Stretch]) -> Vec<Stretch> {
    blocks.windows(BLOCKS_PER_LEVEL).map(Stretch::joining).collect()
}

/// Cuts the frames into blocks, so that `BLOCKS_PER_LEVEL` of them last `level_s`. Each has an even
/// number of frames, so that short and long frames in turn average out.
fn blocks(classified: &ClassifiedFrames, level_s: f64) -> Vec<Stretch> {
    let ordinary = classified.indices_of(Class::Ordinary);
    let count = ordinary.clone().count() as f64;
    let block_ms =
        (1e3 * level_s / BLOCKS_PER_LEVEL as f64).min(classified.mean_ms() * count / MIN_BLOCKS);
    let (mut blocks, mut open) = (Vec::new(), Stretch::at(0));
    for index in ordinary {
        open.indices.end = index + 1;
        open.frames += 1;
        open.total_ms += classified.lengths_ms[index];
        // A block is also full at a set number of frames. Otherwise a brief stretch at a very high
        // rate could put most of the log's frames in one block.
        let is_full = open.total_ms >= block_ms || open.frames as f64 >= count / MIN_BLOCKS;
        let can_close = open.frames >= MIN_BLOCK_FRAMES && open.frames.is_multiple_of(2);
        if is_full && can_close && open.total_ms > 0.0 {
            blocks.push(std::mem::replace(&mut open, Stretch::at(index + 1)));
        }
    }
    blocks
}

/// Each rise and each fall of the frame rate, as the stretches at its start and its end. `differ`
/// says whether two stretches are far enough apart to count.
fn swings(levels: &[Stretch], differ: impl Fn(&Stretch, &Stretch) -> bool) -> Vec<[&Stretch; 2]> {
    let Some(first) = levels.first() else { return Vec::new() };
    let (mut swings, mut fastest, mut slowest) = (Vec::<[&Stretch; 2]>::new(), first, first);
    for level in levels {
        let is_slower_than = |other: &Stretch| level.mean_ms() > other.mean_ms();
        match swings.last_mut() {
            Some([from, to]) if is_slower_than(to) == (to.mean_ms() > from.mean_ms()) => {
                *to = level
            }
            Some(&mut [_, to]) => swings.extend(differ(to, level).then_some([to, level])),
            None => {
                fastest = if is_slower_than(fastest) { fastest } else { level };
                slowest = if is_slower_than(slowest) { level } else { slowest };
                let from = if is_slower_than(fastest) { fastest } else { slowest };
                swings.extend(differ(from, level).then_some([from, level]));
            }
        }
    }
    swings
}

/// Whether the rate falls gradually: a good part of the trace runs at rates well between `from` and
/// `to`.
fn slides_down(blocks: &[Stretch], from: &Stretch, to: &Stretch) -> bool {
    let way =
        |block: &Stretch| (block.mean_ms() - from.mean_ms()) / (to.mean_ms() - from.mean_ms());
    let between = blocks.iter().filter(|block| (0.25..0.75).contains(&way(block))).count();
    to.mean_ms() > from.mean_ms() && between >= BLOCKS_PER_LEVEL.max(blocks.len() / 8)
}

/// The frame at which the rate changes. It best splits the frames into earlier ones that are like
/// `old`, and later ones that are like `new`.
fn turning_point(classified: &ClassifiedFrames, old: &Stretch, new: &Stretch) -> usize {
    let (middle_ms, way) =
        ((old.mean_ms() + new.mean_ms()) / 2.0, (new.mean_ms() - old.mean_ms()).signum());
    let (mut lead_ms, mut best_ms, mut best) = (0.0, f64::MIN, new.indices.start);
    for index in (old.indices.start..new.indices.end).filter(|&index| classified.is_ordinary(index))
    {
        if lead_ms > best_ms {
            best_ms = lead_ms;
            best = index;
        }
        lead_ms += way * (middle_ms - classified.lengths_ms[index]);
    }
    best
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::measure::classified_frames::trace_from;

    fn found(frame_ms: impl Fn(usize) -> f64) -> Option<String> {
        let RateChange { count, at_s, from_fps, to_fps, .. } =
            classify(&mut ClassifiedFrames::of(&trace_from(1500, frame_ms), false)).change?;
        Some(format!("{count}: {from_fps:.0} to {to_fps:.0} at {at_s:.1}"))
    }

    #[test]
    fn a_step_a_ramp_and_a_round_trip_are_found() {
        assert_eq!(
            found(|index| if index < 500 { 10.0 } else { 20.0 }).unwrap(),
            "1: 100 to 50 at 5.0"
        );
        assert_eq!(
            found(|index| if index < 500 { 2.0 } else { 20.0 }).unwrap(),
            "1: 500 to 50 at 1.0"
        );
        let ramp = |index: usize| 10.0 + (index as f64 / 10.0 - 50.0).clamp(0.0, 10.0);
        assert_eq!(found(ramp).unwrap(), "1: 100 to 50 at 5.6");
        assert!(
            found(|index| if (500..900).contains(&index) { 20.0 } else { 10.0 })
                .unwrap()
                .starts_with("2: ")
        );
    }

    #[test]
    fn a_slide_that_never_settles_is_found() {
        let slide = found(|index| 12.0 + index as f64 / 187.5).unwrap();
        assert!(slide.starts_with("1: 80 to 51"), "{slide}");
    }

    #[test]
    fn a_small_change_a_brief_one_and_an_alternation_are_not() {
        assert_eq!(found(|index| if index < 500 { 10.0 } else { 10.8 }), None);
        assert_eq!(found(|index| if (500..550).contains(&index) { 14.0 } else { 10.0 }), None);
        assert_eq!(found(|index| [4.0, 30.0][index % 2]), None);
    }
}
