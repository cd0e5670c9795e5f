//! A whole game loop with a variable time step: `cargo run --release --example walk`.
//!
//! The pirate crosses in 6.5 s at any frame rate, because each move is multiplied by the time that
//! the last frame took. V, S and C change the frame rate, and Esc quits. To make it your own, copy
//! this file and the BMP, and add anyhow, embedded-graphics, image, pixels, spin_sleep and winit.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use anyhow::Result;
use embedded_graphics::{image::GetPixel, mono_font::ascii::FONT_9X15, prelude::Point};
use image::{RgbaImage, imageops};
use pixels::{Pixels, PixelsBuilder, ScalingMode, SurfaceTexture, wgpu};
use winit::{
    application::ApplicationHandler,
    event::WindowEvent,
    event_loop::{ActiveEventLoop, EventLoop},
    keyboard::{Key, NamedKey},
    window::{Window, WindowId},
};

const WIDTH: u32 = 640;
const HEIGHT: u32 = 480;
/// The frame rate that the moves in `update` are designed for. There, the factor is 1.
const BASE_FPS: f64 = 60.0;
const START_X: f64 = -120.0;
const FINISH_X: f64 = 660.0;
const SLEEP: Duration = Duration::from_millis(10);
const CAP_FPS: u32 = 30;

#[derive(Default)]
struct Game {
    window: Option<(Arc<Window>, Pixels<'static>)>,
    sprites: Vec<RgbaImage>,
    vsync: bool,
    sleep: bool,
    cap: bool,
    is_hidden: bool,
    last_frame: Option<Instant>,
    x: f64,
    /// From 0 up to 6. Its whole part picks the sprite.
    guyframe: f64,
    factor: f64,
    /// Smoothed, so that the FPS can be read.
    mean_frame_s: f64,
    lap_s: f64,
    walk_by_s: f64,
}

impl Game {
    fn frame(&mut self) -> Result<()> {
        // 1. Wait.
        if self.sleep {
            std::thread::sleep(SLEEP);
        }
        if let (true, Some(last_frame)) = (self.cap, self.last_frame) {
            spin_sleep::sleep_until(last_frame + Duration::from_secs(1) / CAP_FPS);
        }
        // 2. Read the clock.
        let now = Instant::now();
        let frame_s = (now - self.last_frame.unwrap_or(now)).as_secs_f64();
        self.last_frame = Some(now);
        // 3. Update.
        self.update(frame_s);
        // 4. Draw.
        let picture = self.draw();
        // 5. Present. With vsync on, this waits for the monitor.
        if let Some((window, pixels)) = &mut self.window {
            pixels.frame_mut().copy_from_slice(&picture);
            pixels.render()?;
            window.request_redraw();
        }
        Ok(())
    }

    fn update(&mut self, frame_s: f64) {
        // The whole idea: a frame that took twice as long moves him twice as far.
        self.factor = frame_s * BASE_FPS;
        let moved_px = 2.0 * self.factor;
        self.x += moved_px;
        self.guyframe = (self.guyframe + 0.09 * self.factor) % 6.0;

        self.mean_frame_s += 0.05 * (frame_s - self.mean_frame_s);
        self.lap_s += frame_s;
        if self.x >= FINISH_X {
            // He crossed the line part-way through this frame. The rest belongs to the next lap.
            let overshoot_px = (self.x - FINISH_X) % (FINISH_X - START_X);
            let overshoot_s = frame_s * overshoot_px / moved_px;
            self.walk_by_s = self.lap_s - overshoot_s;
            self.lap_s = overshoot_s;
            self.x = START_X + overshoot_px;
            println!("{:.3} s at {:.1} FPS", self.walk_by_s, 1.0 / self.mean_frame_s);
        }
    }

    fn draw(&self) -> RgbaImage {
        let mut picture = RgbaImage::from_pixel(WIDTH, HEIGHT, [255; 4].into());
        let sprite = &self.sprites[self.guyframe as usize];
        imageops::replace(&mut picture, sprite, self.x.round() as i64, 140);

        let (fps, factor, walk_by_s) = (1.0 / self.mean_frame_s, self.factor, self.walk_by_s);
        let state = |is_on| if is_on { "on" } else { "off" };
        let [vsync, sleep, cap] = [self.vsync, self.sleep, self.cap].map(state);
        let words = format!(
            "FPS: {fps:.1}\ntime-based factor: {factor:.4}\nwalk-by time: {walk_by_s:.3} s\n\n\
             [V] vsync: {vsync}   [S] sleep: {sleep}   [C] cap at {CAP_FPS} FPS: {cap}"
        );
        write(&mut picture, &words);
        picture
    }

    fn open(&mut self, event_loop: &ActiveEventLoop) -> Result<()> {
        let size = winit::dpi::LogicalSize::new(WIDTH, HEIGHT);
        let attributes = Window::default_attributes().with_title("walk").with_inner_size(size);
        // The size is fixed, because pixels can retry for ever if it changes during a frame.
        let window = Arc::new(event_loop.create_window(attributes.with_resizable(false))?);
        let size = window.inner_size();
        let surface = SurfaceTexture::new(size.width, size.height, window.clone());
        let builder = PixelsBuilder::new(WIDTH, HEIGHT, surface).clear_color(wgpu::Color::WHITE);
        let mut pixels = builder.enable_vsync(self.vsync).build()?;
        pixels.set_scaling_mode(ScalingMode::Fill);
        self.window = Some((window, pixels));
        Ok(())
    }

    fn handle_event(&mut self, event_loop: &ActiveEventLoop, event: WindowEvent) -> Result<()> {
        let Some((window, pixels)) = &mut self.window else { return Ok(()) };
        match event {
            // While nobody can see him, time stands still and no frame asks for the next.
            WindowEvent::RedrawRequested if self.is_hidden => self.last_frame = None,
            WindowEvent::RedrawRequested => self.frame()?,
            WindowEvent::CloseRequested => event_loop.exit(),
            // Windows minimises a window to a size of 0, and macOS says that it is occluded.
            WindowEvent::Resized(size) => {
                self.is_hidden = size.width == 0 || size.height == 0;
                pixels.resize_surface(size.width.max(1), size.height.max(1))?;
                window.request_redraw();
            }
            WindowEvent::Occluded(is_occluded) => {
                self.is_hidden = is_occluded;
                window.request_redraw();
            }
            WindowEvent::KeyboardInput { event: key, .. } if key.state.is_pressed() => {
                match key.logical_key.as_ref() {
                    _ if key.repeat => {}
                    Key::Character("v" | "V") => {
                        self.vsync = !self.vsync;
                        pixels.enable_vsync(self.vsync);
                    }
                    Key::Character("s" | "S") => self.sleep = !self.sleep,
                    Key::Character("c" | "C") => self.cap = !self.cap,
                    Key::Named(NamedKey::Escape) => event_loop.exit(),
                    _ => {}
                }
            }
            _ => {}
        }
        Ok(())
    }
}

impl ApplicationHandler for Game {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        self.open(event_loop).unwrap_or_else(fail);
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        self.handle_event(event_loop, event).unwrap_or_else(fail);
    }

    /// The surface must go while the display is still connected.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.window = None;
    }
}

/// Copies each letter from the font's own sheet, which holds 16 letters a row.
fn write(picture: &mut RgbaImage, words: &str) {
    for (row, line) in (0..).zip(words.lines()) {
        for (column, letter) in (1..).zip(line.chars()) {
            let index = FONT_9X15.glyph_mapping.index(letter) as u32;
            for (x, y) in (0..9).flat_map(|x| (0..15).map(move |y| (x, y))) {
                let dot = Point::new((index % 16 * 9 + x) as i32, (index / 16 * 15 + y) as i32);
                if FONT_9X15.image.pixel(dot).is_some_and(|dot| dot.is_on()) {
                    picture.put_pixel(9 * column + x, 8 + 18 * row + y, [0, 0, 0, 255].into());
                }
            }
        }
    }
}

fn fail(error: anyhow::Error) {
    eprintln!("walk: {error:#}");
    std::process::exit(1);
}

fn main() -> Result<()> {
    let sheet = image::load_from_memory(include_bytes!("../assets/frames.bmp"))?;
    let sprites = (0..6).map(|i| sheet.crop_imm(3 + 104 * i, 0, 101, 156).into_rgba8()).collect();
    Ok(EventLoop::new()?.run_app(&mut Game { sprites, x: START_X, ..Game::default() })?)
}
