//! Which window system this is, and the decisions that depend on it.

use std::time::{Duration, Instant};

use spin_sleep::SpinSleeper;
use winit::raw_window_handle::{HasDisplayHandle, RawDisplayHandle};

use crate::timing::Sleeper;

/// A shorter wait is spun, since a sleep could overrun a whole frame of such a high cap.
const MIN_SLEEP: Duration = Duration::from_micros(200);
/// Windows' timers are up to 16 ms late. If a wait ends later than this, the loop was blocked.
const MAX_OVERSLEEP: Duration = Duration::from_millis(100);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum System {
    X11,
    Wayland,
    Windows,
    MacOs,
    Other,
}

impl System {
    pub fn of(display: &impl HasDisplayHandle) -> Self {
        match display.display_handle().map(|handle| handle.as_raw()) {
            Ok(RawDisplayHandle::Xlib(_) | RawDisplayHandle::Xcb(_)) => Self::X11,
            Ok(RawDisplayHandle::Wayland(_)) => Self::Wayland,
            Ok(RawDisplayHandle::Windows(_)) => Self::Windows,
            Ok(RawDisplayHandle::AppKit(_)) => Self::MacOs,
            _ => Self::Other,
        }
    }

    /// A monitor's true rate, from what winit reports. `None` for one that no monitor has.
    pub fn refresh_hz(self, millihertz: u32) -> Option<f64> {
        let hz = f64::from(millihertz) / 1e3;
        // Windows and macOS round down, so the television rates of 59.94 and 143.86 read 59 and
        // 143.
        let next_whole_hz = millihertz / 1000 + 1;
        let is_rounded_down = matches!(self, Self::Windows | Self::MacOs)
            && millihertz.is_multiple_of(1000)
            && (next_whole_hz.is_multiple_of(24) || next_whole_hz.is_multiple_of(30));
        let hz = if is_rounded_down { f64::from(next_whole_hz) / 1.001 } else { hz };
        (10.0..=2000.0).contains(&hz).then_some(hz)
    }

    /// While a window is dragged or its menu is open, Windows runs a loop of its own, and winit
    /// says nothing. All that shows is that the turn which was due at `asked` comes far later.
    pub fn held_the_loop(self, asked: Instant, now: Instant) -> bool {
        self == Self::Windows && now > asked + MAX_OVERSLEEP
    }

    /// On Linux, one plain sleep wakes about 0.1 ms late, which cannot be seen and costs the cap no
    /// rate.
    pub fn sleep_until(self, due: Instant, sleeper: &mut Sleeper) {
        let wait = due.saturating_duration_since(Instant::now());
        if matches!(self, Self::MacOs | Self::Windows) {
            // macOS may stretch a sleep by a quarter, and Windows wakes up to 1 ms late. `sleeper`
            // learns to allow for either.
            sleeper.sleep_until(due);
        } else if !wait.is_zero() {
            let spin = if wait < MIN_SLEEP { wait } else { Duration::ZERO };
            SpinSleeper::new(spin.as_nanos() as u32).sleep_until(due);
        }
    }

    /// When to ask winit to wake, so as to be awake by `needed`. macOS may stretch a wait by a
    /// quarter, so there it is taken in parts.
    pub fn safe_wake(self, needed: Instant, now: Instant) -> Instant {
        let wait = needed - now;
        if self == Self::MacOs && wait > Duration::from_millis(1) {
            now + wait * 3 / 4
        } else {
            needed
        }
    }

    /// On Windows, software draws through GDI, which a window ignores once a GPU has presented to
    /// it.
    pub fn lets_software_follow_a_gpu(self) -> bool {
        self != Self::Windows
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_television_rates_that_windows_and_macos_round_down_are_restored() {
        // Each is a monitor's true rate, which these two systems report without its decimals.
        for true_hz in [59.94, 119.88, 143.856, 23.976, 60.0, 75.0, 165.0] {
            for system in [System::Windows, System::MacOs] {
                let hz = system.refresh_hz(1000 * true_hz as u32).unwrap();
                assert!((hz - true_hz).abs() < 0.001, "{system:?}: {hz}");
            }
        }
        assert_eq!(System::MacOs.refresh_hz(59_500), Some(59.5), "an exact rate is kept");
        assert_eq!(System::X11.refresh_hz(59_000), Some(59.0));
        assert_eq!(System::Windows.refresh_hz(1000), None, "1 stands for the hardware's default");
    }

    #[test]
    fn windows_and_macos_sleep_with_the_sleeper_that_learns_its_margin() {
        for (system, learns) in
            [(System::Windows, true), (System::MacOs, true), (System::X11, false)]
        {
            let mut sleeper = Sleeper::frugal();
            for _ in 0..50 {
                system.sleep_until(Instant::now() + Duration::from_micros(500), &mut sleeper);
            }
            assert_eq!(sleeper.margin() != Sleeper::frugal().margin(), learns, "{system:?}");
        }
    }

    #[test]
    fn a_wait_that_macos_stretches_by_a_quarter_still_ends_in_time() {
        let now = Instant::now();
        let needed = now + Duration::from_millis(16);
        assert!(now + (System::MacOs.safe_wake(needed, now) - now).mul_f64(1.25) <= needed);
        assert_eq!(System::X11.safe_wake(needed, now), needed);
    }
}
