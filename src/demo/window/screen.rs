//! The window, with everything that can come between a picture and the eye: a presenter's fault,
//! a hidden window, a wait for vsync.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use anyhow::Result;
use winit::{
    dpi::PhysicalSize,
    event::InnerSizeWriter,
    monitor::MonitorHandle,
    window::{CursorIcon, Fullscreen, Window},
};

use super::{
    open::{exact_size, first_size},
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
    /// The value of `--scale`.
    scale: Option<u32>,
    /// Wayland rounds a monitor's density up to a whole number, and tells the window its own only
    /// once it is open. Until then, the window's size is a guess.
    awaits_density: bool,
    shows_a_hand: bool,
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
        let has_a_dense_monitor = window.available_monitors().any(|it| it.scale_factor() > 1.0);
        Ok(Self {
            system,
            presenter: Presenter::new(window.clone(), choice)?,
            size: window.inner_size(),
            scale,
            awaits_density: system == System::Wayland && (scale.is_some() || has_a_dense_monitor),
            shows_a_hand: false,
            visibility: Visibility::new(&window, Instant::now()),
            window,
            is_hidden: false,
            needs_repaint: false,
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

    /// Checks whether the window can be seen, and if not, returns since when frames have been in
    /// vain. Wayland only stops answering, which shows half a second after the last picture.
    pub fn check_hidden(&mut self, wants_vsync: bool, now: Instant) -> Option<Instant> {
        self.is_hidden = self.visibility.is_hidden(&self.window, now) || self.has_no_size();
        let last_picture =
            self.visibility.callback_asked().filter(|_| self.awaits_vsync(wants_vsync));
        self.is_hidden.then(|| last_picture.unwrap_or(now))
    }

    /// Whether the window needs a repaint and can take one now. The caller must then see to it.
    pub fn take_repaint(&mut self, wants_vsync: bool) -> bool {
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

    /// Whether Wayland has yet to say that the next picture may be presented.
    fn awaits_vsync(&self, wants_vsync: bool) -> bool {
        self.visibility.callback_asked().is_some() && self.vsync_support().waits(wants_vsync)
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
        if std::mem::take(&mut self.awaits_density) {
            let monitor_size = self.monitor().map(|it| it.size()).unwrap_or_default();
            _ = writer.request_inner_size(first_size(
                self.scale,
                self.system,
                monitor_size,
                density,
            ));
        }
    }

    /// The size to draw at.
    pub fn canvas_size(&self) -> (u32, u32) {
        (self.size.width.max(1), self.size.height.max(1))
    }

    /// Real pixels to a logical one.
    pub fn density(&self) -> f64 {
        self.window.scale_factor()
    }

    /// The cursor is set only when it changes. On Windows, setting it replaces a resize cursor.
    pub fn show_a_hand(&mut self, is_over_a_control: bool) {
        if std::mem::replace(&mut self.shows_a_hand, is_over_a_control) != is_over_a_control {
            let icon = if is_over_a_control { CursorIcon::Pointer } else { CursorIcon::Default };
            self.window.set_cursor(icon);
        }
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

    pub fn gpu_name(&self) -> Option<String> {
        self.presenter.gpu_name()
    }

    pub fn vsync_support(&self) -> VsyncSupport {
        self.presenter.vsync_support()
    }

    pub fn refresh_hz(&self) -> Option<f64> {
        self.system.refresh_hz(self.monitor()?.refresh_rate_millihertz()?)
    }

    fn monitor(&self) -> Option<MonitorHandle> {
        self.window.current_monitor().or_else(|| self.window.available_monitors().next())
    }
}
