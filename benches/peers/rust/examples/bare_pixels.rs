//! A pixels loop that draws nothing, with vsync off. Prints its FPS.
//! Usage: SHEET FONT SECONDS [CAP [WIDTH HEIGHT]]. It reads only the seconds and the size.

use std::{sync::Arc, time::Instant};

use pixels::{Pixels, PixelsBuilder, SurfaceTexture};
use winit::{
    application::ApplicationHandler,
    dpi::PhysicalSize,
    event::WindowEvent,
    event_loop::{ActiveEventLoop, ControlFlow, EventLoop},
    window::{Window, WindowId},
};

struct Bare {
    open: Option<(Pixels<'static>, Instant)>,
    seconds: f64,
    size: PhysicalSize<u32>,
    frames: f64,
}

impl ApplicationHandler for Bare {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        let attributes = Window::default_attributes().with_inner_size(self.size);
        let PhysicalSize { width, height } = self.size;
        let window = Arc::new(event_loop.create_window(attributes).unwrap());
        let builder = PixelsBuilder::new(width, height, SurfaceTexture::new(width, height, window));
        let pixels = builder.enable_vsync(false).build().unwrap();
        // The first frame compiles shaders, and walkby does not count it either.
        pixels.render().unwrap();
        self.open = Some((pixels, Instant::now()));
        event_loop.set_control_flow(ControlFlow::Poll);
    }

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, _: WindowEvent) {}

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        let Some((pixels, start)) = &self.open else { return };
        pixels.render().unwrap();
        self.frames += 1.0;
        let elapsed_s = start.elapsed().as_secs_f64();
        if elapsed_s >= self.seconds {
            println!("{{\"fps\": {}}}", self.frames / elapsed_s);
            self.open = None;
            event_loop.exit();
        }
    }
}

fn main() {
    let seconds = std::env::args().nth(3).unwrap().parse().unwrap();
    let side = |place, usual| std::env::args().nth(place).map_or(usual, |px| px.parse().unwrap());
    let size = PhysicalSize::new(side(5, 854), side(6, 480));
    let mut bare = Bare { open: None, seconds, size, frames: 0.0 };
    EventLoop::new().unwrap().run_app(&mut bare).unwrap();
}
