//! `spikes`: some frames are far longer than those around them. `verdict/long_frames.rs` picks
//! them out, since every other rule must pass over them.

use serde_json::json;

use super::{Finding, Kind};
use crate::{
    analysis::verdict::{Case, Class, Evidence, Tally},
    frames::statistics::{mean, percentile},
    output::counted,
};

pub const KIND: Kind = "spikes";
/// A spike comes on time if it is within this share of the period, or a frame.
const REGULAR_SHARE: f64 = 0.05;

pub fn find(case @ Case { evidence, .. }: &Case) -> Option<Finding> {
    let tally @ Tally { count, worst_ms, worst_at_s } = Tally::of(evidence, Class::Spike)?;
    let (usual_ms, period_s) = (evidence.usual_ms(), period_s(evidence));
    let opening = format!(
        "{} took far longer than the usual {usual_ms:.1} ms{}",
        counted(count, "frame"),
        period_s.map(|period_s| format!(", every {period_s:.2} s")).unwrap_or_default()
    );
    let work = match period_s {
        Some(_) => "Find the work that comes so regularly: a timer, garbage collection, a save.",
        None => "Find the work in those frames: loading, compiling shaders, garbage collection.",
    };
    let aside = match may_be_waits(evidence, count) {
        true => "The delay may also be in vsync, the frame limiter or the driver's queue.",
        false => "Smoothing cannot hide it.",
    };
    let (mut seen, remedy) = case.short_freezes.words(tally, &opening, format!("{work} {aside}"));
    seen.extend(case.loss_in(Class::Spike));
    let figures = json!({
        "count": count, "period_s": period_s, "usual_ms": usual_ms,
        "worst_ms": worst_ms, "worst_at_s": worst_at_s,
    });
    let cost_ms2 = case.cost_of(Class::Spike);
    Some(Finding { kind: KIND, seen, remedy, figures, cost_ms2, ..Finding::default() })
}

/// Whether most are two frames long, or are followed by very short frames.
fn may_be_waits(evidence: &Evidence, count: usize) -> bool {
    let looks_like_a_wait = |&index: &usize| {
        let is_doubled = (evidence.lengths_ms[index] / evidence.usual_ms() - 2.0).abs() < 0.1;
        is_doubled || evidence.classes().get(index + 1) == Some(&Class::CatchingUp)
    };
    2 * evidence.indices_of(Class::Spike).filter(looks_like_a_wait).count() >= count
}

/// The time from one spike to the next, if that is regular.
pub fn period_s(evidence: &Evidence) -> Option<f64> {
    let begins_a_burst =
        |&index: &usize| index == 0 || evidence.classes()[index - 1] != Class::Spike;
    let starts = evidence.indices_of(Class::Spike).filter(begins_a_burst);
    let starts_s: Vec<_> = starts.map(|index| evidence.frames[index].start_s).collect();
    let gaps_s: Vec<_> = starts_s.windows(2).map(|pair| pair[1] - pair[0]).collect();
    let median_s = (gaps_s.len() >= 2).then(|| percentile(gaps_s.clone(), 50))?;
    let is_on_time = |gap_s: f64, period_s: f64| {
        (gap_s - period_s).abs() <= (REGULAR_SHARE * period_s).max(1.1 * evidence.usual_ms() / 1e3)
    };
    let regular = gaps_s.iter().copied().filter(|&gap_s| is_on_time(gap_s, median_s));
    if 10 * regular.clone().count() >= 9 * gaps_s.len() {
        return Some(mean(regular));
    }
    // With stray spikes between them, the regular ones are an unbroken chain through the log.
    let chain_from = |(first, second): (usize, usize)| {
        let (first_s, mut last_s, mut links) = (starts_s[first], *starts_s.get(second)?, 1);
        for &at_s in &starts_s[second + 1..] {
            if is_on_time(at_s - last_s, (last_s - first_s) / links as f64) {
                (last_s, links) = (at_s, links + 1);
            }
        }
        let period_s = (last_s - first_s) / links as f64;
        let is_whole =
            first_s - starts_s[0] < period_s && starts_s[gaps_s.len()] - last_s < period_s;
        (is_whole && links >= 3 && 2 * (links + 1) > starts_s.len()).then_some(period_s)
    };
    let pairs = (0..3).flat_map(|first| (first + 1..first + 4).map(move |second| (first, second)));
    pairs.into_iter().find_map(chain_from)
}
