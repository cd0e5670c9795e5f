//! The monitor's refresh rate, and what vsync is really doing, which
//! is not always what was asked for.

use super::Settings;
use crate::timing::FpsCounter;

/// Frames that come this much faster than the monitor refreshes are not waiting for it.
const UNSYNCED_RATIO: f64 = 1.1;
/// A desktop that paces frames by a timer in whole milliseconds is up to this far off the refresh.
const HELD_SHARE: f64 = 0.04;
/// The frame rate is counted for this long before vsync is judged, since the first few frames fill
/// the swap chain without waiting.
const MIN_WATCH_S: f64 = 1.0;

/// What a presenter can do about vsync.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum VsyncSupport {
    #[default]
    None,
    Switchable,
    /// The surface offers only Fifo.
    AlwaysOn,
}

impl VsyncSupport {
    /// Whether the driver is meant to hold each frame until the refresh.
    pub fn waits(self, is_wanted: bool) -> bool {
        match self {
            Self::None => false,
            Self::Switchable => is_wanted,
            Self::AlwaysOn => true,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Vsync {
    Off,
    Driver,
    /// The presenter has none, so a timer at the monitor's rate stands in.
    Timer,
    IgnoredByDriver,
    ForcedByDriver,
    /// Vsync is off, and the driver or the desktop holds the rate at the refresh all the same.
    HeldByDisplay,
}

impl Vsync {
    pub fn is_in_effect(self) -> bool {
        !matches!(self, Self::Off | Self::IgnoredByDriver)
    }

    /// Whether the driver or the desktop holds each picture until a refresh.
    pub fn display_waits(self) -> bool {
        self.is_in_effect() && self != Self::Timer
    }
}

#[derive(Default)]
pub struct Monitor {
    refresh_hz: Option<f64>,
    support: VsyncSupport,
    /// Counts frames to catch a driver that does not do as it was asked.
    counter: FpsCounter,
    watched_s: f64,
    is_vsync_ignored: bool,
    is_held: bool,
    /// With vsync off, the presents that filled the driver's queue still waited for refreshes.
    pub held_the_queue: bool,
}

impl Monitor {
    pub fn set(&mut self, refresh_hz: Option<f64>, support: VsyncSupport) {
        if refresh_hz != self.refresh_hz || support != self.support {
            *self = Self { refresh_hz, support, ..Self::default() };
        }
    }

    pub fn refresh_hz(&self) -> Option<f64> {
        self.refresh_hz
    }

    pub fn restart_watch(&mut self) {
        let Self { refresh_hz, support, held_the_queue, .. } = *self;
        *self = Self { refresh_hz, support, held_the_queue, ..Self::default() };
    }

    /// `assumed_hz` stands in only for a monitor that does not tell its rate.
    pub fn add_frame(&mut self, frame_s: f64, pace: &Settings, assumed_hz: f64) {
        self.counter.record(frame_s);
        self.watched_s += frame_s;
        if self.watched_s > MIN_WATCH_S {
            let (fps, refresh_hz) = (self.counter.fps(), self.refresh_hz.unwrap_or(assumed_hz));
            let throttled_s = pace.mean_wait_s().max(pace.cap_fps.map_or(0.0, f64::recip));
            let may_run_faster = throttled_s * refresh_hz * UNSYNCED_RATIO < 1.0;
            self.is_vsync_ignored = fps > refresh_hz * UNSYNCED_RATIO;
            self.held_the_queue &= !self.is_vsync_ignored;
            self.is_held = may_run_faster && (fps / refresh_hz - 1.0).abs() < HELD_SHARE;
        }
    }

    pub fn vsync(&self, is_wanted: bool) -> Vsync {
        match (is_wanted, self.support) {
            (false, VsyncSupport::AlwaysOn) if !self.is_vsync_ignored => Vsync::ForcedByDriver,
            (false, _) if self.is_held || self.held_the_queue => Vsync::HeldByDisplay,
            (false, _) => Vsync::Off,
            (true, VsyncSupport::None) => Vsync::Timer,
            (true, _) if self.is_vsync_ignored => Vsync::IgnoredByDriver,
            (true, _) => Vsync::Driver,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn monitor(refresh_hz: f64, support: VsyncSupport) -> Monitor {
        Monitor { refresh_hz: Some(refresh_hz), support, ..Monitor::default() }
    }

    fn after_2_s_at(monitor: &mut Monitor, fps: u32, is_wanted: bool) -> Vsync {
        for _ in 0..2 * fps {
            monitor.add_frame(1.0 / f64::from(fps), &Settings::default(), 60.0);
        }
        monitor.vsync(is_wanted)
    }

    #[test]
    fn the_state_is_what_is_in_effect() {
        for (fps, is_wanted, support, state) in [
            (60, true, VsyncSupport::Switchable, Vsync::Driver),
            (115, true, VsyncSupport::Switchable, Vsync::IgnoredByDriver),
            (60, true, VsyncSupport::None, Vsync::Timer),
            (60, false, VsyncSupport::AlwaysOn, Vsync::ForcedByDriver),
            (900, false, VsyncSupport::AlwaysOn, Vsync::Off),
            (60, false, VsyncSupport::Switchable, Vsync::HeldByDisplay),
            (62, false, VsyncSupport::None, Vsync::HeldByDisplay),
            (57, false, VsyncSupport::Switchable, Vsync::Off),
        ] {
            assert_eq!(after_2_s_at(&mut monitor(60.0, support), fps, is_wanted), state);
        }
    }

    #[test]
    fn the_display_is_not_blamed_for_a_rate_that_a_cap_holds() {
        for (cap_fps, state) in [(60.0, Vsync::Off), (144.0, Vsync::HeldByDisplay)] {
            let mut monitor = monitor(60.0, VsyncSupport::Switchable);
            let pace = Settings { cap_fps: Some(cap_fps), ..Settings::default() };
            (0..120).for_each(|_| monitor.add_frame(1.0 / 60.0, &pace, 60.0));
            assert_eq!(monitor.vsync(false), state);
        }
    }

    #[test]
    fn the_driver_is_judged_by_the_monitors_own_rate_and_afresh_after_a_change() {
        let mut monitor = monitor(144.0, VsyncSupport::Switchable);
        assert_eq!(after_2_s_at(&mut monitor, 144, true), Vsync::Driver);
        assert_eq!(after_2_s_at(&mut monitor, 240, true), Vsync::IgnoredByDriver);
        assert_eq!(after_2_s_at(&mut monitor, 144, true), Vsync::Driver);
        after_2_s_at(&mut monitor, 240, true);
        monitor.set(Some(240.0), VsyncSupport::Switchable);
        assert_eq!(monitor.vsync(true), Vsync::Driver);
    }
}
