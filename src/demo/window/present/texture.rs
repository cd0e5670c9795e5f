//! What the GPU is given to show: the canvas itself, or a copy scaled in software.

use winit::dpi::PhysicalSize;

use crate::{
    demo::draw::{Canvas, HEIGHT, Rect, Scaler, WIDTH, scale_to_fit},
    output::colours::{Colour, WHITE},
};

/// From this scale up, a stroke is wide enough to look even under the GPU's own filter.
const EVEN_ENOUGH_SCALE: f64 = 3.0;
const CANVAS_SIZE: PhysicalSize<u32> = PhysicalSize::new(WIDTH as u32, HEIGHT as u32);

pub struct Texture {
    pub size: PhysicalSize<u32>,
    scaler: Scaler,
    colours: Vec<Colour>,
}

impl Default for Texture {
    fn default() -> Self {
        Self::new(CANVAS_SIZE)
    }
}

impl Texture {
    pub fn new(size: PhysicalSize<u32>) -> Self {
        let colours = vec![WHITE; size.width as usize * size.height as usize];
        Self { size, scaler: Scaler::new(size.width, size.height), colours }
    }

    pub fn size_for(window: PhysicalSize<u32>) -> PhysicalSize<u32> {
        let scale = scale_to_fit(window.width, window.height);
        if scale.fract() == 0.0 || scale >= EVEN_ENOUGH_SCALE { CANVAS_SIZE } else { window }
    }

    /// Copies `rect` of the canvas to its place in `rgba`, which is this texture's size.
    pub fn copy(&mut self, canvas: &Canvas, rect: Rect, rgba: &mut [u8]) {
        let place = self.scaler.copy(canvas, rect, &mut self.colours);
        let (texels, _) = rgba.as_chunks_mut::<4>();
        for y in place.top..place.bottom {
            let start = y as usize * self.size.width as usize + place.left as usize;
            let row = start..start + place.width() as usize;
            for (texel, colour) in texels[row.clone()].iter_mut().zip(&self.colours[row]) {
                *texel = (colour << 8 | 0xff).to_be_bytes();
            }
        }
    }
}
