//! Turns what a wheel or a trackpad reports into steps of a dial.

use std::time::{Duration, Instant};

use winit::event::MouseScrollDelta;

use super::system::System;

/// A swipe must scroll this many logical pixels to count.
const MIN_SWIPE_PX: f64 = 30.0;
/// A swipe goes on with its momentum, and has ended only once nothing has come for this long.
const SWIPE_ENDS_AFTER: Duration = Duration::from_millis(150);
/// X11 may report one notch twice.
const MIN_TIME_PER_NOTCH: Duration = Duration::from_millis(40);
/// Parts of a line come from a trackpad or a free-spinning wheel, in a stream.
const MIN_TIME_PER_STREAMED_STEP: Duration = Duration::from_millis(400);

pub struct Wheel {
    system: System,
    /// What has been scrolled towards the next step, as a share of one.
    progress: f64,
    /// Until then, scrolling belongs to the last step.
    ignored_until: Option<Instant>,
}

impl Wheel {
    pub fn new(system: System) -> Self {
        Self { system, progress: 0.0, ignored_until: None }
    }

    /// Returns 1 for a step up, and -1 for a step down. `density` is real pixels to a logical one.
    pub fn scroll(&mut self, delta: MouseScrollDelta, density: f64, now: Instant) -> Option<isize> {
        let (steps, rest) = match delta {
            MouseScrollDelta::PixelDelta(pixels) => {
                (pixels.y / density / MIN_SWIPE_PX, SWIPE_ENDS_AFTER)
            }
            // macOS reports a slow notch as a tenth of a line.
            MouseScrollDelta::LineDelta(_, lines)
                if self.system == System::MacOs && lines != 0.0 =>
            {
                (lines.signum().into(), MIN_TIME_PER_NOTCH)
            }
            MouseScrollDelta::LineDelta(_, lines) if lines.fract() == 0.0 => {
                (lines.into(), MIN_TIME_PER_NOTCH)
            }
            MouseScrollDelta::LineDelta(_, lines) => (lines.into(), MIN_TIME_PER_STREAMED_STEP),
        };
        if self.ignored_until.is_some_and(|until| now < until) {
            if matches!(delta, MouseScrollDelta::PixelDelta(_)) {
                self.ignored_until = Some(now + rest);
            }
            return None;
        }
        self.progress += steps;
        if self.progress.abs() < 1.0 {
            return None;
        }
        self.ignored_until = Some(now + rest);
        Some(std::mem::take(&mut self.progress).signum() as isize)
    }
}

#[cfg(test)]
mod tests {
    use winit::dpi::PhysicalPosition;

    use super::*;

    fn steps(
        system: System,
        delta: MouseScrollDelta,
        times_ms: impl Iterator<Item = u64>,
    ) -> isize {
        let (mut wheel, start) = (Wheel::new(system), Instant::now());
        times_ms.filter_map(|ms| wheel.scroll(delta, 2.0, start + Duration::from_millis(ms))).sum()
    }

    #[test]
    fn a_notch_is_one_step() {
        let notch = |lines| MouseScrollDelta::LineDelta(0.0, lines);
        assert_eq!(steps(System::X11, notch(1.0), [0, 1, 100].into_iter()), 2);
        assert_eq!(steps(System::MacOs, notch(-0.1), [0, 200, 400].into_iter()), -3);
    }

    #[test]
    fn a_swipe_with_its_momentum_is_a_step_or_two() {
        let pixels = MouseScrollDelta::PixelDelta(PhysicalPosition::new(0.0, 25.0));
        let swipe = |from_ms: u64| (from_ms..from_ms + 700).step_by(16);
        assert_eq!(steps(System::MacOs, pixels, swipe(0)), 1);
        assert_eq!(steps(System::MacOs, pixels, swipe(0).chain(swipe(1000))), 2);
        assert_eq!(steps(System::Windows, MouseScrollDelta::LineDelta(0.0, 0.4), swipe(0)), 2);
    }
}
