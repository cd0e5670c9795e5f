//! `rate-change`: the frame rate moves to another level, and stays there.

use std::ops::Range;

use super::{
    Finding,
    evidence::{Class, Evidence, mean},
};

/// A rate that is held for less than this is a passing slowdown.
pub const SHORTEST_LEVEL_S: f64 = 2.0;
const BLOCKS_PER_LEVEL: usize = 4;
/// A short trace is cut finer, into at least this many blocks.
const FEWEST_BLOCKS: f64 = 20.0;
const FEWEST_BLOCK_FRAMES: usize = 4;
/// A level's blocks are within this share of its mean, plus what chance explains.
const LEVEL_SHARE: f64 = 0.05;
/// Just under 50 against 60 FPS, or 144 against 165.
const LEAST_CHANGE_RATIO: f64 = 1.12;

/// Ordinary frames from one part of the trace.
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

    fn mean_ms(&self) -> f64 {
        self.total_ms / self.frames as f64
    }

    fn join(&mut self, next: &Self) {
        self.indices.end = next.indices.end;
        self.frames += next.frames;
        self.total_ms += next.total_ms;
    }
}

pub struct Levels {
    pub rate_change: Option<Finding>,
    /// The rates that it changed between, or its one rate.
    pub rates_fps: Vec<f64>,
    /// The frames of the level that was held the longest, if any was.
    pub longest: Option<Range<usize>>,
}

/// Finds the changes, and claims the frame at which each happens.
pub fn find(evidence: &mut Evidence) -> Levels {
    let usual_ms = evidence.usual_ms();
    let blocks = blocks(evidence, usual_ms);
    // Frames two apart, so that an alternation is not taken for chance.
    let wander_ms = mean(
        evidence
            .runs_of(3)
            .map(|index| (evidence.length_ms(index + 2) - evidence.length_ms(index)).abs()),
    );
    let wander = wander_ms / usual_ms;
    let chance = |stretch: &Stretch| 3.0 * wander / (stretch.frames as f64).sqrt();

    let levels = levels(&blocks, chance);
    let ratio = |pair: &&[Stretch]| {
        (pair[0].mean_ms() / pair[1].mean_ms()).max(pair[1].mean_ms() / pair[0].mean_ms())
    };
    let is_change = |pair: &&[Stretch]| {
        ratio(pair) > LEAST_CHANGE_RATIO.max(1.0 + chance(&pair[0]) + chance(&pair[1]))
    };
    let changes: Vec<_> = levels.windows(2).filter(is_change).collect();

    let mut greatest: Option<(f64, Finding)> = None;
    for pair in &changes {
        let index = turning_point(evidence, &pair[0], &pair[1]);
        evidence.classes[index] = Class::NewRate;
        let (from_fps, to_fps) = (1e3 / pair[0].mean_ms(), 1e3 / pair[1].mean_ms());
        if greatest.is_none_or(|(most, _)| ratio(pair) > most) {
            let at_s = evidence.frames[index].start_s;
            greatest = Some((
                ratio(pair),
                Finding::RateChange { count: changes.len(), at_s, from_fps, to_fps },
            ));
        }
    }
    let mut rates_fps: Vec<_> =
        changes.iter().copied().flatten().map(|level| 1e3 / level.mean_ms()).collect();
    if changes.is_empty() {
        rates_fps.push(1e3 / usual_ms);
    }
    let longest = levels.iter().max_by_key(|level| level.frames).map(|level| level.indices.clone());
    Levels { rate_change: greatest.map(|(_, finding)| finding), rates_fps, longest }
}

/// Each holds an even number of frames, so that an alternation cancels out.
fn blocks(evidence: &Evidence, usual_ms: f64) -> Vec<Stretch> {
    let ordinary = evidence.indices_of(Class::Ordinary);
    let count = ordinary.clone().count() as f64;
    let block_ms =
        (1e3 * SHORTEST_LEVEL_S / BLOCKS_PER_LEVEL as f64).min(usual_ms * count / FEWEST_BLOCKS);
    let (mut blocks, mut open) = (Vec::new(), Stretch::at(0));
    for index in ordinary {
        open.join(&Stretch {
            indices: index..index + 1,
            frames: 1,
            total_ms: evidence.length_ms(index),
        });
        // A fast level may be brief, and still hold many of the frames.
        let is_full = open.total_ms >= block_ms || open.frames as f64 >= count / FEWEST_BLOCKS;
        if is_full && open.frames >= FEWEST_BLOCK_FRAMES && open.frames.is_multiple_of(2) {
            blocks.push(open);
            open = Stretch::at(index + 1);
        }
    }
    blocks
}

fn levels(blocks: &[Stretch], chance: impl Fn(&Stretch) -> f64) -> Vec<Stretch> {
    let mut runs: Vec<(Stretch, usize)> = Vec::new();
    for block in blocks {
        match runs.last_mut() {
            Some((run, count))
                if (block.mean_ms() / run.mean_ms() - 1.0).abs() <= LEVEL_SHARE + chance(block) =>
            {
                run.join(block);
                *count += 1;
            }
            _ => runs.push((block.clone(), 1)),
        }
    }
    runs.into_iter().filter(|&(_, count)| count >= BLOCKS_PER_LEVEL).map(|(run, _)| run).collect()
}

/// The frame that best divides those like `old` from those like `new`.
fn turning_point(evidence: &Evidence, old: &Stretch, new: &Stretch) -> usize {
    let (middle_ms, way) =
        ((old.mean_ms() + new.mean_ms()) / 2.0, (new.mean_ms() - old.mean_ms()).signum());
    let (mut lead_ms, mut best_ms, mut best) = (0.0, f64::MIN, new.indices.start);
    for index in (old.indices.start..new.indices.end).filter(|&index| evidence.is_ordinary(index)) {
        if lead_ms > best_ms {
            best_ms = lead_ms;
            best = index;
        }
        lead_ms += way * (middle_ms - evidence.length_ms(index));
    }
    best
}

#[cfg(test)]
mod tests {
    use super::{super::evidence::frames_from, *};

    fn found(frame_ms: impl Fn(usize) -> f64) -> Option<String> {
        match find(&mut Evidence::new(&frames_from(1500, frame_ms))).rate_change? {
            Finding::RateChange { count, at_s, from_fps, to_fps } => {
                Some(format!("{count}: {from_fps:.0} to {to_fps:.0} at {at_s:.1}"))
            }
            other => panic!("{other:?}"),
        }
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
    fn a_small_change_a_brief_one_and_an_alternation_are_not() {
        assert_eq!(found(|index| if index < 500 { 10.0 } else { 10.8 }), None);
        assert_eq!(found(|index| if (500..550).contains(&index) { 14.0 } else { 10.0 }), None);
        assert_eq!(found(|index| [4.0, 30.0][index % 2]), None);
    }
}
