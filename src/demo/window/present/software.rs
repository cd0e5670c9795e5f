//! The softbuffer presenter: it sends only the rectangles that changed.

use std::{num::NonZeroU32, sync::Arc};

use anyhow::{Context as _, Result, anyhow};
use arrayvec::ArrayVec;
use softbuffer::{Context, SoftBufferError, Surface};
use winit::window::Window;

use crate::demo::{
    draw::{Canvas, Damage, Rect},
    window::system::System,
};

/// On X11, softbuffer 0.4 keeps 8 bytes for every present until its context is dropped. Uncapped,
/// that is most of a gigabyte an hour, so the context is replaced after each megabyte.
const PRESENTS_PER_CONTEXT: u32 = 1 << 17;

pub struct Software {
    surface: Surface<Arc<Window>, Arc<Window>>,
    system: System,
    size: Option<(u32, u32)>,
    /// Wayland swaps two buffers, so the one that it hands back lacks the last frame's changes too.
    last_damage: Damage,
    /// Buffers that have not had the whole canvas since the size changed.
    unpainted_buffers: u8,
    presents: u32,
}

/// softbuffer's errors cannot cross threads, as anyhow's must.
fn plain(error: SoftBufferError) -> anyhow::Error {
    anyhow!("{error}")
}

impl Software {
    pub fn new(window: &Arc<Window>) -> Result<Self> {
        let context = Context::new(window.clone()).map_err(plain)?;
        Ok(Self {
            surface: Surface::new(&context, window.clone()).map_err(plain)?,
            system: System::of(window),
            size: None,
            last_damage: Damage::default(),
            unpainted_buffers: 0,
            presents: 0,
        })
    }

    /// With `is_exposed`, the whole window is sent again.
    pub fn present(&mut self, canvas: &Canvas, damage: &Damage, is_exposed: bool) -> Result<()> {
        if self.presents == PRESENTS_PER_CONTEXT {
            *self = Self::new(&self.surface.window().clone())?;
        }
        if self.size != Some(canvas.size()) {
            let (width, height) = canvas.size();
            let side = |px| NonZeroU32::new(px).context("the window has no size");
            self.surface.resize(side(width)?, side(height)?).map_err(plain)?;
            self.size = Some(canvas.size());
            self.unpainted_buffers = 2;
        }

        // On X11, this waits until the server has drawn the last picture.
        let mut buffer = self.surface.buffer_mut().map_err(plain)?;
        let mut stale = damage.clone();
        match buffer.age() {
            1 | 2 if is_exposed || self.unpainted_buffers > 0 => stale = Damage::whole(canvas),
            1 => {}
            2 => stale.add_all(&self.last_damage),
            _ => stale = Damage::whole(canvas),
        }
        self.unpainted_buffers = self.unpainted_buffers.saturating_sub(1);
        self.last_damage = damage.clone();

        let mut places = ArrayVec::<_, { Damage::MAX_RECTS }>::new();
        for rect in stale.clipped(canvas.bounds()) {
            for y in rect.top..rect.bottom {
                buffer[canvas.indices(rect, y)].copy_from_slice(canvas.row(rect, y));
            }
            places.extend(place_of(rect));
        }
        // Told that nothing changed, sway keeps the older buffer, and softbuffer waits for it
        // forever.
        if places.is_empty() && self.system == System::Wayland {
            places.extend(place_of(Rect::new(0, 0, 1, 1)));
        }
        buffer.present_with_damage(&places).map_err(plain)?;
        self.presents += u32::from(self.system == System::X11);
        Ok(())
    }
}

fn place_of(rect: Rect) -> Option<softbuffer::Rect> {
    Some(softbuffer::Rect {
        x: rect.left as u32,
        y: rect.top as u32,
        width: NonZeroU32::new(rect.width() as u32)?,
        height: NonZeroU32::new(rect.height() as u32)?,
    })
}
