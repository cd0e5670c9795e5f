//! Connects to the display and opens the window, or says in one line why it cannot.

use anyhow::{Result, anyhow};
use image::imageops;
use winit::{
    dpi::{LogicalSize, PhysicalPosition, PhysicalSize},
    event_loop::{ActiveEventLoop, DeviceEvents, EventLoop},
    window::{Icon, Window},
};

use super::present::catching_dependency_panics;
use crate::demo::draw::{HEIGHT, Sheet, WIDTH, scale_to_fit};

/// The window takes no more than this share of the monitor, unless its text would be too small.
const COMFORTABLE_SHARE: f64 = 0.85;
/// Room for a title bar above the window, and a taskbar below it, at a scale of 100%. On
/// Windows 11 they are 31 and 48 px high.
const BAR_PX: f64 = 50.0;
const TITLE_BAR_PX: f64 = 31.0;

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
    let monitor =
        monitor.map(|monitor| (monitor.position(), monitor.size(), monitor.scale_factor()));
    let fitting_scale = monitor.map_or(1, |(_, size, density)| comfortable_scale(size, density));
    let size = size_at(scale.unwrap_or(fitting_scale));
    let mut attributes = Window::default_attributes()
        .with_title("walkby")
        .with_window_icon(icon())
        .with_inner_size(size)
        .with_min_inner_size(LogicalSize::new(WIDTH / 4, HEIGHT / 4));
    if let Some((corner, monitor_size, density)) = monitor {
        let (left, top) = centred_corner(size, monitor_size, density);
        attributes =
            attributes.with_position(PhysicalPosition::new(corner.x + left, corner.y + top));
    }
    #[cfg(all(unix, not(target_os = "macos")))]
    let attributes = {
        use winit::platform::wayland::WindowAttributesExtWayland;
        // With no theme given, winit runs a helper program to ask the desktop for one.
        attributes.with_name("walkby", "walkby").with_theme(Some(winit::window::Theme::Light))
    };
    event_loop.create_window(attributes).map_err(|error| anyhow!("cannot open a window: {error}"))
}

fn size_at(scale: u32) -> PhysicalSize<u32> {
    PhysicalSize::new(WIDTH as u32 * scale, HEIGHT as u32 * scale)
}

fn comfortable_scale(monitor: PhysicalSize<u32>, density: f64) -> u32 {
    let comfortable = scale_to_fit(monitor.width, monitor.height) * COMFORTABLE_SHARE;
    let free_height = monitor.height.saturating_sub((2.0 * BAR_PX * density) as u32);
    // On a dense monitor, a tight fit is better than text too small to read.
    (comfortable.max(density.round()).min(scale_to_fit(monitor.width, free_height)) as u32).max(1)
}

/// Where the title bar's corner goes on the monitor, so that the picture below it is centred.
fn centred_corner(size: PhysicalSize<u32>, monitor: PhysicalSize<u32>, density: f64) -> (i32, i32) {
    let top = (monitor.height.saturating_sub(size.height) / 2)
        .saturating_sub((TITLE_BAR_PX * density) as u32);
    ((monitor.width.saturating_sub(size.width) / 2) as i32, top as i32)
}

/// Wayland may tell a window its density only once it is on a monitor, and then stretches it. This
/// gives the whole multiple to ask for instead, unless the user has chosen a size.
pub fn size_for_density(size: PhysicalSize<u32>, density: f64) -> Option<PhysicalSize<u32>> {
    let scale = size.width / WIDTH as u32;
    // An older desktop says 200% for 125%, and shrinks the picture itself.
    let least_scale = if density.fract() == 0.0 { density.min(2.0) as u32 } else { 1 };
    (size == size_at(scale)).then(|| size_at(scale.max(least_scale)))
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
    fn the_window_opens_centred_at_a_whole_multiple_that_is_clear_of_the_taskbar() {
        for (width, height, scales) in [
            (1366, 768, [1, 1, 1, 1]),
            (1920, 1080, [1, 1, 1, 1]),
            (2560, 1440, [2, 2, 2, 2]),
            (3840, 2160, [3, 3, 3, 3]),
            (1920, 1200, [2, 2, 2, 2]),
        ] {
            for (density, scale) in [1.0, 1.25, 1.5, 2.0].into_iter().zip(scales) {
                let monitor = PhysicalSize::new(width, height);
                assert_eq!(comfortable_scale(monitor, density), scale, "{height} at {density}");
                let (left, top) = centred_corner(size_at(scale), monitor, density);
                assert_eq!(2 * left as u32 + 640 * scale, width);
                // Windows 11's title bar and taskbar.
                let bottom = f64::from(top) + 31.0 * density + f64::from(480 * scale);
                assert!(top > 0 && bottom + 48.0 * density < f64::from(height));
            }
        }
        assert_eq!(comfortable_scale(PhysicalSize::new(600, 400), 1.0), 1);
    }

    #[test]
    fn a_density_that_wayland_tells_late_leaves_a_whole_multiple() {
        let sizes = [(1, 1.25), (2, 1.5), (1, 2.0), (3, 2.0)]
            .map(|(scale, density)| size_for_density(size_at(scale), density));
        assert_eq!(sizes, [1, 2, 2, 3].map(size_at).map(Some));
        assert_eq!(size_for_density(PhysicalSize::new(700, 480), 1.25), None);
    }
}
