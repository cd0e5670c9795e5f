//! `missed-refresh`: under vsync, some frames stay on the screen for more refreshes than the rest.

use serde_json::json;

use super::{
    Finding, Kind, alternating,
    coarse_clock::{LONGEST_FINE_TICK_MS, Tick},
    rate_change::{LOWEST_CAP_FPS, SHORTEST_LEVEL_S},
    spikes,
};
use crate::{
    analysis::verdict::{Case, Class, Evidence, GameFacts, Tally},
    frames::{COMMON_MONITORS_HZ, DisplayTimes, SPIKE_MARGIN_MS, statistics::percentile},
    output::{counted, rounded},
};

pub const KIND: Kind = "missed-refresh";
/// Up to this many frames in a hundred are only spikes.
pub const MOST_SPIKES_PERCENT: usize = 2;
/// A frame time is whole refreshes if it is within this share of one. Chance gives one in five.
const WHOLE_SHARE: f64 = 0.1;

/// Finds the frames that missed a refresh, and claims them from the spikes.
pub fn claim(game: &GameFacts, evidence: &mut Evidence, tick: Option<Tick>) -> Option<Misses> {
    // A coarse clock deals out whole ticks, just as vsync deals out whole refreshes.
    let is_coarse = tick.is_some_and(|tick| tick.ms > LONGEST_FINE_TICK_MS);
    let misses = match game.display_times {
        DisplayTimes::Vsync { hz } => Misses::at(hz, evidence),
        DisplayTimes::Unknown if !is_coarse => shown_by_the_times(game, evidence)?,
        DisplayTimes::Unknown | DisplayTimes::Logged => return None,
    };
    let Misses { refresh_hz, ref frames, .. } = misses;
    if 100 * frames.len() <= MOST_SPIKES_PERCENT * evidence.frames.len() {
        if game.is_on_refreshes() && 1e3 / refresh_hz >= SPIKE_MARGIN_MS {
            frames.iter().for_each(|&index| evidence.claim(index, Class::Spike));
        }
        return None;
    }
    frames.iter().for_each(|&index| evidence.claim(index, Class::Missed));
    Some(misses)
}

pub fn find(case @ Case { evidence, .. }: &Case) -> Option<Finding> {
    let &Misses { refresh_hz, usual_refreshes, ref frames } = case.misses.as_ref()?;
    let Tally { worst_ms, worst_at_s, .. } = Tally::of(evidence, Class::Missed)?;
    let missed = |&index: &usize| refreshes(evidence, index, refresh_hz).round() - usual_refreshes;
    let count = frames.iter().map(missed).sum::<f64>() as usize;
    let share = frames.len() as f64 / evidence.frames.len() as f64;
    let mut seen = format!(
        "{:.0}% of the frames were too late for the {} Hz monitor, which missed {}. The worst took \
         {worst_ms:.0} ms, at {worst_at_s:.1} s.",
        100.0 * share,
        rounded(refresh_hz, 2),
        counted(count, "refresh"),
    );
    seen.extend(case.loss_in(Class::Missed).filter(|_| case.wrong_speed.is_none()));
    let budget_ms = 1e3 * usual_refreshes / refresh_hz;
    let lower_fps = refresh_hz / (usual_refreshes + 1.0);
    // A lower rate would not hide frames that are far too long for it too.
    let remedy = if count > 2 * frames.len() || lower_fps < LOWEST_CAP_FPS {
        format!("Find the work in those frames, and cut it to under {budget_ms:.1} ms.")
    } else {
        format!(
            "Cut the work in each frame to under {budget_ms:.1} ms, or hold the game at an even {} \
             FPS.",
            rounded(lower_fps, 1)
        )
    };
    let figures = json!({
        "count": count, "share": share, "refresh_hz": refresh_hz,
        "usual_refreshes": usual_refreshes as usize, "frames": frames.len(),
        "worst_ms": worst_ms, "worst_at_s": worst_at_s,
    });
    let cost_ms2 = case.cost_of(Class::Missed);
    Some(Finding { kind: KIND, seen, remedy, figures, cost_ms2, ..Finding::default() })
}

pub struct Misses {
    refresh_hz: f64,
    /// How long a frame that misses nothing stays: 2 in a game that is held at half the rate.
    usual_refreshes: f64,
    /// The frames that stay longer.
    frames: Vec<usize>,
}

impl Misses {
    fn at(refresh_hz: f64, evidence: &Evidence) -> Self {
        let whole = |index: usize| refreshes(evidence, index, refresh_hz).round();
        let usual_refreshes = percentile(judged(evidence).map(whole), MOST_SPIKES_PERCENT).max(1.0);
        let frames = judged(evidence).filter(|&index| whole(index) > usual_refreshes).collect();
        Self { refresh_hz, usual_refreshes, frames }
    }
}

fn refreshes(evidence: &Evidence, index: usize, refresh_hz: f64) -> f64 {
    evidence.lengths_ms[index] * refresh_hz / 1e3
}

/// A stall has a finding of its own.
fn judged(evidence: &Evidence) -> impl Iterator<Item = usize> {
    let is_judged =
        |&index: &usize| matches!(evidence.classes()[index], Class::Ordinary | Class::Spike);
    (0..evidence.frames.len()).filter(is_judged)
}

/// With no `--vsync-at`, the frame times must be whole refreshes, and have no other explanation.
fn shown_by_the_times(game: &GameFacts, evidence: &Evidence) -> Option<Misses> {
    // A frame that shorter ones make up for was late, but the monitor lost no refresh for good.
    let (spikes, short_ms) = (evidence.indices_of(Class::Spike), 0.75 * evidence.usual_ms());
    let is_made_up_for =
        |index: &usize| evidence.lengths_ms.get(index + 1).is_some_and(|&ms| ms < short_ms);
    if 2 * spikes.clone().filter(is_made_up_for).count() > spikes.count() {
        return None;
    }
    let mut misses = game.refresh_hz.into_iter().chain(COMMON_MONITORS_HZ).find_map(|hz| {
        let is_off = |&index: &usize| {
            let refreshes = refreshes(evidence, index, hz);
            (refreshes - refreshes.round().max(1.0)).abs() > WHOLE_SHARE
        };
        if judged(evidence).filter(is_off).nth(evidence.frames.len() / 20).is_some() {
            return None;
        }
        let misses = Misses::at(hz, evidence);
        let long_and_off = misses.frames.iter().copied().filter(is_off).count();
        // A few odd short frames do not show that the monitor is faster than the game.
        let on_time = judged(evidence).filter(|index| !is_off(index)).count() + long_and_off;
        let shows_the_rate = 10 * (on_time - misses.frames.len()) >= evidence.frames.len();
        (shows_the_rate
            && misses.usual_refreshes <= 2.0
            && 10 * long_and_off <= misses.frames.len())
        .then_some(misses)
    })?;

    // A lower rate that holds is a `rate-change`.
    let lasts_ms = |run: &[usize]| run.iter().map(|&index| evidence.lengths_ms[index]).sum::<f64>();
    let is_a_level = |run: &[usize]| {
        lasts_ms(run) >= 1e3 * SHORTEST_LEVEL_S || 5 * run.len() >= evidence.frames.len()
    };
    let runs = misses.frames.chunk_by(|last, next| last + 1 == *next);
    misses.frames = runs.filter(|run| !is_a_level(run)).flatten().copied().collect();

    // A regular pattern points at a timer, or at two throttles.
    let are_spikes = 10 * evidence.indices_of(Class::Spike).count() >= 9 * misses.frames.len();
    let is_regular =
        (are_spikes && spikes::period_s(evidence).is_some()) || alternating::take_turns(evidence);
    (!is_regular).then_some(misses)
}
