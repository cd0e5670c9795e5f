//! What winit calls: it opens the game loop, passes events to it, and closes it.

use std::time::Instant;

use anyhow::{Result, anyhow};
use winit::{
    application::ApplicationHandler, event::WindowEvent, event_loop::ActiveEventLoop,
    window::WindowId,
};

use super::{Outcome, WindowOptions, game_loop::GameLoop};
use crate::{
    draw::Sheet,
    play::{Action, Plan},
};

/// Ctrl-C, or a request to terminate.
pub struct Interrupt;

pub struct App {
    options: WindowOptions,
    /// Waits here until winit allows a window.
    unopened: Option<(Plan, Sheet)>,
    open: Option<GameLoop>,
    ended: Option<Outcome>,
    fault: Option<anyhow::Error>,
}

impl App {
    pub fn new(plan: Plan, sheet: Sheet, options: WindowOptions) -> Self {
        Self { options, unopened: Some((plan, sheet)), open: None, ended: None, fault: None }
    }

    /// Drops the window while the display is still connected, and keeps the run.
    fn close(&mut self, now: Instant) {
        if let Some(open) = self.open.take() {
            self.ended = Some(open.close(now));
        }
    }

    pub fn into_outcome(mut self, fault: Option<anyhow::Error>, now: Instant) -> Result<Outcome> {
        self.close(now);
        match (self.ended, self.fault.or(fault)) {
            (Some(outcome), fault) => Ok(Outcome { fault, ..outcome }),
            (None, fault) => {
                Err(fault.unwrap_or_else(|| anyhow!("stopped before the window opened")))
            }
        }
    }

    fn quit(&mut self, event_loop: &ActiveEventLoop) {
        self.close(Instant::now());
        event_loop.exit();
    }
}

impl ApplicationHandler<Interrupt> for App {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        match self
            .unopened
            .take()
            .map(|(plan, sheet)| GameLoop::new(event_loop, plan, sheet, self.options))
        {
            Some(Ok(open)) => self.open = Some(open),
            Some(Err(fault)) => {
                self.fault = Some(fault);
                event_loop.exit();
            }
            None => {}
        }
    }

    fn user_event(&mut self, event_loop: &ActiveEventLoop, _: Interrupt) {
        self.quit(event_loop);
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        if self.open.as_mut().is_some_and(|open| open.hear(event) == Some(Action::Quit)) {
            self.quit(event_loop);
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        match self.open.as_mut().map(GameLoop::turn) {
            Some(Ok(Some(flow))) => event_loop.set_control_flow(flow),
            Some(result) => {
                self.fault = result.err();
                self.quit(event_loop);
            }
            None => {}
        }
    }
}
