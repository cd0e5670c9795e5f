//! A pixels loop that draws nothing, with vsync off. Usage: SHEET FONT SECONDS. Prints its FPS.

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
    frames: f64,
}

impl ApplicationHandler for Bare {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        let attributes = Window::default_attributes().with_inner_size(PhysicalSize::new(640, 480));
        let window = Arc::new(event_loop.create_window(attributes).unwrap());
        let builder = PixelsBuilder::new(640, 480, SurfaceTexture::new(640, 480, window));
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
    EventLoop::new().unwrap().run_app(&mut Bare { open: None, seconds, frames: 0.0 }).unwrap();
}
