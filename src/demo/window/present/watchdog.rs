//! Ends a render that pixels would retry forever.
//!
//! On X11 a window can be resized between the size check and the render. Destroying the device is
//! the one way to make pixels give up then, and the screen builds a new one.

use std::{
    sync::{
        Arc, Mutex, PoisonError,
        atomic::{AtomicBool, Ordering},
        mpsc,
    },
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};

use pixels::wgpu::Device;
use winit::{dpi::PhysicalSize, window::Window};

use super::guard::catching_dependency_panics;
use crate::demo::window::system::System;

const WATCH_PERIOD: Duration = Duration::from_millis(100);
/// wgpu itself gives up on a frame after 1 s.
const MAX_RENDER_TIME: Duration = Duration::from_secs(2);

/// When the render in progress began, and the size that it is for.
type Render = Option<(Instant, PhysicalSize<u32>)>;

pub struct Watchdog {
    render: Arc<Mutex<Render>>,
    was_a_resize: Arc<AtomicBool>,
    /// Dropping the sender ends the thread.
    thread: Option<(mpsc::Sender<()>, JoinHandle<()>)>,
}

impl Drop for Watchdog {
    /// Waits for the thread, which holds a handle to the device. If the thread dropped that handle
    /// while the process was exiting, the driver would crash.
    fn drop(&mut self) {
        if let Some((sender, thread)) = self.thread.take() {
            drop(sender);
            _ = thread.join();
        }
    }
}

impl Watchdog {
    /// Starts a thread that watches until the `Watchdog` is dropped.
    pub fn start(device: Device, window: &Arc<Window>) -> Self {
        let render = Arc::new(Mutex::<Render>::new(None));
        let was_a_resize = Arc::new(AtomicBool::new(false));
        let (watched, threads_was_a_resize) = (render.clone(), was_a_resize.clone());
        // Only X11 tells another thread a window's size. Elsewhere winit would ask the main thread,
        // which is the one that is stuck.
        let window = (System::of(window) == System::X11).then(|| window.clone());
        let is_stale = move |size| {
            window.as_ref().is_some_and(|window| {
                catching_dependency_panics(|| Ok(window.inner_size())).ok() != Some(size)
            })
        };
        let (sender, receiver) = mpsc::channel();
        let thread = thread::spawn(move || {
            while receiver.recv_timeout(WATCH_PERIOD) == Err(mpsc::RecvTimeoutError::Timeout) {
                let render = *watched.lock().unwrap_or_else(PoisonError::into_inner);
                if let Some((began, size)) =
                    render.filter(|(began, _)| began.elapsed() > WATCH_PERIOD)
                {
                    let is_stale = is_stale(size);
                    if is_stale || began.elapsed() > MAX_RENDER_TIME {
                        threads_was_a_resize.store(is_stale, Ordering::SeqCst);
                        return device.destroy();
                    }
                }
            }
        });
        Self { render, was_a_resize, thread: Some((sender, thread)) }
    }

    /// Whether the watchdog destroyed the device over a resize, which says nothing against the GPU.
    pub fn was_a_resize(&self) -> bool {
        self.was_a_resize.load(Ordering::SeqCst)
    }

    /// Watches from now until `stop_watching`.
    pub fn watch(&self, size: PhysicalSize<u32>) {
        self.note(Some((Instant::now(), size)));
    }

    pub fn stop_watching(&self) {
        self.note(None);
    }

    fn note(&self, render: Render) {
        *self.render.lock().unwrap_or_else(PoisonError::into_inner) = render;
    }
}
