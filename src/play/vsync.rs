//! What vsync is really doing, which is not always what was asked for.

use crate::timing::FpsCounter;

/// Frames that come this much faster than the monitor refreshes are not waiting for it.
const UNSYNCED_RATIO: f64 = 1.1;

/// What a presenter can do about vsync.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum VsyncSupport {
    None,
    Switchable,
    /// The surface offers only Fifo.
    AlwaysOn,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Vsync {
    #[default]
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

/// Watches the frame rate for a driver that accepts vsync and then does not wait.
#[derive(Default)]
pub struct VsyncWatch {
    counter: FpsCounter,
    watched_s: f64,
    is_ignored: bool,
}

impl VsyncWatch {
    pub fn add_frame(&mut self, vsync: Vsync, frame_s: f64, refresh_hz: f64) {
        if !matches!(vsync, Vsync::Driver | Vsync::ForcedByDriver) {
            *self = Self { is_ignored: self.is_ignored, ..Self::default() };
            return;
        }
        self.counter.record(frame_s);
        self.watched_s += frame_s;
        // The first few frames fill the swap chain without waiting.
        self.is_ignored |= self.watched_s > 1.0 && self.counter.fps() > refresh_hz * UNSYNCED_RATIO;
    }

    pub fn vsync(&self, is_wanted: bool, support: VsyncSupport) -> Vsync {
        match (is_wanted, support) {
            (false, VsyncSupport::AlwaysOn) if !self.is_ignored => Vsync::ForcedByDriver,
            (false, _) => Vsync::Off,
            (true, VsyncSupport::None) => Vsync::Timer,
            (true, _) if self.is_ignored => Vsync::IgnoredByDriver,
            (true, _) => Vsync::Driver,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after_2_s_at(fps: u32, is_wanted: bool, support: VsyncSupport) -> Vsync {
        let mut watch = VsyncWatch::default();
        for _ in 0..2 * fps {
            watch.add_frame(watch.vsync(is_wanted, support), 1.0 / f64::from(fps), 60.0);
        }
        watch.vsync(is_wanted, support)
    }

    #[test]
    fn the_state_is_what_is_in_effect() {
        assert_eq!(after_2_s_at(60, true, VsyncSupport::Switchable), Vsync::Driver);
        assert_eq!(after_2_s_at(115, true, VsyncSupport::Switchable), Vsync::IgnoredByDriver);
        assert_eq!(after_2_s_at(60, true, VsyncSupport::None), Vsync::Timer);
        assert_eq!(after_2_s_at(60, false, VsyncSupport::AlwaysOn), Vsync::ForcedByDriver);
        assert_eq!(after_2_s_at(900, false, VsyncSupport::AlwaysOn), Vsync::Off);
    }
}
