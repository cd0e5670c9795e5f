//! Fills the driver's queue of pictures before time starts.
//!
//! Under vsync a present waits only if that queue is full. So the first frames after a start, a
//! pause or V would wait for nothing, and `locked` would cross too soon. The loop presents one
//! picture a few times first, while time stands still.

use std::time::Instant;

use arrayvec::ArrayVec;

/// A driver queues three pictures at most, so the presents after these must wait.
const FREE_PRESENTS: usize = 4;
/// This many are enough to tell whether the presents keep to the refreshes.
const MAX_PRESENTS: usize = 16;
/// Presents that get this many refreshes ahead or behind are not paced by vsync.
const MAX_DRIFT_REFRESHES: f64 = 3.0;
/// A present that waits for a refresh ends one refresh after the last, to within this share.
const WAKE_SHARE: f64 = 0.2;

#[derive(Default)]
pub struct QueueFill {
    /// When each present returned.
    presents: ArrayVec<Instant, MAX_PRESENTS>,
}

impl QueueFill {
    /// Notes a present, and returns whether the queue is now as full as it will get.
    pub fn add_present(&mut self, now: Instant, expects_vsync: bool, refresh_hz: f64) -> bool {
        self.presents.push(now);
        let late = self.lateness(refresh_hz);
        let Some(&[first, .., before, last]) = late.get(FREE_PRESENTS - 2..) else { return false };
        let has_waited = (last - before).abs() < WAKE_SHARE;
        (expects_vsync && has_waited)
            || (last - first).abs() > MAX_DRIFT_REFRESHES
            || self.presents.is_full()
    }

    /// Whether some presents were quick, and yet they kept to the refreshes. With vsync off, that
    /// shows a driver which forces it on. A cap would hide that from the frame rate.
    pub fn was_held(&self, refresh_hz: f64) -> bool {
        let late = self.lateness(refresh_hz);
        if !late.is_full() {
            return false;
        }
        // A busy machine can only delay a present, so the earliest ones show the refreshes best.
        let earliest = |late: &[f64]| late.iter().copied().fold(f64::INFINITY, f64::min);
        let (first_half, second_half) =
            late[FREE_PRESENTS..].split_at((MAX_PRESENTS - FREE_PRESENTS) / 2);
        late.windows(2).any(|pair| pair[1] < pair[0] - 2.0 * WAKE_SHARE)
            && (earliest(first_half) - earliest(second_half)).abs() < WAKE_SHARE
    }

    /// How many refreshes each present ended behind presents that come once in each refresh.
    fn lateness(&self, refresh_hz: f64) -> ArrayVec<f64, MAX_PRESENTS> {
        let lateness = |(count, &present): (u32, &Instant)| {
            (present - self.presents[0]).as_secs_f64() * refresh_hz - f64::from(count)
        };
        (0..).zip(&self.presents).map(lateness).collect()
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn it_ends_at_the_first_wait_for_vsync_and_tells_forced_vsync_from_a_slow_gpu() {
        // The first presents' times, and that of all the later ones, on a monitor of 50 Hz.
        for (why, expects_vsync, first_ms, later_ms, presents, was_held) in [
            ("vsync", true, &[90, 1, 1, 25][..], 20, 5, false),
            ("a slow present is no wait", true, &[1, 1, 1, 9, 40, 2], 20, 7, false),
            ("ignored vsync", true, &[], 1, 7, false),
            ("no vsync", false, &[], 1, 7, false),
            ("forced vsync", false, &[90, 1, 1, 25], 20, 16, true),
            ("on a busy machine", false, &[9, 9, 9, 9, 35, 5, 20, 31, 9], 20, 16, true),
            ("a GPU that draws at that rate", false, &[], 20, 16, false),
            ("one that is a little faster", false, &[1, 1], 18, 16, false),
            ("one that is far slower", false, &[], 100, 5, false),
        ] {
            let (mut fill, mut now) = (QueueFill::default(), Instant::now());
            let last = first_ms.iter().chain([&later_ms; MAX_PRESENTS]).position(|&ms| {
                now += Duration::from_millis(ms);
                fill.add_present(now, expects_vsync, 50.0)
            });
            assert_eq!((last, fill.was_held(50.0)), (Some(presents - 1), was_held), "{why}");
        }
    }
}
