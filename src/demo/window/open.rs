//! Connects to the display and opens the window, or says in one line why it cannot.

use anyhow::{Result, anyhow};
use image::imageops;
use winit::{
    dpi::{LogicalSize, PhysicalSize},
    event_loop::{ActiveEventLoop, DeviceEvents, EventLoop},
    monitor::MonitorHandle,
    window::{Icon, Window},
};

use super::{present::catching_dependency_panics, system::System};
use crate::demo::draw::{HEIGHT, Sheet, WIDTH};

/// The window opens at this share of the monitor's height, which leaves room for a title bar and a
/// taskbar. On a monitor that is narrower than 16:9, it takes no more than the second of its width.
const HEIGHT_SHARE: f64 = 0.75;
const MAX_WIDTH_SHARE: f64 = 0.9;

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

/// The size is logical and the desktop places the window, since only the desktop knows its own
/// title bars, taskbars and scaling. `Screen` then makes a `--scale` exact.
pub fn window(event_loop: &ActiveEventLoop, scale: Option<u32>) -> Result<Window> {
    let monitor = event_loop.primary_monitor().or_else(|| event_loop.available_monitors().next());
    let density = monitor.as_ref().map_or(1.0, MonitorHandle::scale_factor);
    let monitor_size = monitor.map(|it| it.size()).unwrap_or_default();
    let size = first_size(scale, System::of(event_loop), monitor_size, density);
    let attributes = Window::default_attributes()
        .with_title("walkby")
        .with_window_icon(icon())
        .with_inner_size(size.to_logical::<f64>(density))
        .with_min_inner_size(LogicalSize::new(WIDTH / 4.0, HEIGHT / 4.0));
    #[cfg(all(unix, not(target_os = "macos")))]
    let attributes = {
        use winit::platform::wayland::WindowAttributesExtWayland;
        // With no theme given, winit runs a helper program to ask the desktop for one.
        attributes.with_name("walkby", "walkby").with_theme(Some(winit::window::Theme::Light))
    };
    #[cfg(target_os = "macos")]
    let attributes = {
        use winit::platform::macos::WindowAttributesExtMacOS;
        // The click that focuses the window must not press a button too.
        attributes.with_accepts_first_mouse(false)
    };
    event_loop.create_window(attributes).map_err(|error| anyhow!("cannot open a window: {error}"))
}

/// The size that the window opens at, where a logical pixel is `density` real ones.
pub fn first_size(
    scale: Option<u32>,
    system: System,
    monitor: PhysicalSize<u32>,
    density: f64,
) -> PhysicalSize<u32> {
    match scale {
        Some(scale) => exact_size(scale, system, density),
        None => comfortable_size(monitor, density).to_physical(density),
    }
}

/// The size that `--scale` asks for. A Wayland desktop with no fractional scaling says 200% for
/// 125%, and shrinks the picture itself, which would make a scale of 1 unreadable.
pub fn exact_size(scale: u32, system: System, density: f64) -> PhysicalSize<u32> {
    let may_be_shrunk = system == System::Wayland && density >= 2.0 && density.fract() == 0.0;
    let scale = if may_be_shrunk { scale.max(2) } else { scale };
    PhysicalSize::new(WIDTH as u32 * scale, HEIGHT as u32 * scale)
}

fn comfortable_size(monitor: PhysicalSize<u32>, density: f64) -> LogicalSize<f64> {
    let room = monitor.to_logical::<f64>(density);
    let scale = (HEIGHT_SHARE * room.height / HEIGHT).min(MAX_WIDTH_SHARE * room.width / WIDTH);
    // In fortieths, the height is whole pixels at 125% and 150% too.
    let scale = ((40.0 * scale).round() / 40.0).max(1.0);
    LogicalSize::new((scale * HEIGHT * 16.0 / 9.0).ceil(), scale * HEIGHT)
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
    fn the_window_is_at_least_854_by_480_and_leaves_room_for_a_title_bar_and_a_taskbar() {
        // Windows 11's are 31 and 48 logical pixels high.
        const BARS: f64 = 31.0 + 48.0;
        let monitors = [
            (1366, 768, 1.0),
            (1920, 1080, 1.5),
            (1920, 1200, 1.0),
            (2880, 1800, 2.0),
            (3840, 2160, 1.25),
        ];
        for (width, height, density) in monitors {
            let size = comfortable_size(PhysicalSize::new(width, height), density);
            let room = f64::from(height) / density - BARS;
            assert!((480.0..room).contains(&size.height), "{height} at {density}");
            assert!((854.0..f64::from(width) / density).contains(&size.width), "{width}");
            assert!(size.height > 0.75 * room, "{height} at {density} has room for more");
        }
    }

    #[test]
    fn at_a_fractional_density_the_window_is_three_quarters_of_the_monitors_height() {
        for density in [1.25, 1.5] {
            let size = first_size(None, System::Wayland, PhysicalSize::new(3840, 2160), density);
            assert_eq!(size.height, 1620, "at {density}");
        }
    }
}
