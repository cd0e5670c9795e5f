//! The pixels presenter: the canvas goes up as a texture, and the GPU scales it.

use std::{
    sync::{
        Arc, Mutex, Weak,
        atomic::{AtomicU64, Ordering},
    },
    thread,
    time::Duration,
};

use anyhow::{Result, bail};
use pixels::{Pixels, PixelsBuilder, ScalingMode, SurfaceTexture, wgpu};
use winit::{dpi::PhysicalSize, window::Window};

use crate::{
    draw::{Canvas, Damage, HEIGHT, WIDTH},
    play::VsyncSupport,
};

/// wgpu itself gives up on a frame after 1 s.
const LONGEST_RENDER: Duration = Duration::from_millis(1200);
const WATCH_PERIOD: Duration = Duration::from_millis(200);

#[derive(Default)]
struct Health {
    /// Counts each start and each end of a render, so it is odd during one.
    render_edges: AtomicU64,
    fault: Mutex<Option<String>>,
}

impl Health {
    fn report(&self, fault: impl ToString) {
        if let Ok(mut first) = self.fault.lock() {
            first.get_or_insert(fault.to_string());
        }
    }
}

pub struct Gpu {
    pub(super) pixels: Pixels<'static>,
    window: Arc<Window>,
    size: Option<PhysicalSize<u32>>,
    has_vsync: bool,
    health: Arc<Health>,
}

impl Gpu {
    pub fn new(window: &Arc<Window>) -> Result<Self> {
        let size = window.inner_size();
        let surface = SurfaceTexture::new(size.width.max(1), size.height.max(1), window.clone());
        let pixels = PixelsBuilder::new(WIDTH as u32, HEIGHT as u32, surface)
            .enable_vsync(false)
            .blend_state(wgpu::BlendState::REPLACE)
            .build()?;

        let health = Arc::new(Health::default());
        let (on_error, on_loss) = (Arc::downgrade(&health), Arc::downgrade(&health));
        pixels.device().on_uncaptured_error(Arc::new(move |error| {
            on_error.upgrade().into_iter().for_each(|health| health.report(&error));
        }));
        pixels.device().set_device_lost_callback(move |_, _| {
            on_loss.upgrade().into_iter().for_each(|health| health.report("the device was lost"));
        });
        let (watched, device) = (Arc::downgrade(&health), pixels.device().clone());
        thread::spawn(move || watch(&watched, &device));
        Ok(Self { pixels, window: window.clone(), size: None, has_vsync: false, health })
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
        self.copy(canvas, damage);
        if std::mem::replace(&mut self.has_vsync, wants_vsync) != wants_vsync {
            self.pixels.enable_vsync(wants_vsync);
        }
        if !self.match_window_size()? {
            return Ok(false);
        }

        let mut was_drawn = false;
        self.health.render_edges.fetch_add(1, Ordering::Relaxed);
        let result = self.pixels.render_with(|encoder, target, context| {
            context.scaling_renderer.render(encoder, target);
            was_drawn = true;
            Ok(())
        });
        self.health.render_edges.fetch_add(1, Ordering::Relaxed);
        if let Some(fault) = self.health.fault.lock().ok().and_then(|mut fault| fault.take()) {
            bail!(fault.split_whitespace().collect::<Vec<_>>().join(" "));
        }
        result?;
        Ok(was_drawn)
    }

    fn copy(&mut self, canvas: &Canvas, damage: &Damage) {
        let (texels, _) = self.pixels.frame_mut().as_chunks_mut::<4>();
        for rect in damage.rects() {
            let columns = rect.left as usize..rect.right as usize;
            for y in rect.top..rect.bottom {
                let row = &mut texels[(y * WIDTH) as usize..][columns.clone()];
                for (texel, colour) in row.iter_mut().zip(&canvas.row(y)[columns.clone()]) {
                    *texel = (colour << 8 | 0xff).to_be_bytes();
                }
            }
        }
    }

    /// `render` retries without end on a stale size, and the size may change again while the
    /// surface follows it. Returns false while the window has no size, or will not keep still.
    fn match_window_size(&mut self) -> Result<bool> {
        for _ in 0..4 {
            let size = self.window.inner_size();
            if size.width == 0 || size.height == 0 {
                break;
            }
            if self.size.replace(size) == Some(size) {
                return Ok(true);
            }
            let scale = (f64::from(size.width) / f64::from(WIDTH))
                .min(f64::from(size.height) / f64::from(HEIGHT));
            // Both give the same picture at a whole scale, and this one costs less.
            self.pixels.set_scaling_mode(if scale.fract() == 0.0 {
                ScalingMode::PixelPerfect
            } else {
                ScalingMode::Fill
            });
            self.pixels.resize_surface(size.width, size.height)?;
        }
        Ok(false)
    }
}

/// A resize can still slip in between the size check and the render. Destroying the device is the
/// one way to make pixels stop retrying then; the screen builds a new one.
fn watch(health: &Weak<Health>, device: &wgpu::Device) {
    let (mut last_edges, mut stuck_for) = (0, Duration::ZERO);
    while let Some(edges) =
        health.upgrade().map(|health| health.render_edges.load(Ordering::Relaxed))
    {
        let is_stuck = edges % 2 == 1 && edges == std::mem::replace(&mut last_edges, edges);
        stuck_for = if is_stuck { stuck_for + WATCH_PERIOD } else { Duration::ZERO };
        if stuck_for >= LONGEST_RENDER {
            return device.destroy();
        }
        thread::sleep(WATCH_PERIOD);
    }
}
