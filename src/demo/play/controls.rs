//! What the keys change.

use super::{Action, Request, Settings, View};
use crate::timing::Method;

const CAP_STEPS_FPS: [f64; 9] = [5.0, 10.0, 15.0, 30.0, 60.0, 120.0, 144.0, 240.0, 1000.0];

pub struct Controls {
    pub settings: Settings,
    /// The walker's method. In the race, the lane that the readings and the graph follow.
    pub method: Method,
    /// M has been pressed, so the readings name even the two methods that T goes between.
    pub shows_method: bool,
    pub pan: bool,
    pub magnify: bool,
    pub graph: bool,
    pub help: bool,
    pub paused: bool,
    pub is_full_screen: bool,
    /// The troubles whose keys have been pressed in the race, so that its hint can go on to others.
    pub tried_in_the_race: Vec<Action>,
    /// The value at which each setting comes back on.
    pub when_on: Settings,
    /// The method that T brings back after `locked`.
    scaled_method: Method,
    /// Whether the race turned the cap on. If so, leaving the race turns it off.
    is_the_races_cap: bool,
}

impl Controls {
    pub fn new(request: &Request) -> Self {
        Self {
            settings: request.first_settings,
            method: request.methods.first().copied().unwrap_or_default(),
            shows_method: false,
            pan: request.pan,
            magnify: request.magnify,
            graph: request.graph,
            help: false,
            paused: false,
            is_full_screen: false,
            tried_in_the_race: Vec::new(),
            when_on: request.first_settings.or(Settings::WHEN_ON),
            scaled_method: Method::default(),
            is_the_races_cap: false,
        }
    }

    /// Turns off the setting that `pick` picks, or turns it on at its value in `when_on`.
    pub fn toggle(&mut self, pick: fn(&mut Settings) -> &mut Option<f64>) {
        let setting = pick(&mut self.settings);
        *setting = if setting.is_some() { None } else { *pick(&mut self.when_on) };
        self.is_the_races_cap &= self.settings.cap_fps.is_some();
    }

    pub fn raise_cap(&mut self) {
        let cap_fps = self.settings.cap_fps.or(self.when_on.cap_fps);
        self.set_cap(CAP_STEPS_FPS.into_iter().find(|&fps| Some(fps) > cap_fps).or(cap_fps));
    }

    pub fn lower_cap(&mut self) {
        let cap_fps = self.settings.cap_fps.or(self.when_on.cap_fps);
        self.set_cap(CAP_STEPS_FPS.into_iter().rfind(|&fps| Some(fps) < cap_fps).or(cap_fps));
    }

    fn set_cap(&mut self, cap_fps: Option<f64>) {
        self.settings.cap_fps = cap_fps;
        self.when_on.cap_fps = cap_fps;
        self.is_the_races_cap = false;
    }

    /// With nothing to throttle it, the race's `locked` lane would be a blur. So the race turns a
    /// cap on, and the first screen turns it off again.
    pub fn set_cap_for(&mut self, view: &View, request: &Request) {
        let may_add_a_cap = !request.stays_uncapped && request.playing.is_none();
        match view {
            View::Race if may_add_a_cap && !self.settings.is_throttled() => {
                self.settings.cap_fps = Settings::WHEN_ON.cap_fps;
                self.is_the_races_cap = true;
            }
            View::Walker if self.is_the_races_cap => {
                self.settings.cap_fps = None;
                self.is_the_races_cap = false;
            }
            _ => {}
        }
    }

    pub fn set_method(&mut self, method: Method) {
        if self.method != Method::Locked {
            self.scaled_method = self.method;
        }
        self.method = method;
    }

    pub fn toggle_time_scaling(&mut self) {
        let is_off = self.method == Method::Locked;
        self.set_method(if is_off { self.scaled_method } else { Method::Locked });
    }
}
