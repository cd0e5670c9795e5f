//! Logic on one thread and drawing on another: `cargo run --release --example two_threads`.
//!
//! Drawing stalls for half a second in every three. Each tick of the logic leaves a mark at the
//! time that it ran, and so does each frame. The frames' row has gaps, and the ticks' row has none.

use std::{
    error::Error,
    num::NonZeroU32,
    rc::Rc,
    sync::{Arc, Mutex},
    thread,
    time::{Duration, Instant},
};

use softbuffer::{Context, Surface};
use walkby::timing::{FpsCounter, FrameLimiter, GameClock};
use winit::{
    application::ApplicationHandler,
    dpi::LogicalSize,
    event::WindowEvent,
    event_loop::{ActiveEventLoop, ControlFlow, EventLoop},
    keyboard::NamedKey,
    window::{Window, WindowId},
};

const TITLE: &str = "Logic ticks (green) go on evenly while frames (red) stall";
const RATE_HZ: f64 = 30.0;
const LAP_S: f64 = 6.0;

#[derive(Clone, Default)]
struct Game {
    /// From 0 to 1 across the window.
    x: f64,
    ticks_s: Vec<f64>,
}

fn run_logic(game: &Mutex<Game>, start: Instant) {
    let mut limiter = FrameLimiter::new(4.0 * RATE_HZ);
    // The limiter only saves the processor. If it wakes late, the clock makes up the ticks.
    let mut clock = GameClock::new().with_tick_rate(RATE_HZ);
    let mut last_wake = limiter.wait();
    loop {
        let now = limiter.wait();
        let frame = clock.advance(now - last_wake);
        last_wake = now;

        let mut game = game.lock().expect("drawing has not panicked");
        for tick in frame.ticks() {
            game.x = (game.x + tick.as_secs_f64() / LAP_S).fract();
            mark(&mut game.ticks_s, (now - start).as_secs_f64());
        }
    }
}

/// Adds a time, and forgets those that it is about to overwrite on the screen.
fn mark(times_s: &mut Vec<f64>, now_s: f64) {
    times_s.retain(|time_s| now_s - time_s < 0.95 * LAP_S);
    times_s.push(now_s);
}

struct Drawing {
    game: Arc<Mutex<Game>>,
    start: Instant,
    limiter: FrameLimiter,
    counter: FpsCounter,
    frames_s: Vec<f64>,
    surface: Option<Surface<Rc<Window>, Rc<Window>>>,
}

impl Drawing {
    fn open(
        event_loop: &ActiveEventLoop,
    ) -> Result<Surface<Rc<Window>, Rc<Window>>, Box<dyn Error>> {
        let attributes = Window::default_attributes()
            .with_title(TITLE)
            .with_inner_size(LogicalSize::new(720, 240));
        let window = Rc::new(event_loop.create_window(attributes)?);
        Ok(Surface::new(&Context::new(window.clone())?, window)?)
    }

    fn draw(&mut self) -> Result<(), Box<dyn Error>> {
        let now_s = (self.limiter.wait() - self.start).as_secs_f64();
        self.counter.record(now_s - self.frames_s.last().unwrap_or(&now_s));
        mark(&mut self.frames_s, now_s);
        // Copy and let go: a stall with the lock held would stall the logic too.
        let game = self.game.lock().expect("the logic has not panicked").clone();

        let Some(surface) = &mut self.surface else { return Ok(()) };
        surface.window().set_title(&format!("{TITLE}: {:.0} FPS", self.counter.fps()));
        let size = surface.window().inner_size();
        let Some((columns, rows)) = NonZeroU32::new(size.width).zip(NonZeroU32::new(size.height))
        else {
            return Ok(());
        };
        surface.resize(columns, rows)?;
        let (mut buffer, width, band) =
            (surface.buffer_mut()?, size.width as usize, size.height as usize / 7);
        buffer.fill(0xff_ff_ff);
        let mut block = |x: f64, block_width: usize, row: usize, colour: u32| {
            let left = (x.fract() * width as f64) as usize;
            for line in buffer.chunks_mut(width).skip(row * band).take(band) {
                line.iter_mut().skip(left).take(block_width).for_each(|pixel| *pixel = colour);
            }
        };
        block(game.x, band, 1, 0x1c_1c_28);
        game.ticks_s.iter().for_each(|time_s| block(time_s / LAP_S, 2, 3, 0x0a_82_3c));
        self.frames_s.iter().for_each(|time_s| block(time_s / LAP_S, 2, 5, 0xc8_28_28));
        buffer.present()?;

        if (1.5..2.0).contains(&(now_s % 3.0)) {
            thread::sleep(Duration::from_millis(500));
        }
        Ok(())
    }
}

impl ApplicationHandler for Drawing {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        self.surface = Some(Self::open(event_loop).expect("a window opens"));
        event_loop.set_control_flow(ControlFlow::Poll);
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let is_escape = match &event {
            WindowEvent::KeyboardInput { event: key, .. } => key.logical_key == NamedKey::Escape,
            _ => false,
        };
        if is_escape || event == WindowEvent::CloseRequested {
            self.surface = None;
            event_loop.exit();
        }
    }

    fn about_to_wait(&mut self, _: &ActiveEventLoop) {
        self.draw().expect("the window can be drawn in");
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let event_loop = EventLoop::new().map_err(|_| "no display; run this on a desktop")?;
    let (game, start) = (Arc::new(Mutex::new(Game::default())), Instant::now());
    let shared = game.clone();
    thread::spawn(move || run_logic(&shared, start));
    let limiter = FrameLimiter::new(RATE_HZ);
    Ok(event_loop.run_app(&mut Drawing {
        game,
        start,
        limiter,
        counter: FpsCounter::default(),
        frames_s: Vec::new(),
        surface: None,
    })?)
}
