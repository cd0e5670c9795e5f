//! Whether anyone can see the window. Each system says so in its own way, or not at all.

use std::time::{Duration, Instant};

use winit::window::Window;

use super::system::System;

/// winit has no event for minimising or unmapping, so the window is asked this often.
pub const CHECK_PERIOD: Duration = Duration::from_millis(250);
/// Wayland stops sending frame callbacks to a hidden window. After this long with none, the window
/// counts as hidden.
const MAX_CALLBACK_WAIT: Duration = Duration::from_millis(500);

pub struct Visibility {
    pub is_occluded: bool,
    is_unmapped_or_minimised: bool,
    x11: Option<x11::Probe>,
    is_wayland: bool,
    next_check: Instant,
    wants_callback: bool,
    callback_asked: Option<Instant>,
}

impl Visibility {
    pub fn new(window: &Window, now: Instant) -> Self {
        Self {
            is_occluded: false,
            is_unmapped_or_minimised: false,
            x11: x11::Probe::new(window),
            is_wayland: System::of(window) == System::Wayland,
            next_check: now,
            wants_callback: false,
            callback_asked: None,
        }
    }

    pub fn is_hidden(&mut self, window: &Window, now: Instant) -> bool {
        if now >= self.next_check {
            self.next_check = now + CHECK_PERIOD;
            // Asking wakes the X server, so it is skipped while the focus shows that the window is
            // up.
            self.is_unmapped_or_minimised = !window.has_focus()
                && (self.x11.as_ref().is_some_and(x11::Probe::is_unmapped)
                    || window.is_minimized() == Some(true));
            self.wants_callback = true;
        }
        self.is_occluded
            || self.is_unmapped_or_minimised
            || self.callback_asked.is_some_and(|asked| now > asked + MAX_CALLBACK_WAIT)
    }

    /// The window may just have come back.
    pub fn check_soon(&mut self, now: Instant) {
        self.next_check = now;
    }

    /// On Wayland, asks for a frame callback with the present that follows. Frames wait for the
    /// answer only under the driver's vsync, where presenting to a hidden window would block.
    pub fn before_present(&mut self, window: &Window, has_driver_vsync: bool, now: Instant) {
        if self.is_wayland
            && self.callback_asked.is_none()
            && (self.wants_callback || has_driver_vsync)
        {
            self.wants_callback = false;
            self.callback_asked = Some(now);
            window.pre_present_notify();
            window.request_redraw();
        }
    }

    /// When the frame callback that has not yet come was asked for.
    pub fn callback_asked(&self) -> Option<Instant> {
        self.callback_asked
    }

    /// Takes a redraw request, and says whether it was only the callback's answer.
    pub fn take_callback(&mut self) -> bool {
        self.callback_asked.take().is_some()
    }
}

/// A window on another workspace is unmapped but not minimised, and only the X server knows.
#[cfg(all(unix, not(target_os = "macos")))]
mod x11 {
    use winit::{
        raw_window_handle::{HasWindowHandle, RawWindowHandle},
        window::Window,
    };
    use x11rb::{
        protocol::xproto::{ConnectionExt, MapState},
        rust_connection::RustConnection,
    };

    pub struct Probe {
        connection: RustConnection,
        window_id: u32,
    }

    impl Probe {
        pub fn new(window: &Window) -> Option<Self> {
            let RawWindowHandle::Xlib(handle) = window.window_handle().ok()?.as_raw() else {
                return None;
            };
            Some(Self { connection: x11rb::connect(None).ok()?.0, window_id: handle.window as u32 })
        }

        pub fn is_unmapped(&self) -> bool {
            let reply =
                self.connection.get_window_attributes(self.window_id).map(|cookie| cookie.reply());
            matches!(reply, Ok(Ok(attributes)) if attributes.map_state != MapState::VIEWABLE)
        }
    }
}

#[cfg(not(all(unix, not(target_os = "macos"))))]
mod x11 {
    pub enum Probe {}

    impl Probe {
        pub fn new(_: &winit::window::Window) -> Option<Self> {
            None
        }

        pub fn is_unmapped(&self) -> bool {
            match *self {}
        }
    }
}
