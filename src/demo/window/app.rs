//! What winit calls: it opens the game loop, passes events to it, and reports when it closes.

use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow};
use winit::{
    application::ApplicationHandler, event::WindowEvent, event_loop::ActiveEventLoop,
    window::WindowId,
};

use super::{
    game_loop::GameLoop,
    open,
    present::{PresenterChoice, catching_dependency_panics},
    screen::Screen,
};
use crate::{
    demo::{
        draw::Sheet,
        play::{Game, Source},
        screens::Picture,
    },
    output::exit_interrupted,
};

/// A second Ctrl-C exits only after this, which is longer than it takes to save the longest
/// recording.
const FORCE_QUIT_AFTER: Duration = Duration::from_secs(10);

/// A run that has ended. Its laps are worth reporting even if a fault ended it.
pub struct EndedRun {
    pub game: Game,
    pub presenter: &'static str,
    /// The GPU that showed the picture, and its back end.
    pub gpu: Option<String>,
    pub seconds: f64,
    /// Whether the run ended because the trace did.
    pub has_played_out: bool,
}

/// Walks until the request or the user says stop. If the window opened, `report` is then called,
/// from inside winit: on macOS, Cmd-Q ends the process without returning here.
pub fn run(
    game: Game,
    source: Source,
    sheet: Sheet,
    presenter: PresenterChoice,
    scale: Option<u32>,
    report: impl FnOnce(EndedRun) -> Result<()>,
) -> Result<()> {
    let event_loop = open::event_loop()?;
    let proxy = event_loop.create_proxy();
    let mut first_interrupt = None;
    let interrupt = move || {
        // A hung driver keeps the loop from receiving this, so a much later second press exits
        // here.
        if first_interrupt.get_or_insert_with(Instant::now).elapsed() > FORCE_QUIT_AFTER {
            exit_interrupted();
        }
        _ = proxy.send_event(());
    };
    ctrlc::set_handler(interrupt).context("cannot listen for Ctrl-C")?;

    let open = move |event_loop: &ActiveEventLoop| {
        let screen = Screen::new(open::window(event_loop, scale)?, presenter, scale)?;
        let picture = Picture::new(sheet.into(), screen.canvas_size());
        Ok(GameLoop::new(game, source, picture, screen))
    };
    let mut app = App {
        open: Some(Box::new(open)),
        running: None,
        report: Some(Box::new(report)),
        fault: None,
    };
    let ending = catching_dependency_panics(|| Ok(event_loop.run_app(&mut app)?));
    app.close();
    app.fault.take().map_or(ending.context("lost the window"), Err)
}

type Open = dyn FnOnce(&ActiveEventLoop) -> Result<GameLoop>;
type Report<'a> = dyn FnOnce(EndedRun) -> Result<()> + 'a;

struct App<'a> {
    /// Opens the window. It is kept here until winit allows that.
    open: Option<Box<Open>>,
    running: Option<GameLoop>,
    report: Option<Box<Report<'a>>>,
    fault: Option<anyhow::Error>,
}

impl App<'_> {
    /// Drops the window while the display is still connected, and reports the run.
    fn close(&mut self) {
        if let Some(running) = self.running.take()
            && let Some(report) = self.report.take()
        {
            self.fault = report(running.end()).err().or(self.fault.take());
        }
    }

    fn quit(&mut self, event_loop: &ActiveEventLoop, fault: Option<anyhow::Error>) {
        self.fault = self.fault.take().or(fault);
        self.close();
        event_loop.exit();
    }
}

/// Saves the laps even when a bug of walkby's own unwinds through here.
impl Drop for App<'_> {
    fn drop(&mut self) {
        self.close();
    }
}

impl ApplicationHandler for App<'_> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        match self.open.take().map(|open| open(event_loop)) {
            Some(Ok(running)) => self.running = Some(running),
            Some(Err(fault)) => self.quit(event_loop, Some(fault)),
            None => {}
        }
    }

    /// Ctrl-C, or a request to terminate.
    fn user_event(&mut self, event_loop: &ActiveEventLoop, (): ()) {
        let fault = self.open.is_some().then(|| anyhow!("stopped before the window opened"));
        self.quit(event_loop, fault);
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        if self.running.as_mut().is_some_and(|running| running.handle_event(event).is_break()) {
            self.quit(event_loop, None);
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        match self.running.as_mut().map(GameLoop::turn) {
            Some(Ok(Some(wait))) => event_loop.set_control_flow(wait),
            Some(ended) => self.quit(event_loop, ended.err()),
            None => {}
        }
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.close();
    }
}
