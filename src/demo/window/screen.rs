//! The window, with everything that can come between a picture and the eye: a presenter's fault,
//! a hidden window, a wait for vsync.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use anyhow::Result;
use winit::{
    dpi::{PhysicalPosition, PhysicalSize},
    event::InnerSizeWriter,
    window::{CursorIcon, Fullscreen, Window},
};

use super::{
    open::exact_size,
    present::{Presenter, PresenterChoice, catching_dependency_panics},
    system::System,
    visibility::{CHECK_PERIOD, Visibility},
};
use crate::demo::{
    draw::{Canvas, Damage},
    play::VsyncSupport,
};

/// How long to rest when the presenter could not show a picture.
const RETRY_AFTER: Duration = Duration::from_millis(20);

pub struct Screen {
    pub system: System,
    /// The presenter is declared before the window, so that it is dropped first.
    presenter: Presenter,
    window: Arc<Window>,
    size: PhysicalSize<u32>,
    /// The value of `--scale`, until Wayland has told the window its density.
    awaited_scale: Option<u32>,
    visibility: Visibility,
    is_hidden: bool,
    needs_repaint: bool,
    /// The presenter could not show the last picture. No frames run until it can.
    is_blocked: bool,
    /// The presenter's error. It is dealt with a turn later, when the events may say that the
    /// window was simply closed.
    fault: Option<anyhow::Error>,
}

impl Screen {
    pub fn new(window: Window, choice: PresenterChoice, scale: Option<u32>) -> Result<Self> {
        let (system, window) = (System::of(&window), Arc::new(window));
        // The window may have opened on a monitor of another density than the main one's.
        if let Some(scale) = scale.filter(|_| system != System::Wayland) {
            _ = window.request_inner_size(exact_size(scale, system, window.scale_factor()));
        }
        Ok(Self {
            system,
            presenter: Presenter::new(window.clone(), choice)?,
            size: window.inner_size(),
            awaited_scale: scale.filter(|_| system == System::Wayland),
            visibility: Visibility::new(&window, Instant::now()),
            window,
            is_hidden: false,
            // The first present is slow, so it is made before the first frame.
            needs_repaint: true,
            is_blocked: false,
            fault: None,
        })
    }

    pub fn add_damage(&mut self, damage: &Damage) {
        self.presenter.damage.add_all(damage);
    }

    /// Presents the picture, and returns whether it was shown.
    pub fn present(&mut self, canvas: &Canvas, wants_vsync: bool) -> bool {
        if self.fault.is_some() {
            return false;
        }
        let driver_waits = self.vsync_support().waits(wants_vsync);
        self.visibility.before_present(&self.window, driver_waits, Instant::now());
        let result = self.presenter.present(canvas, wants_vsync);
        let was_shown = matches!(result, Ok(true));
        if !was_shown {
            // Wayland answers only a request that went out with a picture.
            self.visibility.take_callback();
        }
        self.is_blocked = matches!(result, Ok(false));
        self.fault = result.err();
        was_shown
    }

    /// Replaces a presenter that has failed, and says whether there was one.
    pub fn recover(&mut self, now: Instant) -> Result<bool> {
        let Some(fault) = self.fault.take() else { return Ok(false) };
        catching_dependency_panics(|| self.presenter.recover(fault, now))?;
        self.needs_repaint = true;
        Ok(true)
    }

    /// Checks whether the window can be seen, and returns whether it needs a repaint now.
    pub fn should_repaint(&mut self, wants_vsync: bool, now: Instant) -> bool {
        self.is_hidden = self.visibility.is_hidden(&self.window, now) || self.has_no_size();
        let is_owed = self.needs_repaint || self.is_blocked;
        let repaints = is_owed && !self.is_hidden && !self.awaits_vsync(wants_vsync);
        if repaints {
            self.needs_repaint = false;
        }
        repaints
    }

    /// Windows gives the loop no turn during a resize, only requests to redraw.
    pub fn must_repaint_at_once(&self) -> bool {
        self.system == System::Windows && !self.has_no_size()
    }

    pub fn is_showing(&self) -> bool {
        !self.is_hidden && !self.is_blocked
    }

    /// Whether a frame that started now could be presented.
    pub fn is_ready(&self, wants_vsync: bool) -> bool {
        self.fault.is_none() && !self.is_blocked && !self.awaits_vsync(wants_vsync)
    }

    /// When the screen next needs to be checked, whether or not a frame is due.
    pub fn next_check(&self, now: Instant) -> Instant {
        match self {
            Self { fault: Some(_), .. } => now,
            Self { is_blocked: true, .. } => now + RETRY_AFTER,
            Self { .. } => now + CHECK_PERIOD,
        }
    }

    fn awaits_vsync(&self, wants_vsync: bool) -> bool {
        self.visibility.awaits_callback() && self.vsync_support().waits(wants_vsync)
    }

    fn has_no_size(&self) -> bool {
        self.size.width == 0 || self.size.height == 0
    }

    pub fn ask_for_repaint(&mut self) {
        self.needs_repaint = true;
    }

    pub fn resize(&mut self, size: PhysicalSize<u32>) {
        self.size = size;
        self.needs_repaint = true;
    }

    pub fn follow_density(&mut self, density: f64, mut writer: InnerSizeWriter) {
        if let Some(scale) = self.awaited_scale.take() {
            _ = writer.request_inner_size(exact_size(scale, self.system, density));
        }
    }

    /// The size to draw at.
    pub fn canvas_size(&self) -> (u32, u32) {
        let enlargement = self.presenter.enlargement(self.size);
        ((self.size.width / enlargement).max(1), (self.size.height / enlargement).max(1))
    }

    pub fn canvas_pixel(&self, position: PhysicalPosition<f64>) -> (i32, i32) {
        let enlargement = f64::from(self.presenter.enlargement(self.size));
        ((position.x / enlargement).floor() as i32, (position.y / enlargement).floor() as i32)
    }

    /// Real pixels to a logical one.
    pub fn density(&self) -> f64 {
        self.window.scale_factor()
    }

    pub fn show_a_hand(&self, is_over_a_control: bool) {
        self.window.set_cursor(if is_over_a_control {
            CursorIcon::Pointer
        } else {
            CursorIcon::Default
        });
    }

    /// Takes a request to redraw. On Wayland, most are only the answer to a frame callback.
    pub fn expose(&mut self, now: Instant) {
        if !self.visibility.take_callback() {
            self.presenter.is_exposed = true;
            self.visibility.check_soon(now);
            self.needs_repaint = true;
        }
    }

    pub fn set_occluded(&mut self, is_occluded: bool) {
        self.visibility.is_occluded = is_occluded;
    }

    pub fn is_full_screen(&self) -> bool {
        self.window.fullscreen().is_some()
    }

    pub fn toggle_full_screen(&self) {
        self.window
            .set_fullscreen((!self.is_full_screen()).then_some(Fullscreen::Borderless(None)));
    }

    pub fn presenter_name(&self) -> &'static str {
        self.presenter.name()
    }

    pub fn vsync_support(&self) -> VsyncSupport {
        self.presenter.vsync_support()
    }

    pub fn refresh_hz(&self) -> Option<f64> {
        let monitor =
            self.window.current_monitor().or_else(|| self.window.available_monitors().next())?;
        self.system.refresh_hz(monitor.refresh_rate_millihertz()?)
    }
}
