//! Works out which refresh showed each picture, from the frame times of a game that ran with vsync.
//!
//! Under vsync the pictures appear on the refreshes, however noisy the game's clock is. A frame
//! that starts late and is paid back by shorter ones missed nothing, because the driver's queue
//! had a picture ready. Time that is never paid back is a whole number of missed refreshes.

use super::rate_fit::RateFit;
use crate::frames::Frame;

/// The monitor's true rate may differ from the fitted one by this share.
const RATE_SLACK: f64 = 0.002;
/// A driver queues three pictures at most, and a late wake-up adds a little.
pub const MAX_PAID_BACK_REFRESHES: f64 = 4.5;
/// The first frames fill the queue, so vsync does not hold them back.
const QUEUE_FILLING_FRAMES: usize = 8;

/// The monitor's rate is fitted to the frames of this many refreshes.
const FITTED_REFRESHES: f64 = 1200.0;
/// Vsync is not holding if the frames outrun the refreshes by over this share.
const MAX_OUTRUN_SHARE: f64 = 0.01;

/// What is known of when the pictures appeared.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum DisplayTimes {
    /// Each frame is taken as shown when the next one starts.
    #[default]
    Unknown,
    /// The log has display times.
    Logged,
    /// The pictures were placed on the refreshes of this rate.
    Vsync { hz: f64 },
}

/// Takes frames that are each shown as the next starts, and moves them on to the refreshes.
/// Returns false, and changes nothing, if the frames come faster than vsync would let them.
pub fn place_on_refreshes(frames: &mut [Frame], stated_hz: f64) -> bool {
    let refresh_hz = fitted_rate_hz(frames, stated_hz);
    let first_s = frames[0].start_s;
    // How many refreshes each frame ends behind a game that never waits or misses one.
    let lateness =
        |(count, frame): (u32, &Frame)| (frame.shown_s - first_s) * refresh_hz - f64::from(count);
    let late: Vec<_> = std::iter::once(0.0).chain((1..).zip(&*frames).map(lateness)).collect();
    let mut lost = late.clone();
    keep_what_is_never_paid_back(&mut lost);

    let overflows_the_queue =
        late.iter().zip(&lost).any(|(late, lost)| late - lost > MAX_PAID_BACK_REFRESHES);
    let settled = &late[QUEUE_FILLING_FRAMES.min(frames.len())..];
    let gained = settled[0] - settled[settled.len() - 1];
    if overflows_the_queue || gained > 1.0 + MAX_OUTRUN_SHARE * settled.len() as f64 {
        return false;
    }

    let mut counter = RefreshCounter::default();
    let gaps: Vec<_> = lost.windows(2).map(|pair| counter.count(pair[1] - pair[0])).collect();
    let (true_period_s, mut refresh) = (counter.true_period_s(refresh_hz), 0.0);
    for (frame, gap) in frames.iter_mut().zip(gaps) {
        refresh += gap;
        frame.shown_s = first_s + refresh * true_period_s;
    }
    true
}

/// Takes how many refreshes late each frame is, and leaves the part that no later frame pays back.
pub fn keep_what_is_never_paid_back(late: &mut [f64]) {
    for index in (1..late.len()).rev() {
        late[index - 1] = late[index - 1].min(late[index] + RATE_SLACK);
    }
}

/// Turns lost time into whole missed refreshes.
#[derive(Default)]
pub struct RefreshCounter {
    /// The lost time that has not yet added up to a miss, in refreshes.
    pub owed: f64,
    /// The lost time that is put down to the monitor's true rate, and not to misses.
    slid: f64,
    refreshes: f64,
}

impl RefreshCounter {
    /// How many refreshes after the last picture this one is shown, if its frame lost so many.
    pub fn count(&mut self, lost_refreshes: f64) -> f64 {
        self.owed += lost_refreshes;
        let missed = self.owed.round().max(0.0);
        let max_slide = RATE_SLACK * (1.0 + missed);
        let slide = (self.owed - missed).clamp(-max_slide, max_slide);
        self.owed -= missed + slide;
        self.slid += slide;
        self.refreshes += 1.0 + missed;
        1.0 + missed
    }

    pub fn true_period_s(&self, refresh_hz: f64) -> f64 {
        (1.0 + self.slid / self.refreshes) / refresh_hz
    }
}

fn fitted_rate_hz(frames: &[Frame], stated_hz: f64) -> f64 {
    let starts_s = frames.iter().map(|frame| frame.start_s - frames[0].start_s);
    let starts_s = starts_s.take(FITTED_REFRESHES as usize);
    let mut fit = RateFit::new(stated_hz);
    starts_s
        .filter(|at_s| at_s * stated_hz < FITTED_REFRESHES)
        .for_each(|at_s| fit.add_frame(at_s));
    fit.rate_hz()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::frames::frames_of;

    /// How many refreshes each picture came after the last, for `middle` among even frames.
    fn gaps(even_ms: f64, middle_ms: &[f64]) -> Option<Vec<u32>> {
        let even = || std::iter::repeat_n(even_ms, 300);
        let times_ms = even().chain(middle_ms.iter().copied()).chain(even());
        let mut frames = frames_of(times_ms.map(|ms| ms / 1e3));
        let gap = |pair: &[Frame]| ((pair[1].shown_s - pair[0].shown_s) * 50.0).round() as u32;
        place_on_refreshes(&mut frames, 50.0).then(|| frames.windows(2).map(gap).collect())
    }

    fn missed(even_ms: f64, middle_ms: &[f64]) -> Option<u32> {
        gaps(even_ms, middle_ms).map(|gaps| gaps.iter().map(|gap| gap - 1).sum())
    }

    #[test]
    fn only_time_that_is_never_paid_back_is_missed_refreshes() {
        assert_eq!(missed(20.0, &[50.0, 5.0, 5.0]), Some(0));
        assert_eq!(missed(20.0, &[70.0, 5.0, 5.0]), Some(1));
        assert_eq!(missed(20.0, &[[40.0].as_slice(), &[19.0; 20]].concat()), Some(0));
        assert_eq!(gaps(20.0, &[60.0]).unwrap()[298..=300], [1, 3, 1]);
    }

    #[test]
    fn a_monitor_may_be_off_its_stated_rate_but_frames_that_outrun_it_had_no_vsync() {
        let missed = [20.09, 19.98, 19.62, 20.3, 19.2].map(|ms| missed(ms, &[]));
        assert_eq!(missed, [Some(0), Some(0), Some(0), Some(9), None]);
    }
}
