//! Whichever presenter shows the picture, replaced if it fails.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, anyhow, ensure};
use winit::window::Window;

use super::{gpu::Gpu, guard::catching_dependency_panics, software::Software};
use crate::{
    demo::{
        draw::{Canvas, Damage},
        play::VsyncSupport,
        window::system::System,
    },
    output::warn,
};

/// A presenter that fails again this soon is not worth building a third time.
const MIN_LIFETIME: Duration = Duration::from_secs(3);

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub enum PresenterChoice {
    Auto,
    Pixels,
    Software,
}

enum Backend {
    Gpu(Box<Gpu>),
    Software(Box<Software>),
    /// Only one surface may hold a window, so the old one goes before the new one comes.
    None,
}

pub struct Presenter {
    backend: Backend,
    window: Arc<Window>,
    system: System,
    name: &'static str,
    /// The parts of the canvas that have changed since the last present.
    pub damage: Damage,
    /// The system has lost what the window showed.
    pub is_exposed: bool,
    rebuilt: Option<Instant>,
}

impl Presenter {
    pub fn new(window: Arc<Window>, choice: PresenterChoice) -> Result<Self> {
        let gpu = match choice {
            PresenterChoice::Pixels => Some(gpu(&window).map_err(|error| {
                anyhow!("pixels cannot use a GPU adapter here ({error}); use --presenter software")
            })?),
            PresenterChoice::Auto if may_have_gpu() => {
                gpu(&window).ok().filter(|gpu| !gpu.is_a_cpu())
            }
            PresenterChoice::Auto | PresenterChoice::Software => None,
        };
        Ok(Self {
            name: if gpu.is_some() { "pixels" } else { "software" },
            backend: gpu.map_or_else(|| software(&window), |gpu| Ok(Backend::Gpu(gpu)))?,
            system: System::of(&window),
            window,
            damage: Damage::default(),
            is_exposed: true,
            rebuilt: None,
        })
    }

    pub fn name(&self) -> &'static str {
        self.name
    }

    /// The GPU that shows the picture, and its back end.
    pub fn gpu_name(&self) -> Option<String> {
        if let Backend::Gpu(gpu) = &self.backend { Some(gpu.name()) } else { None }
    }

    pub fn vsync_support(&self) -> VsyncSupport {
        match &self.backend {
            Backend::Gpu(gpu) => gpu.vsync_support(),
            Backend::Software(_) | Backend::None => VsyncSupport::None,
        }
    }

    /// Returns false if the picture could not be shown just now.
    pub fn present(&mut self, canvas: &Canvas, wants_vsync: bool) -> Result<bool> {
        let damage = std::mem::take(&mut self.damage);
        let is_exposed = std::mem::take(&mut self.is_exposed);
        match &mut self.backend {
            Backend::Gpu(gpu) => {
                catching_dependency_panics(|| gpu.present(canvas, &damage, wants_vsync))
            }
            Backend::Software(software) => {
                software.present(canvas, &damage, is_exposed).map(|()| true)
            }
            Backend::None => Ok(false),
        }
    }

    /// Builds the failed presenter again, or falls back to software.
    pub fn recover(&mut self, fault: anyhow::Error, now: Instant) -> Result<()> {
        let was_gpu = matches!(self.backend, Backend::Gpu(_));
        let was_a_resize =
            matches!(&self.backend, Backend::Gpu(gpu) if gpu.watchdog.was_a_resize());
        let failed_lately =
            !was_a_resize && self.rebuilt.is_some_and(|then| now < then + MIN_LIFETIME);
        if !was_a_resize {
            self.rebuilt = Some(now);
        }
        if failed_lately && !was_gpu {
            return Err(fault.context("cannot draw in the window"));
        }
        self.drop_backend();
        self.is_exposed = true;
        if was_gpu {
            if !failed_lately && let Ok(gpu) = gpu(&self.window) {
                self.backend = Backend::Gpu(gpu);
                return Ok(());
            }
            ensure!(
                self.system.lets_software_follow_a_gpu(),
                "the GPU failed ({fault}); run it again with --presenter software"
            );
            warn(format_args!(
                "the GPU failed ({fault}), so the software presenter has taken over"
            ));
        }
        self.backend = software(&self.window)?;
        self.name = "software";
        Ok(())
    }

    fn drop_backend(&mut self) {
        // A surface whose device or window is gone may panic as it is dropped.
        _ = catching_dependency_panics(|| {
            self.backend = Backend::None;
            Ok(())
        });
    }
}

impl Drop for Presenter {
    fn drop(&mut self) {
        self.drop_backend();
    }
}

fn gpu(window: &Arc<Window>) -> Result<Box<Gpu>> {
    catching_dependency_panics(|| Gpu::new(window)).map(Box::new)
}

fn software(window: &Arc<Window>) -> Result<Backend> {
    let software =
        Software::new(window).context("cannot draw in the window; try --presenter pixels")?;
    Ok(Backend::Software(Box::new(software)))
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

    fn present(presenter: &mut Presenter) -> Result<bool> {
        presenter.present(&Canvas::new(64, 48, 0), false)
    }

    fn lose_the_device(presenter: &mut Presenter) -> Result<()> {
        assert!(present(presenter).unwrap());
        let Backend::Gpu(gpu) = &presenter.backend else { panic!("the GPU should present") };
        gpu.pixels.device().destroy();
        let fault = present(presenter).unwrap_err();
        presenter.recover(fault, Instant::now())
    }

    #[test]
    #[ignore = "needs a display"]
    fn a_lost_device_is_rebuilt_once_and_then_software_takes_over_where_it_can() {
        let event_loop = EventLoop::builder().with_x11().with_any_thread(true).build().unwrap();
        let open = || {
            #[expect(deprecated, reason = "this test needs a window and no running loop")]
            let window = event_loop.create_window(Window::default_attributes()).unwrap();
            Presenter::new(Arc::new(window), PresenterChoice::Pixels).unwrap()
        };
        let mut presenter = open();
        for successor in ["pixels", "software"] {
            lose_the_device(&mut presenter).unwrap();
            assert_eq!(presenter.name(), successor);
        }
        assert!(present(&mut presenter).unwrap());

        let mut as_on_windows = open();
        as_on_windows.system = System::Windows;
        lose_the_device(&mut as_on_windows).unwrap();
        let ending = lose_the_device(&mut as_on_windows).unwrap_err();
        assert!(ending.to_string().contains("--presenter software"), "{ending}");
    }
}
