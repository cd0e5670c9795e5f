//! Connects to the display and opens the window, or says in one line why it cannot.

use anyhow::{Result, anyhow};
use image::imageops;
use winit::{
    dpi::{LogicalSize, PhysicalSize, Size},
    event_loop::{ActiveEventLoop, DeviceEvents, EventLoop},
    window::{Icon, Window},
};

use super::{present::catching_dependency_panics, system::System};
use crate::draw::{HEIGHT, Sheet, WIDTH, scale_to_fit};

/// The share of the monitor that leaves room for a title bar and a task bar.
const COMFORTABLE_SHARE: f64 = 0.85;

pub fn event_loop() -> Result<EventLoop<()>> {
    #[cfg(all(unix, not(target_os = "macos")))]
    check_keyboard_libraries()?;
    let event_loop = catching_dependency_panics(|| Ok(EventLoop::new()?)).map_err(explain)?;
    // Every mouse movement on the desktop would wake the loop.
    event_loop.listen_device_events(DeviceEvents::Never);
    Ok(event_loop)
}

/// winit keeps the kinds of its `OsError` private, so only the text tells a missing library from a
/// missing display. It starts with a place in winit's source, which is left out.
fn explain(error: anyhow::Error) -> anyhow::Error {
    let text = error.to_string();
    let after_place = text.strip_prefix("os error at ").and_then(|rest| rest.split_once(": "));
    let cause = after_place.map_or(text.as_str(), |(_, cause)| cause);
    if cause.contains("librar") {
        anyhow!("{cause}; install the packages that the README lists")
    } else {
        anyhow!("no display ({cause}); `walkby compare` and `walkby render` need none")
    }
}

/// winit loads these as it starts, and panics if one is missing.
#[cfg(all(unix, not(target_os = "macos")))]
fn check_keyboard_libraries() -> Result<()> {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    let is_wayland = is_set("WAYLAND_DISPLAY") || is_set("WAYLAND_SOCKET");
    let missing = if is_wayland {
        xkbcommon_dl::xkbcommon_option().is_none().then_some(("libxkbcommon", "libxkbcommon0"))
    } else if is_set("DISPLAY") && xkbcommon_dl::x11::xkbcommon_x11_option().is_none() {
        Some(("libxkbcommon-x11", "libxkbcommon-x11-0"))
    } else {
        None
    };
    missing.map_or(Ok(()), |(library, package)| {
        Err(anyhow!(
            "{library} is missing; install it (on Debian and Ubuntu, the package {package})"
        ))
    })
}

pub fn window(event_loop: &ActiveEventLoop, scale: Option<u32>) -> Result<Window> {
    let monitor = event_loop.primary_monitor().or_else(|| event_loop.available_monitors().next());
    let density = monitor.as_ref().map_or(1.0, |monitor| monitor.scale_factor());
    let scale = scale
        .unwrap_or_else(|| monitor.map_or(1, |monitor| comfortable_scale(monitor.size(), density)));
    let size = PhysicalSize::new(WIDTH as u32 * scale, HEIGHT as u32 * scale);
    // A Wayland window learns its density only once it is on a monitor. Until then it is rounded
    // up, so that 125% reads as 2, and the window must be big enough for the least that it can be.
    let least_density = (density - 1.0).max(1.0);
    let size: Size = match System::of(event_loop) {
        System::Wayland => {
            size.to_logical::<f64>(density.min(least_density * f64::from(scale))).into()
        }
        _ => size.into(),
    };
    let attributes = Window::default_attributes()
        .with_title("walkby")
        .with_window_icon(icon())
        .with_inner_size(size)
        .with_min_inner_size(LogicalSize::new(WIDTH / 4, HEIGHT / 4));
    #[cfg(all(unix, not(target_os = "macos")))]
    let attributes = {
        use winit::platform::wayland::WindowAttributesExtWayland;
        // With no theme given, winit runs a helper program to ask the desktop for one.
        attributes.with_name("walkby", "walkby").with_theme(Some(winit::window::Theme::Light))
    };
    event_loop.create_window(attributes).map_err(|error| anyhow!("cannot open a window: {error}"))
}

fn comfortable_scale(monitor: PhysicalSize<u32>, density: f64) -> u32 {
    let room = scale_to_fit(monitor.width, monitor.height);
    // On a dense monitor, a tight fit is better than text too small to read.
    ((room * COMFORTABLE_SHARE).max(density.round().min(room)) as u32).max(1)
}

/// The pirate's head.
fn icon() -> Option<Icon> {
    const SIDE: u32 = 72;
    let sheet = Sheet::pirate();
    let head = imageops::crop_imm(&sheet.frames[0], 16, 0, SIDE, SIDE).to_image();
    let rgba = head.pixels().flat_map(|pixel| {
        [pixel[0], pixel[1], pixel[2], if pixel.0 == [255; 3] { 0 } else { 255 }]
    });
    Icon::from_rgba(rgba.collect(), SIDE, SIDE).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_window_opens_at_the_largest_comfortable_multiple() {
        let monitors = [
            (600, 400, 1.0),
            (1920, 1080, 1.0),
            (1920, 1080, 2.0),
            (2560, 1440, 1.0),
            (3840, 2160, 2.0),
        ];
        let scales = monitors.map(|(width, height, density)| {
            comfortable_scale(PhysicalSize::new(width, height), density)
        });
        assert_eq!(scales, [1, 1, 2, 2, 3]);
    }
}
