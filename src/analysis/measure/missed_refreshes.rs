//! The frames that stayed on the screen for more refreshes than the rest, under vsync.

use super::{
    AnalysisOptions, Class, ClassifiedFrames, Period,
    clock_tick::{MAX_FINE_TICK_MS, Tick},
    frame_rates::MIN_LEVEL_S,
    unevenness::frames_alternate,
};
use crate::frames::{
    COMMON_MONITORS_HZ, DisplayTimes, SPIKE_MARGIN_MS, Trace,
    statistics::{is_majority, percentile, share_of},
};

/// If at most this percentage of the frames are long, they are reported as separate spikes.
pub const MAX_SPIKES_PERCENT: usize = 2;
/// A frame time counts as a whole number of refreshes if it is within this share of a refresh of
/// one.
const WHOLE_SHARE: f64 = 0.1;
/// A monitor's rate is guessed from the frame times only if this share of the frames are on time at
/// it.
const MIN_ON_TIME_SHARE: f64 = 0.1;
/// Vsync is ruled out if over this share of the long frames are not a whole number of refreshes.
const MAX_LONG_AND_OFF_SHARE: f64 = 0.1;
/// A run of slow frames that is this share of the log is a drop in frame rate, not missed
/// refreshes.
const MIN_LEVEL_SHARE: f64 = 0.2;
/// If this share of the late frames are isolated spikes, they are checked for a regular period.
const MIN_SPIKES_SHARE: f64 = 0.9;

pub fn are_too_many_for_spikes(long_frames: usize, frames: usize) -> bool {
    share_of(long_frames, frames) > MAX_SPIKES_PERCENT as f64 / 100.0
}

/// Finds the frames that missed a refresh, and classifies them as `Missed`, even if they were
/// spikes.
pub fn classify(
    trace: &Trace,
    options: &AnalysisOptions,
    classified: &mut ClassifiedFrames,
    tick: Option<Tick>,
) -> Option<Misses> {
    // A coarse clock also gives times that are multiples of one period, so it rules vsync out.
    let is_coarse = tick.is_some_and(|tick| tick.ms > MAX_FINE_TICK_MS);
    let misses = match trace.display_times {
        DisplayTimes::Vsync { hz } => Misses::at(hz, classified),
        DisplayTimes::Unknown if !is_coarse => shown_by_the_times(options, classified)?,
        DisplayTimes::Unknown | DisplayTimes::Logged => return None,
    };
    let Misses { refresh_hz, ref frames, .. } = misses;
    if !are_too_many_for_spikes(frames.len(), classified.frames.len()) {
        if trace.is_on_refreshes() && 1e3 / refresh_hz >= SPIKE_MARGIN_MS {
            frames.iter().for_each(|&index| classified.set_class(index, Class::Spike));
        }
        return None;
    }
    frames.iter().for_each(|&index| classified.set_class(index, Class::Missed));
    Some(misses)
}

pub struct Misses {
    pub refresh_hz: f64,
    /// How many refreshes a frame that is on time is shown for: 2 at 30 FPS on a 60 Hz monitor.
    pub on_time_refreshes: f64,
    /// The indices of the frames that were shown for more refreshes than that.
    pub frames: Vec<usize>,
}

impl Misses {
    fn at(refresh_hz: f64, classified: &ClassifiedFrames) -> Self {
        let whole = |index: usize| refreshes(classified, index, refresh_hz).round();
        let on_time_refreshes =
            percentile(candidates(classified).map(whole), MAX_SPIKES_PERCENT).max(1.0);
        let frames =
            candidates(classified).filter(|&index| whole(index) > on_time_refreshes).collect();
        Self { refresh_hz, on_time_refreshes, frames }
    }

    pub fn missed_refreshes(&self, classified: &ClassifiedFrames) -> usize {
        let shown_for = |&index: &usize| refreshes(classified, index, self.refresh_hz).round();
        self.frames.iter().map(|it| (shown_for(it) - self.on_time_refreshes) as usize).sum()
    }
}

fn refreshes(classified: &ClassifiedFrames, index: usize, refresh_hz: f64) -> f64 {
    classified.lengths_ms[index] * refresh_hz / 1e3
}

/// The frames that may have missed a refresh. Stalls are left out, since they have their own
/// finding.
fn candidates(classified: &ClassifiedFrames) -> impl Iterator<Item = usize> {
    let may_have_missed =
        |&index: &usize| matches!(classified.classes()[index], Class::Ordinary | Class::Spike);
    (0..classified.frames.len()).filter(may_have_missed)
}

/// Finds missed refreshes when the user has not given `--vsync-at`. That takes frame times that are
/// whole refreshes of a common monitor, with nothing else to explain them.
fn shown_by_the_times(options: &AnalysisOptions, classified: &ClassifiedFrames) -> Option<Misses> {
    // If most spikes are followed by a short frame that makes up the time, no refresh was lost.
    let (spikes, short_ms) = (classified.indices_of(Class::Spike), 0.75 * classified.mean_ms());
    let is_made_up_for =
        |index: &usize| classified.lengths_ms.get(index + 1).is_some_and(|&ms| ms < short_ms);
    if is_majority(spikes.clone().filter(is_made_up_for).count(), spikes.clone().count()) {
        return None;
    }
    let mut misses = options.refresh_hz.into_iter().chain(COMMON_MONITORS_HZ).find_map(|hz| {
        let is_off = |&index: &usize| {
            let refreshes = refreshes(classified, index, hz);
            (refreshes - refreshes.round().max(1.0)).abs() > WHOLE_SHARE
        };
        if candidates(classified).filter(is_off).nth(classified.frames.len() / 20).is_some() {
            return None;
        }
        let misses = Misses::at(hz, classified);
        let long_and_off = misses.frames.iter().copied().filter(is_off).count();
        // Many frames must be on time at this rate, since a few short ones do not prove a fast
        // monitor.
        let on_time = candidates(classified).filter(|index| !is_off(index)).count() + long_and_off;
        let shows_the_rate =
            share_of(on_time - misses.frames.len(), classified.frames.len()) >= MIN_ON_TIME_SHARE;
        let misses_are_whole =
            share_of(long_and_off, misses.frames.len()) <= MAX_LONG_AND_OFF_SHARE;
        (shows_the_rate && misses.on_time_refreshes <= 2.0 && misses_are_whole).then_some(misses)
    })?;

    // A long run of slow frames is a change of rate, and not a run of misses.
    let lasts_ms =
        |run: &[usize]| run.iter().map(|&index| classified.lengths_ms[index]).sum::<f64>();
    let is_a_level = |run: &[usize]| {
        lasts_ms(run) >= 1e3 * MIN_LEVEL_S
            || share_of(run.len(), classified.frames.len()) >= MIN_LEVEL_SHARE
    };
    let runs = misses.frames.chunk_by(|last, next| last + 1 == *next);
    misses.frames = runs.filter(|run| !is_a_level(run)).flatten().copied().collect();

    // Missed refreshes come at random. Long frames in a regular pattern have another cause, such as
    // a timer, or a frame cap that fights vsync.
    let spikes: Vec<_> = spikes.collect();
    let are_spikes = spikes.len() as f64 >= MIN_SPIKES_SHARE * misses.frames.len() as f64;
    let is_regular =
        (are_spikes && Period::of(classified, &spikes).is_some()) || frames_alternate(classified);
    (!is_regular).then_some(misses)
}
