//! What sets the game's frame rate: its throttles, the monitor and vsync.

use super::{Game, Limit, Screen, Settings, Vsync, VsyncSupport};
use crate::{frames::divides_refresh, walk::Rules};

/// Each frame's share in the mean drawing time. One slow frame must not make the overlay flicker.
const DRAWING_WEIGHT: f64 = 0.2;

impl Game {
    /// Tells the game which monitor the window is on, and what the presenter can do there.
    pub fn set_monitor(&mut self, refresh_hz: Option<f64>, vsync_support: VsyncSupport) {
        self.monitor.set(refresh_hz, vsync_support);
        let rules = self.rules();
        self.walker.track.world.retune(&rules);
        self.race.track.world.retune(&rules);
    }

    /// Tells the game whether the driver waited for refreshes, with vsync off, as its queue filled.
    pub fn note_forced_vsync(&mut self, is_forced: bool) {
        self.monitor.held_the_queue = is_forced;
    }

    /// The rate at which the display shows pictures, which `--refresh` gives only if the monitor
    /// does not.
    pub fn monitor_hz(&self) -> f64 {
        self.monitor.refresh_hz().unwrap_or(self.refresh_hz())
    }

    /// The rules that were asked for, with the factor cap and the refresh rate as they are now.
    pub fn rules(&self) -> Rules {
        let mut rules = self.request.rules;
        rules.options.max_factor = self.controls.settings.max_factor;
        rules.options.refresh_hz = self.refresh_hz();
        rules
    }

    pub fn refresh_hz(&self) -> f64 {
        let monitors_hz = self.monitor.refresh_hz().filter(|_| self.request.follows_monitor);
        monitors_hz.unwrap_or(self.request.rules.options.refresh_hz)
    }

    /// The throttles and disturbances that the window's frames are under.
    pub fn pace(&self) -> Settings {
        match self.screen {
            // A lesson draws once in each refresh, so that the window adds no judder of its own.
            // The cap is there in case the driver ignores vsync. It must not set the pace, and
            // Windows reports a rate without its decimals, so the cap is 1 FPS over the rate.
            Screen::Lessons(_) => Settings {
                vsync: true,
                cap_fps: Some(self.refresh_hz() + 1.0),
                ..Settings::default()
            },
            Screen::Walker | Screen::Race => self.controls.settings,
        }
    }

    /// Whether the presenter should wait for vsync. A played trace has its waits in its frames.
    pub fn wants_vsync(&self) -> bool {
        self.pace().vsync && self.request.playing.is_none()
    }

    pub fn vsync(&self) -> Vsync {
        self.monitor.vsync(self.wants_vsync())
    }

    pub fn limit(&self) -> Limit {
        Limit::of(&self.pace(), self.vsync(), self.refresh_hz(), self.drawing_s)
    }

    /// Whether a sleep is on, and ends before the refresh that the frame waits for anyway.
    pub fn sleeps_inside_vsync(&self) -> bool {
        self.pace().sleep_ms.is_some() && self.limit() == Limit::Vsync
    }

    /// Whether vsync must show some frames for longer than others, which no step can hide.
    pub fn judders(&self) -> bool {
        let fps = match self.limit() {
            Limit::Nothing | Limit::Vsync => return false,
            Limit::Cap => self.pace().cap_fps.unwrap_or_default(),
            Limit::Sleep | Limit::Load | Limit::Jitter => {
                self.track().map_or(0.0, |it| it.rates.fps())
            }
        };
        self.vsync().is_in_effect() && fps > 0.0 && !divides_refresh(fps, self.refresh_hz())
    }

    pub fn add_drawing_time(&mut self, drawing_s: f64) {
        self.drawing_s += DRAWING_WEIGHT * (drawing_s - self.drawing_s);
    }
}
