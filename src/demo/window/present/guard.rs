//! wgpu and winit panic when a device or a window vanishes under them. That must not cost the run.
//! Any other panic is a bug in walkby, and shows its own message and place.

use std::{
    cell::Cell,
    panic::{self, AssertUnwindSafe},
    path::Path,
    sync::Once,
};

use anyhow::{Result, anyhow};

/// The folders of the crates that talk to the display or the GPU start with these.
const DISPLAY_CRATES: [&str; 14] = [
    "ash-",
    "calloop-",
    "glow-",
    "gpu-",
    "khronos-egl-",
    "objc2-",
    "pixels-",
    "sctk-",
    "smithay-",
    "softbuffer-",
    "wayland-",
    "wgpu-",
    "winit-",
    "x11",
];

thread_local! {
    static IS_GUARDED: Cell<bool> = const { Cell::new(false) };
    /// Set as a panic begins, since its place cannot be learnt once it has been caught.
    static IS_A_DISPLAY_PANIC: Cell<bool> = const { Cell::new(false) };
}

/// Runs `work`, and turns a display crate's panic in it into an error.
pub fn catching_dependency_panics<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let print = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            let is_theirs =
                info.location().is_some_and(|place| is_in_a_display_crate(place.file()));
            IS_A_DISPLAY_PANIC.set(is_theirs && IS_GUARDED.get());
            if !IS_A_DISPLAY_PANIC.get() {
                print(info);
            }
        }));
    });

    let was_guarded = IS_GUARDED.replace(true);
    let result = panic::catch_unwind(AssertUnwindSafe(work));
    IS_GUARDED.set(was_guarded);
    result.unwrap_or_else(|cause| {
        if !IS_A_DISPLAY_PANIC.get() {
            panic::resume_unwind(cause);
        }
        let text = cause.downcast_ref::<String>().map(String::as_str);
        let text = text.or(cause.downcast_ref::<&str>().copied()).unwrap_or("a panic");
        Err(anyhow!(text.split_whitespace().collect::<Vec<_>>().join(" ")))
    })
}

/// A crate's folder is the one above the last `src` in the path.
fn is_in_a_display_crate(file: &str) -> bool {
    let mut upwards = Path::new(file).iter().rev().skip_while(|name| *name != "src");
    // The dash lets a vendored `winit` match as `winit-0.30.13` does.
    let folder = upwards.nth(1).map(|name| format!("{}-", name.display())).unwrap_or_default();
    DISPLAY_CRATES.iter().any(|start| folder.starts_with(start))
}

#[cfg(test)]
mod tests {
    use winit::raw_window_handle::{HandleError, HasWindowHandle, WindowHandle};

    use super::*;

    #[test]
    fn a_panic_in_walkbys_own_code_passes_through_with_its_message() {
        let guarded = || catching_dependency_panics::<()>(|| panic!("a bug of ours"));
        let cause = panic::catch_unwind(guarded).unwrap_err();
        assert_eq!(cause.downcast_ref::<&str>(), Some(&"a bug of ours"));
    }

    #[test]
    fn a_panic_in_a_display_crate_becomes_an_error() {
        let no_surface = || Ok(pixels::SurfaceTexture::new(0, 0, NoWindow));
        let error = catching_dependency_panics(no_surface).err().unwrap();
        assert!(error.to_string().contains("width > 0"), "{error}");
    }

    struct NoWindow;

    impl HasWindowHandle for NoWindow {
        fn window_handle(&self) -> Result<WindowHandle<'_>, HandleError> {
            Err(HandleError::Unavailable)
        }
    }

    #[test]
    fn a_crate_is_told_by_its_own_folder_and_not_by_those_above_it() {
        assert!(is_in_a_display_crate("/registry/src/wgpu-core-29.0.4/src/device/mod.rs"));
        assert!(is_in_a_display_crate("vendor/winit/src/lib.rs"));
        assert!(!is_in_a_display_crate("/winit-games/walkby/src/play/game.rs"));
        assert!(!is_in_a_display_crate("/rustc/0/library/core/src/time.rs"));
    }
}
