//! Fills the driver's queue of pictures before time starts.
//!
//! Under vsync a present waits only if that queue is full. So the first frames after a start, a
//! pause or V would wait for nothing, and `locked` would cross too soon. The loop presents one
//! picture a few times first, while time stands still.

use std::time::Instant;

use arrayvec::ArrayVec;

/// A driver queues three pictures at most, so the fourth is the first that must wait.
const MIN_PRESENTS: usize = 4;
const MAX_PRESENTS: usize = 8;
/// A present that waits for a refresh ends one refresh after the last, to within this share.
const WAKE_SHARE: f64 = 0.2;
/// A present that takes less than this share of a refresh did not wait for one.
const QUICK_SHARE: f64 = 0.5;

#[derive(Default)]
pub struct QueueFill {
    /// When each present returned.
    presents: ArrayVec<Instant, MAX_PRESENTS>,
}

impl QueueFill {
    /// Notes a present, and returns whether the queue is now as full as it will get.
    pub fn add_present(&mut self, now: Instant, expects_vsync: bool, refresh_hz: f64) -> bool {
        self.presents.push(now);
        let has_waited = self.presents.len() >= MIN_PRESENTS
            && self.refreshes(refresh_hz).last().is_some_and(|last| last > 1.0 - WAKE_SHARE);
        self.presents.is_full() || (expects_vsync && has_waited)
    }

    /// Whether the presents were quick at first, and then came once in each refresh. With vsync
    /// off, that shows a driver which forces it on. A cap would hide that from the frame rate.
    pub fn was_held(&self, refresh_hz: f64) -> bool {
        let mut later = self.refreshes(refresh_hz).skip(MIN_PRESENTS - 1);
        self.presents.is_full()
            && self.refreshes(refresh_hz).any(|refreshes| refreshes < QUICK_SHARE)
            && later.all(|refreshes| (refreshes - 1.0).abs() < WAKE_SHARE)
    }

    /// The time from each present to the next, in refreshes.
    fn refreshes(&self, refresh_hz: f64) -> impl Iterator<Item = f64> {
        self.presents.windows(2).map(move |pair| (pair[1] - pair[0]).as_secs_f64() * refresh_hz)
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn it_ends_at_the_first_wait_for_vsync_and_tells_forced_vsync_from_a_slow_gpu() {
        for (why, expects_vsync, times_ms, presents, was_held) in [
            ("vsync", true, [90, 1, 1, 25, 20, 20, 20, 20], 4, false),
            ("a slow first present", true, [1, 30, 1, 1, 18, 20, 20, 20], 5, false),
            ("ignored vsync", true, [1; 8], 8, false),
            ("no vsync", false, [1; 8], 8, false),
            ("forced vsync", false, [90, 1, 1, 25, 21, 19, 20, 20], 8, true),
            ("a slow GPU", false, [20; 8], 8, false),
            ("a busy machine", false, [5, 5, 5, 5, 35, 5, 20, 20], 8, false),
        ] {
            let (mut fill, mut now) = (QueueFill::default(), Instant::now());
            let last = times_ms.into_iter().position(|ms| {
                now += Duration::from_millis(ms);
                fill.add_present(now, expects_vsync, 50.0)
            });
            assert_eq!((last, fill.was_held(50.0)), (Some(presents - 1), was_held), "{why}");
        }
    }
}
