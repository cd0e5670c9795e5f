//! A loop that only sleeps and presents a rectangle of the walker's size, which is the least that a
//! capped game can cost. Usage: SHEET FONT SECONDS CAP. Prints its FPS.

use std::{
    num::NonZeroU32,
    rc::Rc,
    time::{Duration, Instant},
};

use softbuffer::{Context, Rect, Surface};
use winit::{
    application::ApplicationHandler,
    dpi::PhysicalSize,
    event::WindowEvent,
    event_loop::{ActiveEventLoop, ControlFlow, EventLoop},
    window::{Window, WindowId},
};

struct Bare {
    open: Option<(Surface<Rc<Window>, Rc<Window>>, Instant)>,
    seconds: f64,
    cap_fps: f64,
    frames: f64,
}

fn side(px: u32) -> NonZeroU32 {
    NonZeroU32::new(px).unwrap()
}

impl ApplicationHandler for Bare {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        let attributes = Window::default_attributes().with_inner_size(PhysicalSize::new(640, 480));
        let window = Rc::new(event_loop.create_window(attributes).unwrap());
        let mut surface = Surface::new(&Context::new(window.clone()).unwrap(), window).unwrap();
        surface.resize(side(640), side(480)).unwrap();
        self.open = Some((surface, Instant::now()));
        event_loop.set_control_flow(ControlFlow::Poll);
    }

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, _: WindowEvent) {}

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        let Some((surface, start)) = &mut self.open else { return };
        self.frames += 1.0;
        let due = Duration::from_secs_f64(self.frames / self.cap_fps);
        std::thread::sleep(due.saturating_sub(start.elapsed()));
        let walker = Rect { x: 240, y: 140, width: side(101), height: side(156) };
        surface.buffer_mut().unwrap().present_with_damage(&[walker]).unwrap();
        let elapsed_s = start.elapsed().as_secs_f64();
        if elapsed_s >= self.seconds {
            println!("{{\"fps\": {}}}", self.frames / elapsed_s);
            self.open = None;
            event_loop.exit();
        }
    }
}

fn main() {
    let number = |place: usize| std::env::args().nth(place).unwrap().parse().unwrap();
    let mut bare = Bare { open: None, seconds: number(3), cap_fps: number(4), frames: 0.0 };
    EventLoop::new().unwrap().run_app(&mut bare).unwrap();
}
