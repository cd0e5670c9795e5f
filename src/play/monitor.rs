//! The monitor's refresh rate, and what vsync is really doing, which
//! is not always what was asked for.

use crate::timing::FpsCounter;

/// Frames that come this much faster than the monitor refreshes are not waiting for it.
const UNSYNCED_RATIO: f64 = 1.1;
/// The first few frames fill the swap chain without waiting, so a short count would mislead.
const SHORTEST_WATCH_S: f64 = 1.0;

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
}

impl Vsync {
    pub fn describe(self) -> &'static str {
        match self {
            Self::Off => "off",
            Self::Driver => "on",
            Self::Timer => "on (a timer stands in)",
            Self::IgnoredByDriver => "on, but the driver ignores it",
            Self::ForcedByDriver => "on (the driver insists)",
        }
    }

    pub fn describe_briefly(self) -> &'static str {
        match self {
            Self::Timer => "timer",
            Self::IgnoredByDriver => "ignored",
            Self::ForcedByDriver => "forced",
            Self::Off | Self::Driver => self.describe(),
        }
    }

    pub fn is_in_effect(self) -> bool {
        matches!(self, Self::Driver | Self::Timer | Self::ForcedByDriver)
    }
}

#[derive(Default)]
pub struct Monitor {
    refresh_hz: Option<f64>,
    support: VsyncSupport,
    /// Counts frames to catch a driver that accepts vsync and then does not wait.
    counter: FpsCounter,
    watched_s: f64,
    is_vsync_ignored: bool,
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

    pub fn watch_afresh(&mut self) {
        *self = Self { refresh_hz: self.refresh_hz, support: self.support, ..Self::default() };
    }

    /// `assumed_hz` stands in only for a monitor that does not tell its rate.
    pub fn add_frame(&mut self, frame_s: f64, wants_vsync: bool, assumed_hz: f64) {
        if self.support.waits(wants_vsync) {
            self.counter.record(frame_s);
            self.watched_s += frame_s;
            let fastest_fps = self.refresh_hz.unwrap_or(assumed_hz) * UNSYNCED_RATIO;
            self.is_vsync_ignored =
                self.watched_s > SHORTEST_WATCH_S && self.counter.fps() > fastest_fps;
        }
    }

    pub fn vsync(&self, is_wanted: bool) -> Vsync {
        match (is_wanted, self.support) {
            (false, VsyncSupport::AlwaysOn) if !self.is_vsync_ignored => Vsync::ForcedByDriver,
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
            monitor.add_frame(1.0 / f64::from(fps), is_wanted, 60.0);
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
        ] {
            assert_eq!(after_2_s_at(&mut monitor(60.0, support), fps, is_wanted), state);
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
