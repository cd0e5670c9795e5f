//! Waking on time, with as little spinning as this machine needs.

use std::time::{Duration, Instant};

use spin_sleep::{SpinSleeper, SpinStrategy};

/// A long sleep lets the core enter a deep idle state, so it sometimes wakes far later than a short
/// one. It therefore aims to end this long before the deadline, and a short sleep follows.
const APPROACH: Duration = Duration::from_micros(1000);
/// The margin is how long before the deadline the spinning starts. Until some sleeps are measured,
/// it is Linux's timer slack of 50 µs plus the time that a wake-up takes.
const FIRST_MARGIN_S: f64 = 90e-6;
const MAX_MARGIN_S: f64 = 4e-3;
const MIN_MARGIN_S: f64 = 10e-6;
/// One late wake undoes about 500 punctual ones, so the margin settles where 1 in 500 is late.
const GROWTH_WHEN_LATE: f64 = 1.1;
const SHRINK_WHEN_PUNCTUAL: f64 = 0.9998;
/// For a frugal sleeper, one late wake undoes only about 10.
const FRUGAL_SHRINK: f64 = 0.99;
/// A margin of over three times the usual lateness is left from a noisy spell, and narrows fast.
const EARLY_SHARE: f64 = 1.0 / 3.0;
const SHRINK_WHEN_EARLY: f64 = 0.99;
/// A lone wake that is so many margins late was held up by other work, which no spinning cures.
const HELD_UP_MARGINS: f64 = 2.0;
/// macOS may let a sleep run over by a quarter. So a long sleep is shortened by the expected
/// overrun, and repeated if much time is left. Where sleeps are punctual, the expected overrun
/// decays to 0.
const MAX_OVERRUN_SHARE: f64 = 1.0 / 3.0;
const OVERRUN_DECAY: f64 = 0.9;
/// spin_sleep pauses the core between readings of the clock. For this last part of the wait, a bare
/// loop reads it more often.
const FINAL_SPIN: Duration = Duration::from_micros(5);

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
    shrink_when_punctual: f64,
    was_late: bool,
    /// The share by which long sleeps have lately run over.
    overrun_share: f64,
}

impl Default for Sleeper {
    fn default() -> Self {
        Self {
            margin_s: FIRST_MARGIN_S,
            shrink_when_punctual: SHRINK_WHEN_PUNCTUAL,
            was_late: false,
            overrun_share: MAX_OVERRUN_SHARE,
        }
    }
}

impl Sleeper {
    /// One that spins less, and lets about one wake in ten be some microseconds late. The default
    /// lets one in 500.
    pub fn frugal() -> Self {
        Self { shrink_when_punctual: FRUGAL_SHRINK, ..Self::default() }
    }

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
        // This loop is inlined, so that the caller's code is warm when the deadline comes.
        loop {
            let now = Instant::now();
            if now >= deadline {
                return now;
            }
        }
    }

    fn approach(&mut self, deadline: Instant) {
        let left = || deadline.saturating_duration_since(Instant::now());
        self.sleep_long(left, spin_sleep::native_sleep);
        let margin = self.margin();
        if let Some(short) = left().checked_sub(margin) {
            spin_sleep::native_sleep(short);
            self.learn((Instant::now() + margin).saturating_duration_since(deadline).as_secs_f64());
        } else if !left().is_zero() {
            // With no sleep to judge by, a margin wider than the frame would never narrow again.
            self.learn(0.0);
        }
        if let Some(spin) = left().checked_sub(FINAL_SPIN) {
            // Yielding would hand a busy core away for a whole time slice.
            SpinSleeper::new(margin.as_nanos() as u32)
                .with_spin_strategy(SpinStrategy::SpinLoopHint)
                .sleep(spin);
        }
    }

    /// Sleeps until about `lead` is left.
    fn sleep_long(&mut self, left: impl Fn() -> Duration, mut sleep: impl FnMut(Duration)) {
        let mut overrun_share = self.overrun_share;
        while let before = left()
            && before > self.lead() + APPROACH / 2
        {
            let asked = (before - self.lead()).div_f64(1.0 + self.overrun_share);
            sleep(asked);
            let overrun = before.saturating_sub(left()).saturating_sub(asked + self.margin());
            overrun_share = (OVERRUN_DECAY * overrun_share)
                .max(overrun.div_duration_f64(asked))
                .min(MAX_OVERRUN_SHARE);
        }
        self.overrun_share = overrun_share;
    }

    fn learn(&mut self, overslept_s: f64) {
        let is_late = overslept_s > self.margin_s;
        let was_late = self.was_late;
        self.was_late = is_late;
        if was_late || overslept_s <= HELD_UP_MARGINS * self.margin_s {
            let change = match overslept_s / self.margin_s {
                ..EARLY_SHARE => SHRINK_WHEN_EARLY,
                ..=1.0 => self.shrink_when_punctual,
                _ => GROWTH_WHEN_LATE,
            };
            self.margin_s = (self.margin_s * change).clamp(MIN_MARGIN_S, MAX_MARGIN_S);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;

    /// After each of 200 waits of a 60 Hz frame: the time that is left, and the sleeps that it
    /// took.
    fn long_sleeps(overrun: f64) -> Vec<(Duration, u32)> {
        let mut sleeper = Sleeper::default();
        let wait =
            |_| {
                let (left, mut sleeps) = (Cell::new(Duration::from_micros(16_667)), 0);
                sleeper.sleep_long(
                    || left.get(),
                    |asked| {
                        left.set(left.get().saturating_sub(
                            asked.mul_f64(1.0 + overrun) + Duration::from_micros(60),
                        ));
                        sleeps += 1;
                    },
                );
                (left.get(), sleeps)
            };
        (0..200).map(wait).collect()
    }

    #[test]
    fn sleeps_that_run_over_by_a_quarter_still_end_in_time_from_the_first() {
        assert!(
            long_sleeps(0.25).iter().all(|(left, _)| (APPROACH / 2..2 * APPROACH).contains(left))
        );
    }

    #[test]
    fn a_frugal_margin_leaves_the_latest_few_wakes_late() {
        let margin_us = |mut sleeper: Sleeper| {
            (1..9_999).for_each(|wake| sleeper.learn(if wake % 25 == 0 { 110e-6 } else { 60e-6 }));
            sleeper.margin().as_micros()
        };
        assert!(
            (59..75).contains(&margin_us(Sleeper::frugal()))
                && margin_us(Sleeper::default()) >= 109
        );
    }

    #[test]
    fn a_frugal_margin_soon_covers_most_wakes_that_are_half_to_one_millisecond_late() {
        let mut sleeper = Sleeper::frugal();
        let is_late = |wake: &u32| {
            let lateness_s = 0.5e-3 + 0.5e-3 * f64::from(wake * 37 % 100) / 100.0;
            let is_late = lateness_s > sleeper.margin_s + 0.1e-3;
            sleeper.learn(lateness_s);
            is_late
        };
        let late_wakes = (0..1000).filter(is_late).filter(|&wake| wake > 50).count();
        assert!(late_wakes < 20 && sleeper.margin_s < 1.2e-3, "{late_wakes} with {sleeper:?}");
    }

    #[test]
    fn punctual_sleeps_are_soon_taken_in_one() {
        assert_eq!(long_sleeps(0.0)[199].1, 1);
    }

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
