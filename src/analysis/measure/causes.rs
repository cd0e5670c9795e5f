//! Finds why some frames were slow: the timed parts, such as `update`, that grew in them, and the
//! messages printed with them. A wrong name is worse than none, so each must pass a significance
//! test.

use super::{
    Class, ClassifiedFrames, Period,
    suspect::{Baseline, Suspect},
};
use crate::frames::{
    Message, Part, PartRole, Trace,
    statistics::{is_majority, median, sampled, share_of},
};

/// If two timed parts grew in a frame, and one by at least this share of the other's growth, one is
/// taken to be nested in the other, as `physics` may be in `update`.
pub const INNER_SHARE: f64 = 0.7;
/// A part is left out of the report if it accounts for under this share of all the parts' growth.
const MIN_COST_SHARE: f64 = 0.03;
/// The accepted chance of blaming a part or a message that has nothing to do with the slow frames.
const MAX_P_VALUE: f64 = 0.008;

#[derive(Clone, Debug, Default)]
pub struct Causes {
    /// The timed parts of the frame that took longer in the slow frames, with the costliest first.
    pub parts: Vec<GrownPart>,
    /// A message that the game printed with most of the slow frames, or with most of those that
    /// are blamed on one timed part, such as `update`.
    pub output: Option<Message>,
    /// The names of all the parts that the log times, and the number of slow frames in which none
    /// grew.
    pub timed: Vec<String>,
    pub untimed_frames: usize,
    /// The parts that grew in most of the unexplained frames, but failed the significance test.
    pub passed_over: Vec<String>,
    pub slow_frames: usize,
    /// Whether the slow frames are spikes or stalls, as opposed to the slower half of normal
    /// jitter.
    pub are_long: bool,
}

#[derive(Clone, Debug)]
pub struct GrownPart {
    pub name: String,
    pub role: PartRole,
    pub frames: Vec<usize>,
    pub median_ms: f64,
    pub slow_ms: f64,
    /// How regularly this part is slow. It is given only if several parts are to blame, since
    /// otherwise it is how regularly the slow frames come.
    pub period_s: Option<f64>,
}

/// Thresholds that divide the frames into quick ones and slow ones, so that the two can be
/// compared.
pub struct Split {
    pub max_quick_ms: f64,
    pub min_slow_ms: f64,
    /// A timed part of the frame is blamed only if it grew in at least this share of the slow
    /// frames.
    pub min_share: f64,
}

impl Causes {
    /// Finds what grew in the `slow` frames, such as spikes, compared with the game's normal
    /// frames.
    pub fn of_long(trace: &Trace, classified: &ClassifiedFrames, slow: &[usize]) -> Self {
        let ordinary = classified.indices_of(Class::Ordinary);
        Self { are_long: true, ..Self::of(trace, classified, slow, ordinary, 0.0) }
    }

    pub fn of_ordinary(trace: &Trace, classified: &ClassifiedFrames, split: Split) -> Self {
        let ordinary = classified.indices_of(Class::Ordinary);
        let length_ms = |index: &usize| 1e3 * trace.frames[*index].length_s;
        let slow: Vec<_> =
            ordinary.clone().filter(|it| length_ms(it) >= split.min_slow_ms).collect();
        let quick = ordinary.filter(|it| length_ms(it) <= split.max_quick_ms);
        Self::of(trace, classified, &slow, quick, split.min_share)
    }

    fn of(
        trace: &Trace,
        classified: &ClassifiedFrames,
        slow: &[usize],
        quick: impl Iterator<Item = usize>,
        min_share: f64,
    ) -> Self {
        if slow.is_empty() || (trace.parts.is_empty() && trace.messages.is_empty()) {
            return Self::default();
        }
        let baseline = Baseline::new(trace, sampled(quick, trace.frames.len()).collect());
        let (mut culprits, mut cleared) = (Vec::<Suspect>::new(), Vec::new());
        let mut unexplained = slow.to_vec();
        // The second round looks for another cause in the slow frames that the first does not
        // explain. Among all of them, a rare cause would fail the significance test.
        for _ in 0..2 {
            let is_new = |part: &&Part| !culprits.iter().any(|it| std::ptr::eq(it.part, *part));
            let new_parts = trace.parts.iter().filter(is_new);
            let suspects: Vec<_> = new_parts.map(|it| baseline.suspect(it, &unexplained)).collect();
            let parts_tried =
                suspects.iter().filter(|suspect| suspect.hit_probability > 0.0).count() as f64;
            let is_guilty = |suspect: &Suspect| {
                let (hits, tries) = (suspect.hits.len(), parts_tried * suspect.shifts_tried());
                hits as f64 >= min_share * slow.len() as f64
                    && is_significant(hits, unexplained.len(), suspect.hit_probability, tries)
            };
            let (guilty, others): (Vec<_>, Vec<_>) = suspects.into_iter().partition(is_guilty);
            culprits.extend(guilty);
            cleared = others;
            unexplained.retain(|&index| !culprits.iter().any(|culprit| culprit.explains(index)));
            if culprits.is_empty() || unexplained.is_empty() {
                break;
            }
        }
        let grew_in_most = |suspect: &&Suspect| {
            let grown = unexplained.iter().filter(|&&index| suspect.grew_in(index)).count();
            is_majority(grown, unexplained.len())
        };
        let nothing_grew = |&&index: &&usize| !cleared.iter().any(|it| it.grew_in(index));
        let parts = assign_frames(&culprits, slow, classified);
        let groups = [slow].into_iter().chain(parts.iter().map(|part| &part.frames[..]));
        let output = groups.into_iter().find_map(|group| message_with(group, trace));
        let timed = trace.parts.iter().filter(|part| !part.may_be_a_count);
        let passed_over = cleared.iter().filter(grew_in_most);
        Self {
            output,
            parts,
            timed: timed.map(|part| part.name.clone()).collect(),
            untimed_frames: unexplained.iter().filter(nothing_grew).count(),
            passed_over: passed_over.map(|it| it.part.name.clone()).collect(),
            slow_frames: slow.len(),
            are_long: false,
        }
    }
}

/// Whether `hits` among `count` frames is more than chance, if each frame is a hit with this
/// `probability`. The p-value is multiplied by `tries`, as a Bonferroni correction.
///
/// `change/p_values.rs` has the exact binomial tail. This is Chernoff's bound on it, which is
/// larger, and so leaves room for a `probability` that was only estimated.
fn is_significant(hits: usize, count: usize, probability: f64, tries: f64) -> bool {
    let share = hits as f64 / count as f64;
    let term =
        |seen: f64, expected: f64| if seen > 0.0 { seen * (seen / expected).ln() } else { 0.0 };
    let divergence = term(share, probability) + term(1.0 - share, 1.0 - probability);
    share > probability && tries * (-(count as f64) * divergence).exp() <= MAX_P_VALUE
}

/// Blames each slow frame on one part. If a total and a part nested in it both grew, the nested one
/// is blamed.
fn assign_frames(
    culprits: &[Suspect],
    slow: &[usize],
    classified: &ClassifiedFrames,
) -> Vec<GrownPart> {
    let mut frames = vec![Vec::new(); culprits.len()];
    for &index in slow {
        let grown = culprits.iter().enumerate().filter(|(_, it)| it.explains(index));
        let max_growth_ms = grown.clone().map(|(_, it)| it.growth_ms(index)).fold(0.0, f64::max);
        let rank = |it: &Suspect| (it.part.role, it.median_ms);
        let inner = grown
            .filter(|(_, it)| it.growth_ms(index) >= INNER_SHARE * max_growth_ms)
            .reduce(|a, b| if rank(b.1) < rank(a.1) { b } else { a });
        if let Some((place, _)) = inner {
            frames[place].push(index);
        }
    }
    let grown = |(it, frames): (&Suspect, Vec<usize>)| GrownPart {
        name: it.part.name.clone(),
        role: it.part.role,
        median_ms: it.median_ms,
        slow_ms: it.median_ms + median(frames.iter().map(|&index| it.growth_ms(index))),
        period_s: None,
        frames,
    };
    let mut parts: Vec<_> = culprits.iter().zip(frames).map(grown).collect();
    let cost_ms = |part: &GrownPart| (part.slow_ms - part.median_ms) * part.frames.len() as f64;
    let min_cost_ms = MIN_COST_SHARE * parts.iter().map(cost_ms).sum::<f64>();
    parts.retain(|part| cost_ms(part) > min_cost_ms);
    parts.sort_by(|a, b| cost_ms(b).total_cmp(&cost_ms(a)));
    if let several @ [_, _, ..] = &mut parts[..] {
        for part in several {
            let period =
                Period::of(classified, &part.frames).filter(|it| it.among_strays.is_none());
            part.period_s = period.map(|period| period.seconds);
        }
    }
    parts
}

/// The message that is printed with most of the `slow` frames and with few others. It may come one
/// frame early or late. The result lists only the slow frames that it came with.
fn message_with(slow: &[usize], trace: &Trace) -> Option<Message> {
    const SHIFTS: [isize; 3] = [-1, 0, 1];
    let tries = (SHIFTS.len() * trace.messages.len()) as f64;
    let shifted = |(message, shift): (&Message, isize)| {
        let mut frames: Vec<_> =
            message.frames.iter().filter_map(|it| it.checked_add_signed(shift)).collect();
        frames.dedup();
        let printed = frames.len();
        frames.retain(|frame| slow.binary_search(frame).is_ok());
        let probability = share_of(printed, trace.frames.len());
        let goes_with_them = is_majority(frames.len(), slow.len().max(printed))
            && is_significant(frames.len(), slow.len(), probability, tries);
        goes_with_them.then(|| Message { text: message.text.clone(), frames })
    };
    let pairs = trace.messages.iter().flat_map(|message| SHIFTS.map(|shift| (message, shift)));
    pairs.filter_map(shifted).max_by_key(|message| message.frames.len())
}
