//! The window and whichever presenter shows the picture in it, replaced if it fails.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, anyhow};
use winit::{dpi::PhysicalSize, window::Window};

use super::{gpu::Gpu, guard::catching_panics, software::Software};
use crate::{
    draw::{Canvas, Damage},
    play::VsyncSupport,
    report::warn,
};

/// A GPU that fails again this soon is not worth building a third time.
const SHORTEST_GPU_LIFE: Duration = Duration::from_secs(3);

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub enum PresenterChoice {
    Auto,
    Pixels,
    Software,
}

enum Presenter {
    Gpu(Box<Gpu>),
    Software(Box<Software>),
    /// Only one surface may hold a window, so the old one goes before the new one comes.
    None,
}

pub struct Screen {
    /// Declared before the window, so that it is dropped first.
    presenter: Presenter,
    pub window: Arc<Window>,
    pub size: PhysicalSize<u32>,
    /// What the window lacks of the canvas.
    pub damage: Damage,
    is_exposed: bool,
    rebuilt: Option<Instant>,
}

impl Screen {
    pub fn new(window: Window, choice: PresenterChoice) -> Result<Self> {
        let window = Arc::new(window);
        let gpu = || catching_panics(|| Gpu::new(&window)).map(Box::new);
        let gpu = match choice {
            PresenterChoice::Pixels => Some(gpu().map_err(|error| {
                anyhow!("pixels cannot use a GPU adapter here ({error}); use --presenter software")
            })?),
            PresenterChoice::Auto if may_have_gpu() => gpu().ok().filter(|gpu| !gpu.is_a_cpu()),
            _ => None,
        };
        let presenter = gpu.map_or_else(|| software(&window), |gpu| Ok(Presenter::Gpu(gpu)))?;
        let size = window.inner_size();
        Ok(Self {
            presenter,
            window,
            size,
            damage: Damage::everything(),
            is_exposed: true,
            rebuilt: None,
        })
    }

    pub fn presenter_name(&self) -> &'static str {
        if matches!(self.presenter, Presenter::Gpu(_)) { "pixels" } else { "software" }
    }

    pub fn vsync_support(&self) -> VsyncSupport {
        match &self.presenter {
            Presenter::Gpu(gpu) => gpu.vsync_support(),
            _ => VsyncSupport::None,
        }
    }

    pub fn refresh_hz(&self) -> Option<f64> {
        let monitor =
            self.window.current_monitor().or_else(|| self.window.available_monitors().next())?;
        monitor
            .refresh_rate_millihertz()
            .map(|rate| f64::from(rate) / 1e3)
            .filter(|hz| (10.0..=2000.0).contains(hz))
    }

    pub fn has_no_size(&self) -> bool {
        self.size.width == 0 || self.size.height == 0
    }

    /// The system has lost what the window showed.
    pub fn expose(&mut self) {
        self.is_exposed = true;
    }

    /// Returns false if the picture could not be shown just now.
    pub fn present(&mut self, canvas: &Canvas, wants_vsync: bool) -> Result<bool> {
        let (damage, is_exposed) =
            (std::mem::take(&mut self.damage), std::mem::take(&mut self.is_exposed));
        match &mut self.presenter {
            Presenter::Gpu(gpu) => catching_panics(|| gpu.present(canvas, &damage, wants_vsync)),
            Presenter::Software(software) => {
                software.present(self.size, canvas, &damage, is_exposed).map(|()| true)
            }
            Presenter::None => Ok(false),
        }
    }

    /// Builds the failed presenter again, or falls back to software.
    pub fn recover(&mut self, fault: anyhow::Error, now: Instant) -> Result<()> {
        let is_blameless =
            matches!(&self.presenter, Presenter::Gpu(gpu) if gpu.watchdog.met_resize());
        let failed_lately = !is_blameless
            && self.rebuilt.replace(now).is_some_and(|rebuilt| now < rebuilt + SHORTEST_GPU_LIFE);
        let was_gpu = matches!(self.presenter, Presenter::Gpu(_));
        if failed_lately && !was_gpu {
            return Err(fault.context("cannot draw in the window"));
        }
        self.drop_presenter();
        (self.damage, self.is_exposed) = (Damage::everything(), true);
        if was_gpu {
            if !failed_lately && let Ok(gpu) = catching_panics(|| Gpu::new(&self.window)) {
                self.presenter = Presenter::Gpu(Box::new(gpu));
                return Ok(());
            }
            warn(format_args!(
                "the GPU failed ({fault}), so the software presenter has taken over"
            ));
        }
        self.presenter = software(&self.window)?;
        Ok(())
    }

    fn drop_presenter(&mut self) {
        // A surface whose device or window is gone may panic as it is dropped.
        _ = catching_panics(|| {
            self.presenter = Presenter::None;
            Ok(())
        });
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        self.drop_presenter();
    }
}

fn software(window: &Arc<Window>) -> Result<Presenter> {
    let software =
        Software::new(window).context("cannot draw in the window; try --presenter pixels")?;
    Ok(Presenter::Software(Box::new(software)))
}

/// Linux with no GPU device has only a CPU adapter to offer, and asking wgpu would load
/// 60 MB of it.
fn may_have_gpu() -> bool {
    let devices =
        ["/dev/dri", "/dev/nvidiactl", "/dev/dxg", "/dev/mali0", "/dev/kgsl-3d0", "/dev/nvmap"];
    !cfg!(target_os = "linux") || devices.iter().any(|device| std::path::Path::new(device).exists())
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use winit::{event_loop::EventLoop, platform::x11::EventLoopBuilderExtX11};

    use super::*;

    #[test]
    #[ignore = "needs a display"]
    fn a_lost_device_is_rebuilt_once_and_then_software_takes_over() {
        let event_loop = EventLoop::builder().with_x11().with_any_thread(true).build().unwrap();
        #[expect(deprecated, reason = "this test needs a window and no running loop")]
        let window = event_loop.create_window(Window::default_attributes()).unwrap();
        let (mut screen, canvas) =
            (Screen::new(window, PresenterChoice::Pixels).unwrap(), Canvas::default());
        for successor in ["pixels", "software"] {
            assert!(screen.present(&canvas, false).unwrap());
            let Presenter::Gpu(gpu) = &screen.presenter else { panic!("the GPU should present") };
            gpu.pixels.device().destroy();
            let fault = screen.present(&canvas, false).unwrap_err();
            screen.recover(fault, Instant::now()).unwrap();
            assert_eq!(screen.presenter_name(), successor);
        }
        assert!(screen.present(&canvas, false).unwrap());
    }
}
