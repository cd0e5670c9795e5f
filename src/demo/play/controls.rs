//! The settings and the ways of seeing stutter, which the walker and the race share, and their
//! keys.

use super::{
    Action::{Setting, View},
    KeyGroup, Request, Settings, key,
};

const CAP_STEPS_FPS: [f64; 9] = [5.0, 10.0, 15.0, 30.0, 60.0, 120.0, 144.0, 240.0, 1000.0];

/// An action that can change a lap's time.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SettingAction {
    Vsync,
    Sleep,
    Cap,
    RaiseCap,
    LowerCap,
    FactorCap,
    Load,
    Jitter,
    Hitch,
    ClockNoise,
    CoarseTimer,
}

/// An action that changes only what is drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ViewAction {
    Pan,
    Magnify,
    Graph,
}

use SettingAction::*;
use ViewAction::*;

impl SettingAction {
    /// The actions that have a button, which shows their setting.
    pub const SHOWN: [Self; 9] =
        [Vsync, Sleep, Cap, FactorCap, Load, Jitter, Hitch, ClockNoise, CoarseTimer];
}

#[rustfmt::skip]
const FRAME_RATE: KeyGroup = ("The frame rate", &[
    key("C",    Setting(Cap),         "Cap the frame rate"),
    key("Up",   Setting(RaiseCap),    "Raise the cap"),
    key("Down", Setting(LowerCap),    "Lower the cap"),
    key("V",    Setting(Vsync),       "Vsync: wait for the monitor"),
    key("S",    Setting(Sleep),       "Sleep in each frame"),
]);
#[rustfmt::skip]
const TROUBLES: KeyGroup = ("Troubles", &[
    key("N",    Setting(ClockNoise),  "Noisy clock: it is read early or late"),
    key("J",    Setting(Jitter),      "Jitter: frames of uneven length"),
    key("L",    Setting(Load),        "Load: extra work in each frame"),
    key("K",    Setting(Hitch),       "One hitch: a very long frame"),
    key("O",    Setting(CoarseTimer), "Coarse clock: it moves in jumps"),
]);
#[rustfmt::skip]
const LONG_FRAMES: KeyGroup = ("Long frames", &[
    key("F",    Setting(FactorCap),   "Factor cap: limit a long frame's move"),
]);
#[rustfmt::skip]
const SEEING: KeyGroup = ("Seeing stutter", &[
    key("P",    View(Pan),            "Pan: scroll the scenery"),
    key("X",    View(Magnify),        "Draw stutter 20 times as big"),
    key("G",    View(Graph),          "Graph the frame times"),
]);

pub struct Controls {
    pub settings: Settings,
    pub pan: bool,
    pub magnify: bool,
    pub graph: bool,
    /// The value at which each setting comes back on.
    when_on: Settings,
    /// Whether the race turned the cap on. If so, the first screen turns it off.
    is_the_races_cap: bool,
}

impl Controls {
    pub fn new(request: &Request) -> Self {
        Self {
            settings: request.first_settings,
            pan: request.pan,
            magnify: request.magnify,
            graph: request.graph,
            when_on: request.first_settings.or(Settings::WHEN_ON),
            is_the_races_cap: false,
        }
    }

    /// A trace that is being played sets the frame times, so it has no keys that change them.
    pub fn keys(is_live: bool) -> &'static [KeyGroup] {
        if is_live { &[FRAME_RATE, TROUBLES, LONG_FRAMES, SEEING] } else { &[LONG_FRAMES, SEEING] }
    }

    pub fn change_setting(&mut self, action: SettingAction) {
        let cap_fps = self.settings.cap_fps.or(self.when_on.cap_fps);
        let mut steps_fps = CAP_STEPS_FPS.into_iter();
        match action {
            Vsync => self.settings.vsync ^= true,
            Sleep => self.toggle(|settings| &mut settings.sleep_ms),
            Cap => self.toggle(|settings| &mut settings.cap_fps),
            RaiseCap => self.set_cap(steps_fps.find(|&fps| Some(fps) > cap_fps).or(cap_fps)),
            LowerCap => self.set_cap(steps_fps.rfind(|&fps| Some(fps) < cap_fps).or(cap_fps)),
            FactorCap => self.toggle(|settings| &mut settings.max_factor),
            Load => self.toggle(|settings| &mut settings.disturbances.load_ms),
            Jitter => self.toggle(|settings| &mut settings.disturbances.jitter_ms),
            ClockNoise => self.toggle(|settings| &mut settings.disturbances.clock_noise_ms),
            CoarseTimer => self.toggle(|settings| &mut settings.disturbances.timer_resolution_ms),
            // One hitch leaves no setting behind. The loop makes it.
            Hitch => {}
        }
    }

    pub fn change_view(&mut self, action: ViewAction) {
        match action {
            Pan => self.pan ^= true,
            Magnify => self.magnify ^= true,
            Graph => self.graph ^= true,
        }
    }

    /// Turns off the setting that `pick` picks, or turns it on at its value in `when_on`.
    fn toggle(&mut self, pick: fn(&mut Settings) -> &mut Option<f64>) {
        let setting = pick(&mut self.settings);
        *setting = if setting.is_some() { None } else { *pick(&mut self.when_on) };
        self.is_the_races_cap &= self.settings.cap_fps.is_some();
    }

    fn set_cap(&mut self, cap_fps: Option<f64>) {
        self.settings.cap_fps = cap_fps;
        self.when_on.cap_fps = cap_fps;
        self.is_the_races_cap = false;
    }

    /// With nothing to throttle it, the race's `locked` lane would be a blur.
    pub fn add_the_races_cap(&mut self, request: &Request) {
        if !request.stays_uncapped && request.playing.is_none() && !self.settings.is_throttled() {
            self.settings.cap_fps = Settings::WHEN_ON.cap_fps;
            self.is_the_races_cap = true;
        }
    }

    pub fn remove_the_races_cap(&mut self) {
        if std::mem::take(&mut self.is_the_races_cap) {
            self.settings.cap_fps = None;
        }
    }
}
