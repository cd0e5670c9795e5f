//! The run's own time: seconds since the first frame, standing still while paused or hidden.

use std::time::{Duration, Instant};

/// The longest wait. It is further off than any run lasts, and near enough for an `Instant` to
/// hold.
const MAX_WAIT_S: f64 = 1e9;

#[derive(Default)]
pub struct RunClock {
    first_frame: Option<Instant>,
    stopped_since: Option<Instant>,
    /// When the clock last started, and what it read then.
    running_since: Option<Instant>,
    stopped_at_s: f64,
    last_reading_s: f64,
}

impl RunClock {
    /// The first reading is 0, however late it comes.
    pub fn read_s(&mut self, now: Instant) -> f64 {
        if self.first_frame.is_none() {
            self.first_frame = Some(now);
            self.running_since = self.stopped_since.is_none().then_some(now);
        }
        self.last_reading_s = self.peek_s(now);
        self.last_reading_s
    }

    pub fn has_started(&self) -> bool {
        self.first_frame.is_some()
    }

    /// Reads the clock without starting it.
    pub fn peek_s(&self, now: Instant) -> f64 {
        self.stopped_at_s + self.running_since.map_or(0.0, |since| (now - since).as_secs_f64())
    }

    /// Stops the clock as of `at`, which may be in the past. It never goes back past a reading.
    pub fn stop(&mut self, at: Instant) {
        self.stopped_at_s = self.peek_s(at).max(self.last_reading_s);
        self.running_since = None;
        self.stopped_since.get_or_insert(at);
    }

    pub fn go(&mut self, now: Instant) {
        if self.stopped_since.take().is_some() && self.first_frame.is_some() {
            self.running_since = Some(now);
        }
    }

    /// Moves the clock on while it stands still.
    pub fn skip_to(&mut self, seconds: f64) {
        self.stopped_at_s = self.stopped_at_s.max(seconds);
    }

    /// When the clock will read `seconds`. `None` while it stands still.
    pub fn instant_of(&self, seconds: f64, now: Instant) -> Option<Instant> {
        if self.stopped_since.is_some() {
            return None;
        }
        let wait = Duration::from_secs_f64((seconds - self.stopped_at_s).clamp(0.0, MAX_WAIT_S));
        Some(self.running_since.map_or(now, |since| since + wait))
    }

    /// `seconds` after the start by the wall clock, which no pause or hidden window holds up.
    pub fn wall_deadline(&self, seconds: f64) -> Option<Instant> {
        Some(self.first_frame.or(self.stopped_since)? + Duration::from_secs_f64(seconds))
    }

    pub fn wall_seconds(&self, now: Instant) -> f64 {
        self.first_frame.map_or(0.0, |first| (now - first).as_secs_f64())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_late_start_and_a_stop_are_not_in_its_time() {
        let opened = Instant::now();
        let at = |seconds| opened + Duration::from_secs(seconds);
        let mut clock = RunClock::default();
        assert_eq!(clock.instant_of(0.5, at(5)), Some(at(5)));
        assert_eq!(clock.read_s(at(5)), 0.0);
        clock.stop(at(7));
        assert_eq!(clock.instant_of(3.0, at(20)), None);
        clock.go(at(37));
        assert_eq!(clock.instant_of(3.0, at(37)), Some(at(38)));
        assert_eq!((clock.read_s(at(38)), clock.wall_seconds(at(38))), (3.0, 33.0));
        clock.stop(at(37));
        assert_eq!(clock.peek_s(at(40)), 3.0, "a stop in the past undoes no frame");
    }
}
