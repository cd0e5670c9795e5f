//! The real window: the only code that knows winit.

mod app;
mod game_loop;
mod gpu;
mod guard;
mod keys;
mod open;
mod screen;
mod software;
mod visibility;
mod watchdog;

use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use crate::{
    draw::Sheet,
    play::{Plan, Run},
};
pub use screen::PresenterChoice;

/// Longer than it takes to save the longest recording.
const PATIENCE: Duration = Duration::from_secs(10);
/// What shells report for a program that Ctrl-C ended.
const INTERRUPTED: i32 = 130;

#[derive(Clone, Copy, Debug)]
pub struct WindowOptions {
    pub presenter: PresenterChoice,
    pub scale: Option<u32>,
    /// In place of the monitor's own.
    pub refresh_hz: Option<f64>,
}

/// A run that has ended. Its laps are worth reporting even if a fault ended it.
pub struct Outcome {
    pub run: Run,
    pub presenter: &'static str,
    pub seconds: f64,
    pub fault: Option<anyhow::Error>,
}

/// Walks until the plan or the user says stop. Fails only if the window never opened.
pub fn run(plan: Plan, sheet: Sheet, options: WindowOptions) -> Result<Outcome> {
    let event_loop = open::event_loop()?;
    let proxy = event_loop.create_proxy();
    let mut first_interrupt = None;
    let interrupt = move || {
        // The way out of a loop that a driver has hung. An impatient second press loses nothing.
        if first_interrupt.get_or_insert_with(Instant::now).elapsed() > PATIENCE {
            std::process::exit(INTERRUPTED);
        }
        _ = proxy.send_event(app::Interrupt);
    };
    ctrlc::set_handler(interrupt).context("cannot listen for Ctrl-C")?;

    let mut app = app::App::new(plan, sheet, options);
    let ending = guard::catching_panics(|| Ok(event_loop.run_app(&mut app)?));
    app.into_outcome(ending.context("lost the window").err(), Instant::now())
}
