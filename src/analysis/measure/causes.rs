//! Where the time of some slow frames went: the parts that grew in them, and the output that came
//! with them. A wrong culprit is worse than none, so each must be more than chance would give.

use super::{Class, SortedFrames};
use crate::frames::{
    Message, Part, PartRole, Trace,
    statistics::{mean, percentile},
};

/// A part must grow by this share of what its frame did. One that may be a count must match better.
const LEAST_GROWTH_SHARE: f64 = 0.35;
const LEAST_COUNTS_SHARE: f64 = 0.8;
/// A part that grew by this share of what another did is taken to be inside it.
pub const INNER_SHARE: f64 = 0.7;
/// A part that costs less than this share of what all the culprits do is not worth a sentence.
const LEAST_COST_SHARE: f64 = 0.03;
/// The most that chance may account for a culprit, with all the candidates counted.
const MOST_CHANCE: f64 = 0.008;
/// A slow GPU makes the CPU wait up to this many frames later.
pub const GPU_QUEUE_FRAMES: usize = 3;
/// This many frames are enough for a median or a share.
const SAMPLED_FRAMES: usize = 4096;

#[derive(Clone, Debug, Default)]
pub struct Causes {
    /// The parts that grew, with the costliest first.
    pub parts: Vec<GrownPart>,
    /// The quote of a line that came with most of the frames, or with most of one part's.
    pub output: Option<(String, Vec<usize>)>,
    /// The names of the parts that were timed, and in how many of the frames none of them grew.
    pub timed: Vec<String>,
    pub untimed_frames: usize,
    pub slow_frames: usize,
    /// Whether they are long frames, and not only the slower of the ordinary ones.
    pub are_long: bool,
}

#[derive(Clone, Debug)]
pub struct GrownPart {
    pub name: String,
    pub role: PartRole,
    pub frames: Vec<usize>,
    pub usual_ms: f64,
    pub slow_ms: f64,
}

/// One part, taken so many frames before the frame time that it shows in.
struct Suspect<'a> {
    part: &'a Part,
    delay: isize,
    usual_ms: f64,
    /// The slow frames in which it grew.
    hits: Vec<usize>,
    /// The share of them in which it would have, if it had nothing to do with them.
    chance: f64,
}

impl Causes {
    /// Compares the `slow` frames with the ordinary ones.
    pub fn of_long(trace: &Trace, sorted: &SortedFrames, slow: &[usize]) -> Self {
        Self { are_long: true, ..Self::of(trace, slow, sorted.indices_of(Class::Ordinary), 0.0) }
    }

    /// Compares the ordinary frames of at least `slow_ms` with those of up to `quick_ms`. A part
    /// must explain `least_share` of them.
    pub fn of_ordinary(
        trace: &Trace,
        sorted: &SortedFrames,
        [quick_ms, slow_ms]: [f64; 2],
        least_share: f64,
    ) -> Self {
        if trace.parts.is_empty() && trace.messages.is_empty() {
            return Self::default();
        }
        let (ordinary, length_ms) =
            (sorted.indices_of(Class::Ordinary), |index: usize| 1e3 * trace.frames[index].length_s);
        let slow: Vec<_> = ordinary.clone().filter(|&index| length_ms(index) >= slow_ms).collect();
        Self::of(trace, &slow, ordinary.filter(|&index| length_ms(index) <= quick_ms), least_share)
    }

    fn of(
        trace: &Trace,
        slow: &[usize],
        usual: impl Iterator<Item = usize>,
        least_share: f64,
    ) -> Self {
        let usual: Vec<_> = sampled(usual, trace.frames.len()).collect();
        let usual_frame_ms =
            percentile(usual.iter().map(|&index| 1e3 * trace.frames[index].length_s), 50);
        let frames = Frames { trace, usual: &usual, usual_frame_ms };
        // A rare second cause stands out only among the frames that the first leaves.
        let (mut culprits, mut left) = (Vec::<Suspect>::new(), slow.to_vec());
        let mut untimed_frames = 0;
        for _ in 0..2 {
            let is_new = |part: &&Part| !culprits.iter().any(|it| std::ptr::eq(it.part, *part));
            let suspects: Vec<_> = trace
                .parts
                .iter()
                .filter(is_new)
                .filter_map(|part| frames.suspect(part, &left))
                .collect();
            let tries: usize = suspects
                .iter()
                .filter(|it| it.chance > 0.0)
                .map(|it| it.part.delays.clone().count())
                .sum();
            untimed_frames =
                left.iter().filter(|&&index| !suspects.iter().any(|it| it.has(index))).count();
            let is_guilty = |it: &Suspect| {
                it.hits.len() as f64 >= least_share * slow.len() as f64
                    && is_beyond_chance(it.hits.len(), left.len(), it.chance, tries)
            };
            culprits.extend(suspects.into_iter().filter(is_guilty));
            left.retain(|&index| !culprits.iter().any(|it| it.has(index)));
            if culprits.is_empty() || left.is_empty() {
                break;
            }
        }
        let parts = share_out(&culprits, slow);
        let groups = [slow].into_iter().chain(parts.iter().map(|part| &part.frames[..]));
        let output = groups.into_iter().find_map(|group| message_with(group, trace));
        let timed = trace
            .parts
            .iter()
            .filter(|part| !part.may_be_a_count)
            .map(|part| part.name.clone())
            .collect();
        Self { parts, output, timed, untimed_frames, slow_frames: slow.len(), are_long: false }
    }
}

struct Frames<'a> {
    trace: &'a Trace,
    /// A sample of the frames that the slow ones are compared with.
    usual: &'a [usize],
    usual_frame_ms: f64,
}

impl Frames<'_> {
    /// `part` at the delay at which it grew in most of the `slow` frames.
    fn suspect<'p>(&self, part: &'p Part, slow: &[usize]) -> Option<Suspect<'p>> {
        let share = if part.may_be_a_count { LEAST_COUNTS_SHARE } else { LEAST_GROWTH_SHARE };
        let length_ms = |index: usize| 1e3 * self.trace.frames[index].length_s;
        let least_ms = |index: usize| share * (length_ms(index) - self.usual_frame_ms).max(1e-3);
        let queued = if part.role == PartRole::Gpu { GPU_QUEUE_FRAMES as f64 } else { 0.25 };
        let at_delay = |delay| {
            let usual_ms =
                percentile(self.usual.iter().map(|&index| time_ms(part, index, delay)), 50);
            let grew = |&index: &usize| {
                let ms = time_ms(part, index, delay);
                ms - usual_ms >= least_ms(index)
                    && ms <= length_ms(index) + queued * self.usual_frame_ms
            };
            Suspect {
                part,
                delay,
                usual_ms,
                hits: slow.iter().copied().filter(grew).collect(),
                chance: 0.0,
            }
        };
        let best = part.delays.clone().map(at_delay).max_by_key(|it| it.hits.len())?;
        let count = self.trace.frames.len();
        let sample = sampled(0..count, count);
        let mut growths_ms: Vec<_> = sample.map(|index| best.growth_ms(index)).collect();
        growths_ms.sort_by(f64::total_cmp);
        let share_as_grown = |&index: &usize| {
            1.0 - growths_ms.partition_point(|&ms| ms < least_ms(index)) as f64
                / growths_ms.len() as f64
        };
        let chance = mean(sampled(slow.iter(), slow.len()).map(share_as_grown));
        Some(Suspect { chance: chance.max(best.hits.len() as f64 / count as f64), ..best })
    }
}

impl Suspect<'_> {
    fn has(&self, index: usize) -> bool {
        self.hits.binary_search(&index).is_ok()
    }

    fn growth_ms(&self, index: usize) -> f64 {
        time_ms(self.part, index, self.delay) - self.usual_ms
    }
}

/// A few thousand of about `count` items. The stride is odd, so that it takes both halves of an
/// alternation.
pub fn sampled<I: Iterator>(all: I, count: usize) -> std::iter::StepBy<I> {
    all.step_by((count / SAMPLED_FRAMES) | 1)
}

fn time_ms(part: &Part, frame: usize, delay: isize) -> f64 {
    let Some(last) = frame.checked_add_signed(-delay).filter(|&it| it < part.times_ms.len()) else {
        return 0.0;
    };
    let first = last.saturating_sub(if part.role == PartRole::Gpu { GPU_QUEUE_FRAMES } else { 0 });
    part.times_ms[first..=last].iter().copied().fold(0.0, f32::max).into()
}

/// Whether `hits` among `count` frames, each of which has this `chance`, would rarely come in any of
/// so many `tries`. It uses Chernoff's bound, which never understates a chance.
fn is_beyond_chance(hits: usize, count: usize, chance: f64, tries: usize) -> bool {
    let share = hits as f64 / count as f64;
    let term =
        |seen: f64, expected: f64| if seen > 0.0 { seen * (seen / expected).ln() } else { 0.0 };
    let surprise = count as f64 * (term(share, chance) + term(1.0 - share, 1.0 - chance));
    share > chance && tries as f64 * (-surprise).exp() <= MOST_CHANCE
}

/// Gives each slow frame to one part. Of a total and a part inside it, the inner one takes it.
fn share_out(culprits: &[Suspect], slow: &[usize]) -> Vec<GrownPart> {
    let mut frames = vec![Vec::new(); culprits.len()];
    for &index in slow {
        let grown = culprits.iter().enumerate().filter(|(_, it)| it.has(index));
        let most_ms = grown.clone().map(|(_, it)| it.growth_ms(index)).fold(0.0, f64::max);
        let rank = |it: &Suspect| (it.part.role, it.usual_ms);
        let inner = grown
            .filter(|(_, it)| it.growth_ms(index) >= INNER_SHARE * most_ms)
            .reduce(|a, b| if rank(b.1) < rank(a.1) { b } else { a });
        inner.inspect(|&(place, _)| frames[place].push(index));
    }
    let grown = |(it, frames): (&Suspect, Vec<usize>)| GrownPart {
        name: it.part.name.clone(),
        role: it.part.role,
        usual_ms: it.usual_ms,
        slow_ms: it.usual_ms + percentile(frames.iter().map(|&index| it.growth_ms(index)), 50),
        frames,
    };
    let mut parts: Vec<_> = culprits.iter().zip(frames).map(grown).collect();
    let cost_ms = |part: &GrownPart| (part.slow_ms - part.usual_ms) * part.frames.len() as f64;
    let least_cost_ms = LEAST_COST_SHARE * parts.iter().map(cost_ms).sum::<f64>();
    parts.retain(|part| cost_ms(part) > least_cost_ms);
    parts.sort_by(|a, b| cost_ms(b).total_cmp(&cost_ms(a)));
    parts
}

/// The line that comes with most of the `slow` frames and with few others, and those frames. It may
/// be printed one line before a frame's, just before it, or just after it.
fn message_with(slow: &[usize], trace: &Trace) -> Option<(String, Vec<usize>)> {
    let tries = 3 * trace.messages.len();
    let with_delay = |(message, delay): (&Message, isize)| {
        let mut frames: Vec<_> =
            message.frames.iter().filter_map(|it| it.checked_add_signed(delay)).collect();
        frames.dedup();
        let printed = frames.len();
        frames.retain(|frame| slow.binary_search(frame).is_ok());
        let chance = printed as f64 / trace.frames.len() as f64;
        let is_telling = 2 * frames.len() > slow.len().max(printed)
            && is_beyond_chance(frames.len(), slow.len(), chance, tries);
        is_telling.then(|| (message.quote.clone(), frames))
    };
    let pairs = trace.messages.iter().flat_map(|message| [-1, 0, 1].map(|delay| (message, delay)));
    pairs.filter_map(with_delay).max_by_key(|(_, frames)| frames.len())
}
