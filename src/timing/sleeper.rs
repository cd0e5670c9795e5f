//! Waking on time, with as little spinning as this machine needs.

use std::time::{Duration, Instant};

use spin_sleep::{SpinSleeper, SpinStrategy};

/// A long sleep lets the core doze deeply, and now and then ends far later than a short one.
/// So it is aimed this far ahead of the deadline, and a short one follows.
const APPROACH: Duration = Duration::from_micros(1000);
/// Linux's timer slack of 50 µs and a wake-up: a fair start until the first sleeps are measured.
const FIRST_MARGIN_S: f64 = 90e-6;
const WIDEST_MARGIN_S: f64 = 4e-3;
const NARROWEST_MARGIN_S: f64 = 10e-6;
/// One late wake undoes about 500 punctual ones, so the margin settles where 1 in 500 is late.
const GROWTH_WHEN_LATE: f64 = 1.1;
const SHRINK_WHEN_PUNCTUAL: f64 = 0.9998;
/// A margin of over three times the usual lateness is left from a noisy spell, and narrows fast.
const EARLY_SHARE: f64 = 1.0 / 3.0;
const SHRINK_WHEN_EARLY: f64 = 0.99;
/// A lone wake that is so many margins late was held up by other work, which no spinning cures.
const HELD_UP_MARGINS: f64 = 2.0;
/// spin_sleep rests the core between looks at the clock. For this last stretch, only looks matter.
const LAST_STRETCH: Duration = Duration::from_micros(5);

/// Sleeps until a deadline. It learns how late the system's sleeps wake, and spins only
/// that margin.
///
/// ```
/// use std::time::{Duration, Instant};
///
/// let deadline = Instant::now() + Duration::from_millis(2);
/// let woke = walkby::timing::Sleeper::default().sleep_until(deadline);
/// assert!(woke >= deadline);
/// ```
#[derive(Clone, Debug)]
pub struct Sleeper {
    margin_s: f64,
    was_late: bool,
}

impl Default for Sleeper {
    fn default() -> Self {
        Self { margin_s: FIRST_MARGIN_S, was_late: false }
    }
}

impl Sleeper {
    /// How long before a deadline it now stops sleeping and starts to spin.
    pub fn margin(&self) -> Duration {
        Duration::from_secs_f64(self.margin_s)
    }

    /// How long before a deadline an event loop should stop waiting and call
    /// [`sleep_until`](Self::sleep_until).
    pub fn lead(&self) -> Duration {
        self.margin() + APPROACH
    }

    /// Blocks until `deadline`, and returns the time then.
    #[inline]
    pub fn sleep_until(&mut self, deadline: Instant) -> Instant {
        self.approach(deadline);
        // Inlined, so that the caller's code is warm when the deadline comes.
        loop {
            let now = Instant::now();
            if now >= deadline {
                return now;
            }
        }
    }

    fn approach(&mut self, deadline: Instant) {
        let left = || deadline.saturating_duration_since(Instant::now());
        if let Some(long) = left().checked_sub(self.lead()) {
            spin_sleep::native_sleep(long);
        }
        let margin = self.margin();
        if let Some(short) = left().checked_sub(margin) {
            spin_sleep::native_sleep(short);
            self.learn((Instant::now() + margin).saturating_duration_since(deadline).as_secs_f64());
        } else if !left().is_zero() {
            // With no sleep to judge by, a margin wider than the frame would never narrow again.
            self.learn(0.0);
        }
        if let Some(spin) = left().checked_sub(LAST_STRETCH) {
            // Yielding would hand a busy core away for a whole time slice.
            SpinSleeper::new(margin.as_nanos() as u32)
                .with_spin_strategy(SpinStrategy::SpinLoopHint)
                .sleep(spin);
        }
    }

    fn learn(&mut self, overslept_s: f64) {
        let is_late = overslept_s > self.margin_s;
        let was_late = std::mem::replace(&mut self.was_late, is_late);
        if was_late || overslept_s <= HELD_UP_MARGINS * self.margin_s {
            let change = match overslept_s / self.margin_s {
                ..EARLY_SHARE => SHRINK_WHEN_EARLY,
                ..=1.0 => SHRINK_WHEN_PUNCTUAL,
                _ => GROWTH_WHEN_LATE,
            };
            self.margin_s = (self.margin_s * change).clamp(NARROWEST_MARGIN_S, WIDEST_MARGIN_S);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_margin_settles_just_above_how_late_sleeps_wake_and_ignores_being_held_up() {
        for lateness_s in [30e-6, 200e-6, 1.5e-3] {
            let mut sleeper = Sleeper::default();
            for wake in 1..9_999 {
                sleeper.learn(if wake % 20 == 0 { 0.02 } else { lateness_s });
            }
            let ratio = sleeper.margin_s / lateness_s;
            assert!((0.99..1.22).contains(&ratio), "{ratio} times {lateness_s}");
        }
    }
}
