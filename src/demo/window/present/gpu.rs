//! The pixels presenter: the canvas goes up as a texture, which the GPU shows.

use std::{
    sync::{Arc, OnceLock},
    time::{Duration, Instant},
};

use anyhow::{Result, bail};
use pixels::{Pixels, PixelsBuilder, SurfaceTexture, wgpu};
use winit::{dpi::PhysicalSize, window::Window};

use super::watchdog::Watchdog;
use crate::demo::{
    draw::{Canvas, Damage},
    play::VsyncSupport,
    window::system::System,
};

/// While an X11 window's edge is being dragged, a render is likely to start on a stale size.
const RESIZE_SETTLES: Duration = Duration::from_millis(60);

pub struct Gpu {
    pub(super) pixels: Pixels<'static>,
    window: Arc<Window>,
    size: Option<PhysicalSize<u32>>,
    texture_size: Option<(u32, u32)>,
    settled: Instant,
    fault: Arc<OnceLock<String>>,
    pub watchdog: Watchdog,
}

/// pixels' own `enable_vsync(true)` prefers FifoRelaxed, which tears when a frame is late.
fn present_mode(wants_vsync: bool) -> wgpu::PresentMode {
    if wants_vsync { wgpu::PresentMode::Fifo } else { wgpu::PresentMode::AutoNoVsync }
}

/// A Mac with two GPUs would otherwise wake the fast one, and run hot for a picture that needs
/// neither. `WGPU_POWER_PREF` has the last word.
fn power_preference(system: System) -> wgpu::PowerPreference {
    wgpu::PowerPreference::from_env().unwrap_or(match system {
        System::MacOs => wgpu::PowerPreference::LowPower,
        _ => wgpu::PowerPreference::default(),
    })
}

impl Gpu {
    pub fn new(window: &Arc<Window>) -> Result<Self> {
        let size = window.inner_size();
        let surface = SurfaceTexture::new(size.width.max(1), size.height.max(1), window.clone());
        let power_preference = power_preference(System::of(window));
        let pixels = PixelsBuilder::new(1, 1, surface)
            .request_adapter_options(wgpu::RequestAdapterOptions {
                power_preference,
                ..Default::default()
            })
            .present_mode(present_mode(false))
            .blend_state(wgpu::BlendState::REPLACE)
            .clear_color(wgpu::Color::BLACK)
            .build()?;

        let fault = Arc::new(OnceLock::new());
        let (on_error, on_loss) = (fault.clone(), fault.clone());
        let device = pixels.device();
        device.on_uncaptured_error(Arc::new(move |error| _ = on_error.set(error.to_string())));
        device.set_device_lost_callback(move |_, _| _ = on_loss.set("the device was lost".into()));
        let (watchdog, settled) = (Watchdog::start(device.clone(), window), Instant::now());
        Ok(Self {
            pixels,
            window: window.clone(),
            size: None,
            texture_size: None,
            settled,
            fault,
            watchdog,
        })
    }

    pub fn name(&self) -> String {
        let info = self.pixels.adapter().get_info();
        format!("{} through {:?}", info.name, info.backend)
    }

    /// Whether the adapter only imitates a GPU, far more slowly than softbuffer draws.
    pub fn is_a_cpu(&self) -> bool {
        self.pixels.adapter().get_info().device_type == wgpu::DeviceType::Cpu
    }

    pub fn vsync_support(&self) -> VsyncSupport {
        use wgpu::PresentMode::{Immediate, Mailbox};
        let modes = &self.pixels.context().surface_capabilities.present_modes;
        if modes.contains(&Immediate) || modes.contains(&Mailbox) {
            VsyncSupport::Switchable
        } else {
            VsyncSupport::AlwaysOn
        }
    }

    /// Returns false if the picture could not be shown just now.
    pub fn present(&mut self, canvas: &Canvas, damage: &Damage, wants_vsync: bool) -> Result<bool> {
        self.copy_to_texture(canvas, damage)?;
        if self.pixels.present_mode() != present_mode(wants_vsync) {
            self.pixels.set_present_mode(present_mode(wants_vsync));
        }
        let Some(size) = self.match_window_size()? else { return Ok(false) };

        let mut was_drawn = false;
        self.watchdog.watch(size);
        let result = self.pixels.render_with(|encoder, target, context| {
            // pixels has its surface now, so it can no longer get stuck retrying for one.
            self.watchdog.stop_watching();
            context.scaling_renderer.render(encoder, target);
            was_drawn = true;
            Ok(())
        });
        self.watchdog.stop_watching();
        if let Some(fault) = self.fault.get() {
            bail!(fault.split_whitespace().collect::<Vec<_>>().join(" "));
        }
        result?;
        Ok(was_drawn)
    }

    fn copy_to_texture(&mut self, canvas: &Canvas, damage: &Damage) -> Result<()> {
        let mut stale = damage.clone();
        if self.texture_size != Some(canvas.size()) {
            let (width, height) = canvas.size();
            self.pixels.resize_buffer(width, height)?;
            self.texture_size = Some(canvas.size());
            stale = Damage::whole(canvas);
        }
        let (texels, _) = self.pixels.frame_mut().as_chunks_mut::<4>();
        for rect in stale.clipped(canvas.bounds()) {
            for y in rect.top..rect.bottom {
                let row = texels[canvas.indices(rect, y)].iter_mut().zip(canvas.row(rect, y));
                for (texel, colour) in row {
                    *texel = (colour << 8 | 0xff).to_be_bytes();
                }
            }
        }
        Ok(())
    }

    /// `render` retries without end on a stale size, and the size may change again while the
    /// surface follows it. `None` while the window has no size, or will not keep still.
    fn match_window_size(&mut self) -> Result<Option<PhysicalSize<u32>>> {
        for _ in 0..4 {
            let size = self.window.inner_size();
            if size.width == 0 || size.height == 0 {
                break;
            }
            match self.size.replace(size) {
                Some(old) if old == size => {
                    return Ok((Instant::now() >= self.settled).then_some(size));
                }
                Some(_) if System::of(&self.window) == System::X11 => {
                    self.settled = Instant::now() + RESIZE_SETTLES
                }
                _ => {}
            }
            self.pixels.resize_surface(size.width, size.height)?;
        }
        Ok(None)
    }
}
